"""Putting any number right, at any time, with the reason in the log."""

from collections.abc import Callable, Mapping
from typing import Any

from companion.core.errors import Malformed, Refused
from companion.core.fields import NAME, Choice, Field, Flag, Int, ListOf, Text, counted, listed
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
from companion.games.tinners.rules.flow import settle
from companion.games.tinners.rules.investing import (
    AMOUNT,
    MAX_MONEY,
    MAX_SOLD,
    need_box,
    place_cube,
)
from companion.games.tinners.rules.passes import STEPS, review_passes, take_back_pass
from companion.games.tinners.rules.sales import need_money, set_prices, set_sale
from companion.games.tinners.rules.state import (
    CUBES_IN_A_BOX,
    INVESTMENT_CUBES,
    MINES,
    TIME_POINTS,
    Game,
)

_CORRECTION = "Correction"
_MAX_CUBES = 99


def _correction(put_right: Callable[..., list[str]], fields: Mapping[str, Field]) -> Move:
    """`put_right` gives the sentences that say what it changed."""
    for_a_player = "player" in fields or "player?" in fields

    def play(game: Game, reason: str = "", **given: Any) -> Event:
        if not for_a_player and "player" in given:
            game.seat(given.pop("player"))  # anyone may correct, on anyone's go
        before = outcome(game)
        said = put_right(game, **given)
        if not said:
            raise Refused("That changes nothing.")
        said = [f"Correction ({reason}):" if reason else "Correction:", *said]
        said += review_passes(game) + review(game) + settle(game)
        if before and (after := outcome(game)) and after != before and after.reason not in said:
            said.append(after.reason)
        return Event(" ".join(said))

    anyone = {} if for_a_player else {"player?": NAME}
    return Move(play, {**fields, **anyone, "reason?": Text(120, empty=True)}, after_end=True)


def _adjust(
    game: Game, player: str | None = None, area: str | None = None, **amounts: int
) -> list[str]:
    if not amounts:
        raise Malformed("adjust needs an amount to add.")
    if area is not None and player is None and set(amounts) <= set(CUBES):
        key = game.find(area)
        for cube, amount in amounts.items():
            _checked(game.called(key), cube, getattr(game.areas[key], cube), amount, _MAX_CUBES)
        return game.add_cubes(key, **amounts)
    if player is not None and area is None and "water" not in amounts:
        return _adjust_player(game, game.seat(player), amounts)
    raise Malformed(
        "adjust takes a player with money, time, tin or copper; "
        "or an area with tin, copper or water."
    )


def _adjust_player(game: Game, seat: int, amounts: dict[str, int]) -> list[str]:
    player, name, changes = game.players[seat], game.names[seat], []
    if player.money is None or set(amounts) != {"money"}:
        game.need_referee()
    for what, amount in amounts.items():
        if not amount:
            continue
        most = {"money": MAX_MONEY, "time": TIME_POINTS}.get(what, _MAX_CUBES)
        if what in ORES and game.phase != "actions":
            raise Refused(f"Nobody holds ore just now. Correct {name}'s sale instead.")
        if what == "money" and player.investments:
            need_money(game, seat, -amount)
        after = _checked(name, what, getattr(player, what), amount, most)
        if what == "money":
            _correct_money(game, seat, amount)
        elif what == "time" and seat in game.track:
            game.track.remove(seat)
            game.track.append(seat)
        setattr(player, what, after)
        changes.append(f"{amount:+} {what} (now {'£' * (what == 'money')}{after})")
    return [f"{name}: {', '.join(changes)}."] if changes else []


def _correct_money(game: Game, seat: int, amount: int) -> None:
    """Corrections in a row make one line of the ledger. The log has each."""
    ledger = game.players[seat].ledger
    game.pay(seat, amount, _CORRECTION)
    if [(turn, what) for turn, _, what in ledger[-2:]] == [(game.turn, _CORRECTION)] * 2:
        total = ledger[-2][1] + amount
        ledger[-2:] = [(game.turn, total, _CORRECTION)] if total else []


def _checked(whose: str, what: str, now: int, amount: int, most: int) -> int:
    if not 0 <= now + amount <= most:
        limit = "fall below 0" if amount < 0 else f"rise above {most}"
        raise Refused(f"{whose}'s {what} stands at {now}, and cannot {limit}.")
    return now + amount


def _set_investment(game: Game, player: str, turn: int, amount: int, cubes: int) -> list[str]:
    seat = game.seat(player)
    need_box(game, amount)
    if turn > game.turn:
        raise Refused(f"Turn {turn} has not begun.")
    investments = game.players[seat].investments
    before = investments.count((turn, amount))
    for _ in range(cubes - before):
        _need_room(game, seat, turn, amount)
        place_cube(game, seat, turn, amount)
    for _ in range(before - cubes):
        investments.remove((turn, amount))
        game.pay(seat, amount, "Investment taken back")
    said = f"{game.names[seat]} has {counted(cubes, 'cube')} in turn {turn}'s £{amount} box."
    return [said] if cubes != before else []


def _need_room(game: Game, seat: int, turn: int, amount: int) -> None:
    name, box = game.names[seat], game.box(turn, amount)
    if len(game.players[seat].investments) >= INVESTMENT_CUBES:
        raise Refused(
            f"{name} has used all {INVESTMENT_CUBES} investment cubes. Take one of them back first."
        )
    if len(box) >= CUBES_IN_A_BOX:
        others = [f"{game.names[other]}'s" for other in dict.fromkeys(box) if other != seat]
        raise Refused(
            f"Turn {turn}'s £{amount} box is full. Take back {listed(others, 'or')} cube first."
        )
    need_money(game, seat, amount)


def _set_developments(game: Game, **counts: Any) -> list[str]:
    game.need_referee()
    said = []
    for pieces, count in counts.items():
        if count != getattr(game.supply, pieces):
            setattr(game.supply, pieces, count)
            if pieces == "pumps":
                said.append(f"Stacks of pumps left: {listed(count) or 'none'}.")
            else:
                said.append(f"{pieces.title()} left: {count}.")
    return said


def _set_pieces(
    game: Game,
    area: str,
    owner: str | None = None,
    adits: list[str] | None = None,
    **pieces: bool,
) -> list[str]:
    """Moves pieces only: cubes, money and time stay as they are."""
    key = game.find(area)
    here, place = game.areas[key], game.called(key)
    said = [] if owner is None else _set_owner(game, key, game.seat(owner) if owner else None)
    for piece, there in pieces.items():
        if there != getattr(here, piece):
            setattr(here, piece, there)
            said.append(f"{place} has {'a' if there else 'no'} {piece}.")
    if adits is not None and (ends := {game.find(end) for end in adits}) != set(here.adits):
        if key in ends:
            raise Refused("An adit joins two different areas.")
        here.adits = [end for end in game.areas if end in ends]
        for end, other in game.areas.items():
            other.adits = [far for far in other.adits if far != key] + [key] * (end in ends)
        said.append(f"Adits from {place}: {listed(map(game.called, here.adits)) or 'none'}.")
    game.touch(key)
    return said


def _set_owner(game: Game, key: str, seat: int | None) -> list[str]:
    if seat == game.areas[key].owner:
        return []
    if seat is not None and len(game.mines(seat)) >= MINES:
        raise Refused(f"{game.names[seat]} has built all {MINES} mines. Take one away first.")
    game.areas[key].owner = seat
    if seat is None and ("mine", key) in game.rolls:
        game.rolls.remove(("mine", key))
    whose = "no" if seat is None else f"{game.names[seat]}'s"
    return [f"{game.called(key)} has {whose} mine."]


def _set_order(game: Game, order: list[str]) -> list[str]:
    seats = [game.seat(name) for name in order]
    if sorted(seats) != sorted(game.order):
        raise Refused("The order of play must name every player once.")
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
    return [f"The order of play is {listed(game.names[seat] for seat in seats)}."]


def _set_area(game: Game, area: str, **change: Any) -> list[str]:
    """Corrects the print. The area gains or loses the printed cubes that it was dealt wrongly."""
    key = game.find(area)
    place = game.board.places[key]
    name, start, tin, copper = place.name, place.start, place.tin, place.copper
    facts = correct_place(game.board.places, key, change)
    check_places(game.board.places)
    gained, advice = (place.tin - tin, place.copper - copper, 0), []
    if place.start != start and not _before_the_first_action(game):
        advice = ["Play has begun, so correct its cubes too if they differ."]
    elif place.start != start:
        game.rolls = [roll for roll in game.rolls if roll != ("start", key)]
        if place.start:
            game.phase = "setup" if game.phase == "prices" else game.phase
            game.rolls.insert(0, ("start", key))
        else:  # a roll already made for it goes too
            here = game.areas[key]
            gained = -here.tin, -here.copper, -here.water
    game.touch(key)
    words = {
        "name": f"is called {place.name}",
        "coast": "is on the coast" if place.coast else "is inland",
        "start": "is a starting area" if place.start else "starts clear",
        "tin": f"prints {place.tin} tin",
        "copper": f"prints {place.copper} copper",
        "neighbours": f"borders {listed(map(game.called, place.neighbours)) or 'no area'}",
    }
    said = [f"{name} {listed(words[fact] for fact in facts)}."] if facts else []
    return said + game.add_cubes(key, *gained) + advice


def _before_the_first_action(game: Game) -> bool:
    acted = game.track or game.auction or any(game.players[seat].time for seat in game.passed)
    return game.turn == 1 and not game.has_sold() and not acted


def _set_faces(game: Game, **given: list[int]) -> list[str]:
    game.board.faces = faces = all_faces(game.board.faces, given)
    dice = "; ".join(f"{die} {' '.join(map(str, faces[die]))}" for die in CUBES)
    return [f"The dice's faces are {dice}."] if given else []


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
    "set_order": _correction(_set_order, {"order": ListOf(NAME, 3, 4)}),
    "set_area": _correction(_set_area, AREA_CHANGE),
    "set_faces": _correction(_set_faces, SOME_FACES),
}
