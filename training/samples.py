"""What the networks learn from: small scenes for the finder, and crops for the faces."""

import math
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from benchmarks.dice_photos import LabelledDie, photographs
from companion.dice.camera.arrays import Array, Picture
from companion.dice.camera.files import open_picture
from companion.dice.camera.networks import (
    CROP,
    CROP_WIDTHS,
    NOT_A_DIE,
    NOT_PIPS,
    Networks,
    Place,
    crop_of,
)
from training.dice import DrawnDie, any_die
from training.scenes import add_clutter, any_floor, lay_dice, photographed, with_glints

SCENE = 128


@dataclass
class Samples:
    scenes: list[tuple[Picture, Array]] = field(default_factory=list)  # with each die's x, y, width
    # Each with its class and, if it was drawn, its `Sprite.top`.
    crops: list[tuple[Picture, int, Array | None]] = field(default_factory=list)

    def extend(self, more: "Samples") -> None:
        self.scenes += more.scenes
        self.crops += more.crops


def drawn(seed: int, crops: int, scenes: int) -> Samples:
    rng = np.random.default_rng(seed)
    samples = Samples()
    pool = [any_die(rng, 30) for _ in range(50)]  # drawing a die is slow, so each is reused
    while len(samples.crops) < crops or len(samples.scenes) < scenes:
        if len(samples.scenes) * crops < len(samples.crops) * scenes:
            samples.scenes.append(_scene(rng, pool))
            continue
        die = any_die(rng, rng.uniform(24, 37))
        samples.crops.append(_crop(rng, die, pool, present=rng.random() > 0.1))
        pool = [*pool[-49:], die]
    return samples


def polished(seed: int, crops: int) -> Samples:
    """Crops alone, and half of them with glints."""
    rng = np.random.default_rng([seed, 1])
    return Samples(
        crops=[
            (with_glints(rng, crop) if rng.random() < 0.5 else crop, label, top)
            for crop, label, top in drawn(seed, crops, 0).crops
        ]
    )


def _crop(
    rng: Generator, die: DrawnDie, pool: list[DrawnDie], present: bool
) -> tuple[Picture, int, Array | None]:
    right, below, width = die.box()
    size = round(width * CROP_WIDTHS) | 1
    canvas = any_floor(rng, size, die.body if rng.random() < 0.12 else None)
    add_clutter(rng, canvas, int(rng.integers(0, 2) if present else rng.integers(1, 7)), width)
    x, y = round(size // 2 - right), round(size // 2 - below)
    dice: list[tuple[DrawnDie, float, float]] = [(die, x, y)] if present else []
    bearing = rng.uniform(0, 2 * math.pi)
    for _ in range(rng.choice([0, 0, 0, 1, 1, 2])):
        other = pool[rng.integers(len(pool))] if rng.random() < 0.7 else die
        apart = (width + other.box()[2]) / 2 * rng.uniform(*((0.86, 1.1) if present else (0.55, 1)))
        dice.append((other, x + apart * math.cos(bearing), y + apart * math.sin(bearing)))
        bearing += rng.uniform(1.5, 3.2)
    lay_dice(rng, canvas, dice)
    crop = cv2.resize(
        photographed(rng, canvas, width / 31), (CROP, CROP), interpolation=cv2.INTER_CUBIC
    )
    if not present:
        return crop, NOT_A_DIE, None
    top = die.sprite.top * CROP / size
    top[:, 2] += (np.array([x, y]) - size // 2) * CROP / size
    return crop, die.label, top


def _scene(rng: Generator, pool: list[DrawnDie]) -> tuple[Picture, Array]:
    width = math.exp(rng.uniform(math.log(13), math.log(44)))
    first = pool[rng.integers(len(pool))]
    canvas = any_floor(rng, SCENE, first.body if rng.random() < 0.15 else None)
    add_clutter(rng, canvas, int(rng.integers(0, 9)), width)
    count = rng.integers(0, 2 + 170 // width)
    if rng.random() < 0.08:  # too large for this size of picture: its pips are not dice
        width, count = rng.uniform(70, 150), 1
    dice: list[tuple[DrawnDie, float, float]] = []
    boxes: list[tuple[float, float, float]] = []
    for _ in range(count):
        die = first if rng.random() < 0.35 else pool[rng.integers(len(pool))]
        die = die.scaled(width * rng.uniform(0.88, 1.12) / die.box()[2])
        right, below, own = die.box()
        x, y = rng.uniform(0, SCENE, 2)
        if boxes and rng.random() < 0.4:
            bearing, apart = rng.uniform(0, 2 * math.pi), own * rng.uniform(0.85, 1.15)
            x, y = (
                boxes[-1][0] + apart * math.cos(bearing),
                boxes[-1][1] + apart * math.sin(bearing),
            )
        x, y = round(x), round(y)
        if all(math.dist((x, y), box[:2]) > 0.42 * (own + box[2]) for box in boxes):
            dice.append((die, x, y))
            boxes.append((x + right, y + below, own))
    lay_dice(rng, canvas, dice)
    return photographed(rng, canvas, min(width / 22, 1.5)), np.array(boxes).reshape(-1, 3)


def photographed_samples(folder: Path, networks: Networks, seed: int) -> Samples:
    """`networks` have seen only drawn scenes. Their mistakes here become lessons."""
    rng = np.random.default_rng(seed)
    samples = Samples()
    photos = photographs(folder)
    for photo in photos:
        picture = open_picture(photo.file)
        found = [
            networks.look_closely(picture, place)[0] if place.score > 0.3 else place
            for place in networks.find(picture, 0.05, 40)
        ]
        places = [_as_the_finder_boxes_it(die, found) for die in photo.dice]
        if not places or len(set(places)) < len(places) or not _one_size(places):
            continue
        for die, place in zip(photo.dice, places, strict=True):
            label = int(die.face) if photo.pipped else NOT_PIPS
            samples.crops.append((crop_of(picture, place), label, None))
        false = [
            place
            for place in found
            if all(math.dist((place.x, place.y), (p.x, p.y)) > 0.7 * p.width for p in places)
        ]
        for place in false[:3]:
            if place.score < 0.9:  # a surer one may be a die that the labeller missed
                samples.crops.append((crop_of(picture, place), NOT_A_DIE, None))
        boxes = np.array([(place.x, place.y, place.width) for place in places])
        for _ in range(max(4, 800 // len(photos))):
            among = false[:4] if false and rng.random() < 0.4 else places
            around = among[rng.integers(len(among))]
            samples.scenes.append(_cut_scene(rng, picture, boxes, around))
    return samples


def _as_the_finder_boxes_it(die: LabelledDie, found: list[Place]) -> Place:
    """Some authors box the whole die, and some only its pips."""
    for place in found:
        near = math.dist((place.x, place.y), (die.x, die.y)) < 0.45 * place.width
        if (
            near
            and place.score > 0.3
            and 0.75 < place.width / die.width < (7 if die.face == "1" else 3)
        ):
            return place
    return Place(die.x, die.y, die.width)


def _one_size(places: list[Place]) -> bool:
    """False where a die that the finder missed is left with a box around its pips."""
    widths = [place.width for place in places]
    return max(widths) < 1.7 * min(widths) and min(widths) > 32


def _cut_scene(
    rng: Generator, picture: Picture, boxes: Array, around: Place
) -> tuple[Picture, Array]:
    scale = math.exp(rng.uniform(math.log(14), math.log(42))) / around.width
    side = round(SCENE / scale)
    corner = np.rint((around.x, around.y) - rng.uniform(0.2, 0.8, 2) * side)
    move = np.column_stack([np.eye(2), -corner])
    patch = cv2.warpAffine(picture, move, (side, side), flags=cv2.INTER_NEAREST, borderMode=1)
    scene = cv2.resize(patch, (SCENE, SCENE), interpolation=cv2.INTER_AREA)
    return scene, (boxes - (*corner - 0.5, 0)) * SCENE / side - (0.5, 0.5, 0)
