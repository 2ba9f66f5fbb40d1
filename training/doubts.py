"""Finds the crops that a network is unsure of, so that it can be shown those more often."""

import itertools

import numpy as np
import torch
from torch import nn

from companion.dice.camera.networks import CLASSES, as_input, view_of, view_turn
from training.samples import Samples

_SURE, _REPEATS = 0.95, 3


@torch.no_grad()
def with_doubts_repeated(samples: Samples, network: nn.Module) -> Samples:
    """The labels have no say in it, or the network would learn to doubt too much."""
    network.eval()
    chances: list[float] = []
    for start in range(0, len(samples.crops), 100):
        views = [
            view_of(crop, view_turn(1, 0, 1)) for crop, *_ in samples.crops[start : start + 100]
        ]
        answers = network(torch.from_numpy(as_input(np.stack(views))))
        chances += answers[:, :CLASSES].softmax(1).amax(1).tolist()
    doubts = list(itertools.compress(samples.crops, np.less(chances, _SURE)))
    print(f"unsure of {len(doubts)} of {len(chances)} crops", flush=True)
    return Samples(samples.scenes, samples.crops + doubts * _REPEATS)
