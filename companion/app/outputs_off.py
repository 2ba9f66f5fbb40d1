"""What the unit runs after the service was killed: buzzer silent, LEDs off, OLED dark.

A Pi's pin keeps its last level when its owner dies, and an OLED keeps its last picture.
"""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.core.errors import Malformed
from companion.engine.loop import Loop
from companion.settings import OledSettings, Settings, load_settings
from hardware.gpio.pins import PinsMissing, open_pins
from hardware.gpio.signals import Signals
from hardware.oled.link import Link, OpenBus, open_smbus


def _silence(settings: Settings, pins: Any) -> None:
    Signals(settings.green, settings.red, settings.buzzer, pins, Loop(), lambda *_: None).close()


def _darken(oled: OledSettings, open_bus: OpenBus) -> None:
    if oled.enabled:
        with suppress(OSError):
            Link(oled.controller, oled.port, oled.address, open_bus).close()


def main(settings_file: str) -> None:
    # Whatever is wrong with the settings or the pins, the service has said so already.
    with suppress(Malformed):
        settings = load_settings(Path(settings_file))
        with suppress(PinsMissing):
            _silence(settings, open_pins(settings.gpio_backend))
        _darken(settings.oled, open_smbus)


if __name__ == "__main__":
    main(sys.argv[1])
