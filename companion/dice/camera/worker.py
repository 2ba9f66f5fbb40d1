"""What the camera's process does: it watches frames for throws, and answers the service."""

import math
import uuid
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

import numpy as np

from companion.core.errors import GameError, Malformed, NotFound, Refused, reason
from companion.core.messages import msg
from companion.dice.camera.arrays import Picture
from companion.dice.camera.dozing import Dozing
from companion.dice.camera.examples import Example, Examples
from companion.dice.camera.files import open_small
from companion.dice.camera.frame import Frame, as_jpeg
from companion.dice.camera.port import Colour, Event, Rested, Seen, SeenDie, Status, Watch
from companion.dice.camera.quality import focus_fault, light_fault
from companion.dice.camera.reader import Reader
from companion.dice.camera.reading import Die, Reading, Throw
from companion.dice.camera.requests import WATCHING, Checkup
from companion.dice.camera.virtual_tray import GONE, VirtualTray
from companion.dice.camera.watcher import Watcher

_Die = TypeVar("_Die", Die, SeenDie)

_REMEMBERED = 12  # throws, and as many readings
_EXPOSURE_S = 1.0  # for a camera to get used to the light. Dice that emerge meanwhile lay there.
_BLACK_S = 2.0  # longer than a camera takes to wake, or a sleeve to pass the lens
_BLACK = Status("absent", msg("The picture is black. Uncover the lens, or turn on a light."))


@dataclass(frozen=True)
class _Memory:
    seen: Seen
    dice: Sequence[Die]
    jpeg: bytes


class _FollowingReader(Reader):
    """Reads the wanted dice whenever they are taught, and pips whenever they are not."""

    def __init__(self, examples: Examples) -> None:
        super().__init__()
        self.wanted: str | None = None
        self.name: str | None = None  # of the dice in use
        self._shelf = examples

    def follow(self) -> None:
        if self.name != self.wanted:
            try:
                self._choose(self.wanted)
            except (NotFound, Malformed):
                self._choose(None)

    def read(self, picture: Picture, count: int | None = None) -> Reading:
        self.follow()
        try:
            return super().read(picture, count)
        except NotFound:
            self._choose(None)
            return super().read(picture, count)

    def _choose(self, name: str | None) -> None:
        self.use(self._shelf, name)
        self.name = name


class Worker:
    """With a `tray` it is the virtual tray, and otherwise it is fed frames. One thread uses it."""

    def __init__(
        self, folder: Path, on_event: Callable[[Event], None], tray: VirtualTray | None = None
    ) -> None:
        self._on_event, self._tray = on_event, tray
        self._examples = Examples(folder)
        self._reader = _FollowingReader(self._examples)
        self._watcher, self._dozing = Watcher(self._reader), Dozing()
        self._latest = tray.still() if tray else None
        self._token = 0
        self._follow = False
        self._told_scene = 0  # the last that the service has heard of
        # Each with its first frame's time.
        self._tokens: deque[tuple[float, int]] = deque(maxlen=64)
        self._throws: deque[_Memory] = deque(maxlen=_REMEMBERED)
        self._readings: deque[_Memory] = deque(maxlen=_REMEMBERED)
        self._lit_since = self._black_since = math.inf
        self._status: Status | None = None

    @property
    def last_picture_time(self) -> float:
        return self._dozing.glanced

    def answer(self, method: str, arguments: Sequence[object]) -> object:
        """The method's result, or its GameError."""
        try:
            return getattr(self, method)(*arguments)
        except GameError as error:
            return error

    def feed_live(self, frame: Frame) -> None:
        """A camera's frame. It reports when the picture becomes usable, or black."""
        self._latest = frame
        frames = self._dozing.worth_watching(frame)
        if self._dozing.black:
            self._lit_since, self._black_since = math.inf, min(self._black_since, frame.time)
        elif self._dozing.scene:
            self._lit_since, self._black_since = min(self._lit_since, frame.time), math.inf
        if frame.time - self._lit_since < _EXPOSURE_S:
            self._watcher.reset()
            if frame.time - self._black_since >= _BLACK_S:
                self._report(_BLACK)
            return
        for each in frames or ([] if self._status == WATCHING else [frame]):
            self.feed(each)
        self._tell_of_rest()
        self._report(WATCHING)

    def feed_filmed(self, frame: Frame) -> None:
        """A frame of a video, or of a drawn throw."""
        self._latest = frame
        for each in self._dozing.worth_watching(frame):
            self.feed(each)
        self._tell_of_rest()

    def feed(self, frame: Frame) -> None:
        if not self._tokens or self._tokens[-1][1] != self._token:
            self._tokens.append((frame.time, self._token))
        if (picture := frame.full()) is not None:
            self._announce(self._watcher.feed(picture, frame.time))

    def finish(self) -> None:
        """The frames have ended."""
        self._dozing.at_rest = True
        self._announce(self._watcher.finish())

    def watch(self, wanted: Watch) -> None:
        self._token, self._watcher.count = wanted.token, wanted.count
        self._follow = wanted.follow
        before, self._reader.wanted = self._reader.name, wanted.name
        self._reader.follow()  # now, since loading examples would hold up the first throw
        if self._reader.name != before:  # the faces that it remembers are of other dice
            self._watcher.reset()
            if self._latest:
                self.feed(self._latest)

    def read(self) -> Seen:
        picture = self._picture()
        reading = self._reader.read(picture)
        seen = replace(
            self._seen(picture, reading, (), self._token),
            at_rest=self._dozing.at_rest,
            advice=light_fault(picture) or focus_fault(picture, reading),
        )
        self._readings.append(_Memory(seen, reading.dice, as_jpeg(picture)))
        return seen

    def checkup(self) -> Checkup:
        picture = self._picture()
        reading, (height, width) = self._reader.read(picture), picture.shape[:2]
        faults = light_fault(picture), focus_fault(picture, reading)
        return Checkup(width, height, len(reading.dice), *faults)

    def picture(self, seen: str | None) -> bytes:
        return as_jpeg(self._picture()) if seen is None else self._recall(seen).jpeg

    def add_examples(self, seen: str, name: str, faces: Mapping[int, str]) -> tuple[Example, ...]:
        """All of them, or none."""
        dice, added = _pick(self._recall(seen).dice, list(faces)), []
        try:
            for die, face in zip(dice, faces.values(), strict=True):
                added.append(self._examples.add(name, face, die.crop))
        except (OSError, GameError) as error:
            for example in added:
                with suppress(OSError):
                    self._examples.remove(example)
            text = msg("The dice could not be saved: {reason}.", reason=reason(error))
            raise error if isinstance(error, GameError) else Refused(text) from None
        return tuple(added)

    def throw(self, kit: Sequence[str], faces: Sequence[str], keep: Sequence[int]) -> None:
        last = self._throws[-1] if self._throws else None
        frames = self._virtual().throw(kit, faces, _pick(last.seen.dice if last else (), keep))
        self._watcher.reset()  # the dice may be of another kind, or a photograph came between
        for frame in frames:
            self._latest = frame
            self.feed(frame)
        self._dozing.scene += 1
        self.finish()
        if not self._throws or self._throws[-1] is last:
            raise Refused(msg("The reader did not see that throw. Throw again."))

    def photograph(self, data: bytes) -> None:
        self._virtual()
        picture, _ = open_small(data, msg("That file"), 1280)
        reading = self._reader.read(picture, self._watcher.count)
        if not reading.dice:
            raise Refused(light_fault(picture) or msg("There is no die in the picture."))
        self._latest = Frame(0, picture)
        self._dozing.scene += 1
        self._tokens.clear()
        self._announce(Throw(reading, reading.dice, (), 0, picture))

    def _tell_of_rest(self) -> None:
        if self._follow and self._dozing.at_rest and self._told_scene != self._dozing.scene:
            self._told_scene = self._dozing.scene
            if self._latest and (picture := self._latest.full()) is not None:
                reading = self._reader.read(picture)
                self._on_event(Rested(self._seen(picture, reading, (), self._token)))

    def _announce(self, throw: Throw | None) -> None:
        if throw:
            self._told_scene = self._dozing.scene
            tokens = (token for since, token in reversed(self._tokens) if since <= throw.time)
            seen = self._seen(throw.picture, throw.reading, throw.thrown, next(tokens, self._token))
            self._on_event(seen)
            self._throws.append(_Memory(seen, throw.reading.dice, as_jpeg(throw.picture)))

    def _seen(self, picture: Picture, reading: Reading, thrown: Sequence[Die], token: int) -> Seen:
        height, width = picture.shape[:2]
        dice = tuple(
            SeenDie(
                die.face,
                die.guess,
                die.x / width,
                die.y / height,
                die.width / width,
                die in thrown,
                _colour(die.crop),
            )
            for die in reading.dice
        )
        name, scene = self._reader.name, self._dozing.scene
        return Seen(uuid.uuid4().hex, dice, reading.sure, name, token, scene=scene)

    def _report(self, status: Status) -> None:
        if status != self._status:
            self._status = status
            self._on_event(status)

    def _picture(self) -> Picture:
        if self._latest is None or (picture := self._latest.full()) is None:
            raise Refused(msg("The camera has no picture yet."))
        return picture

    def _recall(self, seen: str) -> _Memory:
        for memory in (*self._throws, *self._readings):
            if memory.seen.id == seen:
                return memory
        raise NotFound(msg("That picture is not kept any more."))

    def _virtual(self) -> VirtualTray:
        if self._tray is None:
            raise Refused(msg("This box has a camera. Throw the dice in its tray."))
        return self._tray


def _pick(dice: Sequence[_Die], positions: Sequence[int]) -> list[_Die]:
    if not all(0 <= position < len(dice) for position in positions):
        raise Refused(GONE)
    return [dice[position] for position in dict.fromkeys(positions)]


def _colour(crop: Picture) -> Colour:
    """The middle of a crop is all die, and less than half of that is pips."""
    edge = len(crop) // 4
    return tuple(np.median(crop[edge:-edge, edge:-edge], axis=(0, 1)).tolist())
