"""Correcting sales, prices and the money that breaks a tie."""

import json

from companion.games.tinners import RULES
from companion.session.game_session import to_json
from companion.storage.record import read_record
from tests.games.tinners.rules.helpers import NAMES, Game, refereed


def sold_and_held(game, name):
    return game.player(name)["sold"], game.player(name)["money"]


def test_a_sale_is_corrected_while_a_second_one_still_adds():
    game = Game()
    game.set_prices(tin=6, copper=8)
    game.sell(player="Bo", tin=9)
    assert game.set_sale(player="Bo", tin=6) == "Correction: Bo sold 6 tin for £36 in turn 1."
    game.sell(player="Bo", copper=1)
    assert game.player("Bo")["sold"] == 44
    assert sum(line["amount"] for line in game.player("Bo")["ledger"]) == 44
    assert game.refusal("set_sale", player="Bo", tin=6) == "That changes nothing."


def test_a_sale_needs_its_own_turns_price():
    game = Game()
    game.set_prices(tin=6, copper=8)
    game.next_turn()
    game.next_turn()
    assert game.refusal("set_sale", player="Bo", tin=1) == "Set turn 3's price of tin first."
    assert "turn 2's price" in game.refusal("set_sale", player="Bo", tin=1, turn=2)
    game.set_prices(turn=2, tin=4)
    assert "for £4 in turn 2" in game.set_sale(player="Bo", tin=1, turn=2)
    assert game["roll"]["modifiers"] == [{"add": 1, "why": "was lowest"}]


def test_a_later_price_follows_the_corrected_sale_and_the_mine_gets_its_cubes_back():
    game = refereed()
    game.set_pieces(area="JUS", owner="Ann")
    game.mine(area="JUS", copper=2)
    assert "not sold yet" in game.refusal("set_sale", player="Ann", tin=2)
    game.pass_until("invest")
    game.set_sale(player="Ann", tin=2, copper=0, area="JUS")
    assert (sold_and_held(game, "Ann"), game.cubes("JUS")) == ((10, 19), (1, 3, 4))
    game.set_prices(copper=10)
    assert sold_and_held(game, "Ann") == (10, 19)
    game.set_prices(tin=7)
    assert sold_and_held(game, "Ann") == (14, 23)


def test_an_earlier_turns_sale_and_price_are_corrected_at_that_turns_prices():
    game = refereed()
    game.adjust(player="Ann", copper=2)
    prices = game.reach_turn(2)["prices"]
    game.set_sale(player="Ann", turn=1, tin=2, copper=0)
    assert sold_and_held(game, "Ann") == (0, 25)
    game.set_prices(turn=1, tin=7)
    assert (sold_and_held(game, "Ann"), game["prices"]) == ((0, 29), prices)


def test_corrected_tie_break_money_names_the_right_winner():
    game = Game()
    for name in ("Ann", "Bo"):
        game.invest(player=name, amount=5)
    for _ in range(4):
        game.next_turn()
    game.tie_break(money={"Ann": 30, "Bo": 4})
    assert game.adjust(player="Ann", money=-27).endswith("Bo wins with 6 points, ahead on money.")


def test_twenty_thousand_sales_add_up_in_a_state_that_stops_growing():
    sale = {"type": "sell", "player": "Bo", "tin": 1}
    lines = [{"game": "tinners", "players": NAMES}, {"type": "set_prices", "tin": 5}]
    record = "\n".join(map(json.dumps, lines + [sale] * 19_999))
    state = read_record(record.encode()).play.state
    bo = RULES.show_player(state, 1)
    assert bo["sold"] == sum(line["amount"] for line in bo["ledger"]) == 99_995
    assert len(to_json(state)) < 6000
