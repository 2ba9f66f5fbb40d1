"""Rolls: for starting areas, prices, new mines and prospecting."""

from collections.abc import Mapping
from random import Random

from companion.core.dice import Throw
from companion.core.errors import Malformed, Refused
from companion.core.fields import Int, Json, quote
from companion.core.moves import Command, Event, Move
from companion.games.tinners.rules.board import CUBES, MAX_PIPS, TURNS
from companion.games.tinners.rules.flow import tell, waiting
from companion.games.tinners.rules.state import Game

MAX_TOTAL = MAX_PIPS * len(CUBES)


def price_modifiers(game: Game, ore: str) -> list[tuple[int, str]]:
    steps, old = game.board.price_steps(ore), game.prices[ore]
    rules = (
        (game.turn == 1, 1, "first turn"),
        (game.turn == TURNS, -1, "last turn"),
        (old == steps[0], 1, "was lowest"),
        (old == steps[-1], -1, "was highest"),
    )
    return [(change, why) for holds, change, why in rules if holds]


def price_for(game: Game, ore: str, total: int) -> int:
    return game.board.price(ore, total + sum(change for change, _ in price_modifiers(game, ore)))


def throw_for(game: Game, chance: Random) -> Json:
    """The box's own roll, or nothing while the faces are unknown."""
    faces = game.board.faces
    return {die: chance.choice(faces[die]) for die in CUBES} if faces else {}


def _by_die(throw: Throw) -> Mapping[str, int]:
    return dict(zip(CUBES, throw.pips, strict=True)) if len(throw.pips) == 3 else throw.named


def read_throw(throw: Throw) -> Command | None:
    """None for a reader's closing tally of the dice that its last roll has already counted."""
    dice = pips_of(throw)
    if throw.final and throw.after_roll and _by_die(throw.after_roll) == dice:
        return None
    return {"type": "roll", **dice}


def pips_of(throw: Throw) -> dict[str, int]:
    """What each die shows, if that is possible."""
    dice = _by_die(throw)
    if set(dice) != set(CUBES):
        raise Refused("Tinners' Trail needs all three dice: tin, copper and water.")
    if (most := max(dice.values())) > MAX_PIPS:
        raise Refused(f"A die shows 0 to {MAX_PIPS}, not {quote(most)}.")
    return {die: dice[die] for die in CUBES}


def _roll(game: Game, total: int | None = None, **dice: int) -> Event:
    if dice and len(dice) < len(CUBES):
        raise Malformed("roll needs all three dice: tin, copper and water.")
    if dice and total not in (None, sum(dice.values())):
        raise Malformed(f"Those dice add up to {sum(dice.values())}, not {total}.")
    if not game.rolls:
        raise Refused(f"No roll is needed. {waiting(game)}")
    if not dice and total is None:
        raise Refused("The box cannot roll until it knows your dice's faces. Enter your own roll.")
    purpose, subject = game.rolled = game.rolls.pop(0)
    if purpose == "price":
        return tell(game, _price(game, subject, sum(dice.values()) if total is None else total))
    if not dice:
        raise Refused(f"A roll for {game.called(subject)} needs each die, not their total.")
    if purpose == "prospect":
        game.queue.pop(0)
    return tell(game, _fill(game, subject, dice, developed=purpose != "start"))


def _price(game: Game, ore: str, total: int) -> str:
    working = "".join(f", {change:+} {why}" for change, why in price_modifiers(game, ore))
    game.prices[ore] = price_for(game, ore, total)
    return f"{ore.title()} is £{game.prices[ore]} (rolled {total}{working})."


def _fill(game: Game, key: str, dice: dict[str, int], *, developed: bool) -> str:
    area, found, drained = game.areas[key], 0, 0
    if developed:
        trains = sum(game.areas[beside].train for beside in game.board.places[key].neighbours)
        found = len(area.adits)
        drained = found + area.port + 2 * area.train + trains
    game.touch(key)
    game.add_cubes(key, dice["tin"] + found, dice["copper"] + found, dice["water"] - drained)
    working = f"rolled {dice['tin']}, {dice['copper']}, {dice['water']}"
    working += ", with its developments" * bool(drained)
    return (
        f"{game.called(key)} has {area.tin} tin, {area.copper} copper "
        f"and {area.water} water ({working})."
    )


MOVES = {
    "roll": Move(
        _roll, {**{f"{die}?": Int(0, MAX_PIPS) for die in CUBES}, "total?": Int(0, MAX_TOTAL)}
    )
}
