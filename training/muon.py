"""The Muon optimiser, which needs far fewer steps than Adam on networks as small as ours.

PyTorch's own takes no convolutions, and computes in bfloat16, which is slow on most processors.
"""

from collections.abc import Iterable

import torch
from torch import Tensor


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
