"""The dice camera as the service knows it. It needs neither NumPy nor OpenCV.

No call waits. Events arrive, and futures finish, on any thread, and a future fails with a
GameError. Taught dice are files, which `camera.examples.Examples` lists and removes from any
process.
"""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Protocol

from companion.core.messages import Message

if TYPE_CHECKING:
    from companion.dice.camera.examples import Example


Colour = tuple[float, ...]  # blue, green and red, from 0 to 255


@dataclass(frozen=True)
class Status:
    """A camera that is "absent" cannot be opened, and one that "failed" has died or hung."""

    state: Literal["starting", "ok", "absent", "failed"]
    text: Message


@dataclass(frozen=True)
class Watch:
    name: str | None = None  # of taught dice. Pips are read for None, and while they are untaught.
    count: int | None = None  # how many dice the whole tray should hold
    awaited: bool = False  # a roll is awaited, which starts a video file
    token: int = 0  # the caller's own, which comes back in `Seen.token`
    follow: bool = False  # send `Rested` too


@dataclass(frozen=True)
class SeenDie:
    face: str | None  # None unless the reader is sure of it
    guess: str | None  # the likeliest face, or None if it is like none
    # Its centre and width, as shares of the picture: `y` of its height, the rest its width.
    x: float = 0.5
    y: float = 0.5
    width: float = 0.1
    thrown: bool = True  # or else it lay there before. Always False in a reading on request.
    colour: Colour = (0, 0, 0)  # of its body


@dataclass(frozen=True)
class Seen:
    """A throw, or a reading on request. The crops and pictures of the last few are remembered."""

    id: str  # never used twice, even after a restart
    dice: tuple[SeenDie, ...]  # every die in the tray, from left to right
    sure: bool  # there are as many dice as were expected, and each has its face
    name: str | None = None  # the taught dice that they were read as, or None for pips
    token: int = 0  # of the `Watch` that was in force when they came to rest
    # The rest is only for a reading on request.
    at_rest: bool = True  # nothing has moved for a moment
    scene: int = 0  # changes whenever something moves, so the same dice are not taken twice
    advice: Message | None = None  # on the light or the focus


@dataclass(frozen=True)
class Rested:
    """The tray has come to rest after a movement, such as a die being taken out."""

    seen: Seen


Event = Status | Rested | Seen  # a `Seen` event is a throw


class CameraPort(Protocol):
    @property
    def tray(self) -> bool:
        """Whether it is the virtual tray. That is "ok" at once, and sleeps until it is used."""

    @property
    def status(self) -> Status: ...

    def start(self) -> None: ...

    def close(self) -> None: ...

    def watch(self, wanted: Watch) -> None:
        """It holds until the next call, across restarts of the reader."""

    def read(self) -> Future[Seen]:
        """The dice that lie in the tray, with no count expected."""

    def picture(self, seen: str | None = None) -> Future[bytes]:
        """A JPEG of the `Seen` with that id, or else of the latest frame."""

    def add_examples(
        self, seen: str, name: str, faces: Mapping[int, str]
    ) -> Future[tuple["Example", ...]]:
        """Keeps the crop of each `dice[n]` of that `Seen` as an example of `faces[n]`."""

    def throw(
        self, kit: Sequence[str], faces: Sequence[str], keep: Sequence[int] = ()
    ) -> Future[None]:
        """Draws a throw in the virtual tray. Its event comes before the future finishes.

        `kit` is every face that such dice have, which decides their look: pips for "1" to "6",
        a colour for each NAME of `NAME=NUMBER`, and otherwise up to eight shapes. `keep` has
        the positions in the last throw's `dice` of those that stay where they lie.
        """

    def photograph(self, data: bytes) -> Future[None]:
        """Takes it for a throw of all its dice in the virtual tray, and sends that event."""


# Given the data folder, and what to call with each event.
OpenCamera = Callable[[Path, Callable[[Event], None]], CameraPort]
