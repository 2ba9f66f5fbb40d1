"""A healthy Pi in a folder, for each test to give one fault, and somebody to sit at it."""

import os
import re
from collections import deque
from dataclasses import replace

from companion.diagnostics.machine import Account, Machine
from companion.engine.loop import VirtualLoop
from companion.settings import Settings
from companion.tools.doctor.command import examine
from hardware.gpio.fake import FakePins
from hardware.oled.fake import FakeBus

SPEED = "sys/bus/i2c/devices/i2c-1/of_node/clock-frequency"
LOW_VOLTAGE = "sys/class/hwmon/hwmon1/in0_lcrit_alarm"
THROTTLED = "sys/devices/platform/soc/soc:firmware/get_throttled"
STRANGER = Account("guest", 54321, frozenset())


class Pi:
    def __init__(self, root):
        self.root, self.data = root, root / "data"
        self.data.mkdir()
        self.settings, self.loop, self.bus = Settings(), VirtualLoop(), FakeBus("ssd1306")
        self.pins = FakePins(self.settings.buttons)
        self.machine = Machine(
            root,
            "Raspberry Pi 4 Model B",
            Account("pi", os.geteuid(), frozenset()),
            lambda backend: self.pins.factory,
            lambda port: self.bus.open(port),
            list,
        )
        for node in ("dev/gpiochip0", "dev/i2c-1"):
            self.write(node, b"").chmod(0o660)
        self.write(SPEED, (400_000).to_bytes(4))
        self.write("sys/class/hwmon/hwmon1/name", b"rpi_volt\n")
        self.write(LOW_VOLTAGE, b"0\n")

    def write(self, name, data):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        return path

    def change(self, **parts):
        self.machine = replace(self.machine, **parts)

    def rewire(self, **pins):
        self.pins = FakePins({**self.settings.buttons, **pins})

    def examine(self, person=None):
        return list(examine(self.machine, self.settings, self.data, person, self.loop))

    def troubles(self, person=None):
        return [finding for finding in self.examine(person) if finding.is_trouble]

    def only_trouble(self, person=None):
        (finding,) = self.troubles(person)
        return f"{finding.state} {finding.part}: {finding.detail} Fix: {finding.fix}"


class Hobbyist:
    """Presses what is asked for, and answers by what the fake parts really did.

    `habits` gives a button's press as moves: "+go" is down, "-go" up, and a number waits seconds.
    """

    def __init__(self, pi, **habits):
        self._pi, self._habits = pi, habits
        self._moves, self._question, self._lit = deque(), "", set()
        self.outputs = {"green LED": 25, "red LED": 26, "two notes": 12}

    def tell(self, words):
        self._question, self._lit, self._asked_at = words, set(), self._pi.loop.now()
        if asked := re.fullmatch(r"Press (\w+)\.", words):
            name = asked[1].lower()
            self._moves.extend(self._habits.get(name, [f"+{name}", 0.08, f"-{name}"]))

    def listen(self, seconds):
        while self._moves:
            move = self._moves.popleft()
            if isinstance(move, str):
                (self._pi.pins.down if move[0] == "+" else self._pi.pins.up)(move[1:])
            else:
                self._pi.loop.advance(move)
        self._pi.loop.advance(seconds * 5)
        self._lit |= {name for name, pin in self.outputs.items() if self._pi.pins.level(pin)}
        if "?" not in self._question or self._pi.loop.now() < self._asked_at + 1:
            return None
        if "OLED" in self._question:
            return "y" if _looks_right(self._pi.bus.image()) else "n"
        return "y" if any(name in self._question for name in self._lit) else "n"


def _looks_right(image):
    edges = [(0, 0, 128, 1), (0, 63, 128, 64), (0, 0, 1, 64), (127, 0, 128, 64)]
    arrow_on_top = image.getpixel((63, 3))
    return arrow_on_top and all(image.crop(edge).getextrema()[0] for edge in edges)
