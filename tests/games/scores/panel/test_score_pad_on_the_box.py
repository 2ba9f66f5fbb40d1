"""The score pad on the box's buttons alone."""

import pytest

from companion.core.dice import Throw
from companion.settings import Settings
from companion.tools.simulation import Simulation
from tests.games.scores.panel.hands import (
    change_to,
    enter,
    new_game_menu,
    presses_for,
    throw_by_hand,
    totals,
)

THREE = ["Ann", "Bo", "Cy"]


@pytest.fixture
def small(tmp_path):
    box = Simulation(tmp_path / "small", Settings(buttons={"go": 17, "start": 27}))
    yield box
    box.close()


def winners(box):
    return box.game["winners"]


def act(box, presses):
    """On the virtual box, which costs far less than the pins. A capital is a hold."""
    for press in presses:
        box.box.panel.press(press.lower(), hold=press.isupper(), trusted=True)


def added(box):
    return box.box.engine.view.game.state.added[0]


def test_any_score_takes_at_most_twelve_presses_and_one_under_ten_six(box):
    box.new_game("scores", ["Ann"])
    for points in range(100):
        presses = presses_for(points)
        assert len(presses) <= (6 if points < 10 else 12)
        act(box, presses)
    assert added(box) == list(range(100))


def test_two_buttons_take_no_more(small):
    small.new_game("scores", ["Ann"])

    def turns(digit):
        return ["START"] * (digit // 3) + ["start"] * (digit % 3)

    for points in range(100):
        tens, units = divmod(points, 10)
        presses = ["go", *turns(units), *(["GO", *turns(tens)] if tens else []), "go"]
        assert len(presses) <= (6 if points < 10 else 12)
        act(small, presses)
    assert added(small) == list(range(100))


def test_a_tally_goes_round_the_table_and_takes_negative_and_large_scores(box):
    box.new_game("scores", THREE)
    enter(box, -12, 999_999, 1000)
    box.press("right", "kit", "up", "go")
    assert totals(box) == [-12, 1_000_005, 1000]


def test_quick_taps_all_count_but_a_double_go_saves_once(box):
    box.new_game("scores", THREE)
    box.wait(1)
    box.hurry("up", "up", "up", "up")
    box.double_press("go")
    assert totals(box) == [4, 0, 0]
    box.double_press("go")
    assert box.game["players"][1]["added"] == []


def test_undo_goes_back_to_the_player_whose_score_it_took(box):
    box.new_game("scores", THREE)
    enter(box, 3, 4)
    box.press("back")
    enter(box, 5)
    assert totals(box) == [3, 5, 0]


def test_a_number_survives_a_phones_entry_in_another_cell(box):
    box.new_game("scores", THREE, way="rounds")
    box.press("up")
    box.send("set", player="Cy", line=1, points=9)
    box.hurry("up", "go")
    assert totals(box) == [2, 0, 9]


def test_a_late_go_does_not_overwrite_what_a_phone_has_just_written(box):
    box.new_game("scores", THREE, way="rounds")
    box.press("up")
    box.send("set", player="Ann", line=1, points=9)
    box.hurry("go")
    assert totals(box) == [9, 0, 0]
    assert box.shows("Ann, Round 1: 9")


def test_a_correction_after_the_end_reopens_the_game(box):
    box.new_game("scores", ["Ann", "Bo"], sheet="hearts", ends_at=30)
    enter(box, 6, 20, 3, 23)
    assert winners(box) == ["Ann"]
    box.press("lost", "right", "up", "go", "left", "down", "down", "go", "back")
    assert (totals(box), box.game["over"]) == ([9, 23], False)
    assert box.shows("Round 3")


def test_an_earlier_score_of_a_tally_is_changed_and_a_cell_rubbed_out(box):
    box.new_game("scores", ["Ann"])
    enter(box, 3, 4)
    box.press("lost", "up", "go", "up", "go")
    assert added(box) == [4, 4]
    box.new_game("scores", ["Ann"], lines=["birds", "eggs"])
    enter(box, 7)
    box.press("lost", "up", "go")
    box.hold("lost")
    assert box.game["players"][0]["cells"] == [None, None]


def test_a_game_with_no_sheet_gets_a_title_and_lines_of_its_own(box):
    box.choose("Score pad")
    box.choose("Title")
    box.spell("7 Up")
    change_to(box, "Keep", "lines")
    box.move_to("Lines")
    box.press("left", "left", "left")
    box.choose("Line 1")
    box.spell("Gold")
    box.press("ok")
    assert box.shows("Gold")
    enter(box, 1, 2, 3, 5)
    assert (box.game["title"], winners(box)) == ("7 Up", ["Player 2"])
    box.hold("back")
    box.choose("New game")
    assert box.shows("Again: 7 Up")


def test_a_broken_file_of_sheets_leaves_a_game_with_none(box):
    (box.folder / "score-sheets.toml").write_text("[hearts")
    box.choose("Score pad")
    assert box.shows("mistake")
    box.press("go")
    assert box.game["kind"] == "scores"


@pytest.mark.parametrize(
    ("choices", "won"),
    [
        (["Bo"], ["Bo"]),
        (["Nobody"], []),
        (["Everybody"], THREE),
        (["Several", "Ann", "Cy", "Done"], ["Ann", "Cy"]),
    ],
)
def test_only_a_result(box, choices, won):
    box.new_game("scores", THREE, way="result")
    box.double_press("go")
    for label in choices:
        box.choose(label)
    assert (box.game["over"], winners(box)) == (True, won)


def test_a_run_of_oks_ends_no_game_and_a_finished_one_can_go_on(box):
    box.new_game("scores", THREE)
    box.press("up", "ok", "ok", "ok", "ok")
    assert not box.game["over"]
    box.press("go")
    assert winners(box) == ["Ann"]
    box.hold("back")
    box.choose("Play on")
    assert not box.game["over"]


def test_all_twelve_totals_are_on_one_screen(box):
    box.new_game("scores", [f"Player {n}" for n in range(1, 13)])
    for n in range(1, 13):
        box.send("add", player=f"Player {n}", points=1000 + n)
    assert box.shows(*(f"P{n} {1000 + n}" for n in range(1, 13)))


def test_a_readers_dice_show_every_open_line_and_one_press_takes_one(box):
    box.new_game("scores", ["Ann", "Bo"], sheet="yahtzee")
    box.box.engine.table.throw(Throw(False, pips=(3, 3, 5, 3, 5)))
    box.hurry("go")  # meant for the screen before
    assert totals(box) == [0, 0]
    seen = {}
    for _ in range(14):
        line = box.box.panel.scene()._throw.chosen()
        assert box.shows(line.label)
        seen[line.label] = line.value
        box.press("down")
    assert len(seen) == 13 + 1  # and "Other dice"
    assert (seen["threes"], seen["chance"], seen["yahtzee"]) == ("9", "19", "0")
    box.double_press("go")
    assert (totals(box), box.game["active"]) == ([25, 0], "Bo")


def test_kept_dice_are_asked_for_and_a_further_yahtzee_adds_its_hundred(box):
    box.new_game("scores", ["Ann"], sheet="yahtzee")
    throw_by_hand(box, [6] * 5)
    box.press("go")
    box.box.engine.table.throw(Throw(False, pips=(1, 2, 2, 2, 2)))
    box.box.engine.table.throw(Throw(False, pips=(2,)))
    box.press("down", "go")
    assert box.shows("+100")
    box.press("go")
    assert totals(box) == [50 + 100 + 10]


def test_a_line_of_a_dice_sheet_is_written_without_dice(box):
    box.new_game("scores", ["Ann", "Bo"], sheet="yahtzee")
    box.press("down", "down", "go", "up", "up", "go")
    assert (box.game["players"][0]["cells"][:2], box.game["active"]) == ([None, 2], "Bo")


def test_with_a_clock_go_passes_unless_a_number_is_being_entered(box):
    box.new_game("scores", THREE, clock={"mode": "turn", "seconds": 60})
    box.press("start")
    enter(box, 12)
    assert (totals(box), box.game["active"]) == ([12, 0, 0], "Ann")
    assert box.shows("+12")
    box.press("go")
    assert box.shows("Bo", "1:00")
    enter(box, 3)
    assert totals(box) == [12, 3, 0]


def test_another_sheet_does_not_inherit_the_last_games_clock(box):
    box.new_game("scores", THREE, sheet="chess", clock={"mode": "up"})
    new_game_menu(box, "Score pad")
    change_to(box, "Sheet", "Hearts")
    box.press("go")
    assert "players" not in box.state["timer"]


def test_two_buttons_set_up_name_score_undo_and_finish(small):
    def pick(label):
        for _ in range(20):
            if small.box.panel.scene().chosen().label == label:
                return
            small.press("start")
        raise LookupError(label)

    def menu(label):
        small.hold("go")
        pick(label)
        small.press("go")

    menu("Score pad")
    pick("Names")
    small.press("go", "go", "go", *["start"] * 13)  # an A, and on to the end of its row
    small.hold("start")
    small.press("go")
    small.hold("start")
    pick("Winner")
    small.hold("go")
    small.press("start", "go", "go")
    small.press("start", "go", "start", "start")
    small.hold("go")
    small.hold("go")
    menu("Minus")
    small.press("go", "go", "start", "go")
    assert totals(small) == [1, -2]
    menu("Undo")
    menu("Finish")
    small.press("go")
    assert [player["name"] for player in small.game["players"]] == ["A", "Player 2"]
    assert (totals(small), winners(small)) == ([0, -2], ["Player 2"])


def test_two_buttons_enter_dice(small):
    small.new_game("scores", ["Ann"], sheet="yahtzee")
    small.press("go")
    for pips in (1, 2, 3, 4, 1):
        small.press(*["start"] * pips, "go")
    small.press("go")
    assert totals(small) == [30]


def test_a_finished_game_is_at_its_last_round(box):
    box.new_game("scores", ["Ann", "Bo"], sheet="hearts")
    box.send("round", points={"Ann": 60})
    box.send("round", points={"Ann": 60})
    assert box.box.engine.view.game.stage == "Round 2"
