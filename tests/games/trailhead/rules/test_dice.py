from collections import Counter

import pytest

from companion.core.dice import Throw
from companion.core.errors import Malformed, Refused
from companion.games.trailhead import RULES
from tests.games.trailhead.rules.helpers import Hike, faces


def reads(hike, letters, final=False):
    return hike.send(RULES.read_throw(hike.state, Throw(final, tuple(faces(letters)))))


def test_the_third_roll_adds_the_dice_and_a_kept_die_may_be_thrown_again():
    hike = Hike().throw("mcw").throw("cc", keep="w")
    assert (hike.supplies("Ann"), hike.game["rolls"]) == ((0, 0, 8), 2)
    assert hike.game["dice"] == faces("wcc")
    assert hike.throw("m", keep="cc").supplies("Ann") == (1, 2, 8)
    hike.refuses("finished rolling", "roll", dice=faces("mcw"))


@pytest.mark.parametrize(
    ("command", "supplies"),
    [
        ({"type": "bank"}, (1, 1, 9)),
        ({"type": "end_turn"}, (1, 1, 8)),
        ({"type": "refresh", "deck": "gold"}, (1, 0, 9)),
    ],
)
def test_the_first_action_adds_the_dice(command, supplies):
    assert Hike().throw("mcw").send(command).supplies("Ann") == supplies


def test_only_dice_on_the_table_can_be_kept():
    hike = Hike().refuses("first roll", "roll", dice=faces("m"), keep=faces("ww"))
    hike.throw("mcw").refuses("do not show 2 water", "roll", dice=faces("m"), keep=faces("ww"))
    with pytest.raises(Malformed, match="three in all"):
        hike.throw("mc")


def test_three_of_a_kind_explores_only_when_thrown_together():
    assert Hike().throw("mww").throw("w", keep="ww").game["explore"] == 0
    assert Hike().throw("www").throw("mcw").throw("ccc").game["explore"] == 2


def test_a_final_triple_asks_without_holding_up_the_turn():
    hike = Hike().final("www")
    assert (hike.game["ask_together"], hike.game["explore"]) == (True, 0)
    assert (hike.do("explore").game["ask_together"], hike.game["explore"]) == (False, 1)
    assert hike.do("end_turn").turn("ccc").game["explore"] == 1


def test_playing_on_answers_no_to_the_question_about_a_triple():
    game = Hike().final("mmm").do("move").do("reveal", water=1).game
    assert (game["ask_together"], game["explore"]) == (False, 0)


def test_naming_a_card_that_the_dice_drew_does_not_draw_another():
    game = Hike().throw("www").do("explore", name="Fog").game
    assert (game["explore"], game["explore_card"]["name"]) == (1, "Fog")


def test_once_the_player_has_played_on_an_explore_card_is_a_new_one():
    hike = Hike().throw("ccc").do("buy", deck="green", cost=1).do("use")
    assert hike.offered("explore")
    assert hike.do("explore").game["explore"] == 2
    hike = Hike().give("Ann", compasses=3).throw("mmm").do("override", pay={"Ann": 3})
    assert hike.do("move").do("reveal", water=1).do("explore", name="Fog").game["explore"] == 3


def test_taking_the_dice_leaves_their_card_to_be_named():
    assert Hike().throw("www").do("bank").do("explore", name="Fog").game["explore"] == 1


def test_the_box_rolls_and_the_saved_command_holds_its_dice():
    hike = Hike().throw("mcw").do("box_roll", keep=faces("w"))
    assert hike.game["dice"] == ["water", *hike.command["dice"]]
    assert hike.event.text.startswith("The box rolled")
    assert Hike().throw("mcw").send(hike.command).state == hike.state


def test_the_boxs_dice_are_fair():
    hike = Hike()
    rolls = (RULES.complete(hike.state, {"type": "box_roll"}, hike.chance) for _ in range(1000))
    seen = Counter(face for roll in rolls for face in roll["dice"])
    assert len(seen) == 3
    assert all(900 < count < 1100 for count in seen.values())


def test_the_roll_off_goes_to_the_most_markers_and_ties_roll_again():
    hike = Hike("Ann Bo Cy").do("roll_off").final("mcc").final("mmc")
    hike.refuses("roll-off", "end_turn").throw("mmw")
    assert "Bo and Cy tie" in hike.event.text
    game = hike.throw("www").final("mcw").game
    assert (game["active"], game["phase"], game["rolls"], game["explore"]) == ("Cy", "roll", 0, 0)
    assert hike.supplies("Cy") == (0, 0, 8)
    assert not hike.refuses("one roll-off", "roll_off").offered("roll_off")
    Hike().turn().refuses("before the first turn", "roll_off")


def test_a_roll_off_chosen_at_set_up_follows_the_first_tile_and_is_held_again_in_a_rematch():
    hike = Hike(start=None, roll_off=True)
    assert hike.game["phase"] == "reveal"
    assert hike.do("reveal", water=1).final("mcw").game["roll_off"] == [
        {"name": "Ann", "markers": 1},
        {"name": "Bo", "markers": None},
    ]
    assert (hike.final("mmw").game["roll_off"], hike.game["active"]) == (None, "Bo")
    assert RULES.again(hike.state)["roll_off"]


def test_a_tally_is_the_final_dice_and_a_second_is_refused():
    hike = reads(Hike(), "mww", final=True)
    assert hike.supplies("Ann") == (1, 0, 10)
    with pytest.raises(Refused, match="finished rolling"):
        RULES.read_throw(hike.state, Throw(True, tuple(faces("mww"))))


def test_bare_pips_are_read_through_the_settings():
    throw = Throw(True, pips=(1, 6, 6), pip_faces={1: "marker", 6: "water"})
    assert RULES.read_throw(Hike().state, throw)["dice"] == faces("mww")


@pytest.mark.parametrize(
    ("throw", "why"),
    [
        (Throw(True, ("marker", "water")), "A tally is of three dice, not 2."),
        (Throw(True), "A tally is of three dice, not 0."),
        (Throw(False, ("water",) * 4), "A throw is of one to three dice, not 4."),
        (Throw(True, ("water", "tin", "tin")), 'show marker, compass or water, not "tin".'),
        (Throw(True, pips=(1, 1, 7), pip_faces={1: "water"}), "a die that shows 7."),
        (Throw(True, named={"tin": 2, "copper": 3, "water": 1}), "with no numbers."),
        (Throw(False, ("water",)), "The first roll is of all three dice."),
    ],
)
def test_an_impossible_throw_is_turned_down_in_a_players_words(throw, why):
    with pytest.raises(Refused, match=why):
        RULES.read_throw(Hike().state, throw)


def test_throw_by_throw_asks_nothing_when_the_kept_dice_are_plain():
    hike = reads(reads(Hike(), "www"), "m")
    assert (hike.game["phase"], hike.game["dice"]) == ("reroll", faces("wwm"))


def test_throw_by_throw_asks_once_however_many_throws_were_unclear():
    hike = reads(reads(reads(Hike(), "mcw"), "cc"), "mw")
    assert [offer.command["dice"] for offer in hike.offered("keep")] == [
        ["marker"],
        ["compass"],
        ["water"],
    ]
    hike.refuses("which dice", "end_turn").refuses("one of these", "keep", dice=faces("ww"))
    assert hike.do("keep", dice=["water"]).supplies("Ann") == (1, 0, 10)


def test_a_throw_of_all_three_makes_the_question_needless():
    assert reads(reads(reads(Hike(), "mcw"), "c"), "mmw").supplies("Ann") == (2, 0, 9)


def test_a_tally_after_the_throws_only_confirms_them():
    hike = reads(reads(Hike(), "ccc"), "ccc", final=True)
    assert (hike.game["rolls"], hike.game["explore"], hike.game["ask_together"]) == (1, 1, False)
    hike = reads(reads(reads(reads(Hike(), "mcw"), "cc"), "mw"), "wwm", final=True)
    assert hike.supplies("Ann") == (1, 0, 10)
