"""Late presses, double presses and wrong entries, on the box's own buttons."""

import pytest


def until_after_zero(box, seconds):
    box.wait(box.state["timer"]["remaining_ms"] / 1000 + seconds)


def last_try(box, **options):
    """Ann has escaped, and Bo has taken a step."""
    box.new_game("path", ["Ann", "Bo"], guide="human", **options)
    box.press("start", "go")
    box.hold("ok")
    box.press("start", "go")


def correct(box, name):
    box.hold("back")
    box.choose("Correct a player")
    box.choose(name)


@pytest.mark.parametrize("late", [0.1, 0.5, 2])
@pytest.mark.parametrize("button", ["lost", "ok", "go", "start", "right"])
def test_a_press_after_zero_neither_makes_a_late_exit_nor_starts_a_new_game(box, button, late):
    last_try(box)
    until_after_zero(box, late)
    box.hurry(button)
    assert box.shows("Did Bo reach the exit?", "hold OK")
    assert not box.shows("Ann")
    box.wait(3)
    assert box.shows("Ann", "escaped in round 1")
    assert box.game["winners"] == ["Ann"]


@pytest.mark.parametrize("late", [-0.3, 0.3])
def test_an_exit_held_around_zero_counts(box, late):
    last_try(box)
    until_after_zero(box, late)
    box.hurry("ok", held=0.7)
    assert box.game["winners"] == ["Ann", "Bo"]


def test_go_at_six_presses_a_second_counts_in_full_and_stops_at_the_exit(box):
    box.new_game("path", ["Ann"], cards={"Ann": "a3 b3 c3 d3 e3 f3"})
    box.press("start")
    box.hurry(*["go"] * 12, gap=0.11)
    assert (box.game["steps"], box.game["winners"]) == (5, ["Ann"])


def test_a_correction_opens_on_the_present_values_and_changes_only_what_was_touched(box):
    last_try(box, tie="time")
    box.wait(1)
    box.hold("ok")
    before, seq = box.game, box.state["seq"]
    assert before["winners"] == ["Ann"]
    correct(box, "Ann")
    assert box.shows("<yes>", f"{before['players'][0]['left_ms'] / 1000:g}")
    box.press("go")
    assert (box.game, box.state["seq"]) == (before, seq)
    correct(box, "Ann")
    box.press("down", "left", "left", "left", "go")
    assert box.game["winners"] == ["Bo"]


def test_a_clumsy_table_plays_to_the_right_winner(box):
    box.double_press("go")
    assert box.state["game"] is None
    box.move_to("Guide")
    box.press("right")
    box.double_press("go")
    correct(box, "Player 2")  # who was meant to have longer
    box.press("right", "right")
    box.double_press("go")
    assert [player["seconds"] for player in box.game["players"]] == [30, 40]

    box.double_press("start")
    box.press("go")
    box.hold("ok")  # meant as an OK, and taken for an exit
    box.double_press("start")
    box.press("go")
    until_after_zero(box, 0.5)
    box.hurry("lost")
    box.wait(3)
    assert box.game["winners"] == ["Player 1"]
    correct(box, "Player 1")
    box.press("left")
    box.double_press("go")
    assert (box.game["over"], box.game["round"]) == (False, 2)

    box.press("start", "go")
    until_after_zero(box, -0.3)
    box.hurry("start", held=0.7)  # too late to pause
    assert not box.game["racing"]
    box.press("start", "go")  # Player 2 gets out, and the guide forgets to say so
    until_after_zero(box, 4)
    box.press("start")
    box.hold("start")
    box.restart()
    box.press("go")
    correct(box, "Player 2")
    box.press("right")
    box.double_press("go")
    assert box.shows("End the game?", "round 2")
    box.double_press("go")
    assert (box.game["winners"], box.game["round"]) == (["Player 2"], 2)


def test_a_clumsy_player_finds_the_way_when_the_box_guides(box):
    box.new_game("path", ["Ann", "Bo"], size=4, cards={"Ann": "a2 b2 b3", "Bo": "d1 c1 b1"})
    box.double_press("start")
    box.press("go")
    box.hurry("go", "go", "go")  # lost at the first of these, and the rest come too soon
    assert (box.game["steps"], box.game["position"]) == (2, "a2")
    until_after_zero(box, 0.3)
    box.hurry("go", "down", "start")
    assert not box.game["racing"]
    box.press("start", "left")
    box.hurry("go", "go", "go", "start")
    assert (box.game["winners"], box.game["steps"]) == (["Bo"], 2)


def test_a_spoiled_file_is_mentioned_and_the_box_still_makes_paths(box):
    (box.folder / "path-cards.toml").write_text("[traps\n")
    box.choose("The path game")
    assert box.shows("path-cards.toml")
    box.press("go")
    assert box.game["kind"] == "path"
