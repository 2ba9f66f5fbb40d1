"""Passes that were wrong: mistaken ones, and automatic ones made on wrong numbers."""

import pytest

from tests.games.tinners.rules.helpers import refereed


def ann_on_4_pounds(turn):
    game = refereed().reach_turn(turn)
    game.adjust(player="Ann", money=-11)
    return game.pass_until("invest")


def test_a_player_passed_on_wrong_money_is_asked_after_all_and_wins():
    game = ann_on_4_pounds(4)
    game.invest(amount=10)
    assert game.adjust(player="Ann", money=16).endswith("Ann may invest after all.")
    game.invest(player="Ann", amount=20)
    assert (game["active"], game["passed"]) == ("Cy", [])
    assert game.pass_until("over")["winners"] == ["Ann"]


@pytest.mark.parametrize(("turn", "phase"), [(1, "prospect"), (4, "over")])
def test_investing_opens_again_for_that_player_alone(turn, phase):
    game = ann_on_4_pounds(turn).pass_until(phase)
    game.adjust(player="Ann", money=1)
    game.invest(player="Ann", amount=5)
    assert game["phase"] == phase


def test_a_corrected_sale_or_price_brings_a_player_back_too():
    game = ann_on_4_pounds(1)
    game.set_sale(player="Ann", copper=1)
    assert game["active"] == "Ann"


def test_more_money_does_not_undo_a_pass_that_was_chosen():
    game = refereed().pass_until("invest")
    game.pass_()
    game.adjust(player="Ann", money=20)
    assert (game["active"], game["passed"]) == ("Bo", ["Ann"])
    game.invest(amount=5)
    game.take_back_pass(player="Ann")
    assert (game["active"], game["passed"]) == ("Ann", [])


def test_a_player_passed_on_wrong_time_acts_after_all():
    game = refereed()
    game.adjust(player="Ann", time=10)
    game.pasties()
    game.adjust(player="Ann", time=-10)
    assert (game["active"], game["passed"]) == ("Ann", [])


def test_a_mistaken_pass_is_taken_back_after_others_have_acted():
    game = refereed()
    game.pass_()
    game.pasties()
    game.pasties()
    assert game["passes"] == [{"player": "Ann", "step": "actions"}]
    assert game.take_back_pass(player="Ann") == "Correction: Ann may act after all."
    assert (game["active"], game.player("Bo")["money"]) == ("Ann", 16)
    assert "no such pass" in game.refusal("take_back_pass", player="Bo")


def test_taking_back_a_pass_after_the_sale_unsells_and_frees_the_last_player():
    game = refereed()
    game.adjust(player="Bo", tin=2)
    game.pass_()
    game.pass_()
    game.pasties()
    game.invest(amount=5)
    refusal = game.refusal("take_back_pass", player="Bo", step="actions")
    assert refusal == "Investing has begun. Take back turn 1's investments first."
    game.set_investment(player="Ann", turn=1, amount=5, cubes=0)
    game.take_back_pass(player="Bo", step="actions")
    assert (game["phase"], game["active"], game["passed"]) == ("actions", "Bo", ["Ann"])
    assert [game.player("Bo")[what] for what in ("money", "tin", "sold")] == [15, 2, 0]
    game.pasties()
    assert game.pass_until("invest")["order"] == ["Ann", "Cy", "Bo"]
    assert game.player("Bo")["money"] == 26


def test_a_bidder_who_dropped_out_by_mistake_bids_again():
    game = refereed()
    game.auction(area="CAM", bid=1)
    game.drop()
    game.take_back_pass(player="Bo")
    game.drop()
    assert game["waiting"] == "Bo to beat £1 for Camborne, or drop out."


def test_a_pass_that_cannot_be_taken_back_says_what_comes_first():
    game = ann_on_4_pounds(1)
    assert "Correct their money" in game.refusal("take_back_pass", player="Ann")
    game.pass_until("prospect").prospect(area="KEV")
    assert "Undo it first" in game.refusal("take_back_pass", player="Bo")
