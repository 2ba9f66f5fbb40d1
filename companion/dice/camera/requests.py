"""What passes between the service and the camera's worker. It needs no OpenCV."""

import pickle
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, TYPE_CHECKING, Any

from companion.core.messages import Message, msg
from companion.dice.camera.port import Seen, Status

if TYPE_CHECKING:
    from companion.dice.camera.examples import Example

WATCHING = Status("ok", msg("The camera is watching the tray."))
TRAY_READY = Status("ok", msg("The virtual tray is ready."))


@dataclass(frozen=True)
class Request:
    number: int
    method: str  # of `Worker`
    arguments: tuple[object, ...]


@dataclass(frozen=True)
class Answer:
    number: int
    result: object  # or the GameError


@dataclass(frozen=True)
class VideoBegan:
    """So that a reader that is started again does not play it a second time."""


@dataclass(frozen=True)
class Checkup:
    width: int
    height: int
    dice: int
    light_fault: Message | None
    focus_fault: Message | None


class Requests(ABC):
    """The calls of `CameraPort` that `Worker` answers, each by its method of the same name."""

    @abstractmethod
    def _ask(self, method: str, *arguments: object) -> Future[Any]: ...

    def read(self) -> Future[Seen]:
        return self._ask("read")

    def picture(self, seen: str | None = None) -> Future[bytes]:
        return self._ask("picture", seen)

    def add_examples(
        self, seen: str, name: str, faces: Mapping[int, str]
    ) -> Future[tuple["Example", ...]]:
        return self._ask("add_examples", seen, name, dict(faces))

    def throw(
        self, kit: Sequence[str], faces: Sequence[str], keep: Sequence[int] = ()
    ) -> Future[None]:
        return self._ask("throw", tuple(kit), tuple(faces), tuple(keep))

    def photograph(self, data: bytes) -> Future[None]:
        return self._ask("photograph", data)

    def checkup(self) -> Future[Checkup]:
        return self._ask("checkup")


def send(pipe: IO[bytes], item: object) -> None:
    """Both ends of the pipe are this program, so pickle is safe."""
    pipe.write(pickle.dumps(item))
    pipe.flush()


def received(pipe: IO[bytes]) -> Iterator[Any]:
    """Until the other process ends, which may be in the middle of an item."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)
