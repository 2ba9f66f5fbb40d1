from dataclasses import replace

import pytest

from hardware.oled.fake import FakeBus
from tests.tools.doctor.made_up_pi import Hobbyist

GO = ["+go", 0.08, "-go"]


def test_a_sound_box_passes_every_button_light_and_sound(pi):
    ok = {finding.part for finding in pi.examine(Hobbyist(pi)) if finding.state == "ok"}
    assert ok >= {f"button {name}" for name in pi.settings.buttons}
    assert ok >= {"green led", "red led", "buzzer", "oled picture"}
    assert not pi.bus.lit


def test_two_swapped_buttons_are_both_named_with_their_pins(pi):
    pi.rewire(up=5, down=4)
    up, down = pi.troubles(Hobbyist(pi))
    assert (up.detail, down.detail) == (
        "UP is swapped: it acts as DOWN.",
        "DOWN is swapped: it acts as UP.",
    )
    assert "up = 5" in up.fix and "down = 4" in down.fix


def test_a_button_stuck_from_the_start_does_not_spoil_the_others(pi):
    pi.pins.down("left")
    assert "failed button left: LEFT is stuck down" in pi.only_trouble(Hobbyist(pi))


@pytest.mark.parametrize(
    ("habit", "words"),
    [
        (["+ok"], "failed button ok: OK is stuck down"),
        ([], "failed button ok: No press of OK was seen. Fix: Check its wires to pin 16"),
        (GO, "failed button ok: No press of OK was seen"),
        (["+ok", "+lost", 0.08, "-ok", "-lost"], "short between pin 16 (GPIO 23) and pin 18"),
        (
            ["+ok", 0.08, "-ok", 0.022, "+ok", 0.002, "-ok"],
            "failed button ok: OK bounces for 22 ms, and counted twice. Fix: Set bounce_ms = 27",
        ),
        (["+ok", 0.002, "-ok", 0.012, "+ok", 0.08, "-ok"], "warning button ok: OK bounces for 12"),
        (["+ok", 0.08, "-ok", 0.045, "+ok", 0.002, "-ok"], "Fix: Replace the switch."),
    ],
)
def test_a_faulty_button(pi, habit, words):
    assert words in pi.only_trouble(Hobbyist(pi, ok=habit))


def test_the_advised_setting_cures_the_bounce(pi):
    pi.settings = replace(pi.settings, bounce_ms=34)
    assert pi.troubles(Hobbyist(pi, ok=["+ok", 0.08, "-ok", 0.022, "+ok", 0.002, "-ok"])) == []


def test_a_little_bounce_a_double_press_and_a_quick_hand_are_no_faults(pi):
    habits = {
        "ok": ["+ok", 0.001, "-ok", 0.003, "+ok", 0.08, "-ok"],
        "go": [*GO, 0.12, *GO],
        "up": ["+up", 0.08, "-up", 0.1, "+down", 0.08, "-down"],
        "down": [],
    }
    assert pi.troubles(Hobbyist(pi, **habits)) == []


def test_optional_buttons_that_are_not_fitted_are_skipped(pi):
    found = {f.part: f.state for f in pi.examine(Hobbyist(pi, knife=GO, bone=[]))}
    assert [found[f"button {name}"] for name in ("knife", "bone", "nose")] == [
        "skipped",
        "skipped",
        "ok",
    ]


def test_swapped_leds_and_a_silent_buzzer(pi):
    person = Hobbyist(pi)
    person.outputs = {"green LED": 26, "red LED": 25}
    green, red, buzzer = pi.troubles(person)
    assert "swap their wires" in green.fix and "GPIO 26" in red.fix and "GPIO 12" in buzzer.fix


@pytest.mark.parametrize("panel", [("sh1106", False), ("ssd1306", True)])
def test_the_test_picture_shows_up_a_wrong_controller_or_mounting(pi, panel):
    pi.bus = FakeBus(panel[0], upside_down=panel[1])
    assert "failed oled picture" in pi.only_trouble(Hobbyist(pi))


def test_it_ends_by_itself_if_the_person_walks_away(pi, mocker):
    gone = mocker.Mock(listen=lambda seconds: pi.loop.advance(5))
    found = {finding.part: finding.state for finding in pi.examine(gone)}
    assert (found["button go"], found["oled picture"]) == ("failed", "skipped")
