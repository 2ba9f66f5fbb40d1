import pytest

from companion.core.dice import Throw
from companion.core.errors import Malformed, Refused
from companion.games.tinners import RULES
from tests.games.tinners.rules.helpers import FACES, NAMES, Game, area, new_play, refereed


def test_everyone_starts_with_15_pounds_6_mines_and_12_cubes():
    for player in Game(mode="referee")["players"]:
        assert (player["money"], player["mines_left"], player["cubes_left"]) == (15, 6, 12)


def test_the_order_of_play_is_random_and_is_saved_with_the_game():
    orders = {tuple(new_play(seed=seed).setup.options["order"]) for seed in range(40)}
    assert len(orders) == 6
    assert Game(order=[" cy", "ANN", "Bo"])["order"] == ["Cy", "Ann", "Bo"]


@pytest.mark.parametrize("order", [["Ann", "Bo", "Di"], ["Ann", "Bo", "Bo"], [*NAMES, "Ann"]])
def test_an_order_must_name_each_player_once(order):
    with pytest.raises(Malformed, match="order must name Ann, Bo and Cy"):
        Game(order=order)


def test_starting_areas_get_their_printed_cubes_and_one_roll_in_the_boards_order():
    game, rolled = Game(mode="referee"), []
    while game["phase"] == "setup":
        rolled.append(game["roll"]["area"])
        game.dice(0, 4, 2)
    assert " ".join(rolled) == "JUS IVE HEL CAM RED TRU NEW MEV BOD LOO SAL"
    assert [game.cubes(key) for key in ("JUS", "CAM", "KEV")] == [(1, 5, 2), (1, 6, 2), (0, 0, 0)]
    assert (game["phase"], game["waiting"]) == ("prices", "Roll for the price of tin.")


def test_on_turn_1_a_2_prices_tin_at_4_and_a_6_prices_copper_at_8():
    game = Game()
    assert game.dice(1, 0, 1) == "Tin is £4 (rolled 2, +1 first turn)."
    assert game.roll(total=6) == "Copper is £8 (rolled 6, +1 first turn)."


@pytest.mark.parametrize(
    ("totals", "prices"),
    [((0, 4), (4, 2)), ((5, 6), (5, 4)), ((7, 8), (6, 8)), ((9, 11, 12), (7, 10))],
)
def test_the_price_table_with_no_modifier_on_turns_2_and_3(totals, prices):
    for total in totals:
        for turn in (2, 3):
            game = Game()
            game.price(5, 5)
            for _ in range(turn - 1):
                game.next_turn()
            assert game.price(total, total) == prices


@pytest.mark.parametrize(
    ("old", "turn", "total", "prices"),
    [
        (0, 2, 4, (5, 4)),  # +1 after the lowest
        (12, 2, 9, (6, 8)),  # -1 after the highest
        (5, 4, 7, (5, 4)),  # -1 on the last turn
        (0, 4, 7, (6, 8)),  # +1 and -1
        (12, 4, 8, (5, 4)),  # -1 and -1
        (12, 4, 0, (4, 2)),  # below the table
        (0, 2, 12, (7, 10)),  # above it
    ],
)
def test_modifiers_add_up(old, turn, total, prices):
    game = Game()
    game.price(old, old)
    for _ in range(turn - 1):
        game.next_turn()
    assert game["roll"]["prices"][total] == prices[0]
    assert game.price(total, total) == prices


def test_each_ore_follows_its_own_old_price():
    game = Game()
    game.price(0, 12)
    game.next_turn()
    assert game.price(6, 7) == (6, 4)


def test_a_roll_for_an_empty_area_counts_adits_ports_and_trains():
    game = refereed()
    game.set_pieces(area="FAL", adits=["KEV", "HEL"], port=True)
    game.build_mine(area="FAL", winner="Ann", price=1)
    assert game["waiting"] == "Roll for the new mine in Falmouth."
    assert "Not now" in game.refusal("pasties")
    game.dice(1, 0, 4)
    assert game.cubes("FAL") == (3, 2, 1)

    game.set_pieces(area="DEN", train=True)
    game.set_pieces(area="PAD", train=True)
    game.build_mine(area="DEN", winner="Bo", price=1)
    game.dice(1, 1, 4)
    assert game.cubes("DEN") == (1, 1, 1)
    game.build_mine(area="PAD", winner="Cy", price=1)
    game.dice(0, 1, 2)
    assert game.cubes("PAD") == (0, 1, 0)


def test_the_last_action_of_a_turn_still_gets_its_roll():
    game = refereed()
    game.pass_()
    game.pass_()
    game.build_mine(area="KEV", winner="Cy", price=1)
    assert game["phase"] == "actions"
    game.dice(1, 2, 3)
    assert (game["phase"], game.cubes("KEV")) == ("invest", (1, 2, 3))


def test_the_first_two_prospect_different_empty_areas():
    game = refereed()
    game.build_mine(area="BUD", winner="Ann", price=1)
    game.dice(0, 0, 0)
    game.pass_until("prospect")
    assert (game["order"], game["active"]) == (["Bo", "Cy", "Ann"], "Bo")
    assert game.refusal("prospect", area="JUS") == "St Just already has cubes."
    assert game.refusal("prospect", area="BUD") == "Bude already has a mine."
    assert game.refusal("pass") == "Not now. Bo to prospect."
    game.prospect(area="KEV")
    game.dice(0, 0, 0)
    assert game["active"] == "Cy"
    assert "Choose another" in game.refusal("prospect", area="KEV")
    game.prospect(area="FAL")
    game.dice(1, 2, 3)
    assert (game["turn"], game["phase"], game.cubes("FAL")) == (2, "prices", (1, 2, 3))


def test_prospecting_stops_when_no_area_is_left():
    game = refereed(board={"areas": [area("A", "B", start=True, tin=1), area("B", "A")]})
    game.pass_until("prospect").prospect(area="B")
    game.dice(1, 1, 1)
    assert game["turn"] == 2
    game.pass_until("invest")
    for _ in NAMES:
        game.pass_()
    assert (game["turn"], game["phase"]) == (3, "prices")


def test_there_is_no_prospecting_on_turn_4():
    game = refereed().reach_turn(4).pass_until("invest")
    for _ in NAMES:
        game.pass_()
    assert (game["turn"], game["phase"], game["over"]) == (4, "over", True)


def test_rolls_that_cannot_be_used():
    game = Game(mode="referee")
    assert "needs each die" in game.refusal("roll", total=5)
    assert "0 to 4" in game.refusal("roll", Malformed, tin=5, copper=0, water=0)
    assert "all three" in game.refusal("roll", Malformed, tin=1, copper=0)
    assert "add up to 3" in game.refusal("roll", Malformed, tin=1, copper=1, water=1, total=4)
    assert refereed().refusal("roll", total=3) == "No roll is needed. Ann to act."


def test_the_box_rolls_only_once_it_knows_the_faces():
    game = Game(mode="referee")
    assert "faces" in game.refusal("roll")
    assert len(game.offered("roll")) == 1
    game.set_faces(**FACES)
    assert game.offered("roll")[1].command == {"type": "roll"}
    rolls = [game.play.check({"type": "roll"}, game.chance) for _ in range(100)]
    for die, faces in FACES.items():
        assert {roll[die] for roll in rolls} == set(faces)
    assert game.play.check({"type": "roll", "total": 3}, game.chance)["total"] == 3


def test_a_reader_gives_named_dice_or_bare_pips():
    state, roll = Game().play.state, {"type": "roll", "tin": 2, "copper": 3, "water": 1}
    assert RULES.read_throw(state, Throw(True, pips=(2, 3, 1))) == roll
    assert RULES.read_throw(state, Throw(False, named={"water": 1, "tin": 2, "copper": 3})) == roll
    for throw in (Throw(True, pips=(2, 3)), Throw(True, ("water",)), Throw(True, named={"tin": 1})):
        with pytest.raises(Refused, match="all three dice"):
            RULES.read_throw(state, throw)
    with pytest.raises(Refused, match="A die shows 0 to 4, not 5"):
        RULES.read_throw(state, Throw(True, pips=(2, 5, 1)))


def test_the_state_says_which_prices_are_old_and_what_modifies_the_roll():
    game = Game()
    game.price(0, 12)
    game.next_turn()
    assert game["unpriced"] == ["tin", "copper"]
    assert game["roll"]["modifiers"] == [{"add": 1, "why": "was lowest"}]
    game.roll(total=5)
    assert game["unpriced"] == ["copper"]
    assert game["roll"]["modifiers"] == [{"add": -1, "why": "was highest"}]
