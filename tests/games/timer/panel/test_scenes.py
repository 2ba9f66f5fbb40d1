from dataclasses import replace

import pytest


def test_the_timer_is_one_press_from_power_on_and_go_flashes_and_counts(box):
    box.press("start", "go", "left", "go")
    assert (box.game["count"], box.game["direction"]) == (2, "left")
    assert box.picture().getpixel((2, 2))
    box.wait(0.1)
    assert not box.picture().getpixel((2, 2))
    box.wait(30)
    assert box.shows("Time up", "2 GOs")
    box.press("go", "start")
    assert (box.game["count"], box.state["timer"]["running"]) == (0, True)


@pytest.mark.parametrize("oled", [True, False])
def test_two_buttons_are_a_whole_timer(box, oled):
    box.settings = replace(
        box.settings,
        buttons={name: box.settings.buttons[name] for name in ("start", "go")},
        oled=replace(box.settings.oled, enabled=oled),
    )
    box.restart()
    box.press("start", "go")
    box.hold("start")
    box.wait(100)
    box.press("go", "start", "go")
    assert (box.game["count"], box.state["timer"]["running"]) == (2, True)
    box.wait(30)
    assert not box.game["racing"]


def test_a_long_turn_counts_in_minutes_until_two_figures_will_do(box):
    box.choose("Timer")
    box.press(*["right"] * 15, "go", "start")
    assert box.shows("1 :45")
    box.wait(6)
    assert box.shows("99")


def test_the_longest_turn_reads_ten_minutes(box):
    box.new_game("timer", [], seconds=600)
    assert box.shows("10:00")


def test_a_clumsy_table_keeps_its_turns_in_order(box):
    box.new_game("timer", ["Ann", "Bo"], seconds=5)
    box.double_press("start")
    box.hurry(*["go"] * 12, gap=0.11)
    box.wait(box.state["timer"]["remaining_ms"] / 1000 + 0.2)
    box.hurry("go", "start")  # both were meant for Ann's turn
    assert (box.game["active"], box.game["racing"], box.game["count"]) == ("Bo", False, 12)
    box.press("start")  # before Bo was ready
    box.hold("start")
    assert box.game["waiting"] == "The clock is paused."
    box.double_press("back")
    assert (box.game["active"], box.game["racing"], box.game["count"]) == ("Bo", False, 12)
