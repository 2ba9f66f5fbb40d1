"""What is printed on a face, as a square of ink from 0 to 255."""

import cv2
import numpy as np

from companion.dice.camera.arrays import Array

SIDE = 96
_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_PIPS = [
    [],
    [(0, 0)],
    _CORNERS[:2],
    [*_CORNERS[:2], (0, 0)],
    _CORNERS,
    [*_CORNERS, (0, 0)],
    [*_CORNERS, (-1, 0), (1, 0)],
]


def blank() -> Array:
    return np.zeros((SIDE, SIDE), np.uint8)


def pips(count: int, radius: float = 0.18, spread: float = 0.5, stretch: float = 1) -> Array:
    """Lengths are in halves of the face. `stretch` lengthens the rows of a six."""
    ink = blank()
    for across, down in _PIPS[count]:
        disc(ink, across * spread, down * spread * (stretch if count == 6 else 1), radius)
    return ink


def disc(ink: Array, x: float, y: float, radius: float, value: int = 255) -> None:
    centre = _sixteenths(np.array([x, y])).tolist()
    cv2.circle(ink, centre, round(radius * SIDE * 8), (value,), -1, cv2.LINE_AA, 4)


def outline(ink: Array, points: Array, thickness: int = 0, closed: bool = True) -> None:
    """A line through the points, or with no thickness the shape that they enclose."""
    if thickness:
        cv2.polylines(ink, [_sixteenths(points)], closed, (255,), thickness, cv2.LINE_AA, 4)
    else:
        cv2.fillPoly(ink, [_sixteenths(points)], (255,), cv2.LINE_AA, 4)


def star(points: int, outer: float, inner: float) -> Array:
    angles = np.arange(points * 2) * np.pi / points
    radii = np.tile([outer, inner], points)
    return np.stack([radii * np.sin(angles), -radii * np.cos(angles)], 1)


def _sixteenths(points: Array) -> Array:
    return np.asarray(np.rint(((points + 1) * SIDE / 2 - 0.5) * 16), np.int32)


_SHAPES: list[tuple[Array, int, bool]] = [
    (star(3, 0.72, 0.36), 0, True),  # a triangle
    (star(12, 0.55, 0.55), 9, True),  # a ring
    (star(4, 0.75, 0.22), 0, True),  # a compass rose
    (np.array([(-0.5, -0.45), (0.5, -0.45), (-0.5, 0.45), (0.5, 0.45)]), 10, False),  # a zigzag
    (np.array([(-0.5, -0.4), (0.5, -0.4), (0, -0.4), (0, 0.6)]), 11, False),  # a tee
    (np.array([(-0.6, 0), (0.6, 0)]), 18, False),  # a bar
    (np.array([(-0.45, -0.5), (0, 0.55), (0.45, -0.5)]), 10, False),  # a chevron
    (np.array([(-0.45, -0.45), (0.45, 0.45), (0.45, -0.45), (-0.45, 0.45)]), 0, True),  # a bow
]
SYMBOLS = len(_SHAPES)


def symbol(number: int) -> Array:
    """One of `SYMBOLS` simple shapes."""
    ink = blank()
    outline(ink, *_SHAPES[number])
    return ink


def symbols_for(names: list[str]) -> dict[str, Array]:
    """A different shape for each name, whatever their order."""
    if len(set(names)) > SYMBOLS:
        raise ValueError(f"there are only {SYMBOLS} shapes")
    return {name: symbol(number) for number, name in enumerate(sorted(set(names)))}
