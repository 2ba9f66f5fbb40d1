"""The OLED as stock luma.oled drives it: every frame whole."""

import threading
from collections.abc import Callable
from typing import Any

import smbus2
from luma.core.interface.serial import i2c
from luma.oled.device import ssd1306
from PIL.Image import Image

from hardware.oled.fake import FakeBus


def stock_device(bus: FakeBus) -> Any:
    # Handing luma a bus would make it write 32 bytes at a time, which would flatter us.
    real, smbus2.SMBus = smbus2.SMBus, bus.open  # type: ignore[assignment,misc]
    try:
        return ssd1306(i2c())
    finally:
        smbus2.SMBus = real  # type: ignore[misc]


class StockOled:
    """Like the box's own, on a thread and newest frame first, so that only the sending differs."""

    def __init__(self, bus: FakeBus) -> None:
        self._device = stock_device(bus)
        self._waiting: list[Callable[[], Image]] = []
        self._wake = threading.Event()
        threading.Thread(target=self._run, daemon=True).start()

    def show(self, draw: Callable[[], Image]) -> None:
        self._waiting[:] = [draw]
        self._wake.set()

    def _run(self) -> None:
        while self._wake.wait():
            self._wake.clear()
            if self._waiting:
                self._device.display(self._waiting.pop()())
