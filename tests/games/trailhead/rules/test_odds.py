"""The odds against brute force: every side of every die, and every tile, through the real rules."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import pytest

from companion.core.errors import Refused
from companion.games.trailhead import RULES
from companion.games.trailhead.rules import trail
from companion.games.trailhead.rules.odds import odds, percent
from tests.games.trailhead.rules.helpers import Hike, faces

DIE = faces("mmccww")


def after(state, kind, **fields):
    return RULES.apply(state, {"type": kind, **fields})[0]


def moves(state):
    for branch in (None, "left", "right") if state.hiker.step == 0 else (None,):
        with suppress(Refused):
            yield after(state, "move", branch=branch)


def survival(state):
    if RULES.outcome(state):
        return Fraction(1)
    if tile := trail.face_down(state):
        if tile.mine:
            return max(survival(after(state, "reveal", water=water)) for water in (1, 2, 3))
        deck = Counter([1, 2, 3] * 4 + ["mine"])
        deck -= Counter("mine" if tile.mine else tile.water for tile in state.tiles)
        total = 0
        for drawn, count in deck.items():
            mine = drawn == "mine"
            costs = (1, 2, 3) if mine else (drawn,)
            total += count * max(
                survival(after(state, "reveal", water=w, mine=mine)) for w in costs
            )
        return total / deck.total()
    with suppress(Refused):
        if after(state, "end_turn").hikers[state.active].alive:
            return Fraction(1)
    return max(map(survival, moves(state)), default=Fraction(0))


def brute_force(before_rolling):
    """A function that gives (survive, move) for a choice of dice to keep."""

    @cache
    def ending(dice):
        state = after(before_rolling, "roll", dice=list(dice), final=True)
        return survival(state), Fraction(any(moves(state)))

    @cache
    def keeping(kept, rolls, aim):
        throws = Counter(tuple(sorted(kept + t)) for t in product(DIE, repeat=3 - len(kept)))
        results = [(best(dice, rolls - 1, aim), count) for dice, count in throws.items()]
        return tuple(sum(r[n] * count for r, count in results) / throws.total() for n in (0, 1))

    @cache
    def best(dice, rolls, aim):
        choices = [ending(dice)]
        for mask in product((0, 1), repeat=3) if rolls else ():
            kept = tuple(die for die, keep in zip(dice, mask, strict=True) if keep)
            choices.append(keeping(kept, rolls, aim))
        return max(choices, key=lambda chances: (chances[aim], chances[1 - aim]))

    return keeping, best


def thirsty(seed):
    chance = Random(seed)
    variant = ("standard", "two_trails", "dutchman")[seed % 3]
    hike = Hike(variant=variant, start=chance.choice([2, 3, 3]))
    if variant == "dutchman" and seed % 7:
        hike.turn("ccw").turn("ccw")
    for _ in range(chance.choice([0, 0, 1, 3, 4, 5])):
        hike.give("Ann", tile=1, branch="left" if variant == "two_trails" else None)
        costs = [cost for cost, left in trail.unseen(hike.state).items() if left]
        hike.do("reveal", water=chance.choice([*costs, costs[-1]]))
    if chance.random() < 0.5:
        hike.give("Ann", tile=-min(1, hike.player("Ann")["tile"]))
    if chance.random() < 0.4:
        pays = [chance.randint(1, 4) for _ in range(3)]
        hike.do("explore", effect={"pays": pays, "move_cost": chance.randint(2, 4)})
    water = chance.choice([0, 0, 1]) - hike.player("Ann")["water"]
    return hike.give("Ann", markers=chance.randint(0, 7), water=water), chance


@pytest.mark.parametrize("seed", range(60))
def test_the_odds_match_brute_force(seed):
    hike, chance = thirsty(seed)
    keeping, best = brute_force(hike.state)
    for aim, plan in enumerate(odds(hike.state)):
        assert (plan.survive, plan.move) == keeping((), 3, aim)
    for rolls in (2, 1, 0):
        dice = tuple(sorted(faces(chance.choice(["mmc", "mmw", "mcc", "mcw", "mww", "ccw"]))))
        hike.do("roll", dice=list(dice))
        for aim, plan in enumerate(odds(hike.state)):
            assert (plan.survive, plan.move) == best(dice, rolls, aim)
            if rolls:
                assert keeping(tuple(sorted(plan.keep)), rolls, aim) == best(dice, rolls, aim)


def test_one_water_wanted_from_three_dice_in_one_roll():
    hike = Hike(odds=True).give("Ann", water=-8).throw("ccm").throw("ccm")
    # Any water will do, and nothing else: no tile is free.
    assert hike.game["odds"]["to_survive"]["survive"] == {"exact": "19/27", "percent": 70}
    assert hike.game["odds"]["to_survive"]["keep"] == []
    assert hike.game["odds"]["to_move"]["keep"] == ["marker"]
    assert (
        hike.game["odds"]["assumes"]
        == "Assumes that a die has 2 marker, 2 compass and 2 water sides."
    )


def test_the_odds_are_not_worked_out_until_asked_for(mocker):
    spy = mocker.patch("companion.games.trailhead.rules.odds.odds", wraps=odds)
    hike = Hike().throw("mcw")
    assert (hike.game["odds"], spy.call_count) == (None, 0)
    assert (bool(hike.do("odds", on=True).game["odds"]), spy.call_count) == (True, 1)


def test_only_a_certainty_rounds_to_0_or_100():
    chances = [Fraction(n, 1000) for n in (0, 1, 999, 1000)]
    assert [percent(chance) for chance in chances] == [0, 1, 99, 100]
