"""What is printed on the board: its map and its tables."""

import math
import re
from dataclasses import asdict, dataclass, field

from companion.core.errors import Malformed
from companion.core.fields import (
    NAME,
    Choice,
    Field,
    Flag,
    Int,
    Json,
    ListOf,
    Object,
    Text,
    normalize_keeping_marks,
    quote,
    spelling,
)
from companion.core.messages import all_of, msg
from companion.games.tinners.rules.words import CUBE_WORDS

TURNS = 4
ORES = ("tin", "copper")
CUBES = ("tin", "copper", "water")  # also the dice, in the order that bare pips give them
MAX_PIPS = 4
SIDES = 6
MAX_AREAS = 40
MAX_PRINTED = 20  # cubes of one ore on an area
MAX_SUPPLY = 9  # developments of one kind
MAX_STACKS = 9  # of pumps
# The tables as the box ships them, for a game that needs no map while the board file is broken.
STANDARD_TABLES: Json = {
    "prices": [
        {"up_to": up_to, "tin": tin, "copper": copper}
        for up_to, tin, copper in ((4, 4, 2), (6, 5, 4), (8, 6, 8), (11, 7, 10))
    ],
    "developments": [
        {"miners": miners, "ports": 2, "adits": 1, "trains": trains, "pumps": [1, 2, 2, 3][:turn]}
        for turn, (miners, trains) in enumerate(((2, 0), (2, 0), (3, 1), (3, 2)), 1)
    ],
    "investments": {
        "amounts": [5, 10, 15, 20, 30, 40, 50],
        "points": [[each * fives for fives in (1, 2, 3, 4, 6, 8, 10)] for each in (6, 5, 4, 3)],
    },
}
TABLES = tuple(STANDARD_TABLES)
LARGEST_STACK = max(size for row in STANDARD_TABLES["developments"] for size in row["pumps"])
# The words by which a sentence of an area's note speaks of each fact.
_SPOKEN_OF = {
    "name": r"\bname",
    "coast": r"\bcoast",
    "start": r"\b(start|print)",
    "tin": r"\b(tin\b|cube|print)",
    "copper": r"\b(copper|cube|print)",
    "neighbours": r"\bborder",
}

Faces = dict[str, list[int]]  # the pips on each side, by die


@dataclass
class Place:
    """An area as it is printed."""

    id: str
    name: str
    x: int
    y: int
    coast: bool = False
    start: bool = False
    tin: int = 0
    copper: int = 0
    neighbours: list[str] = field(default_factory=list)
    unconfirmed: list[str] = field(default_factory=list)
    note: str = ""


@dataclass
class Supply:
    """The developments on offer."""

    miners: int
    ports: int
    adits: int
    trains: int
    pumps: list[int]


@dataclass
class Board:
    edition: str  # empty for a board that came with a game's options
    places: dict[str, Place]
    prices: list[dict[str, int]]
    developments: list[Supply]
    amounts: list[int]
    points: list[list[int]]  # by turn, then by amount
    faces: Faces | None

    def price(self, ore: str, total: int) -> int:
        return next((row for row in self.prices if total <= row["up_to"]), self.prices[-1])[ore]

    def price_steps(self, ore: str) -> list[int]:
        return sorted({row[ore] for row in self.prices})

    def points_for(self, turn: int, amount: int) -> int:
        return self.points[turn - 1][self.amounts.index(amount)]


class _Percent(Field):
    def read(self, value: object, name: str) -> int:
        near = round(value) if isinstance(value, float) and math.isfinite(value) else value
        return Int(0, 100).read(near, name)

    def schema(self) -> Json:
        return {"type": "number", "minimum": 0, "maximum": 100}


class _AreaObject(Object):
    """Names a faulty area, which is easier to find than its place in the list."""

    def read(self, value: object, name: str) -> Json:
        called = isinstance(value, dict) and (value.get("name") or value.get("id"))
        if isinstance(called, str):
            name = msg("the area {area}", area=quote(called))
        return super().read(value, name)


AREAS = ListOf(NAME, 0, MAX_AREAS)
# What a table may correct about an area.
FACTS: dict[str, Field] = {
    "name?": NAME,
    "coast?": Flag(),
    "start?": Flag(),
    "tin?": Int(0, MAX_PRINTED),
    "copper?": Int(0, MAX_PRINTED),
    "neighbours?": AREAS,
}
_FACT_NAMES = ListOf(Choice(*(fact.rstrip("?") for fact in FACTS)), 0, len(FACTS))
# The last three leave alone whatever somebody else has changed meanwhile.
AREA_CHANGE: dict[str, Field] = {
    "area": NAME,
    **FACTS,
    "add_neighbours?": AREAS,
    "remove_neighbours?": AREAS,
    "confirm?": _FACT_NAMES,
}
FACES: dict[str, Field] = {die: ListOf(Int(0, MAX_PIPS), SIDES, SIDES) for die in CUBES}
SOME_FACES = {f"{die}?": faces for die, faces in FACES.items()}
SUPPLY: dict[str, Field] = {
    **{pieces: Int(0, MAX_SUPPLY) for pieces in ("miners", "ports", "adits", "trains")},
    "pumps": ListOf(Int(1, MAX_SUPPLY), 0, MAX_STACKS),
}
_AREA = _AreaObject(
    {
        "id": NAME,
        **FACTS,
        "x?": _Percent(),
        "y?": _Percent(),
        "unconfirmed?": _FACT_NAMES,
        "note?": Text(200, empty=True),
    }
)
_PRICE_ROW = Object({"up_to": Int(0, 20), "tin": Int(1, 99), "copper": Int(1, 99)})
BOARD = Object(
    {
        "edition?": Text(20, empty=True),
        "areas?": ListOf(_AREA, 0, MAX_AREAS),
        "prices?": ListOf(_PRICE_ROW, 1, 12),
        "developments?": ListOf(Object(SUPPLY), TURNS, TURNS),
        "investments?": Object(
            {
                "amounts": ListOf(Int(1, 99), 1, 8),
                "points": ListOf(ListOf(Int(0, 99), 1, 8), TURNS, TURNS),
            }
        ),
        "faces?": Object(FACES),
    }
)


def read_board(fields: Json) -> Board:
    """A board from fields that have passed BOARD, or Malformed if it contradicts itself."""
    for table in TABLES:
        if table not in fields:
            raise Malformed(msg("The board has no table of {table}. Add it.", table=table))
    reaches = [row["up_to"] for row in fields["prices"]]
    amounts, points = fields["investments"]["amounts"], fields["investments"]["points"]
    for key, table, column in (("up_to", "prices", reaches), ("amounts", "investments", amounts)):
        if column != sorted(set(column)):
            raise Malformed(
                msg(
                    "On the board, {key} in {table} must rise from each to the next.",
                    key=key,
                    table=table,
                )
            )
    for turn, row in enumerate(points, 1):
        if len(row) != len(amounts):
            raise Malformed(
                msg(
                    "The board has {amounts} amounts to invest, "
                    "but points for {points} in turn {turn}. Give each amount its points.",
                    amounts=len(amounts),
                    points=len(row),
                    turn=turn,
                )
            )
    places = read_places(fields.get("areas", []))
    check_places(places)
    supplies = [Supply(**row) for row in fields["developments"]]
    edition = fields.get("edition", "")
    return Board(edition, places, fields["prices"], supplies, amounts, points, fields.get("faces"))


def board_fields(board: Board) -> Json:
    """The reverse of `read_board`."""
    return {
        "edition": board.edition,
        "areas": [asdict(place) for place in board.places.values()],
        "prices": board.prices,
        "developments": [asdict(supply) for supply in board.developments],
        "investments": {"amounts": board.amounts, "points": board.points},
        **({"faces": board.faces} if board.faces else {}),
    }


def read_places(areas: list[Json]) -> dict[str, Place]:
    """The areas by id. Those with no position stand in a ring."""
    places: dict[str, Place] = {}
    for number, area in enumerate(areas):
        if spelling(places, area["id"]):
            raise Malformed(
                msg(
                    "The board has two areas with the id {id}. Give each its own.",
                    id=quote(area["id"]),
                )
            )
        angle = math.tau * number / len(areas)
        ring = {"x": round(50 + 40 * math.sin(angle)), "y": round(50 - 40 * math.cos(angle))}
        places[area["id"]] = Place(**{"name": area["id"], **ring, **area})
    for place in places.values():
        place.neighbours = [find_place(places, typed) or typed for typed in place.neighbours]
    return places


def find_place(places: dict[str, Place], typed: str) -> str | None:
    """The id of the area with this id or name."""
    if typed in places:
        return typed
    by_name = {place.name: key for key, place in places.items()}
    return spelling(places, typed) or by_name.get(spelling(by_name, typed) or "")


def need_areas(board: Board) -> None:
    if not board.places:
        raise Malformed(msg("The board has no areas. The referee needs at least one."))


def check_places(places: dict[str, Place]) -> None:
    names: dict[str, Place] = {}
    for place in places.values():
        here = place.name
        # A saved board may hold two names that differ only in their apostrophes.
        if names.setdefault(normalize_keeping_marks(here), place) is not place:
            raise Malformed(
                msg("Two areas cannot both be called {area}. Rename one of them.", area=quote(here))
            )
        if not place.start and (place.tin or place.copper):
            raise Malformed(
                msg(
                    "{area} has printed cubes, but is not a starting area. Make it one, or set "
                    "its tin and copper to 0.",
                    area=here,
                )
            )
        for key in place.neighbours:
            if key not in places:
                raise Malformed(
                    msg(
                        "{area} borders {other}, which is not on the board. Check the spelling.",
                        area=here,
                        other=quote(key),
                    )
                )
            there = places[key].name
            if key == place.id:
                raise Malformed(
                    msg(
                        "{area} cannot border itself. Take it out of its own neighbours.", area=here
                    )
                )
            if place.neighbours.count(key) > 1:
                raise Malformed(
                    msg(
                        "{area} lists {other} twice. List each neighbour once.",
                        area=here,
                        other=there,
                    )
                )
            if place.id not in places[key].neighbours:
                raise Malformed(
                    msg(
                        "{area} borders {other}, but {other} does not list it. "
                        "List a border on both of its sides, or on neither.",
                        area=here,
                        other=there,
                    )
                )


def correct_place(places: dict[str, Place], key: str, change: Json) -> list[str]:
    """Makes an AREA_CHANGE, on both sides of each border. Gives the facts that it names.

    A fact that a table gives is confirmed.
    """

    def ids(field: str) -> list[str]:
        return [find_place(places, typed) or typed for typed in change.get(field, [])]

    place = places[key]
    facts = {fact: getattr(place, fact) for fact in change.get("confirm", [])}
    facts |= {fact: value for fact, value in change.items() if f"{fact}?" in FACTS}
    if "neighbours" in change:
        facts["neighbours"] = ids("neighbours")
    if change.keys() & {"add_neighbours", "remove_neighbours"}:
        borders = dict.fromkeys(facts.get("neighbours", place.neighbours) + ids("add_neighbours"))
        removed = ids("remove_neighbours")
        facts["neighbours"] = [beside for beside in borders if beside not in removed]
    named = list(facts)
    if change.get("tin") or change.get("copper"):
        facts["start"] = change.get("start", True)
    elif change.get("start") is False:
        facts.update(tin=0, copper=0)
    if "neighbours" in facts:
        for other in places.values():
            if other.id not in facts["neighbours"]:
                other.neighbours = [beside for beside in other.neighbours if beside != key]
            elif key not in other.neighbours:
                other.neighbours.append(key)
    for fact, value in facts.items():
        setattr(place, fact, value)
    if place.unconfirmed:
        place.unconfirmed = [fact for fact in place.unconfirmed if fact not in facts]
        place.note = place.note if place.unconfirmed else ""
    return named


def remaining_note(place: Place) -> str:
    """An area's warning, without the sentences that speak only of facts since confirmed."""

    def holds(sentence: str) -> bool:
        facts = {fact for fact, words in _SPOKEN_OF.items() if re.search(words, sentence.lower())}
        return not (facts and place.unconfirmed and facts.isdisjoint(place.unconfirmed))

    return " ".join(filter(holds, re.split(r"(?<=\.) ", place.note)))


def all_faces(known: Faces | None, given: Faces) -> Faces:
    faces = {**(known or {}), **given}
    if missing := [CUBE_WORDS[die] for die in CUBES if die not in faces]:
        raise Malformed(msg("The faces of {dice} are needed too.", dice=all_of(missing)))
    return faces
