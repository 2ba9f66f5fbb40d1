"""Mining, developments, pasties, passing and prospecting."""

from companion.core.errors import Refused
from companion.core.fields import NAME, Flag, Int, ListOf, counted, listed
from companion.core.moves import Event, Move
from companion.games.tinners.rules.board import ORES
from companion.games.tinners.rules.flow import (
    chooser,
    ore_words,
    retire,
    short_of_time,
    spend,
    tell,
)
from companion.games.tinners.rules.state import Game

_OVERRULE = "If your board differs, overrule this."
_OVERRULED = "The table overrules the map."


def _actor(game: Game, action: str) -> int:
    seat = chooser(game, "actions")
    if why := short_of_time(game, seat, action):
        raise Refused(why)
    return seat


def _mine(game: Game, area: str, tin: int = 0, copper: int = 0) -> Event:
    seat, key = _actor(game, "mine"), game.find(area)
    here, place, name = game.areas[key], game.called(key), game.names[seat]
    cubes = tin + copper
    if here.owner != seat:
        whose = "nobody has" if here.owner is None else f"it is {game.names[here.owner]}'s"
        raise Refused(f"{name} has no mine in {place}: {whose}.")
    if not cubes:
        raise Refused("Mine at least 1 cube.")
    if cubes > here.capacity:
        raise Refused(f"The mine in {place} can raise {here.capacity} cubes, not {cubes}.")
    for ore, wanted in zip(ORES, (tin, copper), strict=True):
        if wanted > getattr(here, ore):
            raise Refused(f"{place} has {getattr(here, ore)} {ore}, not {wanted}.")
    cost, player = cubes * here.water, game.players[seat]
    if cost > player.purse:
        costs = "costs" if cubes == 1 else "cost"
        raise Refused(f"{counted(cubes, 'cube')} here {costs} £{cost}, and {game.has(seat)}.")
    game.pay(seat, -cost, f"Mined {ore_words(tin, copper)} in {place}")
    player.tin += tin
    player.copper += copper
    return tell(
        game,
        f"{name} mines {ore_words(tin, copper)} for £{cost}.",
        *game.add_cubes(key, -tin, -copper, 1),
        *spend(game, seat, "mine"),
    )


def _take(game: Game, pieces: str) -> None:
    left = getattr(game.supply, pieces)
    if not left:
        raise Refused(f"There are no {pieces} left this turn.")
    setattr(game.supply, pieces, left - 1)


def _develop(game: Game, piece: str, area: str) -> tuple[int, str, str]:
    """Places a miner, port or train. Gives the seat, the area's id and what to say."""
    seat, key = _actor(game, piece), game.find(area)
    here = game.areas[key]
    _take(game, f"{piece}s")
    if getattr(here, piece):
        raise Refused(f"{game.called(key)} already has a {piece}.")
    setattr(here, piece, True)
    game.touch(key)
    placed = f"{game.names[seat]} puts a {piece} in {game.called(key)} (capacity {here.capacity})."
    return seat, key, placed


def _check_map(holds: bool, overrule: bool, otherwise: str) -> list[str]:
    if not holds and not overrule:
        raise Refused(f"{otherwise} {_OVERRULE}")
    return [] if holds else [_OVERRULED]


def _miner(game: Game, area: str) -> Event:
    seat, _, placed = _develop(game, "miner", area)
    return tell(game, placed, *spend(game, seat, "miner"))


def _port(game: Game, area: str, overrule: bool = False) -> Event:
    seat, key, placed = _develop(game, "port", area)
    place = game.board.places[key]
    said = _check_map(place.coast, overrule, f"{place.name} is not on the coast.")
    return tell(game, placed, *said, *game.add_cubes(key, water=-1), *spend(game, seat, "port"))


def _train(game: Game, area: str) -> Event:
    seat, key, placed = _develop(game, "train", area)
    said = game.add_cubes(key, water=-2)
    for beside in game.board.places[key].neighbours:
        said += game.add_cubes(beside, water=-1)
    return tell(game, placed, *said, *spend(game, seat, "train"))


def _adit(game: Game, areas: list[str], overrule: bool = False) -> Event:
    seat, (one, other) = _actor(game, "adit"), map(game.find, areas)
    both = f"{game.called(one)} and {game.called(other)}"
    _take(game, "adits")
    if one == other:
        raise Refused("An adit joins two different areas.")
    if other in game.areas[one].adits:
        raise Refused(f"An adit already joins {both}.")
    border = other in game.board.places[one].neighbours
    said = _check_map(border, overrule, f"{both} share no border.")
    for key, far_end in ((one, other), (other, one)):
        game.areas[key].adits.append(far_end)
        game.touch(key)
        if not game.areas[key].empty:
            said += game.add_cubes(key, 1, 1, -1)
    dug = f"{game.names[seat]} digs an adit between {both}."
    return tell(game, dug, *said, *spend(game, seat, "adit"))


def _pump(game: Game, areas: list[str], stack: int | None = None) -> Event:
    seat, keys = _actor(game, "pump"), [game.find(area) for area in areas]
    stacks = game.supply.pumps
    if not stacks:
        raise Refused("There are no pumps left this turn.")
    stack = stack or max(stacks)
    if stack not in stacks:
        raise Refused(f"No stack has {counted(stack, 'pump')}. Take {listed(stacks, 'or')}.")
    if len(keys) > stack:
        raise Refused(f"That stack removes {stack} water, not {len(keys)}.")
    stacks.remove(stack)
    said = [f"{game.names[seat]} takes a stack of {counted(stack, 'pump')}."]
    for key in dict.fromkeys(keys):
        said += game.add_cubes(key, water=-keys.count(key)) or [f"{game.called(key)} is dry."]
    return tell(game, *said, *spend(game, seat, "pump"))


def _pasties(game: Game) -> Event:
    seat = _actor(game, "pasties")
    game.pay(seat, 1, "Pasties")
    return tell(game, f"{game.names[seat]} sells pasties for £1.", *spend(game, seat, "pasties"))


def _pass(game: Game) -> Event:
    seat = chooser(game, "invest" if game.phase == "invest" else "actions")
    retire(game, seat)
    return tell(game, f"{game.names[seat]} passes.")


def _prospect(game: Game, area: str) -> Event:
    seat, key = chooser(game, "prospect"), game.find(area)
    here, place = game.areas[key], game.called(key)
    if key in game.prospected:
        raise Refused(f"{place} has just been prospected. Choose another area.")
    if here.owner is not None or not here.empty:
        raise Refused(f"{place} already has {'cubes' if here.owner is None else 'a mine'}.")
    game.prospected.append(key)
    game.rolls.append(("prospect", key))
    game.touch(key)
    return tell(game, f"{game.names[seat]} prospects in {place}.")


MOVES = {
    "mine": Move(_mine, {"area": NAME, "tin?": Int(0, 99), "copper?": Int(0, 99)}),
    "port": Move(_port, {"area": NAME, "overrule?": Flag()}),
    "miner": Move(_miner, {"area": NAME}),
    "adit": Move(_adit, {"areas": ListOf(NAME, 2, 2), "overrule?": Flag()}),
    "train": Move(_train, {"area": NAME}),
    "pump": Move(_pump, {"areas": ListOf(NAME, 0, 9), "stack?": Int(1, 9)}),
    "pasties": Move(_pasties),
    "pass": Move(_pass),
    "prospect": Move(_prospect, {"area": NAME}),
}
