import pytest
from gpiozero import InputDevice

from companion.engine.loop import VirtualLoop
from hardware.gpio.fake import FakePins
from hardware.gpio.signals import READY_S, SIGNALS, Signals

GREEN, RED, BUZZER = 25, 26, 12
QUIET = (False, False, 0)


class WiringTest:
    def __init__(self, wiring=(GREEN, RED, BUZZER), pins=None):
        self.loop, self.pins, self.told = VirtualLoop(), pins or FakePins({}), []
        self.signals = Signals(*wiring, self.pins.factory, self.loop, self.tell)

    def tell(self, *outputs):
        self.told.append((outputs, self.outputs()))

    def outputs(self):
        tone = self.pins.factory.pin(BUZZER).frequency if self.pins.level(BUZZER) else 0
        return bool(self.pins.level(GREEN)), bool(self.pins.level(RED)), tone

    def watch(self, name):
        self.signals.play(name)
        seen = []
        for _ in range(300):
            seen.append(self.outputs())
            self.loop.advance(0.01)
        return tuple(seen)


@pytest.mark.parametrize("name", SIGNALS)
def test_a_signal_sounds_at_once_and_ends_silent_and_dark(name):
    bench = WiringTest()
    seen = bench.watch(name)
    assert seen[0][2] > 0
    assert seen[-1] == QUIET
    assert bench.told and all(told == pins for told, pins in bench.told)


@pytest.mark.parametrize("muted", [False, True])
def test_every_signal_can_be_told_from_the_others(muted):
    bench = WiringTest()
    bench.signals.muted = muted
    seen = {bench.watch(name) for name in SIGNALS}
    assert len(seen) == len(SIGNALS)
    assert any(tone for signal in seen for *_, tone in signal) != muted


def test_a_new_signal_replaces_the_one_playing():
    bench = WiringTest()
    bench.signals.play("time_up")
    bench.loop.advance(0.1)
    assert bench.watch("click")[3:] == (QUIET,) * 297


def test_muting_silences_at_once_and_leaves_the_light_on():
    bench = WiringTest()
    bench.signals.play("lost")
    bench.signals.muted = True
    assert bench.outputs() == bench.told[-1][0] == (False, True, 0)


def test_closing_in_mid_signal_is_final():
    bench = WiringTest()
    bench.signals.play("win")
    bench.signals.close()
    assert set(bench.watch("ok")) == {QUIET}


def test_a_box_with_no_parts_still_tells_the_virtual_box():
    bench = WiringTest((None, None, None))
    bench.signals.play("ok")
    assert bench.told == [((True, False, 2093), QUIET)]


def test_a_pin_that_is_taken_is_noted_and_the_rest_work():
    pins = FakePins({})
    with InputDevice(RED, pin_factory=pins.factory):
        bench = WiringTest(pins=pins)
        assert bench.watch("ok")[0] == (True, False, 2093)
    assert list(bench.signals.faults) == ["red"]


def test_a_write_that_fails_once_is_tried_again(mocker):
    bench = WiringTest()
    bench.signals.play("click")
    mocker.patch.object(bench.pins.factory.pin(BUZZER), "_set_state", side_effect=OSError)
    bench.loop.advance(0.04)
    assert "buzzer" in bench.signals.faults
    mocker.stopall()
    bench.loop.advance(0.1)
    assert (bench.outputs(), bench.signals.faults) == (QUIET, {})
    assert bench.watch("ok")[0][2] == 2093


def test_a_buzzer_that_will_not_stop_is_let_go(mocker):
    bench = WiringTest()
    bench.signals.play("lost")
    mocker.patch.object(bench.pins.factory.pin(BUZZER), "_set_state", side_effect=OSError)
    bench.loop.advance(1)
    assert bench.outputs() == QUIET
    assert bench.watch("ok")[0] == (True, False, 0)


@pytest.mark.faulty
def test_a_listener_that_throws_does_not_leave_it_sounding(mocker):
    loop, pins = VirtualLoop(), FakePins({})
    signals = Signals(GREEN, RED, BUZZER, pins.factory, loop, mocker.Mock(side_effect=KeyError))
    loop.soon(lambda: signals.play("trap"))
    loop.advance(0.01)
    assert pins.level(BUZZER) == 0.5
    loop.advance(2)
    assert pins.level(BUZZER) == 0


@pytest.mark.parametrize("muted_halfway", [False, True])
def test_a_silence_is_ready_for_the_next_step_and_then_slows_down(muted_halfway):
    bench = WiringTest()
    pin = bench.pins.factory.pin(BUZZER)
    assert (pin.state, pin.frequency) == (0, 50)
    bench.signals.play("go")
    bench.signals.muted = muted_halfway
    bench.loop.advance(1)
    assert (pin.state, pin.frequency) == (0, 1568)
    bench.loop.advance(2)
    assert (pin.state, pin.frequency) == (0, 250)
    bench.loop.advance(30)
    assert (pin.state, pin.frequency) == (0, 50)


@pytest.mark.parametrize(("silence_s", "hundredths"), [(5, 2), (60, 4)])
def test_a_click_after_a_long_silence_outlasts_the_slow_cycle(silence_s, hundredths):
    bench = WiringTest()
    bench.signals.play("click")
    bench.loop.advance(silence_s)
    assert sum(tone > 0 for *_, tone in bench.watch("click")) == hundredths


def test_a_tone_that_begins_as_the_silence_would_slow_down_keeps_its_pitch():
    bench = WiringTest()
    bench.signals.play("click")
    bench.loop.advance(READY_S - 0.01)
    assert {tone for *_, tone in bench.watch("go")} == {1568, 0}
