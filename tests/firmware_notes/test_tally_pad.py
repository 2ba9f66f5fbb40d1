"""The firmware alone, with the box's own parser reading what it sends."""

import re
import time

import pytest

from hardware.reader.protocol import Hello, Line, Roll, parse
from tests.firmware_notes.pico import FIRMWARE, GREEN, PINS, RED


def message(line):
    assert re.search(rb"\*[0-9A-F]{2}\n$", line)
    return parse(Line(line.rstrip()))


def next_roll(pico, but=()):
    deadline = time.monotonic() + 20
    while not isinstance(roll := message(pico.next_line()), Roll) or roll in but:
        assert time.monotonic() < deadline, "No such roll was sent."
    return roll


def rolls_repeated(pico):
    """What is still sent along with one more tally, leaving out what went before it."""
    pico.press("tin", "tin", "tin", "tin", "tin", "send")
    while "tin=5" not in (probe := next_roll(pico)).faces:
        pass
    return list(iter(lambda: next_roll(pico), probe))


def test_it_greets_at_once_and_again(pico):
    assert message(pico.greeting) == message(pico.next_line()) == Hello("tally-pad")


def test_bouncing_buttons_make_one_trailhead_tally(pico):
    pico.press("marker", "water", "water", "send")
    roll = next_roll(pico)
    assert (roll.final, roll.faces) == (True, ("marker", "water", "water"))
    assert pico.lit(GREEN)


def test_each_press_is_a_pip_in_tinners_trail(pico):
    pico.press("marker", "tin", "tin", "blue", "blue", "blue", "send")
    assert sorted(next_roll(pico).faces) == ["copper=0", "tin=2", "water=3"]


def test_three_blank_dice_need_send_held(pico):
    pico.press("send", "tin")
    pico.hold("send")  # a slow finger sends the tin once, and no blanks after it
    pico.hold("send")
    first = next_roll(pico)
    blanks = next_roll(pico, but=[first])
    assert "tin=1" in first.faces
    assert sorted(blanks.faces) == ["copper=0", "tin=0", "water=0"]
    assert rolls_repeated(pico) == [first, blanks]


@pytest.mark.parametrize("slip", [["marker", "water", "send"], ["marker"] * 4, ["tin"] * 7])
def test_a_miscount_lights_red_and_sends_nothing(pico, slip):
    pico.press(*slip, "compass", "compass", "water", "send")
    assert next_roll(pico).faces == ("compass", "compass", "water")
    assert pico.lit(RED)


def test_clear_starts_over(pico):
    pico.press("marker", "marker", "clear", "compass", "compass", "water", "send")
    assert next_roll(pico).faces == ("compass", "compass", "water")


def test_a_roll_is_repeated_until_answered_and_holds_none_back(pico):
    pico.press("tin", "send", "copper", "send", "blue", "send")
    first = next_roll(pico)
    second = next_roll(pico, but=[first])
    third = next_roll(pico, but=[first, second])
    pico.hear(b"\xff\x00noise\n" + b"x" * 2000 + f"\nACK {first.id}0\nACK\n".encode())
    pico.hear(f"ack {second.id.upper()}\r\nNAK {third.id} Not now.\n".encode())
    assert pico.lit(RED)
    assert rolls_repeated(pico) == [first]


def test_holding_clear_gives_up_on_unanswered_rolls(pico):
    pico.press("tin", "send")
    pico.hold("clear")
    assert rolls_repeated(pico) == []


def test_no_id_comes_again_after_a_power_cut(pico):
    pico.press("tin", "send")
    before = next_roll(pico)
    pico.power_off()
    pico.power_on()
    pico.press("tin", "send")
    assert next_roll(pico).id != before.id


def test_the_notes_give_the_pins_that_the_firmware_uses():
    notes = (FIRMWARE / "README.md").read_text()
    listed = re.findall(r"^\|[^|]+\| GP(\d+) \|", notes, re.MULTILINE)
    assert [int(pin) for pin in listed] == [*PINS.values(), GREEN, RED]
