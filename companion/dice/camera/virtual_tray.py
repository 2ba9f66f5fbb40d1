"""The simulated box's tray: it films a drawn throw of whatever dice it is asked for."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, count

from companion.core.errors import Malformed, Refused, TooLarge
from companion.core.messages import msg
from companion.dice.camera.drawn import marks, tray
from companion.dice.camera.frame import Frame
from companion.dice.camera.port import SeenDie

MAX_DICE = 12
_PIPS = tuple("123456")
_COLOURS = (tray.WHITE, tray.ORANGE, tray.BLUE)
GONE = msg("Those dice are not in the tray any more. Throw them all.")


class VirtualTray:
    def __init__(self, seed: int) -> None:
        self._seed, self._ticks = seed, count()
        self._faces: set[str] = set(_PIPS)
        self._tray = tray.Tray(tray.pipped(), seed)

    def still(self) -> Frame:
        return Frame(next(self._ticks) / tray.RATE, self._tray.picture())

    def throw(
        self, kit: Sequence[str], faces: Sequence[str], keep: Sequence[SeenDie]
    ) -> Iterator[Frame]:
        """From before the hand comes until the dice have settled. It refuses before any frame."""
        kit = kit or _PIPS
        if not 0 < len(faces) <= MAX_DICE - len(keep):
            raise TooLarge(msg("The tray takes from 1 to {most} dice.", most=MAX_DICE))
        for face in faces:
            if face not in kit:
                raise Malformed(msg("These dice have no face {face}.", face=face))
        kept = [self._lying_at(die) for die in keep]
        if set(kit) != self._faces:
            if kept:
                raise Refused(GONE)
            self._tray, self._faces = tray.Tray(_look(kit), self._seed), set(kit)
        drawn = self._tray
        pictures = chain(drawn.wait(0.1), drawn.throw(faces, kept), drawn.wait(1))
        return (Frame(next(self._ticks) / tray.RATE, picture) for picture in pictures)

    def _lying_at(self, die: SeenDie) -> int:
        at = die.x * tray.WIDTH, die.y * tray.HEIGHT
        for number, lying in enumerate(self._tray.dice):
            if math.dist(at, (lying.x, lying.y)) < 0.6 * die.width * tray.WIDTH:
                return number
        raise Refused(GONE)


def _look(kit: Sequence[str]) -> tray.Kit:
    if set(kit) <= set(_PIPS):
        return tray.pipped()
    parts = [face.rpartition("=") for face in kit]
    names = list(dict.fromkeys(name for name, _, _ in parts))
    if len(names) <= len(_COLOURS) and all(name and n in ("0", *_PIPS) for name, _, n in parts):
        return tray.coloured(dict(zip(names, _COLOURS, strict=False)), 6)
    if len(set(kit)) > marks.SYMBOLS:
        raise TooLarge(msg("The tray draws dice of up to {most} faces.", most=marks.SYMBOLS))
    return tray.with_symbols(kit)
