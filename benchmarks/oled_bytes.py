"""Bytes on the I2C bus, counted on a virtual clock."""

from pathlib import Path

from benchmarks.figures import Row
from benchmarks.stock import stock_device
from benchmarks.walks import attempts, race
from companion.core.fields import Json
from companion.tools.simulation import Simulation
from hardware.oled.fake import FakeBus

_STEP_S = 1 / 3
_TICK_S = 1 / 60


class _Counter:
    """Sends each new screen through the box's driver and through stock luma, and compares."""

    def __init__(self, folder: Path, setup: Json) -> None:
        self.box = Simulation(folder)
        self.box.box.engine.shelf.new_game(setup, "phone")
        self.box.send("start")
        self._stock_bus = FakeBus("ssd1306")
        self._stock = stock_device(self._stock_bus)
        self._shown = self.box.picture()
        self._before = self.box.bus.bytes_sent, self._stock_bus.bytes_sent
        self._canvas = self.box.box.panel.canvas
        self.identical = True

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds / _TICK_S)):
            self.box.wait(_TICK_S)
            if self._canvas is not self.box.box.panel.canvas:
                self._canvas = self.box.box.panel.canvas
                self._stock.display(self._canvas.render())
                self.identical &= self.box.picture() == self._stock_bus.image()

    def press(self, button: str) -> None:
        self.box.pins.down(button)
        self.wait(3 * _TICK_S)
        self.box.pins.up(button)
        self.wait(3 * _TICK_S)

    def per_second(self, seconds: float) -> tuple[float, float]:
        ours = self.box.bus.bytes_sent - self._before[0]
        stock = self._stock_bus.bytes_sent - self._before[1]
        self.box.close()
        return ours / seconds, stock / seconds


def measure(work: Path) -> list[Row]:
    timer: Json = {"game": "timer"}
    return [
        _countdown("path game", _Counter(work / "path", race(30))),
        _countdown("timer", _Counter(work / "timer", timer)),
        _race(_Counter(work / "race", race(30))),
    ]


def _countdown(name: str, counter: _Counter) -> Row:
    counter.wait(29.5)
    ours, stock = counter.per_second(29)
    pixels = "pixels identical" if counter.identical else "PIXELS DIFFER"
    return Row(
        f"OLED bytes for a countdown second, {name}",
        f"{ours:.0f} (1/{stock / ours:.1f}), {pixels}",
        f"{stock:,.0f}, stock luma.oled",
        "≤ 1/6",
        ours <= stock / 6 and counter.identical,
    )


def _race(counter: _Counter) -> Row:
    """Every setback costs a step's time more, since the box ignores GO for 400 ms after it."""
    start, aim = counter.box.loop.now(), ""
    for direction, right in attempts([2, 3, 5, 6, 8, 10]):
        began = counter.box.loop.now()
        if began - start > 29:
            break
        if direction != aim:
            counter.press(aim := direction)
        counter.press("go")
        counter.wait(began + _STEP_S * (1 if right else 2) - counter.box.loop.now())
    ours, stock = counter.per_second(counter.box.loop.now() - start)
    return Row(
        "OLED bytes a second, racing at 3 steps a second",
        f"{ours:,.0f}",
        f"{stock:,.0f}, stock luma.oled",
        "≤ 1,500",
        ours <= 1500 and counter.identical,
    )
