"""Batches of samples, each mirrored, turned and recoloured afresh."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from companion.dice.camera.arrays import Array, Picture
from companion.dice.camera.networks import OUTLINE, VIEW, as_input, view_of, view_turn
from training.samples import SCENE, Samples
from training.scenes import with_glints

_PART = 96  # of a scene
_MAX_DICE = 32


def scenes(rng: Generator, sources: list[Samples]) -> tuple[Array, ...]:
    """One sample from each of the sources."""
    pictures, all_boxes = [], np.tile(np.float32([-999, -999, 20]), (len(sources), _MAX_DICE, 1))
    for source, row in zip(sources, all_boxes, strict=True):
        picture, boxes = source.scenes[rng.integers(len(source.scenes))]
        left, top = rng.integers(0, SCENE - _PART + 1, 2)
        picture, boxes = picture[top : top + _PART, left : left + _PART], boxes - (left, top, 0)
        for axis in (0, 1):
            if rng.random() < 0.5:
                picture = cv2.flip(picture, 1 - axis)
                boxes[:, axis] = _PART - 1 - boxes[:, axis]
        if rng.random() < 0.5:
            picture, boxes = cv2.transpose(picture), boxes[:, [1, 0, 2]]
        if rng.random() < 0.3:  # a near or wide lens draws dice out
            longer = rng.uniform(1, 1.2)
            picture = cv2.warpAffine(picture, np.diag([1, longer, 0])[:2], (_PART, _PART))
            boxes = boxes * (1, longer, (1 + longer) / 2)
        pictures.append(_recoloured(rng, picture))
        row[: len(boxes)] = boxes[:_MAX_DICE]
    return as_input(np.stack(pictures)), all_boxes


def crops(rng: Generator, sources: list[Samples]) -> tuple[Array, ...]:
    views, labels, tops = [], [], np.full((len(sources), OUTLINE), np.nan, np.float32)
    for source, row in zip(sources, tops, strict=True):
        crop, label, top = source.crops[rng.integers(len(source.crops))]
        upright = rng.random() < 0.8 or (top is not None and _is_steep(top))
        angle = rng.uniform(-0.45, 0.45) if upright else rng.uniform(-math.pi, math.pi)
        astray = 2.4 if rng.random() < 0.2 else 1  # as when the finder boxes one side of the die
        zoom, squeeze = np.exp(rng.normal(0, (0.06 + 0.025 * astray, 0.04)))
        turn = view_turn(1 if rng.random() < 0.5 else -1, angle, zoom) * (squeeze, 1 / squeeze)
        shift = rng.normal(0, 1.6 * astray, 2)
        if top is None and rng.random() < 0.25:
            crop = cv2.GaussianBlur(crop, (0, 0), rng.uniform(0.5, 1.4))
        if rng.random() < (0.3 if top is None else 0.1):
            crop = with_glints(rng, crop)
        views.append(view_of(_recoloured(rng, crop), turn, shift))
        labels.append(label)
        if top is not None:
            back = np.linalg.inv(turn) / (VIEW / 4)
            sides = back @ top[:, :2]
            square = sides @ sides.T  # its root is the face's shape, whatever the die's spin
            root = math.sqrt(square[0, 0] * square[1, 1] - square[0, 1] ** 2)
            shape = (square + root * np.eye(2)) / math.sqrt(square.trace() + 2 * root)
            row[:2] = back @ (top[:, 2] - shift)
            row[2:5] = shape[0, 0] - 1, shape[1, 1] - 1, shape[0, 1]
            row[5:] = *(back @ -shift), -math.log(zoom)
    return as_input(np.stack(views)), np.array(labels), tops


def _is_steep(top: Array) -> bool:
    (a, b, _), (c, d, _) = top
    return bool(2 * abs(a * d - b * c) / (a * a + b * b + c * c + d * d) < 0.985)


def _recoloured(rng: Generator, picture: Picture) -> Picture:
    mix = np.eye(3)[rng.permutation(3)] if rng.random() < 0.6 else np.eye(3)
    grey = 0.75 * rng.random() ** 3 - 0.15
    mix = (mix * (1 - grey) + grey / 3) * rng.uniform(0.9, 1.1, (3, 1)) * rng.uniform(0.6, 1.25)
    return cv2.transform(picture, np.column_stack([mix, np.full(3, rng.uniform(-15, 25))]))
