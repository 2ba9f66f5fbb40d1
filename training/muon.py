"""The Muon optimiser, which needs far fewer steps than Adam on networks as small as ours.

PyTorch's own takes no convolutions, and computes in bfloat16, which is slow on most processors.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

import torch
from torch import Tensor, nn


class Muon:
    def __init__(self, weights: Iterable[Tensor]) -> None:
        self._momenta = {weight: torch.zeros_like(weight) for weight in weights}

    @torch.no_grad()
    def step(self, rate: float) -> None:
        """Moves each weight along its momentum, with every singular value of that made 1."""
        for weight, momentum in self._momenta.items():
            assert weight.grad is not None
            momentum.lerp_(weight.grad, 0.1)
            step = weight.grad.lerp(momentum, 0.9).flatten(1)
            values, vectors = torch.linalg.eigh(step @ step.T)
            scales = (values.clamp(min=0) + values[-1] * 1e-5 + 1e-20).rsqrt()
            step = (vectors * scales) @ vectors.T @ step
            weight.mul_(1 - rate * 0.03).sub_(step.view(weight.shape), alpha=rate)


def schedule(
    network: nn.Module, steps: int, strength: float, fading: int
) -> Iterator[Callable[[], object]]:
    """What to call after each backward pass, at a steady rate until the last `fading` steps.

    Muon moves the inner layers, and Adam the rest.
    """
    inner = [weight for weight in network.parameters() if weight.dim() > 1][:-1]
    rest = [weight for weight in network.parameters() if all(weight is not w for w in inner)]
    matrices, adam = Muon(inner), torch.optim.AdamW(rest, weight_decay=0, fused=True)

    def update(share: float) -> None:
        adam.param_groups[0]["lr"] = 4e-3 * share
        adam.step()
        matrices.step(0.025 * share)

    for step in range(1, steps + 1):
        yield partial(update, strength * min(step / 30, 1, (steps + 1 - step) / (fading + 1)))
