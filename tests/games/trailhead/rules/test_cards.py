import pytest

from companion.core.errors import Malformed, Refused
from companion.games.trailhead import RULES
from tests.games.trailhead.rules.helpers import LIBRARY, SHIPPED, Hike

CARDS = RULES.library


def shopper(*players, **options):
    return Hike(*players, **options).give("Ann", compasses=9).final("mmc")


def test_cards_and_a_new_market_cost_compasses():
    hike = shopper().do("buy", deck="green", cost=4).do("refresh", deck="green")
    assert hike.player("Ann")["compasses"] == 5
    hike.refuses("takes 6 compasses", "buy", deck="gold", cost=6)
    Hike().refuses("roll first", "buy", deck="green", cost=0)


@pytest.mark.parametrize(("deck", "limit"), [("green", 2), ("gold", 1)])
def test_a_turn_cannot_end_over_the_hand_limit(deck, limit):
    hike = shopper()
    for _ in range(limit + 1):
        hike.do("buy", deck=deck, cost=1)
    hike.refuses(f"only {limit} {deck}", "end_turn").do("discard", deck=deck).do("end_turn")


def test_a_green_card_is_used_once():
    shopper().do("buy", deck="green", cost=1).do("use").refuses("no green card", "use")


def test_held_in_place_makes_the_chosen_player_miss_a_turn():
    hike = shopper("Ann Bo Cy").do("buy", deck="green", cost=3, name="held in  place")
    assert hike.offered("use")[0].label == "Use Held in Place on Bo"
    assert hike.do("use", target="Bo").do("end_turn").game["active"] == "Cy"


def test_a_card_used_on_nobody_is_left_to_a_correction():
    hike = shopper().do("buy", deck="green", cost=3, name="Held in Place").do("use")
    assert (hike.event.cue, hike.give("Bo", skip=1).player("Bo")["skip"]) == ("warn", 1)


def test_water_saver_helps_only_its_owner_on_every_turn():
    hike = shopper(start=3).do("buy", deck="gold", cost=4, name="Water Saver")
    hike.refuses("gold card", "use", name="Water Saver").do("end_turn").turn("mcc").turn("mcc")
    assert (hike.player("Ann")["water"], hike.player("Bo")["water"]) == (6, 5)


def test_a_gold_card_gives_so_much_at_the_start_of_each_turn_until_it_goes():
    hike = shopper().do("buy", deck="gold", cost=5).do("describe", deck="gold", effect={"water": 2})
    assert hike.do("end_turn").turn().player("Ann")["water"] == 9
    assert "Cards give Ann +2 water" in hike.event.text
    hike.final("mcc").do("discard", deck="gold").do("end_turn").turn()
    assert hike.player("Ann")["water"] == 8


def test_an_explore_card_holds_for_everyone_until_the_next():
    hike = Hike(start=2).do("explore", effect={"pays": [2, 3, 4]}).turn("mcc").turn("mcc")
    assert [player["water"] for player in hike.game["players"]] == [5, 5]
    assert hike.do("explore").player("Ann")["pays"] == 2


def test_a_green_cards_costs_last_for_the_turn():
    hike = shopper().do("buy", deck="green", cost=1).do("use", effect={"move_cost": 2})
    hike.do("move").do("reveal", water=1).do("end_turn").final("mmw").refuses("costs 3", "move")


def test_a_green_card_can_touch_the_others_and_takes_only_what_is_there():
    effect = {"who": "others", "water": -9, "steps": -1}
    hike = shopper("Ann Bo Cy").do("buy", deck="green", cost=1).do("use", effect=effect)
    assert [(p["water"], p["tile"]) for p in hike.game["players"]] == [(8, 0), (0, 0), (0, 0)]


def test_a_card_can_take_another_players_card():
    hike = shopper().do("buy", deck="gold", cost=1).do("end_turn").final("mcw")
    assert hike.do("discard", deck="gold", target="Ann").player("Ann")["cards"] == []


def test_an_override_costs_three_compasses_split_in_any_way_and_draws_the_next():
    hike = Hike().give("Ann", compasses=2).give("Bo", compasses=2)
    hike.refuses("No explore card", "override", pay={"Ann": 2, "Bo": 1}).throw("www")
    hike.refuses("in all", "override", pay={"Ann": 2}).refuses("has 2", "override", pay={"Bo": 3})
    hike.do("override", pay={"Ann": 1, "Bo": 2}).do("explore", name="Fog")
    assert [player["compasses"] for player in hike.game["players"]] == [1, 0]
    assert (hike.game["explore"], hike.game["phase"]) == (2, "reroll")


def test_an_override_names_only_players():
    hike = Hike().throw("ccc").refuses("Nobody called", "override", pay={"Ann": 3, "Zed": 0})
    assert hike.do("override", pay={"Ann": 3, "Bo": 0}).event.text.startswith("Ann paid 3 to")


def test_an_override_may_be_paid_from_the_dice():
    assert Hike().throw("ccc").do("override", pay={"Ann": 3}).supplies("Ann") == (0, 0, 8)


def test_only_a_green_card_can_move_a_pawn():
    with pytest.raises(Malformed, match="Only a green"):
        Hike().do("explore", effect={"steps": 1})


def test_the_box_ships_with_just_the_two_known_cards():
    assert [(c["name"], c["cost"], c["text"]) for c in CARDS.show(LIBRARY)["cards"]] == [
        ("Held in Place", 3, "A chosen player: miss 1 turn"),
        ("Water Saver", 4, "3-water tiles cost 1"),
    ]


def test_a_card_described_once_is_known_in_later_games():
    hike = shopper(file=SHIPPED).do("buy", deck="green", cost=2, name='The "Spring" <b>')
    text = hike.do("use", effect={"water": 3}).file
    assert hike.do("end_turn").lessons == []
    assert set(SHIPPED.splitlines()) <= set(text.splitlines())
    later = shopper(cards=CARDS.read(text))
    later.send(next(o.command for o in later.offered("buy") if "Spring" in o.label)).do("use")
    assert later.supplies("Ann") == (2, 8, 11)


def test_describing_a_card_describes_its_copies_in_every_hand():
    hike = shopper().do("buy", deck="green", cost=1, name="Spring").do("end_turn").final("ccm")
    hike.do("buy", deck="green", cost=1, name="spring").do("use", effect={"water": 3})
    assert hike.do("end_turn").final("ccm").do("use").player("Ann")["water"] == 8 - 1 + 3


def test_a_misspelt_card_is_renamed_and_still_works():
    hike = shopper(file=SHIPPED).do("buy", deck="green", cost=2, name="Sprnig", effect={"water": 3})
    hike.do("describe", deck="green", name="Sprnig", new_name="Spring")
    assert hike.remembered["green"] == LIBRARY["green"] | {"Spring": {"cost": 2, "water": 3}}
    hike.refuses("no green card called Sprnig", "use", name="Sprnig")
    assert hike.do("use", name="Spring").player("Ann")["water"] == 8 + 3


def test_a_card_that_was_taken_for_another_becomes_the_right_one():
    hike = shopper(start=3, file=SHIPPED)
    hike.do("buy", deck="gold", cost=4, name="Hat", effect={"water": 1})
    hike.do("describe", deck="gold", name="Hat", new_name="water saver")
    assert hike.remembered == LIBRARY
    (card,) = hike.player("Ann")["cards"]
    assert (card["name"], card["effect"]) == ("Water Saver", {"pays": [1, 2, 1]})


def test_a_card_that_came_free_is_not_remembered_as_free():
    hike = shopper().do("buy", deck="gold", cost=0, name="Hat", effect={"water": 1})
    assert hike.lessons[0]["card"] == {"water": 1}


def test_a_discount_does_not_change_a_remembered_price():
    hike = shopper().do("buy", deck="gold", cost=1, name="Water Saver")
    assert hike.lessons == []


def test_a_saved_game_carries_its_own_cards():
    options = Hike().options
    assert options["cards"] == LIBRARY
    assert RULES.prepare(["Ann", "Bo"], options, dict, None) == options


@pytest.mark.parametrize(
    "text",
    [
        "[Green.spring]\nCOST = 1 # mine\nskip = 1\n",
        "[green]\nSpring = {cost = 1, skip = 1} # mine\n",
        "green.Spring.cost = 1 # mine\ngreen.Spring.skip = 1\n",
        "[green.Spring]\ncost\u00a0=\u00a01 # mine\n",
        "green = {Spring = {cost = 1}} # mine\n",
        "[green.Other]\n[Green.Spring]\ncost = 1 # mine\n",
        "[green.Spring]\ncost = 1 # mine\n[gold.Hat]\n[green.Other]\n",
    ],
)
def test_a_file_is_edited_however_the_table_wrote_it(text):
    text = CARDS.edit(text, {"deck": "green", "name": "Spring", "card": {"cost": 2, "water": 3}})
    text = CARDS.edit(text, {"deck": "green", "name": "New", "card": {"cost": 4}})
    cards = {name.lower(): card for name, card in CARDS.read(text)["green"].items()}
    assert (cards["spring"], cards["new"]) == ({"cost": 2, "water": 3}, {"cost": 4})
    assert "# mine" in text
    text = CARDS.edit(text, {"deck": "green", "name": "SPRING", "remove": True})
    assert "spring" not in text.lower()
    with pytest.raises(Refused, match='no card called "Spring"'):
        CARDS.edit(text, {"deck": "green", "name": "Spring", "remove": True})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[gold.Hat]\nskip = 1", '"Hat" in gold in trailhead-cards.toml has no field "skip"'),
        ("[green.Hat]\ncost = -1", 'cost of "Hat" in green in trailhead-cards.toml must be'),
        ("[green.Hat]\n[green.HAT]", "twice"),
        ("[green.Hat", "not valid TOML at line 1. Begin each card with its deck"),
        ("[green.Held in Place]", "its name in straight quotes"),
        ("[green.St.Bernard]", "its name in straight quotes"),
        ("[green.“Hat”]", "its name in straight quotes"),
        ("[[green.Hat]]", "is not laid out as a card"),
        ("[green]\ncost = 1", "Begin each card with its deck and its name"),
        ("[Hat]\ncost = 1", '"Hat" in no deck. The decks are green, gold and explore'),
        ("[green.Hat]\n[green.Hat]", "line 2. That is given twice"),
        ("[green.Hat]\ncost = 1\ncost = 2", "line 3. That is given twice"),
        ("[green.Hat]\ncost = 3 compasses", "line 2. .* as in cost = 3"),
        ("[green.Hat]\ncost 3", "as in cost = 3"),
        ('[green.Hat]\ncost = "3"', "Leave out the quotes"),
        ("[green.Hat]\nwater = \u22121", "plain hyphen"),
        ("[green.Hat]\npays = 1, 2, 1", r"as in pays = \[1, 2, 1\]"),
        ('[green.Hat]\npays = "1,2,1"', r"as in pays = \[1, 2, 1\]"),
        ("[green.Hat]\nmove cost = 2", "Write move_cost"),
        ("[green.Hat]\nwho = chosen", "in quotes"),
        ("My cards\n[green.Hat]", "Begin a comment with #"),
    ],
)
def test_a_bad_file_names_its_fault(text, cause):
    with pytest.raises(Malformed, match=cause) as refusal:
        CARDS.read(text)
    assert "trailhead-cards.toml" in str(refusal.value)
