import pytest

from companion.core.errors import Malformed
from companion.games.trailhead import RULES
from tests.games.trailhead.rules.helpers import Hike


@pytest.mark.parametrize("throw_by_throw", [False, True])
def test_the_rulebooks_example_turn(throw_by_throw):
    hike = Hike("Sue Bo", start=3).give("Sue", markers=2, compasses=1, water=-6)
    if throw_by_throw:
        hike.throw("mcw").throw("cc", keep="w").throw("mw", keep="w")
    else:
        hike.final("mww")
    assert hike.supplies("Sue") == (3, 1, 4)
    hike.do("move").do("reveal", water=1).do("end_turn")
    assert hike.supplies("Sue") == (0, 1, 3)
    assert (hike.player("Sue")["tile"], hike.game["active"]) == (1, "Bo")


def test_everyone_starts_on_a_tile_that_must_first_be_revealed():
    hike = Hike("Ann Bo Cy", start=None)
    assert {hike.supplies(name) for name in ("Ann", "Bo", "Cy")} == {(0, 0, 8)}
    assert (hike.game["active"], hike.player("Cy")["tile"]) == ("Ann", 0)
    hike.refuses("Reveal tile 0", "roll", dice=["water"] * 3)
    hike.do("reveal", water=2).refuses("face-down", "reveal", water=2)


@pytest.mark.parametrize("length", [6, 7, 8])
def test_a_trail_takes_as_many_moves_as_it_has_tiles_and_the_winner_pays_nothing(length):
    hike = Hike(trail=length).final("ccm").give("Ann", water=-8)
    for tile in range(1, length):
        hike.walk(water=tile % 3 + 1)
    assert not hike.game["over"]
    hike.walk()
    assert (hike.game["winners"], hike.player("Ann")["tile"]) == (["Ann"], length)
    assert (hike.event.cue, hike.player("Ann")["alive"]) == ("win", True)
    hike.refuses("over", "end_turn")


@pytest.mark.parametrize(
    "options",
    [
        {"trail": 5},
        {"trail": 9},
        {"first": "Zed"},
        {"variant": "dutchman", "branches": {"left": 2, "right": 2}},
    ],
)
def test_a_set_up_that_cannot_be_played_is_malformed(options):
    with pytest.raises(Malformed):
        Hike(**options)


def test_any_seat_can_start_and_rounds_count_from_it():
    hike = Hike("Ann Bo Cy", first="bo").turn().turn()
    assert (hike.game["active"], hike.game["round"]) == ("Ann", 1)
    assert hike.turn().game["round"] == 2


def test_a_move_costs_three_markers_and_a_tile_is_revealed_once():
    hike = Hike().final("mmw").refuses("costs 3 markers", "move").walk()
    for kind in ("end_turn", "move", "explore"):
        hike.refuses("Reveal tile 1", kind)
    hike.do("reveal", water=2).do("end_turn").final("mmm").do("move").do("end_turn")
    assert (hike.supplies("Ann"), hike.supplies("Bo")) == ((2, 0, 7), (0, 0, 6))


def test_six_markers_force_a_move_and_five_do_not():
    hike = Hike().give("Ann", markers=4).give("Bo", markers=4)
    hike.refuses("roll first", "end_turn").turn("mww")
    hike.throw("mmw").refuses("6 markers, and must move", "end_turn")
    assert not hike.offered("end_turn")
    hike.do("move").do("reveal", water=1).do("end_turn")


def test_water_is_paid_before_the_supply_is_cut():
    hike = Hike(start=2).give("Ann", water=5, compasses=6).turn("cww")
    assert hike.supplies("Ann") == (0, 6, 12)
    assert hike.give("Bo", water=3).turn("cww").supplies("Bo") == (0, 1, 11)


def test_the_last_water_is_survivable_and_too_little_is_not():
    hike = Hike("Ann Bo Cy", start=3).give("Ann", water=-5).give("Bo", water=-6).turn("mcc")
    assert (hike.player("Ann")["alive"], hike.player("Ann")["water"]) == (True, 0)
    assert hike.final("mcc").offered("end_turn")[0].detail == {"water": 3, "out": True}
    assert hike.game["waiting"] == "Bo has too little water for this tile."
    assert not hike.do("end_turn").player("Bo")["alive"]
    assert hike.turn().turn("www").game["active"] == "Cy"


def test_the_last_one_alive_wins():
    hike = Hike(start=3).give("Ann", water=-8).turn("mcc")
    assert (hike.game["winners"], RULES.outcome(hike.state).ranks) == (["Bo"], (2, 1))


def test_a_fifth_tile_of_one_cost_warns_and_the_mine_is_not_counted():
    hike = Hike(trail=8, start=2).final("ccw").walk(2).walk(2).walk(2)
    assert hike.event.cue == "ok"
    assert hike.walk().do("reveal", water=2, mine=True).event.cue == "ok"
    assert (hike.walk(2).event.cue, hike.game["tiles"][5]["water"]) == ("warn", 2)
    assert "one mine" in hike.walk().do("reveal", water=1, mine=True).event.text


def test_a_command_for_another_player_is_refused():
    Hike().final("mcw").refuses("Ann's turn", "end_turn", player="Bo")


def test_two_trails_fork_at_the_start_and_keep_their_own_tiles():
    hike = Hike(variant="two_trails", branches={"left": 1, "right": 3}).final("mmm")
    hike.refuses("which branch", "move").do("move", branch="right").do("reveal", water=3)
    hike.give("Ann", markers=3).refuses("took the right", "move", branch="left").do("end_turn")
    hike.final("mmm").do("move", branch="left").do("reveal", water=1)
    assert [hike.player(name)["to_go"] for name in ("Ann", "Bo")] == [3, 1]
    assert hike.walk().game["winners"] == ["Bo"]


def test_one_trail_has_no_branch():
    Hike().final("mmm").refuses("no fork", "move", branch="left")


def test_the_dutchman_rests_then_sets_out_for_nothing():
    hike = Hike(variant="dutchman").final("mmm").refuses("first turn", "move").do("end_turn")
    assert hike.supplies("Ann") == (3, 0, 8)
    hike.turn().final("ccw").refuses("must leave", "end_turn").do("move").do("reveal", water=2)
    assert hike.do("end_turn").supplies("Ann") == (3, 2, 7)


def test_the_dutchman_is_won_by_the_first_back_from_the_mine():
    hike = Hike(variant="dutchman").turn().turn().final("ccw").do("move").do("reveal", water=1)
    for water in (1, 2, 2, 3, 3):
        hike.walk(water)
    assert hike.game["tiles"][6]["mine"]
    assert (hike.player("Ann")["tile"], hike.player("Ann")["returning"]) == (6, True)
    assert [hike.walk().player("Ann")["tile"] for _ in range(5)] == [5, 4, 3, 2, 1]
    assert hike.give("Ann", tile=1).player("Ann")["to_go"] == 2
    assert hike.walk().walk().game["winners"] == ["Ann"]


def test_a_pawn_that_was_put_on_the_mine_by_mistake_is_turned_round():
    hike = Hike(variant="dutchman").give("Bo", tile=6).give("Bo", tile=-2, returning=False)
    assert hike.event.text == "Bo: now on tile 4, heading for the mine."
    assert (hike.player("Bo")["tile"], hike.player("Bo")["to_go"]) == (4, 8)
    assert hike.give("Bo", returning=True).player("Bo")["to_go"] == 4
    Hike().refuses("no way back", "adjust", player="Bo", returning=True)


def test_corrections_come_at_any_time_and_nothing_falls_below_nothing():
    hike = Hike(start=None).give("bo", water=-8, markers=2, reason="a card")
    assert (hike.supplies("Bo"), hike.event.text) == (
        (2, 0, 0),
        "Bo: -8 water, +2 markers (a card).",
    )
    for key in ("markers", "compasses", "skip"):
        hike.refuses("below 0", "adjust", player="Ann", **{key: -1})
    for tiles in (-1, 7):
        hike.refuses("tile 0 to tile 6", "adjust", player="Ann", tile=tiles)


def test_a_pawn_put_on_a_face_down_tile_reveals_it():
    hike = Hike().give("Bo", tile=2).refuses("Reveal tile 2", "roll", dice=["water"] * 3)
    assert hike.do("reveal", water=3).player("Bo")["pays"] == 3


def test_a_correction_can_give_a_win_and_take_it_back():
    hike = Hike().give("Bo", tile=6)
    assert hike.game["winners"] == ["Bo"]
    assert (hike.give("Bo", tile=-6).game["over"], hike.game["active"]) == (False, "Ann")


def test_a_missed_turn_costs_no_water():
    hike = Hike().give("Bo", skip=2).turn()
    assert "Bo misses 1 turn" in hike.event.text
    assert [hike.turn().game["active"], hike.turn().game["active"]] == ["Ann", "Bo"]
    assert hike.supplies("Bo") == (0, 0, 8)


def test_a_player_can_leave_and_come_back():
    hike = Hike("Ann Bo Cy").throw("mcw").give("Ann", alive=False)
    assert (hike.game["active"], hike.game["rolls"]) == ("Bo", 0)
    hike.give("Bo", alive=False).refuses("must stay", "adjust", player="Cy", alive=False)
    assert hike.give("Ann", alive=True).turn().game["active"] == "Ann"


def test_a_tile_can_change_its_cost_or_be_swapped():
    hike = Hike(start=1).do("set_tile", tile=0, water=3).turn("mcc")
    assert hike.player("Ann")["water"] == 5
    assert hike.do("set_tile", tile=0).game["phase"] == "reveal"
    hike.refuses("no such map tile", "set_tile", tile=6, water=1)
