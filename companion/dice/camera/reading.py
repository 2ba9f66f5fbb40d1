"""What the reader saw."""

from dataclasses import dataclass, field

from companion.dice.camera.arrays import Picture


@dataclass(frozen=True)
class Die:
    face: str | None  # None unless the reader is sure of it
    guess: str | None  # the likeliest face, for a person to confirm; None if it is like none
    x: float  # its centre and its width, in the picture's pixels
    y: float
    width: float
    crop: Picture = field(repr=False, compare=False)  # what `Examples.add` takes


@dataclass(frozen=True)
class Reading:
    dice: tuple[Die, ...]  # from left to right
    sure: bool  # there are dice, as many as were expected, and each has its face

    @property
    def faces(self) -> list[str | None]:
        return [die.face for die in self.dice]


@dataclass(frozen=True)
class Throw:
    reading: Reading  # every die in the tray
    thrown: tuple[Die, ...]
    still: tuple[Die, ...]  # those that lay there before, even if they were nudged
    time: float  # when the dice came to rest
    picture: Picture = field(repr=False, compare=False)
