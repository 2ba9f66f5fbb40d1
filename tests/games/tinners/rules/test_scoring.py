import pytest

from companion.games.tinners import RULES
from tests.games.tinners.rules.helpers import NAMES, Game, refereed

AMOUNTS = (5, 10, 15, 20, 30, 40, 50)


def test_three_copper_at_8_and_two_tin_at_5_sell_for_34():
    game = refereed()
    game.adjust(player="Ann", tin=2, copper=3)
    ann = game.pass_until("invest").player("Ann")
    assert (ann["sold"], ann["money"], ann["tin"], ann["copper"]) == (34, 49, 0, 0)
    assert ann["ledger"][-1] == {"turn": 1, "amount": 34, "for": "Sold 2 tin and 3 copper"}
    assert game.pass_until("prices").player("Ann")["sold"] == 0


def test_on_turn_2_15_pounds_buys_15_points():
    game = refereed().reach_turn(2).pass_until("invest")
    assert game.invest(amount=15) == "Ann invests £15 for 15 points."
    assert (game.player("Ann")["points"], game.player("Ann")["money"]) == (15, 0)


def test_every_box_of_the_investment_table():
    for turn, row in enumerate(Game()["investments"], 1):
        assert [(box["amount"], box["points"]) for box in row] == [
            (amount, amount // 5 * (7 - turn)) for amount in AMOUNTS
        ]


def test_investing_goes_round_one_cube_at_a_time_and_passing_is_final():
    game = refereed().pass_until("invest")
    assert game.refusal("invest", player="Bo", amount=5) == "It is Ann's turn, not Bo's."
    assert game.refusal("invest", amount=20) == "That takes £20, and Ann has £15."
    assert game.refusal("invest", amount=7).startswith("There is no £7 box.")
    game.invest(amount=5)
    game.pass_()
    game.invest(amount=5)
    assert game["active"] == "Ann"
    assert game.refusal("invest", amount=5) == "Turn 1's £5 box is full."
    game.invest(amount=10)
    assert game["active"] == "Cy"
    assert "Ann cannot invest, and passes." in game.invest(amount=10)
    assert game["phase"] == "prospect"


def test_a_player_has_twelve_cubes():
    game = Game()
    for amount in AMOUNTS[:6] * 2:
        game.invest(player="Ann", amount=amount)
    game.next_turn()
    assert game.refusal("invest", player="Ann", amount=5) == "Ann has used all 12 investment cubes."
    assert {offer.command["player"] for offer in game.offered("invest")} == {"Bo", "Cy"}


def test_only_investments_score_then_money_then_ore_then_the_order_of_play():
    game = refereed().reach_turn(4)
    game.pasties()
    game.pass_until("over")
    game.adjust(player="Ann", money=-1)
    assert game["order"] == ["Bo", "Cy", "Ann"]
    assert game["waiting"] == "Bo wins with 0 points, ahead on the order of play."
    game.set_pieces(area="CAM", owner="Cy")
    game.set_pieces(area="JUS", owner="Bo")
    game.adjust(area="JUS", water=5)
    assert game["waiting"] == "Cy wins with 0 points, ahead on ore left in their mines."
    assert game.adjust(player="Ann", money=1).endswith("Ann wins with 0 points, ahead on money.")
    game.set_investment(player="Bo", turn=4, amount=5, cubes=1)
    assert (game["winners"], game["waiting"]) == (["Bo"], "Bo wins with 3 points.")
    assert RULES.outcome(game.play.state).ranks == (2, 1, 3)
    assert game.refusal("pasties") == "The game is over."


def test_a_score_only_game_needs_nothing_but_its_investments():
    game = Game()
    assert (game["mode"], game["active"], game["areas"]) == ("score", None, {})
    for investments in ([("Cy", 50), ("Ann", 5)], [("Bo", 40)], [], [("Bo", 30), ("Bo", 30)]):
        for name, amount in investments:
            game.invest(player=name, amount=amount)
        assert not game["over"]
        game.next_turn()
    assert [p["points_by_turn"] for p in game["players"]] == [
        [6, 0, 0, 0],
        [0, 40, 0, 36],
        [60, 0, 0, 0],
    ]
    assert (game["phase"], game["winners"]) == ("over", ["Bo"])


def test_score_only_adds_up_sales_at_this_turns_prices():
    game = Game()
    game.price(4, 6)
    assert game.sell(player="Bo", tin=2, copper=3) == "Bo sells 2 tin and 3 copper for £34."
    game.sell(player="Bo", tin=1)
    assert (game.player("Bo")["sold"], game.player("Bo")["money"]) == (39, None)
    game.next_turn()
    assert game.player("Bo")["sold"] == 0
    assert "this turn's price of tin first" in game.refusal("sell", player="Bo", tin=1)


@pytest.mark.parametrize(("bo", "winners"), [(2, ["Ann"]), (3, ["Ann", "Bo"]), (4, ["Bo"])])
def test_score_only_asks_for_money_just_to_break_a_tie(bo, winners):
    game = Game()
    game.invest(player="Ann", amount=5)
    game.invest(player="Bo", amount=5)
    assert game.refusal("tie_break", money={"Ann": 1}) == "There is no tie to break."
    for _ in range(4):
        game.next_turn()
    assert (game["over"], game["phase"], game["tied"]) == (False, "invest", ["Ann", "Bo"])
    assert "are tied" in game.refusal("next_turn")
    assert game.refusal("tie_break", money={"Ann": 3}) == "The tie needs the money of Bo too."
    game.tie_break(money={"Ann": 3, "bo": bo, "Cy": 99})
    assert (game["over"], game["winners"]) == (True, winners)


def test_each_mode_refuses_the_others_commands():
    assert "only keeps score" in Game().refusal("pasties")
    assert "only keeps score" in Game().refusal("adjust", player="Ann", money=1)
    assert Game().refusal("invest", amount=5) == "Say which player invests."
    assert "by itself" in refereed().refusal("next_turn")
    assert "by itself" in refereed().refusal("sell", player="Ann", tin=1)


def test_a_renamed_player_keeps_everything():
    game = refereed()
    game.build_mine(area="CAM", winner="Ann", price=2)
    game.rename(player="Ann", name="Anna")
    assert (game["areas"]["CAM"]["owner"], game["order"]) == ("Anna", ["Anna", *NAMES[1:]])
