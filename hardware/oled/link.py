"""Talks to one OLED controller on an I2C bus. Any call may raise OSError."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from hardware.oled.windows import PAGES, Frame, Window, changed_windows

OpenBus = Callable[[int], Any]

_COMMANDS, _DATA = 0x00, 0x40  # the first byte of a write says which follow
_OFF, _ON, _CONTRAST, _NOTHING = 0xAE, 0xAF, 0x81, 0xE3
_COLUMNS, _PAGES = 0x21, 0x22
_STATUS_OFF = 0x40
_SH1106_MARGIN = 2  # its memory is 132 columns wide


def open_smbus(port: int) -> Any:
    from smbus2 import SMBus

    return SMBus(port)


class _Recorder:
    """A serial interface for luma that keeps the commands it is given, and sends nothing."""

    def __init__(self) -> None:
        self.commands: list[tuple[int, ...]] = []

    def command(self, *command: int) -> None:
        self.commands.append(command)

    def data(self, data: object) -> None:
        pass

    def cleanup(self) -> None:
        pass


@cache
def _set_up(controller: str) -> list[int]:
    """luma's start-up commands, without the switching off and blank frame that would blink.

    They are recorded once and replayed, because luma keeps every device it makes until exit.
    """
    from luma.oled import device

    recorder = _Recorder()
    getattr(device, controller)(recorder)
    first, *rest = recorder.commands[0]
    return rest if first == _OFF else [first, *rest]


class Link:
    def __init__(self, controller: str, port: int, address: int, open_bus: OpenBus) -> None:
        self._controller, self._address = controller, address
        self._bus = open_bus(port)
        self._frame: Frame | None = None
        self._contrast: int | None = None
        self.reports_power = False

    def start(self, frame: Frame, contrast: int) -> None:
        """Wakes a panel in any state. It stays dark until its memory holds the picture."""
        # After a write that was cut short, the controller may still be waiting for arguments.
        self._command(_NOTHING, _NOTHING, _OFF)
        said_off = self._says_off()
        self.refresh(frame, contrast)
        self.reports_power = said_off is True and self._says_off() is False

    def refresh(self, frame: Frame, contrast: int) -> None:
        """Sends everything again. A panel that was showing it already does not blink."""
        self._frame = self._contrast = None
        self._command(*_set_up(self._controller))
        self.update(frame, contrast)
        self._command(_ON)

    def update(self, frame: Frame, contrast: int) -> None:
        if frame != self._frame:
            # A window costs its commands, and an address and a control byte for each of two writes.
            overhead, tallest = (7, 1) if self._controller == "sh1106" else (10, PAGES)
            for window in changed_windows(self._frame, frame, overhead, tallest):
                self._send(window, frame)
            self._frame = frame
        if contrast != self._contrast:
            self._command(_CONTRAST, contrast)
            self._contrast = contrast

    def lost_power(self) -> bool:
        """A panel comes back from a power cut switched off. Raises if it does not answer."""
        if self.reports_power:
            return bool(self._bus.read_byte_data(self._address, _COMMANDS) & _STATUS_OFF)
        self.probe()
        return False

    def probe(self) -> None:
        """Raises if nothing answers. It changes nothing, even while another program draws."""
        self._command(_NOTHING)

    def close(self) -> None:
        with suppress(OSError):
            self._command(_OFF)
        self.drop()

    def drop(self) -> None:
        with suppress(OSError):
            self._bus.close()

    def _says_off(self) -> bool | None:
        try:
            return bool(self._bus.read_byte_data(self._address, _COMMANDS) & _STATUS_OFF)
        except OSError:
            return None

    def _send(self, window: Window, frame: Frame) -> None:
        from smbus2 import i2c_msg

        if self._controller == "sh1106":
            column = window.left + _SH1106_MARGIN
            self._command(0xB0 | window.top, column & 0x0F, 0x10 | column >> 4)
        else:
            top, bottom, left, right = window
            self._command(_COLUMNS, left, right - 1, _PAGES, top, bottom - 1)
        self._bus.i2c_rdwr(i2c_msg.write(self._address, bytes([_DATA]) + window.cut(frame)))

    def _command(self, *command: int) -> None:
        self._bus.write_i2c_block_data(self._address, _COMMANDS, list(command))
