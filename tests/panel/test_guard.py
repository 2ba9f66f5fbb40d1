"""A press is judged by what was on the screen when the finger went down."""

import pytest


def run_clock_to(box, seconds_left):
    box.send("start")
    box.wait(box.state["timer"]["remaining_ms"] / 1000 - seconds_left)


@pytest.mark.parametrize("kind", ["timer", "path"])
@pytest.mark.parametrize("seconds_left", [0.5, 0.1, -0.02, -0.1, -0.5])
def test_start_held_to_pause_around_zero_gives_time_up(box, kind, seconds_left):
    box.new_game(kind, ["Ann", "Bo"])
    run_clock_to(box, seconds_left)
    box.hurry("start", held=0.9)
    assert box.shows("Time up", "Bo")
    assert (box.state["timer"]["running"], box.state["timer"]["paused"]) == (False, False)
    box.wait(0.5)
    box.hurry("start")
    assert box.state["timer"]["running"]


@pytest.mark.parametrize("seconds_left", [0.3, -0.3])
def test_the_guides_hold_for_the_exit_counts_around_zero(box, seconds_left):
    box.new_game("path", ["Ann", "Bo"], guide="human")
    run_clock_to(box, 1)
    box.press("go")
    box.wait(0.9 - seconds_left)
    box.hurry("ok", held=0.7)
    assert box.game["players"][0]["escaped"]


def test_go_counts_six_times_a_second_from_the_moment_a_phone_starts_the_clock(box):
    box.new_game("timer", [])
    box.send("start")
    box.hurry(*["go"] * 12, held=0.08, gap=0.08)
    assert box.game["count"] == 12


def test_back_let_go_after_a_phones_move_does_not_undo_that_move(box):
    box.new_game("tinners", ["Ann", "Bo", "Cy"], mode="score")
    box.wait(1)
    box.pins.down("back")
    box.wait(0.1)
    box.send("next_turn")
    box.pins.up("back")
    box.wait(0.1)
    assert box.game["turn"] == 2


def test_a_press_just_after_a_phones_move_is_ignored_and_a_later_one_counts(box):
    box.new_game("tinners", ["Ann", "Bo", "Cy"], mode="score")
    box.send("next_turn")
    box.wait(0.3)
    box.hurry("back")
    assert box.game["turn"] == 2
    box.wait(0.5)
    box.hurry("back")
    assert box.game["turn"] == 1


def test_a_double_press_ends_one_turn_and_undoes_one(box):
    box.new_game("tinners", ["Ann", "Bo", "Cy"], mode="score")
    for turn in (2, 3):
        box.press("lost")  # no prices
        box.double_press("ok")
        assert box.game["turn"] == turn
    box.double_press("back")
    assert box.game["turn"] == 2


def test_a_run_of_presses_on_a_menu_line_chooses_only_that_line(box):
    box.move_to("Timer")
    box.hurry(*["go"] * 6, gap=0.12)
    assert box.shows("Seconds")
    assert box.state["game"] is None


def test_quick_presses_step_through_a_menu_and_a_number(box):
    box.move_to("Settings")
    box.hurry("go", "down", "down", "down", *["right"] * 4)
    assert box.box.engine.view.preferences.seconds == 50


def test_three_equal_dice_count_and_a_fourth_press_does_not(box):
    box.new_game("trailhead", ["Ann", "Bo"])
    box.press("left")  # the first tile
    box.wait(1)
    before = box.state["seq"]
    box.hurry(*["right"] * 3)
    thrown = box.words
    box.hurry("right")
    assert (box.state["seq"], box.words) == (before + 1, thrown)


def test_rubbing_out_a_die_twice_does_not_undo_the_move_before(box):
    box.new_game("trailhead", ["Ann", "Bo"])
    box.press("left", "left")  # the first tile, and a die
    box.double_press("back")
    assert box.state["redo"] is None
    assert not box.shows("Next die?")


def test_a_program_may_press_the_virtual_box_at_any_speed(box):
    box.new_game("tinners", ["Ann", "Bo", "Cy"], mode="score")
    box.send("next_turn")
    box.send("next_turn")
    for _ in range(2):
        box.box.virtual_panel.press("back", False, True)
    assert box.game["turn"] == 1
