"""Whatever was entered can be put right, and the rest follows. Card effects are made up."""

from pathlib import Path

import pytest

from companion.games.trailhead import RULES
from companion.storage.record import read_record
from tests.games.trailhead.rules.helpers import LIBRARY, SHIPPED, Hike

SPRING = SHIPPED + "\n[green.Spring]\ncost = 2\nwater = 3\n"


def shopper(players="Ann Bo", file=SHIPPED, **options):
    return Hike(players, file=file, **options).give("Ann", compasses=9).final("mmc")


def hand(hike, key="name", player="Ann"):
    return [card[key] for card in hike.player(player)["cards"]]


def on_sale(hike):
    buys = [offer.command for offer in hike.offered("buy")]
    return {buy["name"]: buy["cost"] for buy in buys if buy["deck"] == "green" and "name" in buy}


def edit_library(hike, name, only, **card):
    change = {"deck": "green", "name": name, "card": card, "only": only}
    hike.file = RULES.library.edit(hike.file, change)


@pytest.fixture
def two_greens():
    return shopper().do("buy", deck="green", cost=1).do("buy", deck="green", cost=3)


def test_the_second_of_two_nameless_cards_is_the_one_used(two_greens):
    _, second = two_greens.offered("use")
    assert second.label == "Use the green card that cost 3"
    two_greens.send(second.command | {"name": "Dear"})
    assert hand(two_greens, "cost") == [1]
    green = two_greens.do("use", name="Cheap").remembered["green"]
    assert (green["Dear"], green["Cheap"]) == ({"cost": 3}, {"cost": 1})


def test_a_command_that_names_no_card_takes_the_first(two_greens):
    assert hand(two_greens.do("use"), "cost") == [3]


def test_the_second_gold_card_is_described_and_the_first_discarded():
    hike = shopper().do("buy", deck="gold", cost=1).do("describe", deck="gold", effect={"water": 1})
    first, second = hand(hike.do("buy", deck="gold", cost=3), "id")
    hike.do("describe", deck="gold", card=second, effect={"markers": 1})
    assert hand(hike, "effect") == [{"water": 1}, {"markers": 1}]
    assert hand(hike.do("discard", deck="gold", card=second), "effect") == [{"water": 1}]
    hike.refuses("first undo that", "discard", deck="gold", card=second)
    hike.refuses("does not hold that green card", "use", card=first)


def test_an_id_and_a_name_must_be_of_one_card():
    hike = shopper().do("buy", deck="green", cost=3, name="Held in Place")
    hike.refuses("does not hold that", "use", card=1, name="Rope")


def test_a_wrong_price_is_put_right_in_the_purse_and_on_sale():
    hike = shopper().do("buy", deck="green", cost=5, name="Rope")
    hike.do("describe", deck="green", name="Rope", cost=2)
    assert (hike.player("Ann")["compasses"], on_sale(hike)["Rope"]) == (8, 2)
    assert hike.remembered["green"]["Rope"] == {"cost": 2}
    hike.refuses("First undo a purchase", "describe", deck="green", name="Rope", cost=11)


def test_a_corrected_discount_leaves_the_printed_price():
    hike = shopper().do("buy", deck="green", cost=3, name="Held in Place")
    hike.do("describe", deck="green", name="Held in Place", cost=1)
    assert (hike.player("Ann")["compasses"], hike.remembered) == (9, LIBRARY)


@pytest.mark.parametrize("used", [False, True])
@pytest.mark.parametrize("typed", ["Sprnig", "Well", "spring"])
def test_renaming_a_mistyped_card_leaves_only_the_right_one_on_sale(typed, used):
    hike = shopper().do("buy", deck="green", cost=2, name=typed, effect={"water": 3})
    if used:
        hike.do("use")
    hike.do("describe", deck="green", name=typed, new_name="Spring", on_sale=used)
    assert on_sale(hike) == {"Held in Place": 3, "Spring": 2}
    assert hike.remembered == RULES.library.read(SPRING)


def test_a_slip_from_an_earlier_game_is_mended_in_every_hand():
    hike = shopper(file=SPRING.replace("Spring", "Sprng"))
    hike.do("buy", deck="green", cost=2, name="Sprng").do("buy", deck="green", cost=2, name="Sprng")
    hike.do("describe", deck="green", name="Sprng", new_name="Spring")
    assert (hand(hike), hike.remembered) == (["Spring"] * 2, RULES.library.read(SPRING))


def test_a_real_card_that_was_tapped_by_mistake_stays_on_sale():
    hike = shopper().do("buy", deck="green", cost=3, name="Held in Place")
    hike.do("describe", deck="green", name="Held in Place", new_name="Rope", effect={"water": 1})
    assert on_sale(hike) == {"Held in Place": 3, "Rope": 3}
    assert hike.remembered["green"] == LIBRARY["green"] | {"Rope": {"cost": 3, "water": 1}}


def test_a_mistyped_explore_card_keeps_its_effect_under_the_right_name():
    hike = shopper().do("explore", name="Haet", effect={"water": -1})
    hike.do("describe", deck="explore", new_name="Heat")
    assert hike.game["explore_card"]["effect"] == {"water": -1}
    assert hike.remembered["explore"] == {"Heat": {"water": -1}}


def test_a_game_does_not_overwrite_what_was_changed_in_the_library_meanwhile():
    hike = shopper(file=SPRING).do("buy", deck="green", cost=2, name="Spring")
    edit_library(hike, "Spring", ["cost", "skip"], cost=5, skip=1)
    hike.do("describe", deck="green", name="Spring", effect={"water": 3, "markers": 1})
    hike.do("describe", deck="green", name="Spring", new_name="Springs")
    assert hike.remembered["green"]["Springs"] == {"cost": 5, "water": 3, "skip": 1, "markers": 1}


def test_a_card_added_to_the_library_meanwhile_keeps_its_price_and_effect():
    hike = shopper()
    edit_library(hike, "Spring", [], cost=2, water=3)
    hike.do("buy", deck="green", cost=1, name="spring")
    assert hike.remembered == RULES.library.read(SPRING)


def test_a_curly_apostrophe_names_the_same_card():
    hike = shopper(file='[green."Miner\'s Luck"]\ncost = 2\nwater = 3\n')
    hike.do("buy", deck="green", cost=2, name="Miner\u2019s Luck").do("use")
    assert (hike.player("Ann")["water"], on_sale(hike)) == (11, {"Miner's Luck": 2})


def test_a_file_with_both_apostrophes_keeps_them_apart():
    hike = shopper(file='[green."A\'s"]\nwater = 1\n[green."A\u2019s"]\nwater = 2\n')
    hike.do("buy", deck="green", cost=1, name="A\u2019s").do("use")
    assert hike.player("Ann")["water"] == 10
    assert [card.get("cost") for card in hike.remembered["green"].values()] == [None, 1]


def test_a_first_release_record_with_both_apostrophes_opens_as_it_was_played():
    record = Path(__file__).with_name("both-apostrophes.jsonl").read_bytes()
    hiker = read_record(record).play.state.hiker
    assert (hiker.water, [card.effect.water for card in hiker.cards]) == (11, [2])


def test_the_next_turn_starts_properly_when_a_player_is_brought_back_after_the_end():
    hike = Hike("Cy Bo", start=3).final("www")
    hike.do("buy", deck="gold", cost=0, effect={"markers": 2}).do("end_turn")
    assert hike.give("Bo", water=-8).turn("mcc").game["winners"] == ["Cy"]
    hike.give("Bo", water=1, alive=True)
    assert (hike.game["active"], hike.game["round"], hike.player("Cy")["markers"]) == ("Cy", 2, 2)
    hike.final("wwc").give("Bo", alive=False).give("Bo", alive=True)
    assert (hike.game["phase"], hike.player("Cy")["markers"]) == ("act", 2)


def test_a_turn_to_miss_is_missed_when_a_player_is_brought_back_after_the_end():
    hike = Hike("Bo Cy", start=3).give("Cy", skip=1).give("Bo", water=-8).turn("mcc")
    assert hike.give("Bo", alive=True).game["active"] == "Bo"


@pytest.mark.parametrize(
    ("who", "target", "water"),
    [
        ("self", None, [5, 7, 7]),
        ("others", None, [7, 5, 5]),
        ("all", None, [5, 5, 5]),
        ("chosen", "Cy", [7, 7, 5]),
        ("chosen", "Ann", [5, 7, 7]),
    ],
)
def test_a_green_cards_tile_costs_fall_once_on_those_it_is_for(who, target, water):
    hike = shopper("Ann Bo Cy").do("buy", deck="green", cost=1)
    hike.do("use", effect={"pays": [3, 2, 3], "who": who}, target=target)
    assert [8 - player["pays"] for player in hike.game["players"]] == water
    players = hike.do("end_turn").turn("mcc").turn("mcc").game["players"]
    assert [(player["water"], player["pays"]) for player in players] == [(n, 1) for n in water]


def test_a_correction_that_cannot_be_made_says_what_to_do_first():
    hike = Hike().refuses("First undo whatever used it", "adjust", player="Ann", markers=-1)
    hike.give("Bo", alive=False)
    hike.refuses("First bring another player back", "adjust", player="Ann", alive=False)
