"""Rolls: for starting areas, prices, new mines and prospecting."""

from collections.abc import Mapping
from random import Random

from companion.core.dice import Throw
from companion.core.errors import Malformed, Refused
from companion.core.fields import Int, quote
from companion.core.messages import Message, joined, msg
from companion.core.moves import Command, Event, Move
from companion.games.tinners.rules.board import CUBES, MAX_PIPS, TURNS
from companion.games.tinners.rules.flow import tell, waiting
from companion.games.tinners.rules.state import Game, given
from companion.games.tinners.rules.words import CUBE_LABELS

MAX_TOTAL = MAX_PIPS * len(CUBES)


def price_modifiers(game: Game, ore: str) -> list[tuple[int, Message]]:
    steps, old = game.board.price_steps(ore), game.prices[ore]
    rules = (
        (game.turn == 1, 1, msg("first turn")),
        (game.turn == TURNS, -1, msg("last turn")),
        (old == steps[0], 1, msg("was lowest")),
        (old == steps[-1], -1, msg("was highest")),
    )
    return [(change, why) for holds, change, why in rules if holds]


def price_for(game: Game, ore: str, total: int) -> int:
    return game.board.price(ore, total + sum(change for change, _ in price_modifiers(game, ore)))


def throw_for(game: Game, chance: Random) -> dict[str, int]:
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
        raise Refused(msg("Tinners' Trail needs all three dice: tin, copper and water."))
    if (most := max(dice.values())) > MAX_PIPS:
        raise Refused(msg("A die shows 0 to {most}, not {pips}.", most=MAX_PIPS, pips=quote(most)))
    return {die: dice[die] for die in CUBES}


def _roll(
    game: Game,
    tin: int | None = None,
    copper: int | None = None,
    water: int | None = None,
    total: int | None = None,
) -> Event:
    dice = given(tin=tin, copper=copper, water=water)
    if dice and len(dice) < len(CUBES):
        raise Malformed(msg("roll needs all three dice: tin, copper and water."))
    if dice and total not in (None, sum(dice.values())):
        raise Malformed(
            msg("Those dice add up to {sum}, not {total}.", sum=sum(dice.values()), total=total)
        )
    if not game.rolls:
        raise Refused(joined([msg("No roll is needed."), waiting(game)]))
    if not dice and total is None:
        raise Refused(
            msg("The box cannot roll until it knows your dice's faces. Enter your own roll.")
        )
    purpose, subject = game.rolled = game.rolls.pop(0)
    if purpose == "price":
        return tell(game, _price(game, subject, sum(dice.values()) if total is None else total))
    if not dice:
        raise Refused(
            msg("A roll for {area} needs each die, not their total.", area=game.called(subject))
        )
    if purpose == "prospect":
        game.queue.pop(0)
    return tell(game, _fill(game, subject, dice, developed=purpose != "start"))


def _price(game: Game, ore: str, total: int) -> Message:
    modifiers = [
        msg("{change} {why}", change=format(change, "+"), why=why)
        for change, why in price_modifiers(game, ore)
    ]
    game.prices[ore] = price = price_for(game, ore, total)
    working = joined([total, *modifiers], ", ")
    return msg(
        "{ore} is £{price} (rolled {working}).", ore=CUBE_LABELS[ore], price=price, working=working
    )


def _fill(game: Game, key: str, dice: dict[str, int], *, developed: bool) -> Message:
    area, found, drained = game.areas[key], 0, 0
    if developed:
        trains = sum(game.areas[beside].train for beside in game.board.places[key].neighbours)
        found = len(area.adits)
        drained = found + area.port + 2 * area.train + trains
    game.touch(key)
    game.add_cubes(key, dice["tin"] + found, dice["copper"] + found, dice["water"] - drained)
    rolled = joined((dice[die] for die in CUBES), ", ")
    cubes = {"tin": area.tin, "copper": area.copper, "water": area.water}
    if drained:
        return msg(
            "{area} has {tin} tin, {copper} copper and {water} water "
            "(rolled {dice}, with its developments).",
            area=game.called(key),
            dice=rolled,
            **cubes,
        )
    return msg(
        "{area} has {tin} tin, {copper} copper and {water} water (rolled {dice}).",
        area=game.called(key),
        dice=rolled,
        **cubes,
    )


MOVES = {
    "roll": Move(
        _roll, {**{f"{die}?": Int(0, MAX_PIPS) for die in CUBES}, "total?": Int(0, MAX_TOTAL)}
    )
}
