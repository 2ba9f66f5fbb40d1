"""Stands in for a Pico's pins, inside MicroPython.

Fingers are lines added to the file $FINGERS: a GP number, and how many milliseconds it stays
down. Every contact bounces. Changes of an output are printed on standard error.
"""

import os
import sys
from time import ticks_diff, ticks_ms

_fingers = open(os.getenv("FINGERS"))  # noqa: SIM115 - read for as long as the firmware runs
_levels = []  # still to come: (pin, level, milliseconds)
_since = None
_settled = False


def _level_of(number):
    global _since, _settled
    if not _levels and (line := _fingers.readline()):
        pin, ms = map(int, line.split())
        _levels.extend([(pin, 0, 0), (pin, 1, 0), (pin, 0, ms), (pin, 1, 0), (pin, 0, 0)])
        _levels.append((pin, 1, 20))
    if not _levels or _levels[0][0] != number:
        return 1
    _, level, ms = _levels[0]
    # A level is read once more after its time is up, so that a busy machine loses no press.
    if ms == 0 or _settled:
        _levels.pop(0)
        _since, _settled = None, False
    elif _since is None:
        _since = ticks_ms()
    else:
        _settled = ticks_diff(ticks_ms(), _since) >= ms
    return level


class Pin:
    IN, OUT, PULL_UP = "in", "out", "pull up"

    def __init__(self, number, mode, pull=None, value=None):
        assert (mode, pull) in ((Pin.IN, Pin.PULL_UP), (Pin.OUT, None))
        self._number, self._mode, self._value = number, mode, value

    def value(self, level=None):
        if self._mode == Pin.IN:
            return _level_of(self._number)
        if int(level) != self._value:
            self._value = int(level)
            sys.stderr.write(f"GP{self._number}={self._value}\n")
        return None
