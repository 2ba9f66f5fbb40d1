"""Keeps a still tray cheap to watch, by glancing at a few frames a second, decoded small."""

import math

from companion.dice.camera import motion
from companion.dice.camera.arrays import Picture
from companion.dice.camera.frame import Frame
from companion.dice.camera.quality import is_black

# In seconds.
_GLANCE = 0.24
_AT_REST = 0.45
_AWAKE = 2.0  # after a movement: longer than the watcher takes to make up its mind


class Dozing:
    def __init__(self) -> None:
        self.scene = 0  # goes up with each movement
        self.at_rest = True
        self.black = False
        self._small: Picture | None = None
        self.glanced = -math.inf  # at the latest frame that could be decoded
        self._stirred = -math.inf
        self._skipped: list[Frame] = []

    def worth_watching(self, frame: Frame) -> list[Frame]:
        """After a movement these include the frames since the last glance, so none is missed."""
        self._skipped.append(frame)
        glance = frame.time - self.glanced >= _GLANCE
        if glance:
            self._glance(frame)
        if frame.time - self._stirred <= _AWAKE:
            frames, self._skipped = self._skipped, []
            return frames
        if glance:
            self._skipped.clear()
        return []

    def _glance(self, frame: Frame) -> None:
        if (rough := frame.rough()) is None:
            return
        before, small, self.glanced = self._small, motion.thumbnail(rough), frame.time
        self.black = is_black(small[::2, ::2])
        if (
            before is None
            or before.shape != small.shape
            or motion.is_movement(motion.changes(before, small))
        ):
            self._small, self._stirred = small, frame.time
            self.scene += 1
        self.at_rest = frame.time - self._stirred >= _AT_REST
