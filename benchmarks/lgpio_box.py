"""The probed box with the real lgpio for its pins, on the chip in fake_gpiochip.c.

Its first argument is a folder with a file called gpiochip0. With UNTUNED set, lgpio is left to
itself: its threads start as usual, and silence keeps a note's frequency.
"""

import ctypes
import os
import sys
from pathlib import Path

from gpiozero.pins.local import LocalPiFactory

from benchmarks import probed_box
from companion.app import service
from companion.settings import Settings
from hardware.gpio import lgpio_threads, pins, signals

_ZERO_2_W = 0x902120
_chip = ctypes.CDLL(None)
_chip.chip_rose_at.restype = ctypes.c_double


class _Wiring:
    """In place of FakePins."""

    def __init__(self, buttons: dict[str, int]) -> None:
        self.factory, self._buttons = pins.open_pins("lgpio"), buttons

    def down(self, name: str) -> None:
        _chip.chip_drive(self._buttons[name], 0)

    def up(self, name: str) -> None:
        _chip.chip_drive(self._buttons[name], 1)


class _Probes(probed_box.Probes):
    def buzzer(self) -> tuple[int, int, float]:
        """Its pin's level, its writes so far, and when it first rose since the last call."""
        pin = Settings().buzzer
        return _chip.chip_level(pin), _chip.chip_writes(pin), _chip.chip_rose_at(pin)


pins._DEVICES = Path(sys.argv.pop(1))
LocalPiFactory._get_revision = lambda _: _ZERO_2_W
vars(service)["FakePins"] = _Wiring
if os.environ.get("UNTUNED"):
    vars(lgpio_threads)["start_threads"] = lambda _: None
    signals.SILENT_HZ = signals.ASLEEP_HZ = signals.SIGNALS["click"][0].tone
probed_box.main(_Probes)
