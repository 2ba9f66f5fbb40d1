"""Fake pins, on which the simulator and the tests run the real drivers.

Importing this does not import gpiozero, which is slow to load: making FakePins does.
"""

from collections.abc import Mapping
from typing import Any


class FakePins:
    """Buttons wired to gpiozero's mock pins."""

    def __init__(self, buttons: Mapping[str, int]) -> None:
        from gpiozero.pins.mock import MockFactory

        from hardware.gpio.fake_pin import FakePin

        self.factory: Any = MockFactory(pin_class=FakePin)
        self._buttons = {name: self.factory.pin(pin) for name, pin in buttons.items()}

    def down(self, name: str) -> None:
        self._buttons[name].ground(True)

    def up(self, name: str) -> None:
        self._buttons[name].ground(False)

    def level(self, pin: int) -> float:
        """0 or 1, or the duty of a pin that is pulsing."""
        return float(self.factory.pin(pin).state)
