"""The two networks, and how each is scored."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.dice.camera.networks import BASE_WIDTH, CLASSES, OUTLINE, STRIDE


def _layers(*steps: tuple[int, int]) -> list[nn.Module]:
    """Convolutions, each given as its channels and its stride."""
    layers: list[nn.Module] = []
    before = 3
    for channels, stride in steps:
        convolution = nn.Conv2d(before, channels, 3, stride, 1, bias=False)
        layers += [convolution, nn.BatchNorm2d(channels), nn.ReLU(inplace=True)]
        before = channels
    return layers


def finder() -> nn.Module:
    """For each square: whether a die is centred near it, just where, and how wide it is."""
    head = nn.Conv2d(48, 4, 1)
    with torch.no_grad():
        head.weight *= 0.2
        head.bias = nn.Parameter(torch.tensor([-3.5, 0, 0, 0]))
    return nn.Sequential(*_layers((16, 2), (24, 2), (24, 1), (48, 2), *[(48, 1)] * 3), head)


def faces() -> nn.Module:
    """The class, the top face's centre and shape, and the whole die's centre and width."""
    return nn.Sequential(
        *_layers((24, 2), (24, 1), (48, 2), (48, 1), (80, 2), (80, 1), (96, 2)),
        nn.Flatten(),
        nn.Linear(96 * 9, 128, bias=False),
        nn.BatchNorm1d(128),
        nn.ReLU(inplace=True),
        nn.Linear(128, CLASSES + OUTLINE),
    )


def finder_loss(answer: Tensor, boxes: Tensor) -> Tensor:
    """`boxes` holds each scene's x, y and width, filled up with dice that are far away."""
    side = answer.shape[-1]
    cells = torch.arange(side) * STRIDE
    x, y, width = (boxes[..., n, None, None] for n in range(3))
    right, below = torch.broadcast_tensors(x - cells, y - cells[:, None])
    apart, nearest = (torch.hypot(right, below) / (0.22 * width).clamp(min=5.7)).min(1, True)
    right, below, width = (
        each.expand_as(right).gather(1, nearest)[:, 0] for each in (right, below, width)
    )
    apart, known = apart[:, 0], width < 50
    centres = torch.stack([right + cells, below + cells[:, None]])
    whole = ((centres > 0.1 * width) & (centres < side * STRIDE - 0.1 * width)).all(0)
    die = (apart <= 1) & known & whole
    counted = die | (apart > 1.5) | ~known
    logit = answer[:, 0]
    miss = (die.float() - logit.sigmoid()).abs()
    entropy = functional.binary_cross_entropy_with_logits(logit, die.float(), reduction="none")
    wanted = torch.stack([right / STRIDE, below / STRIDE, (width / BASE_WIDTH).log()], 1)
    error = (answer[:, 1:] - wanted).abs() * torch.tensor([0.5, 0.5, 1.5])[:, None, None]
    near = (apart <= 1.5) & known
    dice = die.sum().clamp(min=1)
    return (entropy * miss * counted).sum() / dice + (error.sum(1) * near).sum() / dice / 2


def faces_loss(answer: Tensor, labels: Tensor, tops: Tensor) -> Tensor:
    """A top face that is not known is NaN."""
    known = ~tops[:, 0].isnan()
    error = (answer[known, CLASSES:] - tops[known]).abs().sum() / len(answer)
    entropy = functional.cross_entropy(answer[:, :CLASSES], labels, label_smoothing=0.005)
    return entropy + 0.5 * error
