"""The turn clock on the box's buttons and OLED."""

from contextlib import suppress

import pytest

from companion.core.messages import msg
from companion.engine.approvals import NeedsPress, Request

BANK = {"mode": "bank", "seconds": 300}


def left(box):
    return [player["left_ms"] for player in box.state["timer"]["players"]]


@pytest.fixture
def clocked(box):
    box.new_game("scores", ["Ann", "Bo", "Cy"], way="result", clock=BANK)
    box.press("start")
    return box


def test_just_a_clock_is_set_up_with_a_handicap_on_the_buttons_alone(box):
    box.choose("Turn clock")
    box.press("down", "right", "down", "left", "down", "right", "right", "down", "down", "right")
    box.press("go")
    assert left(box) == [540_000, 600_000]
    assert box.shows("Player 1", "9:00", "START start clock")
    box.press("start")
    box.wait(10)
    box.press("go")
    assert box.shows("Player 2", "10:00", "Player 1 8:52")


@pytest.mark.parametrize("title", ["Trailhead", "Tinners", "Score pad"])
def test_a_set_up_has_no_clock_until_one_is_chosen_and_then_remembers_it(box, title):
    def set_up():
        box.box.panel.menus.open_home()
        box.choose(title)

    def start():
        box.press("ok")
        if box.shows("Our map"):
            box.press("ok")

    set_up()
    start()
    assert "players" not in box.state["timer"]
    set_up()
    if title == "Tinners":
        box.press("down", "right")  # the referee
    box.move_to("Clock")
    box.press("right")
    start()
    set_up()
    start()
    assert set(left(box)) == {60_000}


def test_a_double_slap_passes_once_but_two_quick_players_both_count(clocked):
    clocked.double_press("go")
    assert clocked.game["active"] == "Bo"
    clocked.wait(1)
    clocked.hurry("go", "go", gap=0.35)
    assert clocked.game["active"] == "Ann"


def test_points_from_a_phone_do_not_make_a_slap_miss_but_its_pass_does(clocked):
    clocked.wait(1)
    clocked.send("add", player="Cy", points=3)
    clocked.hurry("go")
    assert clocked.game["active"] == "Bo"
    clocked.wait(1)
    clocked.send("pass")
    clocked.hurry("go")
    assert clocked.game["active"] == "Cy"


def test_the_face_counts_down_by_itself_and_on_below_zero(box):
    box.new_game("scores", ["Ann"], way="result", clock={"mode": "turn", "seconds": 2})
    box.send("start")
    seen = []
    for _ in range(5):
        seen += [text for text in box.box.panel.canvas.texts if ":" in text]
        box.wait(1)
    assert seen == ["0:02", "0:01", "0:00", "-0:01", "-0:02"]


def test_beside_a_game_start_keeps_its_tap_and_holding_it_pauses(box):
    box.new_game("trailhead", ["Ann", "Bo"], clock=BANK)
    own_screen = box.box.panel.scene()
    box.press("start")
    box.wait(5)
    assert box.shows("4:55")
    box.press("right")  # the next screen's first hint is as wide as the line
    assert box.shows("Roll the dice", "4:55")
    box.press("start")
    assert box.box.panel.scene() is not own_screen
    box.hold("start")
    assert box.state["timer"]["paused"]
    box.hold("start")
    assert box.state["timer"]["running"]


def test_it_is_no_race_so_undo_menus_and_questions_work(clocked):
    clocked.press("go", "back")
    assert clocked.game["active"] == "Ann"
    clocked.hold("back")
    assert clocked.shows("Menu")
    with suppress(NeedsPress):
        clocked.box.approvals.require(Request("a phone", msg("take over {name}'s seat", name="Bo")))
    clocked.wait()
    assert clocked.shows("Bo's seat")
    assert clocked.state["timer"]["running"]
    clocked.hold("start")
    assert clocked.state["timer"]["paused"] and clocked.shows("Bo's seat")


def test_the_large_clock_stays_while_phones_play_and_the_end_gives_the_times(clocked):
    clocked.hold("back")
    clocked.choose("Clock")
    face = clocked.box.panel.scene()
    clocked.send("pass")
    clocked.wait(65)
    assert clocked.box.panel.scene() is face
    clocked.send("finish", winners=["Bo"])
    assert clocked.box.panel.scene() is not face
    assert clocked.shows("Bo 1:05")
    clocked.hold("back")
    clocked.choose("Time taken")
    assert clocked.shows("Bo", "1:05", "Cy", "0:00")


def test_after_power_on_the_clock_and_the_plain_timer_are_each_one_press_away(clocked):
    clocked.restart()
    clocked.press("start")
    assert (clocked.game["kind"], clocked.state["timer"]["running"]) == ("scores", True)
    clocked.restart()
    clocked.press("lost")
    assert (clocked.game["kind"], clocked.state["timer"]["running"]) == ("timer", True)


def test_a_pause_keeps_the_dice_that_were_half_entered(box):
    box.new_game("trailhead", ["Ann", "Bo"], clock=BANK)
    box.press("start", "left", "left", "up")
    box.hold("start")
    box.hold("start")
    assert box.shows("Next die?")
    box.press("right")
    assert box.game["dice"] == ["marker", "compass", "water"]


def test_a_phone_that_pauses_leaves_the_form_on_the_box_open(box):
    box.new_game("trailhead", ["Ann", "Bo"], clock=BANK)
    box.press("start", "left", "down")
    box.choose("Correct Ann")
    box.press("right")
    box.send("pause")
    box.press("go")
    assert box.game["players"][0]["markers"] == 1


def test_somebody_who_throws_alone_has_a_fresh_turn_for_each_line(box):
    box.new_game("scores", ["Ann"], sheet="yahtzee", clock={"mode": "turn", "seconds": 60})
    box.send("start")
    box.wait(20)
    box.send("set", player="Ann", line="ones", points=3)
    assert left(box) == [60_000]
