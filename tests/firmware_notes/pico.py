"""The tally pad's own firmware, running in a real MicroPython with its pins stood in for."""

import os
import select
import subprocess
from pathlib import Path

from tests.needs import program
from tests.running import eventually

FIRMWARE = Path(__file__).parents[2] / "firmware_notes" / "tally_pad"
PINS = {
    "marker": 2,
    "compass": 3,
    "water": 4,
    "tin": 6,
    "copper": 7,
    "blue": 8,
    "clear": 10,
    "send": 11,
}
GREEN, RED = 14, 15


class Pico:
    def __init__(self, folder):
        self._interpreter = program("micropython")
        self._fingers, self._lights = folder / "fingers", folder / "lights"
        self.power_on()

    def power_on(self):
        self._fingers.write_text("")
        self._unread = b""
        with self._lights.open("w") as lights:
            self._process = subprocess.Popen(
                [self._interpreter, FIRMWARE / "main.py"],
                env={"MICROPYPATH": Path(__file__).parent / "board", "FINGERS": self._fingers},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=lights,
                bufsize=0,
            )
        self.greeting = self.next_line()

    def power_off(self):
        with self._process:
            self._process.kill()

    def press(self, *buttons, ms=20):
        with self._fingers.open("a") as fingers:
            fingers.write("".join(f"{PINS[button]} {ms}\n" for button in buttons))

    def hold(self, button):
        self.press(button, ms=1050)

    def hear(self, data):
        self._process.stdin.write(data)

    def line(self, timeout):
        """The next line that the firmware sends, with its end, or None."""
        while b"\n" not in self._unread:
            if not select.select([self._process.stdout], [], [], timeout)[0]:
                return None
            data = os.read(self._process.stdout.fileno(), 4096)
            assert data, f"The firmware stopped:\n{self._lights.read_text()}"
            self._unread += data
        line, _, self._unread = self._unread.partition(b"\n")
        return line + b"\n"

    def next_line(self):
        line = self.line(timeout=20)
        assert line, "The firmware has gone silent."
        return line

    def lit(self, pin):
        """Waits for that LED to have come on."""
        return eventually(lambda: f"GP{pin}=1" in self._lights.read_text())
