"""The exact chances to survive this turn and to afford a move, and which dice to keep.

Standing effects count. Cards still to be bought, used or drawn do not. Chances are whole numbers
over a common denominator until the end, which keeps them both exact and quick.
"""

from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from math import comb, factorial, prod

from companion.core.fields import Json
from companion.core.messages import all_of, joined, msg
from companion.games.trailhead.rules import trail
from companion.games.trailhead.rules.dice import in_order
from companion.games.trailhead.rules.state import (
    DICE,
    FACES,
    MAP_TILES,
    MAX_MARKERS,
    ROLLS,
    SIDES,
    TILE_COSTS,
    Game,
)
from companion.games.trailhead.rules.words import (
    FACE_WORDS,
)

Dice = tuple[str, ...]  # in the order of FACES
_Worth = dict[Dice, tuple[int, int]]  # the chance of the aim, then of the other thing

_ALL_SIDES = sum(SIDES.values())
# Every count of ways to draw from the map deck divides this.
_SURE = factorial(MAP_TILES)
ASSUMES = msg(
    "Assumes that a die has {sides} sides.",
    sides=all_of(joined([count, FACE_WORDS[face]]) for face, count in SIDES.items()),
)


def _sets(count: int) -> list[Dice]:
    return list(combinations_with_replacement(FACES, count))


def _ways(thrown: Dice) -> int:
    """How often a throw comes up, out of the ways for all three dice to fall."""
    orders = factorial(len(thrown)) // prod(factorial(thrown.count(face)) for face in FACES)
    return orders * prod(SIDES[face] for face in thrown) * int(_ALL_SIDES ** (DICE - len(thrown)))


_AFTER_KEEPING = {
    kept: [(tuple(in_order([*kept, *thrown])), _ways(thrown)) for thrown in _sets(DICE - count)]
    for count in range(DICE + 1)
    for kept in _sets(count)
}
# Most dice first, so that among equals the advice is to throw the fewest.
_KEEPS = {
    dice: [kept for count in range(DICE, -1, -1) for kept in combinations(dice, count)]
    for dice in _sets(DICE)
}


@dataclass(frozen=True)
class Plan:
    """The dice to keep for one aim, and both chances if the whole turn is played for that aim."""

    keep: Dice
    survive: Fraction
    move: Fraction


def odds(game: Game) -> tuple[Plan, Plan] | None:
    """The plans to survive and to move. None while the box waits for a tile or an answer."""
    turn, hiker = game.turn, game.hiker
    if game.roll_off or turn.maybe_kept or trail.face_down(game):
        return None
    lying = tuple(in_order(turn.dice))
    if turn.banked:
        survive, move = _ending(game, hiker.markers, hiker.water)
        plan = Plan(lying, Fraction(survive, _SURE), Fraction(move, _SURE))
        return plan, plan
    endings = {
        dice: _ending(game, hiker.markers + dice.count("marker"), hiker.water + dice.count("water"))
        for dice in _KEEPS
    }
    rolls = ROLLS - turn.rolls
    keep, survive_chance, move_chance = _best(endings, lying, rolls)
    to_survive = Plan(keep, survive_chance, move_chance)
    swapped = {dice: (move, survive) for dice, (survive, move) in endings.items()}
    keep, move_chance, survive_chance = _best(swapped, lying, rolls)
    return to_survive, Plan(keep, survive_chance, move_chance)


def _best(worth: _Worth, lying: Dice, rolls: int) -> tuple[Dice, Fraction, Fraction]:
    """Works back from the last roll. Keeping all three dice is the same as stopping."""
    keeping: _Worth = {}
    for _ in range(rolls):
        for kept, results in _AFTER_KEEPING.items():
            aim = other = 0
            for dice, ways in results:
                aim += worth[dice][0] * ways
                other += worth[dice][1] * ways
            keeping[kept] = aim, other
        worth = {dice: max(keeping[kept] for kept in keeps) for dice, keeps in _KEEPS.items()}
    keep = max(_KEEPS[lying], key=keeping.__getitem__) if lying else ()
    whole = _SURE * _ALL_SIDES ** (DICE * rolls)
    return keep, Fraction(keeping[keep][0], whole), Fraction(keeping[keep][1], whole)


def _ending(game: Game, markers: int, water: int) -> tuple[int, int]:
    """The chances to survive and to afford a move, once the dice have given these supplies."""
    if trail.resting(game):
        return _SURE, 0
    cost, free = trail.move_cost(game), int(trail.must_set_out(game))
    fewest = free + max(0, -((MAX_MARKERS - markers) // cost))
    most = free + markers // cost
    survive = max(_survival(game, way, fewest, most, water) for way in trail.ways(game, game.hiker))
    return survive, _SURE if most else 0


def _survival(game: Game, branch: str | None, fewest: int, most: int, water: int) -> int:
    """A player walks on until a tile is cheap enough, so only one within reach has to be."""
    hiker = game.hiker
    ahead = trail.route(game, branch)[hiker.step :]
    if most >= len(ahead) - 1:
        return _SURE
    cheap = [cost for cost in TILE_COSTS if trail.fee(game, hiker, cost) <= water]
    hidden = set()  # by number: on the way back from the mine, a tile may come up twice
    for tile in ahead[fewest : most + 1]:
        if tile.water is not None:
            if trail.fee(game, hiker, tile.water) <= water:
                return _SURE
        elif not tile.mine:
            hidden.add(tile.number)
        elif cheap:
            return _SURE  # whoever finds the mine sets its cost
    deck = [cost in cheap for cost, left in trail.unseen(game).items() for _ in range(left)]
    if not any(tile.mine for tile in game.tiles):
        deck.append(bool(cheap))
    deck = deck or [cost in cheap for cost in TILE_COSTS]  # more tiles are up than the deck has
    draws = min(len(hidden), len(deck))
    return _SURE - _SURE * comb(deck.count(False), draws) // comb(len(deck), draws)


def percent(chance: Fraction) -> int:
    """Rounded, but 0 and 100 only for what is certain."""
    return int(chance * 100) if chance in (0, 1) else max(1, min(99, round(chance * 100)))


def show_odds(game: Game) -> Json | None:
    plans = odds(game)
    if plans is None:
        return None
    shown = [
        {
            "keep": list(plan.keep),
            "survive": {"exact": str(plan.survive), "percent": percent(plan.survive)},
            "move": {"exact": str(plan.move), "percent": percent(plan.move)},
        }
        for plan in plans
    ]
    return {"to_survive": shown[0], "to_move": shown[1], "assumes": ASSUMES}
