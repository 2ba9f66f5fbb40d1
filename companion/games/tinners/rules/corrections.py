"""Corrections: commands that change any number at any time, with the reason in the log."""

from collections.abc import Callable, Mapping
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Any, TypedDict, Unpack, cast

from companion.core.errors import Malformed, Refused
from companion.core.fields import NAME, Choice, Field, Flag, Int, ListOf, Text
from companion.core.messages import Message, all_of, joined, msg, one_of, plural
from companion.core.moves import Event, Move
from companion.games.tinners.rules.auctions import review
from companion.games.tinners.rules.board import (
    AREA_CHANGE,
    AREAS,
    CUBES,
    ORES,
    SOME_FACES,
    SUPPLY,
    TURNS,
    all_faces,
    check_places,
    correct_place,
)
from companion.games.tinners.rules.ending import outcome
from companion.games.tinners.rules.flow import order_words, settle
from companion.games.tinners.rules.investing import (
    AMOUNT,
    MAX_MONEY,
    MAX_SOLD,
    need_box,
    place_cube,
)
from companion.games.tinners.rules.ledger import Payment, describe
from companion.games.tinners.rules.passes import STEPS, review_passes, take_back_pass
from companion.games.tinners.rules.sales import need_money, set_prices, set_sale
from companion.games.tinners.rules.state import (
    CUBES_IN_A_BOX,
    INVESTMENT_CUBES,
    MAX_HELD,
    MINES,
    TIME_POINTS,
    Game,
    given,
)
from companion.games.tinners.rules.words import (
    CUBE_WORDS,
    SUPPLY_LABELS,
    change_words,
    list_changes,
    pounds,
)

MAX_REASON = 120
_CORRECTION: Payment = ("adjust",)
_AMOUNT_WORDS = {**CUBE_WORDS, "money": msg("money"), "time": msg("time")}


# These come as `**fields`, since the log lists the changes in the order that the command has them.
class _Amounts(TypedDict, total=False):
    money: int
    time: int
    tin: int
    copper: int
    water: int


class _Developments(TypedDict, total=False):
    miners: int
    ports: int
    adits: int
    trains: int
    pumps: list[int]


class _Pieces(TypedDict, total=False):
    miner: bool
    port: bool
    train: bool


class _AreaChange(TypedDict, total=False):
    name: str
    coast: bool
    start: bool
    tin: int
    copper: int
    neighbours: list[str]
    add_neighbours: list[str]
    remove_neighbours: list[str]
    confirm: list[str]


def _correction(correct: Callable[..., list[Message]], fields: Mapping[str, Field]) -> Move:
    """A move that also takes a `reason` and any `player`. `correct` says what it changed."""
    shared: dict[str, Field] = {} if fields.keys() & {"player", "player?"} else {"player?": NAME}
    shared["reason?"] = Text(MAX_REASON, empty=True)

    @wraps(correct)
    def play(game: Game, reason: str = "", **command: Any) -> Event:
        if "player?" in shared and "player" in command:
            game.seat(command.pop("player"))  # anyone may correct, on anyone's go
        before = outcome(game)
        said = correct(game, **command)
        if not said:
            raise Refused(msg("That changes nothing."))
        said = [
            msg("Correction ({reason}):", reason=reason) if reason else msg("Correction:"),
            *said,
        ]
        said += review_passes(game) + review(game) + settle(game)
        if before and (after := outcome(game)) and after != before and after.reason not in said:
            said.append(after.reason)
        return Event(joined(said))

    # Move then checks the fields against `correct`, since `play` would take any.
    added = [Parameter(key.rstrip("?"), Parameter.KEYWORD_ONLY, default=None) for key in shared]
    parameters = sorted([*signature(correct).parameters.values(), *added], key=lambda p: p.kind)
    vars(play)["__signature__"] = Signature(parameters)
    return Move(play, {**fields, **shared}, after_end=True)


def _adjust(
    game: Game, player: str | None = None, area: str | None = None, **fields: Unpack[_Amounts]
) -> list[Message]:
    amounts = cast(dict[str, int], fields)
    if not amounts:
        raise Malformed(msg("adjust needs an amount to add."))
    if area is not None and player is None and set(amounts) <= set(CUBES):
        key = game.find(area)
        for cube, amount in amounts.items():
            _checked(game.called(key), cube, getattr(game.areas[key], cube), amount, MAX_HELD)
        return game.add_cubes(key, **amounts)
    if player is not None and area is None and "water" not in amounts:
        return _adjust_player(game, game.seat(player), amounts)
    raise Malformed(
        msg(
            "adjust takes a player with money, time, tin or copper; or an area with tin, "
            "copper or water."
        )
    )


def _adjust_player(game: Game, seat: int, amounts: dict[str, int]) -> list[Message]:
    player, name, changes = game.players[seat], game.names[seat], []
    if player.money is None or set(amounts) != {"money"}:
        game.need_referee()
    for what, amount in amounts.items():
        if not amount:
            continue
        most = {"money": MAX_MONEY, "time": TIME_POINTS}.get(what, MAX_HELD)
        if what in ORES and game.phase != "actions":
            raise Refused(
                msg("Nobody holds ore just now. Correct {player}'s sale instead.", player=name)
            )
        if what == "money" and player.investments:
            need_money(game, seat, -amount)
        after = _checked(name, what, getattr(player, what), amount, most)
        if what == "money":
            _correct_money(game, seat, amount)
        elif what == "time" and seat in game.track:
            game.track.remove(seat)
            game.track.append(seat)
        setattr(player, what, after)
        now = pounds(after) if what == "money" else after
        changes.append(change_words(_AMOUNT_WORDS[what], amount, now))
    return list_changes(name, changes)


def _correct_money(game: Game, seat: int, amount: int) -> None:
    """Corrections in a row make one line of the ledger. The log has each."""
    player = game.players[seat]
    game.pay(seat, amount, _CORRECTION)
    last_two = [(turn, what) for turn, _, what in player.ledger[-2:]]
    if last_two == [(game.turn, describe(_CORRECTION))] * 2:
        total = player.pop_line() + player.pop_line()
        if total:
            player.record(game.turn, total, _CORRECTION)


def _checked(name: str, field: str, now: int, amount: int, most: int) -> int:
    if 0 <= now + amount <= most:
        return now + amount
    what = _AMOUNT_WORDS[field]
    if amount < 0:
        raise Refused(
            msg(
                "{name}'s {what} stands at {now}, and cannot fall below 0.",
                name=name,
                what=what,
                now=now,
            )
        )
    raise Refused(
        msg(
            "{name}'s {what} stands at {now}, and cannot rise above {most}.",
            name=name,
            what=what,
            now=now,
            most=most,
        )
    )


def _set_investment(game: Game, player: str, turn: int, amount: int, cubes: int) -> list[Message]:
    seat = game.seat(player)
    need_box(game, amount)
    if turn > game.turn:
        raise Refused(msg("Turn {turn} has not begun.", turn=turn))
    investments = game.players[seat].investments
    before = investments.count((turn, amount))
    for _ in range(cubes - before):
        _need_room(game, seat, turn, amount)
        place_cube(game, seat, turn, amount)
    for _ in range(before - cubes):
        investments.remove((turn, amount))
        game.pay(seat, amount, ("uninvest",))
    said = plural(
        "{player} has {count} cube in turn {turn}'s £{amount} box.",
        "{player} has {count} cubes in turn {turn}'s £{amount} box.",
        cubes,
        player=game.names[seat],
        turn=turn,
        amount=amount,
    )
    return [said] if cubes != before else []


def _need_room(game: Game, seat: int, turn: int, amount: int) -> None:
    name, box = game.names[seat], game.box(turn, amount)
    if len(game.players[seat].investments) >= INVESTMENT_CUBES:
        raise Refused(
            msg(
                "{player} has used all {limit} investment cubes. Take one of them back first.",
                player=name,
                limit=INVESTMENT_CUBES,
            )
        )
    if len(box) >= CUBES_IN_A_BOX:
        owners = one_of(
            msg("{player}'s", player=game.names[other])
            for other in dict.fromkeys(box)
            if other != seat
        )
        raise Refused(
            msg(
                "Turn {turn}'s £{amount} box is full. Take back {owners} cube first.",
                turn=turn,
                amount=amount,
                owners=owners,
            )
        )
    need_money(game, seat, amount)


def _set_developments(game: Game, **counts: Unpack[_Developments]) -> list[Message]:
    game.need_referee()
    said = []
    for pieces, count in cast(dict[str, Any], counts).items():
        if count == getattr(game.supply, pieces):
            continue
        setattr(game.supply, pieces, count)
        if pieces == "pumps":
            said.append(
                msg(
                    "Stacks of pumps left: {stacks}.",
                    stacks=all_of(game.supply.pumps) or msg("none"),
                )
            )
        else:
            said.append(msg("{pieces} left: {count}.", pieces=SUPPLY_LABELS[pieces], count=count))
    return said


def _set_pieces(
    game: Game,
    area: str,
    owner: str | None = None,
    adits: list[str] | None = None,
    **pieces: Unpack[_Pieces],
) -> list[Message]:
    """Moves pieces only: cubes, money and time stay as they are."""
    key = game.find(area)
    here, place = game.areas[key], game.called(key)
    said = [] if owner is None else _set_owner(game, key, game.seat(owner) if owner else None)
    words = {
        "miner": (msg("{area} has no miner.", area=place), msg("{area} has a miner.", area=place)),
        "port": (msg("{area} has no port.", area=place), msg("{area} has a port.", area=place)),
        "train": (msg("{area} has no train.", area=place), msg("{area} has a train.", area=place)),
    }
    for piece, there in pieces.items():
        if there != getattr(here, piece):
            setattr(here, piece, there)
            said.append(words[piece][bool(there)])
    if adits is not None and (ends := {game.find(end) for end in adits}) != set(here.adits):
        if key in ends:
            raise Refused(msg("An adit joins two different areas."))
        here.adits = [end for end in game.areas if end in ends]
        for end, other in game.areas.items():
            other.adits = [far for far in other.adits if far != key] + [key] * (end in ends)
        others = all_of(map(game.called, here.adits)) or msg("none")
        said.append(msg("Adits from {area}: {others}.", area=place, others=others))
    game.touch(key)
    return said


def _set_owner(game: Game, key: str, seat: int | None) -> list[Message]:
    if seat == game.areas[key].owner:
        return []
    if seat is not None and len(game.mines(seat)) >= MINES:
        raise Refused(
            msg(
                "{player} has built all {limit} mines. Take one away first.",
                player=game.names[seat],
                limit=MINES,
            )
        )
    game.areas[key].owner = seat
    if seat is not None:
        return [msg("{area} has {player}'s mine.", area=game.called(key), player=game.names[seat])]
    if ("mine", key) in game.rolls:
        game.rolls.remove(("mine", key))
    return [msg("{area} has no mine.", area=game.called(key))]


def _set_order(game: Game, order: list[str]) -> list[Message]:
    seats = [game.seat(name) for name in order]
    if sorted(seats) != sorted(game.order):
        raise Refused(msg("The order of play must name every player once."))
    if seats == game.order:
        return []
    old, game.order = game.order, seats
    if game.phase != "prospect":
        # Whoever has invested in this round still waits for the others.
        had_a_go = old[: old.index(game.queue[0])] if game.queue else []
        game.queue.sort(key=lambda seat: (seat in had_a_go, seats.index(seat)))
    elif not game.prospected:
        game.queue = seats[:2]
    elif len(game.prospected) == 1:
        game.queue[-1] = next(seat for seat in seats if seat != old[0])
    return [order_words(game)]


def _set_area(game: Game, area: str, **change: Unpack[_AreaChange]) -> list[Message]:
    """Makes an AREA_CHANGE. The area gains or loses the printed cubes that it was dealt wrongly."""
    key = game.find(area)
    place = game.board.places[key]
    name, start, tin, copper = place.name, place.start, place.tin, place.copper
    facts = correct_place(game.board.places, key, dict(change))
    check_places(game.board.places)
    gained, advice = (place.tin - tin, place.copper - copper, 0), []
    if place.start != start and not _before_the_first_action(game):
        advice = [msg("Play has begun, so correct its cubes too if they differ.")]
    elif place.start != start:
        game.rolls = [roll for roll in game.rolls if roll != ("start", key)]
        if place.start:
            game.phase = "setup" if game.phase == "prices" else game.phase
            game.rolls.insert(0, ("start", key))
        else:  # a roll already made for it goes too
            here = game.areas[key]
            gained = -here.tin, -here.copper, -here.water
    game.touch(key)
    neighbours = all_of(map(game.called, place.neighbours))
    words = {
        "name": msg("is called {name}", name=place.name),
        "coast": msg("is on the coast") if place.coast else msg("is inland"),
        "start": msg("is a starting area") if place.start else msg("starts clear"),
        "tin": msg("prints {tin} tin", tin=place.tin),
        "copper": msg("prints {copper} copper", copper=place.copper),
        "neighbours": msg("borders {neighbours}", neighbours=neighbours)
        if neighbours
        else msg("borders no area"),
    }
    said = (
        [msg("{area} {facts}.", area=name, facts=all_of(words[fact] for fact in facts))]
        if facts
        else []
    )
    return said + game.add_cubes(key, *gained) + advice


def _before_the_first_action(game: Game) -> bool:
    acted = game.track or game.auction or any(game.players[seat].time for seat in game.passed)
    return game.turn == 1 and not game.has_sold() and not acted


def _set_faces(
    game: Game,
    tin: list[int] | None = None,
    copper: list[int] | None = None,
    water: list[int] | None = None,
) -> list[Message]:
    changed = given(tin=tin, copper=copper, water=water)
    game.board.faces = faces = all_faces(game.board.faces, changed)
    dice = joined((joined([CUBE_WORDS[die], *faces[die]]) for die in CUBES), "; ")
    return [msg("The dice's faces are {dice}.", dice=dice)] if changed else []


_CHANGE = Int(-MAX_MONEY, MAX_MONEY)
MOVES = {
    "adjust": _correction(
        _adjust,
        {"player?": NAME, "area?": NAME, **{f"{n}?": _CHANGE for n in ("money", "time", *CUBES)}},
    ),
    "set_prices": _correction(
        set_prices, {**{f"{ore}?": Int(1, 99) for ore in ORES}, "turn?": Int(1, TURNS)}
    ),
    "set_sale": _correction(
        set_sale,
        {
            "player": NAME,
            **{f"{ore}?": Int(0, MAX_SOLD) for ore in ORES},
            "turn?": Int(1, TURNS),
            "area?": NAME,
        },
    ),
    "take_back_pass": _correction(take_back_pass, {"player": NAME, "step?": Choice(*STEPS)}),
    "set_investment": _correction(
        _set_investment,
        {
            "player": NAME,
            "turn": Int(1, TURNS),
            "amount": AMOUNT,
            "cubes": Int(0, CUBES_IN_A_BOX),
        },
    ),
    "set_developments": _correction(
        _set_developments, {f"{pieces}?": field for pieces, field in SUPPLY.items()}
    ),
    "set_pieces": _correction(
        _set_pieces,
        {
            "area": NAME,
            "owner?": Text(empty=True),
            **{f"{piece}?": Flag() for piece in ("miner", "port", "train")},
            "adits?": AREAS,
        },
    ),
    "set_order": _correction(_set_order, {"order": ListOf(NAME, 2, 4)}),
    "set_area": _correction(_set_area, AREA_CHANGE),
    "set_faces": _correction(_set_faces, SOME_FACES),
}
