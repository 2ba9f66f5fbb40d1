"""Slips on the box's buttons, and putting them right there."""

import pytest

from tests.games.tinners.panel.test_buttons import act, correct, referee
from tests.games.tinners.rules.helpers import NAMES

__all__ = ["referee"]


def figures(box, field):
    return [player[field] for player in box.game["players"]]


def test_correcting_tin_leaves_coppers_roll_awaited(box):
    box.new_game("tinners", NAMES)
    box.press("go")
    correct(box, "Prices")
    assert box.shows("£6", "not set")
    box.press("left", "go")
    assert (box.game["prices"], box.game["roll"]["ore"]) == ({"tin": 5, "copper": None}, "copper")


def test_the_investment_form_shows_the_cubes_in_whichever_box_is_chosen(box):
    box.new_game("tinners", NAMES)
    box.send("invest", player="Bo", amount=10)
    box.send("invest", player="Cy", amount=10)
    correct(box, "Investment")
    assert box.shows("Bo", "£10", "1 Their cubes")
    box.press("left")
    assert box.shows("Ann", "0 Their cubes")
    box.press("left", "up", "left", "go")
    assert figures(box, "points") == [0, 12, 0]


@pytest.mark.parametrize(
    ("form", "presses"),
    [
        *((form, 1) for form in ("Prices", "Investment", "Developments", "Dice faces")),
        *((form, 2) for form in ("Money or time", "Cubes", "Pieces", "Sale")),
    ],
)
def test_go_on_an_untouched_form_changes_nothing(referee, form, presses):
    box = referee
    box.send("adjust", player="Ann", tin=2)
    box.press("lost", "lost", "lost", "go")
    seq = box.state["seq"]
    correct(box, form)
    box.press(*["go"] * presses)
    assert box.shows("Nothing was changed")
    assert box.state["seq"] == seq


def test_an_adit_and_the_order_of_play_are_corrected(referee):
    box = referee
    box.send("adit", areas=["JUS", "IVE"])
    correct(box, "Pieces")
    box.press("go")
    box.move_to("Adit to St Ives")
    box.press("right", "go")
    correct(box, "Order of play")
    box.press("down", "right", "down", "left", "go")
    assert (box.game["areas"]["IVE"]["adits"], box.game["order"]) == ([], ["Ann", "Cy", "Bo"])


def test_a_double_press_invests_once_and_ends_one_turn(box):
    box.new_game("tinners", NAMES)
    box.press("lost")
    box.double_press("go")
    box.double_press("ok")
    assert (figures(box, "points"), box.game["turn"]) == ([6, 0, 0], 2)


def test_a_double_press_passes_one_player(referee):
    referee.double_press("lost")
    assert referee.game["passed"] == ["Ann"]


def test_a_broken_board_file_stops_only_the_referee(box):
    (box.folder / "tinners-board.toml").write_text("")
    box.choose("Tinners' Trail")
    assert box.shows("Board file", "broken")
    box.press("down", "right", "go")
    assert box.shows("tinners-board.toml is empty")
    box.wait(20)
    box.press("left", "go")
    assert box.game["mode"] == "score"


def test_a_clumsy_table_keeps_score_to_the_right_winner(box):
    box.choose("Tinners' Trail")
    box.press("go", "go", "go")
    box.press("lost", *["right"] * 9, "go")  # 9 tin, for 6
    correct(box, "Sale")
    box.press("go", "left", "left", "left", "go")
    assert figures(box, "sold") == [36, 0, 0]
    box.press("right", "go", "go")  # one £10 too many
    box.press("down", "right", "go", "ok", "ok")
    box.press("lost", "ok", "lost", "left", "back", "back")  # and back, from a turn ended too soon
    box.press("back")
    assert box.game["turn"] == 1
    box.press("ok", "lost", "right", "go", "ok")  # Player 1's £10 in turn 2
    correct(box, "Investment")
    box.press("down", "left", "down", "down", "left", "go")
    assert figures(box, "points") == [22, 18, 0]
    box.press("lost", "down", "go", "ok", "lost", "ok")
    assert box.shows("A tie")
    box.press("right", "right", "right", "down", "right", "right", "go", "go")  # £3, for £1
    assert box.game["winners"] == ["Player 1"]
    correct(box, "Tie-break money")
    box.press("go")
    assert box.shows("£3")
    box.press("left", "left", "go")
    assert box.game["winners"] == ["Player 2"]


def test_a_clumsy_table_is_refereed_to_the_right_winner(box):
    def reach(turn, phase):
        while (box.game["turn"], box.game["phase"]) != (turn, phase):
            box.wait(5)
            passing = box.game["phase"] in ("actions", "invest") and not box.game["roll"]
            box.press("lost" if passing else "go")

    box.choose("Tinners' Trail")
    box.press("down", "right", "go", "go")
    while box.game["phase"] == "setup":
        box.press("left", "up", "go")
    box.press("go", "go")
    first, second, third = box.game["order"]
    act(box, "Build mine")
    box.press("go", "go")
    box.press("lost", "lost")  # one press too many passes the third player too
    correct(box, "Take back a pass")
    box.choose(third)
    box.press("lost")
    assert box.game["passed"] == [second, third]
    act(box, "Mine ore")
    box.press("go", "go")  # 2 copper, for 2 tin
    correct(box, "Sale")
    box.choose(first)
    box.press("right", "right", "down", "left", "left", "down", "right", "go")
    seat = [player["name"] for player in box.game["players"]].index(first)
    assert (figures(box, "money")[seat], box.game["areas"]["JUS"]["copper"]) == (26, 2)
    reach(4, "actions")
    correct(box, "Money or time")
    box.choose(first)
    box.press(*["left"] * 22, "go")  # wrongly
    reach(4, "invest")
    box.wait(5)
    box.press("go", "lost", "lost")
    assert box.game["winners"] == [second]
    correct(box, "Money or time")
    box.choose(first)
    box.press(*["right"] * 22, "go", "left", "go", "lost")
    assert (box.game["winners"], figures(box, "points")[seat]) == ([first], 12)
