from random import Random

import pytest
from gpiozero import OutputDevice
from gpiozero.pins.mock import MockFactory

from companion.engine.loop import VirtualLoop
from hardware.gpio.buttons import Buttons
from hardware.gpio.fake import FakePins

WIRING = {"go": 17, "start": 27}


class WiringTest:
    def __init__(self):
        self.loop, self.pins, self.edges = VirtualLoop(), FakePins(WIRING), []

    def open(self):
        self.buttons = Buttons(WIRING, self.pins.factory, self.loop, self.note, 0.015)
        return self

    def note(self, name, is_down, when):
        self.edges.append((name, is_down, round(when - 1000, 4)))

    def go(self, *seconds):
        """Closes GO for the first time given, opens it for the second, and so on."""
        for number, wait in enumerate(seconds):
            (self.pins.up if number % 2 else self.pins.down)("go")
            self.loop.advance(wait)


def test_a_press_is_reported_at_once_on_the_schedulers_thread():
    bench = WiringTest().open()
    bench.pins.down("go")
    assert bench.edges == []
    bench.loop.run_pending()
    assert bench.edges == [("go", True, 0)]


def test_a_long_hold_that_bounces_at_both_ends_is_one_press():
    bench = WiringTest().open()
    bench.go(0.001, 0.002, 0.001, 0.006, 4.99, 0.002, 0.001, 1)
    assert bench.edges == [("go", True, 0), ("go", False, 5.003)]
    assert bench.buttons.longest_gap("go") == pytest.approx(0.006)


@pytest.mark.parametrize("seed", range(5))
def test_ten_bouncy_presses_a_second_all_count(seed):
    chance, bench = Random(seed), WiringTest().open()
    for _ in range(50):
        bounces = [[chance.uniform(0, 0.002) for _ in range(2 * chance.randrange(4))] for _ in "du"]
        press = [*bounces[0], chance.uniform(0.005, 0.055), *bounces[1]]
        bench.go(*press, 0.1 - sum(press))
    assert [is_down for _, is_down, _ in bench.edges] == [True, False] * 50
    assert [when for *_, when in bench.edges[::2]] == [n / 10 for n in range(50)]


def test_presses_made_while_the_scheduler_is_busy_keep_their_times():
    bench = WiringTest().open()

    def busy():
        for change in [bench.pins.down, bench.pins.up] * 2:
            change("go")
            bench.loop._time += 0.05

    bench.loop.soon(busy)
    bench.loop.run_pending()
    assert bench.edges == [("go", n % 2 == 0, round(n * 0.05, 2)) for n in range(4)]


def test_buttons_do_not_mask_each_other():
    bench = WiringTest().open()
    bench.pins.down("start")
    bench.go(0.05, 0.05)
    assert bench.edges == [("start", True, 0), ("go", True, 0), ("go", False, 0.05)]


def test_a_button_held_from_power_on_is_no_press_even_if_it_bounces_open():
    bench = WiringTest()
    bench.pins.down("go")
    assert bench.open().buttons.held() == {"go"}
    bench.go(1, 0.002, 0.001, 0.997)
    assert bench.edges == []
    bench.go(0.05, 0.05)
    assert bench.edges == [("go", True, 2), ("go", False, 2.05)]


def test_the_time_allows_for_lgpios_spike_filter():
    bench = WiringTest()
    bench.pins.factory.__class__ = type("LGPIOFactory", (MockFactory,), {})
    bench.open().go(0.05, 0.05)
    assert bench.pins.factory.pin(17).bounce == 0.001
    assert bench.edges == [("go", True, -0.001), ("go", False, 0.049)]


def test_a_pin_that_is_taken_is_noted_and_the_rest_work():
    bench = WiringTest()
    with OutputDevice(27, pin_factory=bench.pins.factory):
        bench.open().go(0.05, 0.05)
    assert list(bench.buttons.faults) == ["start"]
    assert "GPIO 27" in bench.buttons.faults["start"]
    assert len(bench.edges) == 2


@pytest.mark.faulty
def test_a_handler_that_throws_does_not_lose_the_next_press(mocker):
    bench = WiringTest()
    bench.note = mocker.Mock(side_effect=RuntimeError)
    bench.open().go(0.05, 0.05, 0.05, 0.05)
    assert [call.args[1] for call in bench.note.call_args_list] == [True, False, True, False]


def test_closing_frees_the_pins_and_ends_the_reports():
    bench = WiringTest().open()
    bench.go(0.05, 0.001)
    first = bench.buttons
    first.close()
    bench.go(0.05, 0.05)
    assert len(bench.edges) == 1
    assert bench.open().buttons.faults == {}


def test_the_fake_pins_forget_old_history():
    pins = FakePins(WIRING)
    for _ in range(3000):
        pins.down("go")
        pins.up("go")
    assert len(pins.factory.pin(17).states) < 1100
