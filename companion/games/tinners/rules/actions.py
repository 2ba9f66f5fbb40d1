"""Mining, developments, pasties, passing and prospecting."""

from companion.core.errors import Refused
from companion.core.fields import NAME, Flag, Int, ListOf
from companion.core.messages import Message, joined, msg, one_of, plural
from companion.core.moves import Event, Move
from companion.games.tinners.rules.board import MAX_SUPPLY, ORES
from companion.games.tinners.rules.flow import (
    chooser,
    retire,
    short_of_time,
    spend,
    tell,
)
from companion.games.tinners.rules.state import MAX_HELD, PASTIES_MONEY, Game
from companion.games.tinners.rules.words import CUBE_WORDS, ore_words

_NONE_LEFT = {
    "miners": msg("There are no miners left this turn."),
    "ports": msg("There are no ports left this turn."),
    "adits": msg("There are no adits left this turn."),
    "trains": msg("There are no trains left this turn."),
}


def _actor(game: Game, action: str) -> int:
    seat = chooser(game, "actions")
    if why := short_of_time(game, seat, action):
        raise Refused(why)
    return seat


def _mine(game: Game, area: str, tin: int = 0, copper: int = 0) -> Event:
    seat, key = _actor(game, "mine"), game.find(area)
    here, place, name = game.areas[key], game.called(key), game.names[seat]
    cubes = tin + copper
    if here.owner is None:
        raise Refused(msg("{player} has no mine in {area}: nobody has.", player=name, area=place))
    if here.owner != seat:
        raise Refused(
            msg(
                "{player} has no mine in {area}: it is {owner}'s.",
                player=name,
                area=place,
                owner=game.names[here.owner],
            )
        )
    if not cubes:
        raise Refused(msg("Mine at least 1 cube."))
    if cubes > here.capacity:
        raise Refused(
            msg(
                "The mine in {area} can raise {capacity} cubes, not {cubes}.",
                area=place,
                capacity=here.capacity,
                cubes=cubes,
            )
        )
    for ore, wanted in zip(ORES, (tin, copper), strict=True):
        if wanted > getattr(here, ore):
            raise Refused(
                msg(
                    "{area} has {count} {ore}, not {wanted}.",
                    area=place,
                    count=getattr(here, ore),
                    ore=CUBE_WORDS[ore],
                    wanted=wanted,
                )
            )
    cost, player = cubes * here.water, game.players[seat]
    if cost > player.purse:
        raise Refused(
            plural(
                "{count} cube here costs £{cost}, and {player} has £{money}.",
                "{count} cubes here cost £{cost}, and {player} has £{money}.",
                cubes,
                cost=cost,
                player=name,
                money=player.purse,
            )
        )
    game.pay(seat, -cost, ("mine", place, tin, copper))
    player.tin += tin
    player.copper += copper
    return tell(
        game,
        msg(
            "{player} mines {ores} for £{cost}.",
            player=name,
            ores=ore_words(tin, copper),
            cost=cost,
        ),
        *game.add_cubes(key, -tin, -copper, 1),
        *spend(game, seat, "mine"),
    )


def _take(game: Game, pieces: str) -> None:
    left = getattr(game.supply, pieces)
    if not left:
        raise Refused(_NONE_LEFT[pieces])
    setattr(game.supply, pieces, left - 1)


def _develop(game: Game, piece: str, area: str) -> tuple[int, str, Message]:
    """Places a miner, port or train. Gives the seat, the area's id and what to say."""
    seat, key = _actor(game, piece), game.find(area)
    here = game.areas[key]
    _take(game, f"{piece}s")
    already_there = getattr(here, piece)
    setattr(here, piece, True)
    refusal, placed = _piece_words(piece, game.names[seat], game.called(key), here.capacity)
    if already_there:
        raise Refused(refusal)
    game.touch(key)
    return seat, key, placed


def _piece_words(piece: str, player: str, area: str, capacity: int) -> tuple[Message, Message]:
    """What to say if the area has such a piece already, and once it is placed."""
    if piece == "miner":
        return msg("{area} already has a miner.", area=area), msg(
            "{player} puts a miner in {area} (capacity {capacity}).",
            player=player,
            area=area,
            capacity=capacity,
        )
    if piece == "port":
        return msg("{area} already has a port.", area=area), msg(
            "{player} puts a port in {area} (capacity {capacity}).",
            player=player,
            area=area,
            capacity=capacity,
        )
    return msg("{area} already has a train.", area=area), msg(
        "{player} puts a train in {area} (capacity {capacity}).",
        player=player,
        area=area,
        capacity=capacity,
    )


def _check_map(holds: bool, overrule: bool, otherwise: Message) -> list[Message]:
    if not holds and not overrule:
        raise Refused(joined([otherwise, msg("If your board differs, overrule this.")]))
    return [] if holds else [msg("The table overrules the map.")]


def _miner(game: Game, area: str) -> Event:
    seat, _, placed = _develop(game, "miner", area)
    return tell(game, placed, *spend(game, seat, "miner"))


def _port(game: Game, area: str, overrule: bool = False) -> Event:
    seat, key, placed = _develop(game, "port", area)
    place = game.board.places[key]
    said = _check_map(place.coast, overrule, msg("{area} is not on the coast.", area=place.name))
    return tell(game, placed, *said, *game.add_cubes(key, water=-1), *spend(game, seat, "port"))


def _train(game: Game, area: str) -> Event:
    seat, key, placed = _develop(game, "train", area)
    said = game.add_cubes(key, water=-2)
    for beside in game.board.places[key].neighbours:
        said += game.add_cubes(beside, water=-1)
    return tell(game, placed, *said, *spend(game, seat, "train"))


def _adit(game: Game, areas: list[str], overrule: bool = False) -> Event:
    seat, (one, other) = _actor(game, "adit"), map(game.find, areas)
    both = {"area": game.called(one), "other": game.called(other)}
    _take(game, "adits")
    if one == other:
        raise Refused(msg("An adit joins two different areas."))
    if other in game.areas[one].adits:
        raise Refused(msg("An adit already joins {area} and {other}.", **both))
    border = other in game.board.places[one].neighbours
    said = _check_map(border, overrule, msg("{area} and {other} share no border.", **both))
    for key, far_end in ((one, other), (other, one)):
        game.areas[key].adits.append(far_end)
        game.touch(key)
        if not game.areas[key].empty:
            said += game.add_cubes(key, 1, 1, -1)
    dug = msg("{player} digs an adit between {area} and {other}.", player=game.names[seat], **both)
    return tell(game, dug, *said, *spend(game, seat, "adit"))


def _pump(game: Game, areas: list[str], stack: int | None = None) -> Event:
    seat, keys = _actor(game, "pump"), [game.find(area) for area in areas]
    stacks = game.supply.pumps
    if not stacks:
        raise Refused(msg("There are no pumps left this turn."))
    stack = stack or max(stacks)
    if stack not in stacks:
        raise Refused(
            plural(
                "No stack has {count} pump. Take {stacks}.",
                "No stack has {count} pumps. Take {stacks}.",
                stack,
                stacks=one_of(stacks),
            )
        )
    if len(keys) > stack:
        raise Refused(
            msg("That stack removes {stack} water, not {wanted}.", stack=stack, wanted=len(keys))
        )
    stacks.remove(stack)
    said = [
        plural(
            "{player} takes a stack of {count} pump.",
            "{player} takes a stack of {count} pumps.",
            stack,
            player=game.names[seat],
        )
    ]
    for key in dict.fromkeys(keys):
        said += game.add_cubes(key, water=-keys.count(key)) or [
            msg("{area} is dry.", area=game.called(key))
        ]
    return tell(game, *said, *spend(game, seat, "pump"))


def _pasties(game: Game) -> Event:
    seat = _actor(game, "pasties")
    game.pay(seat, PASTIES_MONEY, ("pasties",))
    sold = msg("{player} sells pasties for £{money}.", player=game.names[seat], money=PASTIES_MONEY)
    return tell(game, sold, *spend(game, seat, "pasties"))


def _pass(game: Game) -> Event:
    seat = chooser(game, "invest" if game.phase == "invest" else "actions")
    retire(game, seat)
    return tell(game, msg("{player} passes.", player=game.names[seat]))


def _prospect(game: Game, area: str) -> Event:
    seat, key = chooser(game, "prospect"), game.find(area)
    here, place = game.areas[key], game.called(key)
    if key in game.prospected:
        raise Refused(msg("{area} has just been prospected. Choose another area.", area=place))
    if here.owner is not None:
        raise Refused(msg("{area} already has a mine.", area=place))
    if not here.empty:
        raise Refused(msg("{area} already has cubes.", area=place))
    game.prospected.append(key)
    game.rolls.append(("prospect", key))
    game.touch(key)
    return tell(game, msg("{player} prospects in {area}.", player=game.names[seat], area=place))


MOVES = {
    "mine": Move(_mine, {"area": NAME, "tin?": Int(0, MAX_HELD), "copper?": Int(0, MAX_HELD)}),
    "port": Move(_port, {"area": NAME, "overrule?": Flag()}),
    "miner": Move(_miner, {"area": NAME}),
    "adit": Move(_adit, {"areas": ListOf(NAME, 2, 2), "overrule?": Flag()}),
    "train": Move(_train, {"area": NAME}),
    "pump": Move(_pump, {"areas": ListOf(NAME, 0, MAX_SUPPLY), "stack?": Int(1, MAX_SUPPLY)}),
    "pasties": Move(_pasties),
    "pass": Move(_pass),
    "prospect": Move(_prospect, {"area": NAME}),
}
