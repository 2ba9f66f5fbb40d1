"""A drawn tray: seeded pictures and videos of throws, which the real reader can read."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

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

WIDTH, HEIGHT, RATE = 640, 480, 15  # pixels, and frames a second
_SIDE = 44  # of a die
_FELTS = [(70, 110, 40), (50, 45, 125), (60, 58, 55), (105, 140, 170)]

WHITE = Material()
ORANGE = Material(body=(35, 125, 240))
BLUE = Material(body=(200, 105, 35), ink=(245, 245, 245))

Kit = Mapping[str, tuple[Material, Array]]  # each face's die, and the mark on it


def pipped(material: Material = WHITE) -> Kit:
    """Faces "1" to "6"."""
    return {str(count): (material, marks.pips(count)) for count in range(1, 7)}


def with_symbols(faces: Sequence[str], material: Material = WHITE) -> Kit:
    """Dice that are all alike, with a simple shape for each of up to eight faces."""
    return {face: (material, ink) for face, ink in marks.symbols_for(list(faces)).items()}


def coloured(dice: Mapping[str, Material], most: int = 4) -> Kit:
    """A die of each name, with faces from `NAME=0`, which is blank, to `NAME=most` pips."""
    return {
        f"{name}={count}": (material, marks.pips(count))
        for name, material in dice.items()
        for count in range(most + 1)
    }


@dataclass(frozen=True)
class Lying:
    face: str
    x: float
    y: float
    spin: float
    tilt: float = 0  # while it tumbles


class Tray:
    """Each action gives its frames one by one, and changes `dice` as they are taken."""

    def __init__(self, kit: Kit, seed: int = 0) -> None:
        self.dice: list[Lying] = []
        self._kit, self._rng = kit, np.random.default_rng(seed)
        self._light = 1.0
        self._sprites: dict[Lying, Sprite] = {}
        weave = cv2.blur(self._rng.normal(1, 0.07, (HEIGHT, WIDTH)), (2, 2))
        felt = (
            weave[..., None] * np.linspace(0.88, 1.1, WIDTH)[:, None] * _FELTS[seed % len(_FELTS)]
        )
        self._floor = felt.astype(np.float32)
        cv2.rectangle(self._floor, (0, 0), (WIDTH, HEIGHT), (45, 75, 110), 28)
        self._grain = self._rng.integers(0, 7, (HEIGHT + 32, WIDTH, 3), np.uint8)
        self._skin: Colour = [(140, 170, 225), (70, 100, 150)][self._rng.integers(2)]

    def picture(self, faces: Sequence[str] | None = None) -> Picture:
        """The tray as it is, or with just these faces lying in it."""
        if faces is not None:
            self.dice = self._landing(faces, [])
        return next(self.wait(1))

    def wait(self, seconds: float) -> Iterator[Picture]:
        drawn = self._draw(self.dice)
        for _ in range(round(seconds * RATE)):
            yield self._filmed(drawn)

    def throw(self, faces: Sequence[str], keep: Sequence[int] = ()) -> Iterator[Picture]:
        """A hand takes all but `dice[n]` for each n in `keep`, and throws. It ends as they stop."""
        yield from self.take([n for n in range(len(self.dice)) if n not in keep])
        kept, landed = self.dice, self._landing(faces, self.dice)
        source = np.array([self._rng.choice([30, WIDTH - 30]), self._rng.uniform(120, 360)])
        for tip in _path(_outside(source), source, 3):
            yield self._filmed(self._draw(kept, tip))
        steps = [int(self._rng.integers(6, 11)) for _ in landed]
        leaving = _path(source, _outside(source), 4)
        for step in range(1, max(steps, default=0) + 1):
            rolling = [
                self._rolling(*each, source, step) for each in zip(landed, steps, strict=True)
            ]
            yield self._filmed(self._draw(kept + rolling, next(leaving, None)))
        self.dice = kept + landed

    def take(self, which: Sequence[int]) -> Iterator[Picture]:
        """A hand takes those of `dice` out of the tray."""
        taken = [self.dice[n] for n in which]
        if taken:
            tip = _outside(_at(taken[0]))
            for die in taken:
                yield from self._reach(tip, tip := _at(die), 3)
                self.dice = [other for other in self.dice if other is not die]
            yield from self._reach(tip, _outside(tip), 3)

    def nudge(self, which: int, widths: float = 0.7) -> Iterator[Picture]:
        """A finger pushes that one of `dice` about so far, if there is room."""
        die, others = self.dice[which], self.dice[:which] + self.dice[which + 1 :]
        for angle in self._rng.uniform(0, 2 * math.pi, 50):
            to = _at(die) + np.array([math.cos(angle), math.sin(angle)]) * widths * _SIDE
            if _is_free(to, others):
                yield from self._push({which: to})
                return

    def gather(self) -> Iterator[Picture]:
        """A hand pushes the dice together, in rows."""
        corner = self._rng.uniform((150, 120), (300, 220))
        rows = np.array([(n % 4, n // 4) for n in range(len(self.dice))]) * 1.4 * _SIDE
        yield from self._push(dict(enumerate(corner + row for row in rows)))

    def wave(self, linger: float = 0) -> Iterator[Picture]:
        """A hand comes over the tray, stays that many seconds, and goes."""
        over = _at(self.dice[0]) if self.dice else np.array([WIDTH / 2, HEIGHT / 2])
        over += (over - _outside(over)) * 0.15
        yield from self._reach(_outside(over), over, 5)
        drawn = self._draw(self.dice, over)
        for _ in range(round(linger * RATE)):
            yield self._filmed(drawn)
        yield from self._reach(over, _outside(over), 5)

    def relight(self, strength: float, frames: int = 1) -> Iterator[Picture]:
        """The lamp changes to that strength. It starts at 1."""
        drawn = self._draw(self.dice)
        for light in np.linspace(self._light, strength, frames + 1)[1:]:
            self._light = float(light)
            yield self._filmed(drawn)

    def _push(self, moves: Mapping[int, Array]) -> Iterator[Picture]:
        tip = None
        for which, to in moves.items():
            start = _at(self.dice[which])
            behind = np.array([0, 0.55 * _SIDE])
            yield from self._reach(_outside(start) if tip is None else tip, start + behind, 3)
            for x, y in _path(start, to, 4):
                die = self.dice[which]
                self.dice[which] = replace(die, x=x, y=y, spin=die.spin + 0.06)
                tip = np.add(behind, (x, y))
                yield self._filmed(self._draw(self.dice, tip))
        if tip is not None:
            yield from self._reach(tip, _outside(tip), 3)

    def _reach(self, start: Array, end: Array, frames: int) -> Iterator[Picture]:
        for tip in _path(start, end, frames):
            yield self._filmed(self._draw(self.dice, tip))

    def _landing(self, faces: Sequence[str], kept: list[Lying]) -> list[Lying]:
        if len(faces) + len(kept) > 16:
            raise ValueError("the tray holds 16 dice")
        landed: list[Lying] = []
        while len(landed) < len(faces):
            x, y = at = self._rng.uniform(0, (WIDTH, HEIGHT))
            if _is_free(at, kept + landed):
                landed.append(Lying(faces[len(landed)], x, y, self._rng.uniform(0, 2 * math.pi)))
        return landed

    def _rolling(self, die: Lying, steps: int, source: Array, step: int) -> Lying:
        if step >= steps:
            return die
        left = (1 - step / steps) ** 1.5
        x, y = _at(die) + (source - _at(die)) * left
        return Lying(die.face, x, y, die.spin + 5 * left, 9 * left)

    def _draw(self, dice: list[Lying], fingertip: Array | None = None) -> Picture:
        canvas = self._floor.copy()
        self._sprites = {die: self._sprites.get(die) or self._sprite(die) for die in dice}
        for die, sprite in self._sprites.items():
            cast_shadow(canvas, sprite, die.x + 4, die.y + 5, 3, 0.45)
        for die, sprite in self._sprites.items():
            lay(canvas, sprite, die.x, die.y)
        picture = cv2.convertScaleAbs(canvas)
        if fingertip is not None:
            _draw_hand(picture, fingertip, self._skin)
        return cv2.GaussianBlur(picture, (3, 3), 0.6)

    def _sprite(self, die: Lying) -> Sprite:
        material, top = self._kit[die.face]
        inks = [ink for same, ink in self._kit.values() if same is material]
        # As on a real die, the 6 is opposite the 1. It shows through a clear one.
        bottom = next(under for ink, under in zip(inks, inks[::-1], strict=True) if ink is top)
        sides = [ink for ink in inks if ink is not top and ink is not bottom] or [top]
        right, below = die.x - WIDTH / 2, die.y - HEIGHT / 2
        # The camera hangs over the middle, so it sees the side of a die that faces the middle.
        slant = math.atan(math.hypot(right, below) / (1.4 * WIDTH)) + die.tilt
        pose = Pose(die.spin, slant, math.atan2(right, -below))
        return draw_die([top, bottom, *(sides * 4)[:4]], material, pose, _SIDE)

    def _filmed(self, drawn: Picture) -> Picture:
        row = self._rng.integers(32)
        return cv2.addWeighted(drawn, self._light, self._grain[row : row + HEIGHT], 1, -3)


def write_video(path: Path, frames: Iterable[Picture]) -> None:
    """As Motion JPEG, which suits a name that ends in .avi."""
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), RATE, (WIDTH, HEIGHT))
    if not video.isOpened():
        raise OSError(0, "Cannot write a video there", str(path))
    for frame in frames:
        video.write(frame)
    video.release()


def _at(die: Lying) -> Array:
    return np.array([die.x, die.y])


def _outside(point: Array) -> Array:
    """Where the hand waits: the player sits below the picture."""
    return np.array([point[0], HEIGHT + 40])


def _path(start: Array, end: Array, frames: int) -> Iterator[Array]:
    return iter(np.linspace(start, end, frames + 1)[1:])


def _is_free(at: Array, dice: list[Lying]) -> bool:
    inside = min(*at, WIDTH - at[0], HEIGHT - at[1]) > 1.2 * _SIDE
    return inside and all(math.dist(at, _at(die)) > 1.4 * _SIDE for die in dice)


def _draw_hand(picture: Picture, fingertip: Array, skin: Colour) -> None:
    fingers = [((n * 33, 15 + abs(n) * 14), (n * 24 + 8, 150), 34) for n in (-1, 0, 1, 2)]
    limbs = [*fingers, ((-85, 115), (-20, 215), 36), ((18, 175), (18, 200), 125)]
    limbs.append(((18, 200), (60, 800), 95))
    for shade, share in ((0.7, 1), (0.9, 0.85), (1, 0.55)):
        for start, end, thickness in limbs:
            one, other = (np.rint(fingertip + at).astype(int).tolist() for at in (start, end))
            cv2.line(picture, one, other, [c * shade for c in skin], round(thickness * share))
