import pytest

from companion.core.errors import Malformed
from companion.core.fields import Int
from companion.games.tinners.rules.corrections import _correction
from tests.games.tinners.rules.helpers import Game, refereed


@pytest.fixture
def game():
    return refereed()


def test_money_put_right_a_pound_at_a_time_makes_one_line_of_the_ledger(game):
    def lines():
        return [(line["amount"], line["for"]) for line in game.player("Cy")["ledger"]]

    for _ in range(3):
        game.adjust(player="Cy", money=1)
    assert lines() == [(15, "Starting money"), (3, "Correction")]
    game.adjust(player="Cy", money=-3)
    assert lines() == [(15, "Starting money")]


def test_a_correction_is_logged_with_its_reason_on_anyones_go(game):
    said = game.adjust(player="Cy", money=-2, time=1, reason="forgot a bid")
    assert said == "Correction (forgot a bid): Cy: -2 money (now £13), +1 time (now 1)."
    assert game.player("Cy")["ledger"][-1] == {"turn": 1, "amount": -2, "for": "Correction"}
    assert game.adjust(area="JUS", tin=1, water=-3) == (
        "Correction: St Just: +1 tin (now 4), -3 water (now 0)."
    )
    game.set_prices(tin=7, player="Cy")
    assert game["active"] == "Ann"


def test_no_correction_makes_an_impossible_number(game):
    assert "money stands at 15" in game.refusal("adjust", player="Ann", money=-16)
    assert "cannot rise above 10" in game.refusal("adjust", player="Ann", time=11)
    assert "cannot fall below 0" in game.refusal("adjust", area="JUS", water=-4)
    assert game.refusal("set_prices", copper=5) == "Copper sells for £2, £4, £8 or £10."
    assert game.refusal("adjust", player="Ann", money=0) == "That changes nothing."
    assert "once" in game.refusal("set_order", order=["Ann", "Ann", "Bo"])
    assert "not begun" in game.refusal("set_investment", player="Bo", turn=2, amount=5, cubes=1)


@pytest.mark.parametrize(
    "fields",
    [
        {"player": "Ann"},
        {"money": 1},
        {"area": "JUS", "money": 1},
        {"player": "Ann", "water": 1},
        {"player": "Ann", "area": "JUS", "tin": 1},
    ],
)
def test_adjust_is_for_a_player_or_an_area(game, fields):
    assert game.refusal("adjust", Malformed, **fields).startswith("adjust")


def test_a_corrected_price_corrects_this_turns_sales(game):
    game.adjust(player="Bo", copper=3)
    game.pass_until("invest")
    assert game.set_prices(copper=10) == "Correction: Copper is £10. Bo's sale comes to £30."
    assert (game.player("Bo")["sold"], game.player("Bo")["money"]) == (30, 45)


def test_setting_a_price_stands_in_for_its_roll():
    game = Game()
    game.set_prices(tin=6)
    assert game["roll"]["ore"] == "copper"
    game.set_prices(copper=2)
    assert (game["phase"], game["roll"]) == ("invest", None)


def test_an_old_investment_can_be_moved_and_its_money_follows(game):
    game.pass_until("invest").invest(amount=10)
    game.reach_turn(2)
    game.set_investment(player="Ann", turn=1, amount=10, cubes=0)
    game.set_investment(player="Bo", turn=1, amount=5, cubes=2)
    assert [(p["money"], p["points"]) for p in game["players"]] == [(15, 0), (5, 12), (15, 0)]
    assert "is full" in game.refusal("set_investment", player="Cy", turn=1, amount=5, cubes=1)


def test_pieces_can_be_put_on_and_taken_off(game):
    game.set_pieces(area="HEL", owner="Bo", port=True, adits=["KEV", "IVE"])
    game.set_pieces(area="IVE", adits=[])
    assert [game["areas"][key]["adits"] for key in ("HEL", "KEV", "IVE")] == [["KEV"], ["HEL"], []]
    said = game.set_pieces(area="HEL", owner="", port=False)
    assert said == "Correction: Helston has no mine. Helston has no port."
    assert game.cubes("HEL") == (3, 3, 3)


def test_the_order_of_play_can_be_corrected(game):
    game.set_order(order=["Cy", "Ann", "Bo"])
    assert game["active"] == "Cy"


def test_correcting_the_order_gives_nobody_an_extra_go_at_investing(game):
    game.pass_until("invest").invest(amount=5)
    game.set_order(order=["Ann", "Cy", "Bo"])
    goes = []
    for amount in (5, 10, 10):
        goes.append(game["active"])
        game.invest(amount=amount)
    assert goes == ["Cy", "Bo", "Ann"]


@pytest.mark.parametrize("rolled", [False, True])
def test_the_corrected_order_says_who_prospects_second(game, rolled):
    game.pass_until("prospect").prospect(area="KEV")
    if rolled:
        game.dice(1, 1, 1)
    game.set_order(order=["Ann", "Cy", "Bo"])
    if not rolled:
        game.dice(1, 1, 1)
    assert game["waiting"] == "Cy to prospect."


def test_a_correction_reaches_a_running_auction(game):
    game.auction(area="CAM", bid=5)
    game.adjust(player="Bo", money=-10)
    assert game["active"] == "Cy"
    assert game.adjust(player="Ann", money=-11).endswith("The auction for Camborne is off.")
    assert (game["auction"], game["active"]) == (None, "Ann")


def test_correcting_the_active_players_time_to_10_passes_them(game):
    assert game.adjust(player="Ann", time=10).endswith("Ann is out of time, and passes.")


def test_a_corrected_map_holds_at_once(game):
    game.set_area(area="TRU", name="Kenwyn", copper=2, neighbours=["RED", "Falmouth"])
    assert game.cubes("TRU") == (3, 4, 3)
    assert "TRU" not in game["areas"]["MEV"]["neighbours"]
    assert game["areas"]["TRU"]["unconfirmed"] == ["tin"]
    assert "between Falmouth and Kenwyn" in game.adit(areas=["FAL", "TRU"])
    assert "cannot both be called" in game.refusal("set_area", Malformed, area="FAL", name="kenwyn")


def test_a_starting_area_corrected_during_set_up_is_rolled_for():
    game, rolled = Game(mode="referee"), []
    game.set_area(area="TRU", start=False)
    game.set_area(area="FAL", tin=1, copper=1)
    while game["phase"] == "setup":
        rolled.append(game["roll"]["area"])
        game.dice(1, 1, 1)
    assert ("TRU" in rolled, game.cubes("TRU"), game.cubes("FAL")) == (False, (0, 0, 0), (2, 2, 1))


def test_an_area_that_should_have_started_clear_loses_its_set_up_roll():
    game = Game(mode="referee")
    game.dice(1, 2, 3)
    game.set_area(area="JUS", start=False)
    assert (game.cubes("JUS"), game["roll"]["area"]) == ((0, 0, 0), "IVE")


def test_starting_with_cubes_can_be_corrected_until_the_first_action(game):
    game.set_area(area="JUS", start=False)
    game.set_area(area="FAL", start=True, tin=1)
    assert (game.cubes("JUS"), game["waiting"]) == ((0, 0, 0), "Roll for Falmouth.")
    game.dice(1, 2, 3)
    assert (game.cubes("FAL"), game["waiting"]) == ((2, 2, 3), "Ann to act.")
    game.pasties()
    assert game.set_area(area="FAL", start=False).endswith("correct its cubes too if they differ.")


def test_two_people_each_remove_a_border(game):
    game.set_area(area="TRU", remove_neighbours=["Redruth"])
    game.set_area(area="TRU", remove_neighbours=["NEW"], add_neighbours=["FAL", "MEV"])
    assert game["areas"]["TRU"]["neighbours"] == ["MEV", "DEN", "FAL"]


def test_undo_gives_back_the_pumps_that_a_correction_laid_out(game):
    game.set_developments(pumps=[2, 3])
    game.pump(areas=["JUS"])
    game.pasties()
    game.undo()
    game.undo()
    assert game["developments"]["pumps"] == [2, 3]


def test_a_correction_that_cannot_be_made_says_what_to_take_back_first(game):
    game.adjust(player="Ann", copper=2)
    game.pass_until("invest").invest(amount=30)
    game.invest(amount=5)
    game.invest(amount=5)
    cure = "Take back an investment first, such as their £30 in turn 1."
    assert game.refusal("set_sale", player="Ann", copper=0).endswith(cure)
    assert game.refusal("set_prices", copper=2).endswith(cure)
    assert game.refusal("adjust", player="Ann", money=-2).endswith(cure)
    assert game.refusal("set_investment", player="Ann", turn=1, amount=10, cubes=1).endswith(cure)
    full = game.refusal("set_investment", player="Ann", turn=1, amount=5, cubes=1)
    assert full.endswith("Take back Bo's or Cy's cube first.")
    assert game.refusal("adjust", player="Ann", copper=-2).endswith("Correct Ann's sale instead.")


def test_a_correction_whose_function_cannot_take_its_fields_does_not_load():
    def set_turn(game, turn: int): ...

    assert "reason" in _correction(set_turn, {"turn": Int(1, 4)}).shape.fields
    with pytest.raises(TypeError, match="does not fit"):
        _correction(set_turn, {"round": Int(1, 4)})


def test_a_correction_lists_its_changes_in_the_order_given():
    game = refereed()
    said = game.adjust(player="Cy", tin=1, money=-8)
    assert said == "Correction: Cy: +1 tin (now 1), -8 money (now £7)."
    assert game.set_prices(copper=2, tin=4) == "Correction: Copper is £2. Tin is £4."
    said = game.set_pieces(area="JUS", train=True, miner=True)
    assert said == "Correction: St Just has a train. St Just has a miner."
    said = game.set_developments(pumps=[], miners=0)
    assert said == "Correction: Stacks of pumps left: none. Miners left: 0."
