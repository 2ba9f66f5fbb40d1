"""Random floors, clutter and cameras, far more varied than any one home's."""

import cv2
import numpy as np
from numpy.random import Generator

from companion.dice.camera.arrays import Array, Picture
from companion.dice.camera.drawn.die import Colour, cast_shadow, lay
from training.dice import DrawnDie, any_colour, noise


def any_floor(rng: Generator, size: int, colour: Colour | None = None) -> Array:
    """Felt, wood, stone, cloth or plain plastic."""
    kind = rng.integers(6)
    texture = noise(rng, size, 4, 4) * rng.uniform(0, 0.08)
    if kind == 0:
        texture += noise(rng, size, size // 2, size // 2) * rng.uniform(0.02, 0.15)
    elif kind == 1:
        large = size * 3 // 2
        grain = noise(rng, large, int(rng.integers(10, size)), int(rng.integers(3, 12)))
        turn = cv2.getRotationMatrix2D((large / 2, large / 2), rng.uniform(0, 180), 1)
        turn[:, 2] -= size / 4
        texture += cv2.warpAffine(grain, turn, (size, size)) * rng.uniform(0.03, 0.2)
        colour = colour or tuple(np.array([0.5, 0.72, 1]) ** rng.random() * rng.uniform(70, 230))
    elif kind == 2:
        for cells in (size // 16, size // 6):
            texture += noise(rng, size, cells, cells) * rng.uniform(0.02, 0.14)
    elif kind == 3 and rng.random() < 0.6:
        y, x = np.mgrid[:size, :size].astype(np.float32) * rng.uniform(0.1, 1.2)
        skew = rng.uniform(-1, 1)
        weave = np.sin(x + skew * y) * np.sin(y - skew * x)
        texture += (np.sign(weave) if rng.random() < 0.4 else weave) * rng.uniform(0.03, 0.25)
    floor = (1 + texture[..., None]) * np.array(colour or any_colour(rng), np.float32)
    return np.asarray(np.clip(floor, 0, 255), np.float32)


def add_clutter(rng: Generator, canvas: Array, things: int, width: float) -> None:
    """Walls, cables, print, counters, screws, fingers and glare: what is not a die."""
    size = len(canvas)
    layer = canvas.astype(np.uint8)
    for _ in range(things):
        kind, colour = rng.integers(9), any_colour(rng)
        at = rng.integers(0, size, 2)
        reach = max(2, int(width * rng.uniform(0.15, 0.8)))
        if kind == 0:
            far = rng.integers(-size, 2 * size, (2, 2))
            cv2.fillPoly(layer, [np.vstack([at, far]).astype(np.int32)], colour, cv2.LINE_AA)
        elif kind in (1, 2):
            ends = at + rng.normal(0, size / 2, (rng.integers(2, 5), 2))
            thickness = int(rng.integers(1, max(2, width / 2)))
            cv2.polylines(layer, [ends.astype(np.int32)], False, colour, thickness, cv2.LINE_AA)
        elif kind == 3:
            text = "".join(rng.choice(list("abcdeo0123468 .:ABO"), rng.integers(1, 9)))
            scale = width / rng.uniform(25, 90)
            cv2.putText(layer, text, at.tolist(), 2, scale, colour, 1 + int(scale), cv2.LINE_AA)
        elif kind == 4:
            axes = reach, max(1, int(reach * rng.uniform(0.6, 1)))
            cv2.ellipse(layer, at.tolist(), axes, rng.uniform(0, 180), 0, 360, colour, -1, 16)
            if rng.random() < 0.3:
                cv2.circle(layer, at.tolist(), int(reach * 0.8), any_colour(rng), 1, cv2.LINE_AA)
        elif kind == 5:
            for spot in at + rng.normal(0, width, (rng.integers(1, 12), 2)):
                cv2.circle(layer, spot.astype(int).tolist(), 1 + reach // 6, colour, -1, 16)
        elif kind == 6:
            skin = np.array([0.6, 0.72, 1]) * rng.uniform(90, 245)
            way = rng.normal(0, 1, 2)
            way /= np.linalg.norm(way)
            for finger in range(rng.integers(1, 5)):
                tip = at + way[::-1] * (1, -1) * finger * width + way * rng.normal(0, width / 2)
                ends = tip.astype(int).tolist(), (tip + way * size).astype(int).tolist()
                for shade, thickness in ((0.7, 1), (0.9, 0.8), (1, 0.5)):
                    cv2.line(layer, *ends, (skin * shade).tolist(), 1 + int(width * thickness), 16)
        elif kind == 7:
            sides = width * rng.uniform(0.2, 2), width * rng.uniform(2.5, 5)
            corners = cv2.boxPoints((at.tolist(), sides, rng.uniform(0, 180)))
            cv2.fillPoly(layer, [corners.astype(np.int32)], colour, cv2.LINE_AA)
        else:
            glow = np.zeros((size, size), np.uint8)
            cv2.circle(glow, at.tolist(), reach, (int(rng.integers(30, 160)),), -1)
            layer = cv2.add(layer, cv2.merge([cv2.blur(glow, (reach, reach))] * 3))
    canvas[:] = layer


def lay_dice(rng: Generator, canvas: Array, dice: list[tuple[DrawnDie, float, float]]) -> None:
    way, soft, depth = rng.normal(0, 0.1, 2), rng.uniform(0.02, 0.1), rng.uniform(0.05, 0.65)
    for die, x, y in dice:
        size = len(die.sprite.cover)
        tint = 1 - np.array(die.body, np.float32) / 255 * (rng.random() < 0.2)
        cast_shadow(canvas, die.sprite, *(way * size + (x, y)), soft * size, depth * tint)
        cast_shadow(canvas, die.sprite, x, y, 0.03 * size, depth * 0.6)
    for die, x, y in sorted(dice, key=lambda placed: placed[2]):
        lay(canvas, die.sprite, x, y)


def photographed(rng: Generator, canvas: Array, most_blur: float) -> Picture:
    """Through uneven light, a cheap lens and JPEG."""
    size = len(canvas)
    light = 1 + noise(rng, size, 3, 3) * rng.uniform(0, 0.15)
    canvas = canvas * light[..., None] * np.float32(rng.uniform(0.6, 1.25))
    canvas = cv2.GaussianBlur(canvas, (0, 0), 0.3 + most_blur * rng.random() ** 3.5)
    if rng.random() < 0.1:
        canvas = cv2.blur(canvas, rng.permutation([1, 1 + 2 * round(most_blur)]).tolist())
    if rng.random() < 0.3:
        canvas += (canvas - cv2.GaussianBlur(canvas, (0, 0), 1.5)) * rng.uniform(0.3, 1.2)
    canvas += rng.standard_normal((size, size, 1), np.float32) * (8 * rng.random() ** 2)
    if rng.random() < 0.25:  # a webcam's blotches of colour
        blotches = rng.standard_normal((size // 3, size // 3, 3), np.float32)
        canvas += cv2.resize(blotches, (size, size)) * rng.uniform(2, 9)
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(45, 98))]
    _, data = cv2.imencode(".jpg", np.clip(canvas, 0, 255).astype(np.uint8), quality)
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))


def with_glints(rng: Generator, crop: Picture) -> Picture:
    """The thin streaks that a lamp leaves on a polished face."""
    glints = np.zeros_like(crop)
    for _ in range(rng.integers(1, 4)):
        centre, axes = rng.integers(22, 43, 2).tolist(), rng.integers(2, 9, 2).tolist()
        colour = [rng.uniform(90, 255)] * 3
        arc = rng.uniform(0, 360), 0, rng.uniform(30, 140)
        cv2.ellipse(glints, centre, axes, *arc, colour, 1 + (rng.random() < 0.15), cv2.LINE_AA)
    return cv2.add(crop, cv2.GaussianBlur(glints, (3, 3), 0.6))
