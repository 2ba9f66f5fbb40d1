"""Turns a stream of frames into throws: each exactly once, and nothing else.

It compares small copies of the frames, and reads the dice only when something has moved and then
stopped. Each die is then one that lay there before, one that was pushed, or one that was thrown.
"""

import math
import statistics
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import dropwhile

import cv2
import numpy as np

from companion.dice.camera import motion
from companion.dice.camera.arrays import Array, Picture
from companion.dice.camera.reader import Reader
from companion.dice.camera.reading import Die, Throw

# Seconds from the last movement.
_REST = 0.095  # until the dice are read, since a quick hand may take them soon after
_SETTLED = 0.3  # until a throw counts, in case a die still topples
_PATIENCE = 0.7  # the same, while a hand may hide some dice or the count is not met

_SLIP = 0.3  # seconds for which a die may slide on after a finger has let go
_NUDGE = 1.5  # widths of a die
_SCENES = 3


@dataclass(frozen=True)
class _Look:
    """The tray at one moment, before the watcher takes it for how things lie."""

    small: Picture
    hand: Array
    dice: list[Die]  # with those that the hand hides
    throw: Throw | None


class Watcher:
    """Feed it 10 frames a second or more. Dice in the first frame are not a throw."""

    _dice: list[Die]  # as the tray was last taken in
    _earlier: list[Die]  # as it was the time before, unless dice were thrown since
    _last: Picture  # the latest thumbnail that showed a movement
    _last_hand: Array
    _touched: Array  # wherever a hand has been since the tray was last taken in
    _trail: Array  # at each pixel, the frames of movement with no hand near
    _trail_s: Array  # how long those movements lasted
    _last_roll: Array  # the latest of those movements
    _stirred: float  # when anything last moved
    _rolled: float  # when anything last moved with no hand near
    _looked: float
    _unsettled: bool  # something has moved since the tray was last taken in
    _pending: _Look | None  # a throw that is about to count

    def __init__(self, reader: Reader, count: int | None = None) -> None:
        self.count = count  # how many dice the whole tray should hold; it may change at any time
        self._reader = reader
        self._shape: tuple[int, ...] = ()

    def reset(self) -> None:
        """Starts afresh from the next frame. Call it when frames were missed."""
        self._shape = ()

    def feed(self, frame: Picture, time: float) -> Throw | None:
        """`time` is in seconds, on any clock that goes forward. The frame may be kept."""
        small = motion.thumbnail(frame)
        if frame.shape != self._shape:
            self._start(frame, small, time)
            return None
        # Against the last frame that differed, so that slow movements add up.
        moved = motion.changes(self._last, small)
        if motion.is_movement(moved):
            self._follow(small, moved, time)
            self._last = small

        if self._pending and (throw := self._pending.throw):
            clear = throw.reading.sure and not self._pending.hand.any()
            if time - throw.time < (_SETTLED if clear else _PATIENCE):
                return None
            if not clear:
                again = self._look(frame, small, throw.time)
                if again.throw and _worth(again.throw) >= _worth(throw):
                    self._pending = again
            return self.finish()

        quiet = time - self._stirred
        rolled_to_rest = self._looked < self._rolled <= time - _REST
        if rolled_to_rest or (self._looked < self._stirred and quiet >= _REST):
            self._looked = time
            look = self._look(frame, small, self._rolled if rolled_to_rest else self._stirred)
            if look.throw:
                self._pending = look
            elif quiet >= _REST and not look.hand.any():
                self._accept(look)
        elif self._unsettled and quiet >= _PATIENCE:
            # Whatever covers the tray is staying: a resting hand, a cup, or another light.
            self._pending = self._look(frame, small, self._stirred)
            return self.finish()
        return None

    def finish(self) -> Throw | None:
        """The throw that was about to count, if any. Call it when the frames end."""
        if not (self._shape and (look := self._pending)):
            return None
        self._accept(look)
        return look.throw

    def watch(self, frames: Iterable[tuple[Picture, float]]) -> Iterator[Throw]:
        """All the throws in those frames, each of which comes with its time."""
        for frame, time in frames:
            if throw := self.feed(frame, time):
                yield throw
        if throw := self.finish():
            yield throw

    def _start(self, frame: Picture, small: Picture, time: float) -> None:
        self._shape, self._scale = frame.shape, max(small.shape[:2]) / max(frame.shape[:2])
        self._last, self._scenes = small, [small]  # the tray as it has lately looked at rest
        self._width = motion.LONG_SIDE / 16  # of a die in a thumbnail, until one is seen
        self._stirred = self._rolled = self._looked = time
        self._dice = []
        self._trail = self._last_roll = np.zeros(small.shape[:2], np.uint8)
        self._accept(_Look(small, self._trail * 0, list(self._reader.read(frame).dice), None))

    def _follow(self, small: Picture, moved: Array, time: float) -> None:
        lasted = min(time - self._stirred, _REST)
        self._stirred, self._unsettled = time, True
        changed = self._covered(small)
        hand = motion.hands(changed, self._width)
        # Fingertips at the edge are too small to be called a hand, but they are not rolling dice.
        reach = motion.hands(changed, self._width, least_at_edge=0)
        free: Array = moved & (1 - motion.grown(reach | self._last_hand, self._width / 2))
        self._last_hand, self._touched = reach, self._touched | reach
        if motion.is_movement(free):
            self._rolled, self._last_roll = time, free
            near = motion.grown(free, self._width / 4)
            self._trail, self._trail_s = cv2.add(self._trail, near), self._trail_s + lasted * near
            if not hand.any():
                self._pending = None  # they had not come to rest after all

    def _nearest(self, small: Picture) -> tuple[Picture, Array]:
        """The known scene that this is most like, and where they differ."""
        changed = [(scene, motion.changes(scene, small)) for scene in self._scenes]
        return min(changed, key=lambda each: cv2.countNonZero(each[1]))

    def _covered(self, small: Picture) -> Array:
        scene, changed = self._nearest(small)
        return changed | motion.tinted(scene, small)

    def _look(self, frame: Picture, small: Picture, rested: float) -> _Look:
        reading = self._reader.read(frame, self.count)
        hand = motion.hands(self._covered(small), self._width)
        changed = motion.changes(self._scenes[0], small)
        gone, arrived = list(self._dice), []
        for die in reading.dice:
            if same := next((old for old in gone if self._unmoved(old, die)), None):
                gone = [old for old in gone if old is not same]
            elif any(self._unmoved(old, die) for old in self._earlier):
                continue  # a hand of the tray's colour had only covered it
            elif self._was_rolling(die) or self._over(changed & (1 - hand), die) > 0.1:
                arrived.append(die)
        # A die that the reader missed this time, or that the hand hides, is still there.
        hidden = [old for old in gone if self._over(hand, old) > 0.5]
        missed = [old for old in gone if self._over(changed, old) < 0.1]
        left = [old for old in gone if old not in missed]
        for old in [] if arrived else left:  # picked up, if only by a hand of the tray's colour
            self._patch(self._touched, old)[:] = 1
        thrown = self._thrown(arrived, left, bool(hand.any()))
        dice = list(reading.dice) + [
            old
            for old in dict.fromkeys(missed + ([] if thrown else hidden))
            if all(_apart(old, die) > 0.5 for die in reading.dice)
        ]
        still = tuple(die for die in reading.dice if die not in thrown)
        throw = Throw(reading, tuple(thrown), still, rested, frame) if thrown else None
        return _Look(small, hand, dice, throw)

    def _thrown(self, arrived: list[Die], gone: list[Die], hand: bool) -> list[Die]:
        """Of the dice that are in new places. One that was pushed there shows its old face."""
        pairs = [(new, old) for new in arrived for old in gone if _may_be(old, new)]
        came_from: dict[Die, Die] = {}
        pairs.sort(key=lambda pair: (pair[0].guess != pair[1].guess, _apart(*pair)))
        for new, old in pairs:
            if new not in came_from and old not in came_from.values():
                came_from[new] = old
        far = [new for new in arrived if new not in came_from]
        far += [new for new, old in came_from.items() if _apart(new, old) > _NUDGE]
        rolled = [die for die in arrived if self._was_rolling(die) and self._rolled_on(die)]
        # One that landed by its old place was thrown if a hand had been there. If none had, it
        # is a kept die that a thrown one knocked aside.
        thrown = [
            die
            for die in arrived
            if die in far or (die in rolled and self._over(self._touched, came_from[die]) > 0.3)
        ]
        # A short roll is enough if more dice were picked up than came down, as no push does that.
        seen = any(die in rolled for die in thrown) or (
            len(gone) > len(arrived) == len(far) and all(map(self._was_rolling, far))
        )
        # A hand of the tray's colour leaves a trail too, but one that ends where it goes out.
        if not far and not any(self._over(self._last_roll, die) for die in arrived):
            return []
        # With the same faces, and side by side or still being moved, they only slipped on the way.
        pushing = hand and not all(map(self._was_rolling, far))
        gathering = _gathered(arrived) and (hand or len(rolled) < len(arrived))
        if len(came_from) == len(arrived) and (pushing or gathering):
            return []
        return thrown if seen or (not hand and self._scattered(arrived, far, came_from)) else []

    def _scattered(self, arrived: list[Die], far: list[Die], came_from: dict[Die, Die]) -> bool:
        """Whether these look like a throw, though nothing was seen to roll."""
        fresh = [die for die in arrived if die not in came_from]
        if any(die.guess is not None for die in fresh) or len(fresh) > 1:
            return 2 * len(fresh) >= len(arrived) or not _gathered(arrived)
        return len(far) == len(self._dice) > 1 and not _gathered(far) and not _slid(came_from)

    def _unmoved(self, old: Die, new: Die) -> bool:
        if _apart(old, new) > 0.2 or (old.face and new.face and old.face != new.face):
            return False
        if old.guess == new.guess and not (self._was_rolling(new) and self._rolled_on(new)):
            return True
        # It may have landed just where it lay, but hardly at the same angle too.
        return motion.alike(old.crop, new.crop[12:-12, 12:-12])

    def _was_rolling(self, die: Die) -> bool:
        return self._over(self._trail >= 2, die) > 0.5

    def _rolled_on(self, die: Die) -> bool:
        """Whether it rolled further, or for longer, than one that slipped from a finger."""
        if self._over(self._trail_s, die) > _SLIP:
            return True
        _, labels = cv2.connectedComponents(
            motion.grown(np.minimum(self._trail, 1), self._width / 4)
        )
        label = self._patch(labels, die).max()
        return bool(label and (labels == label).sum() > 5 * (die.width * self._scale) ** 2)

    def _accept(self, look: _Look) -> None:
        self._earlier = [] if look.throw else self._dice
        self._dice = look.dice
        if look.dice:
            self._width = statistics.median(die.width for die in look.dice) * self._scale
        if not look.hand.any():
            # Later scenes showed something that has gone. A hand like it would go unnoticed.
            seen = self._nearest(look.small)[0]
            self._scenes = list(dropwhile(lambda scene: scene is not seen, self._scenes))[1:]
        self._scenes = [look.small, *self._scenes][:_SCENES]
        self._trail, self._trail_s = np.zeros_like(self._trail), np.zeros(self._trail.shape)
        self._last_hand, self._touched = look.hand, look.hand.copy()
        self._pending = None
        self._unsettled = motion.is_movement(motion.changes(look.small, self._last))

    def _over(self, mask: Array, die: Die) -> float:
        """The share of the die that the mask covers."""
        return float(self._patch(mask, die).mean())

    def _patch(self, small: Array, die: Die) -> Array:
        x = min(max(round(die.x * self._scale), 0), small.shape[1] - 1)
        y = min(max(round(die.y * self._scale), 0), small.shape[0] - 1)
        reach = max(1, round(die.width * self._scale * 0.35))
        return small[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1]


def _apart(one: Die, other: Die) -> float:
    """In widths of a die."""
    return math.dist((one.x, one.y), (other.x, other.y)) / one.width


def _may_be(old: Die, new: Die) -> bool:
    return old.face == new.face or old.face is None or new.face is None


def _gathered(dice: list[Die]) -> bool:
    """Whether each lies right by another."""
    return all(any(0 < _apart(die, other) < 1.6 for other in dice) for die in dice)


def _slid(came_from: dict[Die, Die]) -> bool:
    """Whether they all moved as one, as when the tray is pushed."""
    steps = np.array([(new.x - old.x, new.y - old.y) for new, old in came_from.items()])
    return len(steps) > 1 and bool(np.ptp(steps, axis=0).max() < next(iter(came_from)).width)


def _worth(throw: Throw) -> tuple[int, int]:
    return len(throw.thrown), sum(face is not None for face in throw.reading.faces)
