"""Random dice on random floors, far more varied than any one home's tray."""

import colorsys
import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from companion.dice.camera.arrays import Array, Picture
from companion.dice.camera.drawn import marks
from companion.dice.camera.drawn.die import (
    Colour,
    Material,
    Pose,
    Sprite,
    cast_shadow,
    draw_die,
    lay,
)
from companion.dice.camera.networks import NOT_PIPS


@dataclass(frozen=True)
class DrawnDie:
    sprite: Sprite
    label: int
    body: Colour

    def box(self) -> tuple[float, float, float]:
        """Its centre from the sprite's middle, and its width."""
        x, y, wide, tall = cv2.boundingRect((self.sprite.cover > 0.5).astype(np.uint8))
        middle = len(self.sprite.cover) / 2
        return x + wide / 2 - middle, y + tall / 2 - middle, (wide + tall) / 2

    def scaled(self, factor: float) -> "DrawnDie":
        old = self.sprite
        size = round(len(old.cover) * factor) | 1
        colour, cover = (
            cv2.resize(layer, (size, size), interpolation=cv2.INTER_AREA)
            for layer in (old.colour, old.cover)
        )
        sprite = Sprite(colour, cover, old.top * size / len(old.cover))
        return DrawnDie(sprite, self.label, self.body)


def any_colour(rng: Generator) -> Colour:
    pale, dark, vivid, mixed = (
        (0, 0.2, 0.7, 1),
        (0, 0.6, 0.05, 0.3),
        (0.6, 1, 0.3, 1),
        (0, 1, 0.2, 1),
    )
    low, high, dim, bright = [pale, pale, dark, vivid, vivid, mixed][rng.integers(6)]
    red, green, blue = colorsys.hsv_to_rgb(
        rng.random(), rng.uniform(low, high), rng.uniform(dim, bright)
    )
    return blue * 255, green * 255, red * 255


def noise(rng: Generator, size: int, across: int, down: int) -> Array:
    grid = rng.standard_normal((down, across), np.float32)
    return cv2.resize(grid, (size, size), interpolation=cv2.INTER_CUBIC)


def any_symbol(rng: Generator) -> Array:
    """A numeral, a letter, a shape, a scribble or a blank: anything but pips."""
    ink, kind = marks.blank(), rng.random()
    if kind < 0.17:
        return ink
    if kind < 0.55:
        text = str(rng.choice([*"112233445566789", "10", "12", "20", "6.", *"ABEGKMRSWX?!+#&"]))
        font, thickness = int(rng.choice([0, 2, 3, 4, 6])), int(rng.integers(1, 4))
        large = np.zeros((200, 200), np.uint8)
        cv2.putText(large, text, (30, 130), font, 2.5, (255,), thickness * 2, cv2.LINE_AA)
        large = cv2.dilate(large, np.ones((int(rng.integers(1, 6)),) * 2, np.uint8))
        x, y, wide, tall = cv2.boundingRect(large)
        scale = rng.uniform(42, 72) / max(wide, tall)
        move = [[scale, 0, 48 - scale * (x + wide / 2)], [0, scale, 48 - scale * (y + tall / 2)]]
        return cv2.warpAffine(large, np.array(move), ink.shape)
    if kind < 0.7:
        outer = rng.uniform(0.5, 0.8)
        shape = marks.star(int(rng.integers(2, 7)), outer, outer * rng.uniform(0.25, 0.6))
        marks.outline(ink, shape, int(rng.choice([0, 0, 5, 9])))
    elif kind < 0.8:
        blot = (noise(rng, marks.SIDE, 8, 8) > 0) & (marks.pips(1, rng.uniform(0.55, 0.8)) > 0)
        ink[blot] = 255
        marks.outline(ink, rng.uniform(-0.6, 0.6, (3, 2)), 5)
    elif kind < 0.85:
        marks.outline(ink, marks.star(12, *[rng.uniform(0.5, 0.7)] * 2), int(rng.integers(4, 11)))
    else:
        for _ in range(rng.integers(1, 4)):
            points = rng.uniform(-0.68, 0.68, (rng.integers(4, 7), 2))
            marks.outline(ink, points, int(rng.choice([0, 5, 8, 11])), rng.random() < 0.5)
    return ink


def any_die(rng: Generator, side: float, blanks: float) -> DrawnDie:
    """`blanks` is the share of dice with a blank top, beyond the usual few."""
    label = int(rng.choice([1, 2, 3, 4, 5, 6, NOT_PIPS], p=[0.13] * 6 + [0.22]))
    blank = blanks > 0 and rng.random() < blanks
    label = NOT_PIPS if blank else label
    body, ink = any_colour(rng), any_colour(rng)
    contrast = rng.choice([30, 60, 90])
    while abs(np.dot(np.subtract(body, ink), (0.15, 0.55, 0.3))) < contrast:
        ink = [(245, 245, 245), (20, 20, 20), any_colour(rng)][rng.integers(3)]
    ball = rng.uniform(1.36, 1.8)
    top_ink = None
    if label == NOT_PIPS:
        others = [any_symbol(rng), any_symbol(rng)]
        faces = [any_symbol(rng), marks.blank(), others[0], others[0], others[1], others[1]]
        faces[0] = marks.blank() if blank else faces[0]
        if not faces[0].any() and rng.random() < 0.6:
            faces[2:] = [marks.pips(int(count)) for count in rng.integers(0, 5, 4)]
    else:
        spread = rng.uniform(0.38, min(0.6, ball - 0.9))
        radius = rng.uniform(0.11, min(0.24, spread * 0.48))
        sides = rng.permutation([n for n in (1, 2, 3) if n not in (label, 7 - label)])
        near, far = (int(rng.choice([n, 7 - n])) for n in sides)
        single = rng.uniform(radius, 0.45) if rng.random() < 0.3 else radius
        stretch = rng.uniform(1, 1.12)
        faces = [
            marks.pips(n, single if n == 1 else radius, spread * squeeze, stretch)
            for n in (label, 7 - label, near, 7 - near, far, 7 - far)
            for squeeze in [rng.uniform(0.8, 1) if n == 2 else 1]
        ]
        faces = [np.rot90(face) if rng.random() < 0.5 else face for face in faces]
        if label in (1, 4) and min(body) > 150 and rng.random() < 0.4:
            top_ink = (30, 30, rng.uniform(150, 230))
    veins = None
    if rng.random() < 0.3:
        grain = noise(rng, marks.SIDE, int(rng.integers(3, 30)), int(rng.integers(3, 12)))
        veins = np.clip(grain * 0.5 + 0.2, 0, 1) * np.float32(rng.uniform(0.15, 0.55))
    material = Material(
        body,
        ink,
        top_ink,
        bevel=rng.uniform(0.06, 0.35),
        ball=ball,
        gloss=rng.uniform(0, 0.8) ** 2,
        shine=rng.uniform(8, 60),
        hollow=rng.uniform(0, 1.2),
        clear=rng.uniform(0.3, 1) if rng.random() < 0.22 and min(body) < 120 else 0,
        veins=veins,
        vein=any_colour(rng),
    )
    slant = rng.uniform(0, 30) if rng.random() < 0.68 else rng.uniform(28, 56)
    # At a steep slant only the picture's own "up" tells the top from a side.
    bearing = rng.uniform(-math.pi, math.pi) if slant < 33 else rng.normal(0, 0.3)
    pose = Pose(rng.uniform(0, 2 * math.pi), math.radians(slant), bearing)
    x, y = rng.uniform(-0.68, 0.68, 2)
    light = x, y, math.sqrt(1 - x * x - y * y)
    return DrawnDie(
        draw_die(faces, material, pose, side, light, rng.uniform(0.35, 0.9)), label, body
    )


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
    canvas = cv2.GaussianBlur(canvas, (0, 0), 0.3 + most_blur * rng.random() ** 3)
    if rng.random() < 0.1:
        canvas = cv2.blur(canvas, rng.permutation([1, 1 + 2 * round(most_blur)]).tolist())
    if rng.random() < 0.3:
        canvas += (canvas - cv2.GaussianBlur(canvas, (0, 0), 1.5)) * rng.uniform(0.3, 1.2)
    canvas += rng.standard_normal((size, size, 1), np.float32) * (8 * rng.random() ** 2)
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(45, 98))]
    _, data = cv2.imencode(".jpg", np.clip(canvas, 0, 255).astype(np.uint8), quality)
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))
