import pytest

from companion.app import outputs_off
from companion.core.messages import msg
from hardware.gpio.fake import FakePins
from hardware.gpio.pins import PinsMissing
from hardware.oled.fake import FakeBus
from hardware.oled.link import Link

BUZZER, RED = 9, 26


@pytest.fixture
def killed(tmp_path, mocker):
    """A box as SIGKILL leaves it mid-beep, with its buzzer on a pin of the owner's choosing."""
    settings = tmp_path / "settings.toml"
    settings.write_text(f"[pins]\nbuzzer = {BUZZER}\n")
    pins, bus = FakePins({}), FakeBus("ssd1306")
    for pin in (BUZZER, RED):
        pins.factory.pin(pin).output_with_state(True)
    Link("ssd1306", 1, 0x3C, bus.open).start([bytes(128)] * 8, 200)
    assert (pins.level(BUZZER), pins.level(RED), bus.lit) == (1, 1, True)
    mocker.patch("companion.app.outputs_off.open_pins", return_value=pins.factory)
    mocker.patch("companion.app.outputs_off.open_smbus", bus.open)
    return settings, pins, bus


def test_the_buzzer_goes_silent_and_the_box_dark(killed):
    settings, pins, bus = killed
    outputs_off.main(str(settings))
    assert (pins.level(BUZZER), pins.level(RED), bus.lit) == (0, 0, False)


def test_a_missing_oled_does_not_leave_the_buzzer_on(killed):
    settings, pins, bus = killed
    bus.unplug()
    outputs_off.main(str(settings))
    assert pins.level(BUZZER) == 0


def test_missing_pins_do_not_leave_the_oled_lit(killed):
    settings, _, bus = killed
    outputs_off.open_pins.side_effect = PinsMissing(msg("No lgpio."), msg("Install it."))
    outputs_off.main(str(settings))
    assert not bus.lit


def test_no_pin_is_guessed_at_when_the_settings_are_wrong(killed):
    settings, _, _ = killed
    settings.write_text("[pins]\nbuzzer = 99\n")
    outputs_off.main(str(settings))
    outputs_off.open_pins.assert_not_called()
