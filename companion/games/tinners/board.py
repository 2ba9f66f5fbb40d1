"""What is printed on the board: its map and its tables."""

import math
from dataclasses import asdict, dataclass, field

from companion.games.errors import Malformed
from companion.games.fields import (
    NAME,
    Choice,
    Field,
    Flag,
    Json,
    Many,
    Shape,
    Text,
    Whole,
    fold,
    quote,
    spelling,
)

TURNS = 4
ORES = ("tin", "copper")
CUBES = ("tin", "copper", "water")  # also the dice, in the order that bare pips give them
MOST_PIPS = 4
MOST_AREAS = 40
TABLES = ("prices", "developments", "investments")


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
    faces: dict[str, list[int]] | None

    def price(self, ore: str, total: int) -> int:
        return next((row for row in self.prices if total <= row["up_to"]), self.prices[-1])[ore]

    def price_steps(self, ore: str) -> list[int]:
        return sorted({row[ore] for row in self.prices})

    def points_for(self, turn: int, amount: int) -> int:
        return self.points[turn - 1][self.amounts.index(amount)]


class _Percent(Field):
    def read(self, value: object, name: str) -> int:
        near = round(value) if isinstance(value, float) and math.isfinite(value) else value
        return Whole(0, 100).read(near, name)

    def schema(self) -> Json:
        return {"type": "number", "minimum": 0, "maximum": 100}


class _AreaShape(Shape):
    """Names a faulty area by its id, which is easier to find than its place in the list."""

    def read(self, value: object, name: str) -> Json:
        if isinstance(value, dict) and isinstance(value.get("id"), str):
            name = f"Area {quote(value['id'])}"
        return super().read(value, name)


AREAS = Many(NAME, 0, MOST_AREAS)
# What a table may correct about an area.
FACTS: dict[str, Field] = {
    "name?": NAME,
    "coast?": Flag(),
    "start?": Flag(),
    "tin?": Whole(0, 20),
    "copper?": Whole(0, 20),
    "neighbours?": AREAS,
}
FACES: dict[str, Field] = {die: Many(Whole(0, MOST_PIPS), 6, 6) for die in CUBES}
SUPPLY: dict[str, Field] = {
    **{pieces: Whole(0, 9) for pieces in ("miners", "ports", "adits", "trains")},
    "pumps": Many(Whole(1, 9), 0, 9),
}
_AREA = _AreaShape(
    {
        "id": NAME,
        **FACTS,
        "x?": _Percent(),
        "y?": _Percent(),
        "unconfirmed?": Many(Choice(*(fact.rstrip("?") for fact in FACTS)), 0, len(FACTS)),
        "note?": Text(200, empty=True),
    }
)
_PRICE_ROW = Shape({"up_to": Whole(0, 20), "tin": Whole(1, 99), "copper": Whole(1, 99)})
BOARD = Shape(
    {
        "edition?": Text(20, empty=True),
        "areas": Many(_AREA, 1, MOST_AREAS),
        "prices?": Many(_PRICE_ROW, 1, 12),
        "developments?": Many(Shape(SUPPLY), TURNS, TURNS),
        "investments?": Shape(
            {
                "amounts": Many(Whole(1, 99), 1, 8),
                "points": Many(Many(Whole(0, 99), 1, 8), TURNS, TURNS),
            }
        ),
        "faces?": Shape(FACES),
    }
)


def read_board(fields: Json) -> Board:
    """A board from fields that have passed BOARD, or Malformed if it contradicts itself."""
    for table in TABLES:
        if table not in fields:
            raise Malformed(f"The board needs {table}.")
    reaches = [row["up_to"] for row in fields["prices"]]
    amounts, points = fields["investments"]["amounts"], fields["investments"]["points"]
    for name, column in (("up_to in prices", reaches), ("investments.amounts", amounts)):
        if column != sorted(set(column)):
            raise Malformed(f"On the board, {name} must rise from each to the next.")
    for turn, row in enumerate(points, 1):
        if len(row) != len(amounts):
            raise Malformed(
                f"The board has {len(amounts)} amounts to invest, "
                f"but points for {len(row)} in turn {turn}."
            )
    places = read_places(fields["areas"])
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
            raise Malformed(f"The board has two areas with the id {quote(area['id'])}.")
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
    by_name = (key for key, place in places.items() if fold(place.name) == fold(typed))
    return spelling(places, typed) or next(by_name, None)


def check_places(places: dict[str, Place]) -> None:
    names: dict[str, Place] = {}
    for place in places.values():
        here = _label(place)
        twin = names.setdefault(fold(place.name), place)
        if twin is not place:
            raise Malformed(f"{here} has the same name as {twin.id}.")
        if not place.start and (place.tin or place.copper):
            raise Malformed(f"{here} has printed cubes, but is not a starting area.")
        for key in place.neighbours:
            if key not in places:
                raise Malformed(f"{here} borders {quote(key)}, which is not on the board.")
            there = _label(places[key])
            if key == place.id:
                raise Malformed(f"{here} cannot border itself.")
            if place.neighbours.count(key) > 1:
                raise Malformed(f"{here} lists {there} twice.")
            if place.id not in places[key].neighbours:
                raise Malformed(f"{here} borders {there}, but {there} does not list it.")


def correct_place(places: dict[str, Place], key: str, facts: Json) -> None:
    """Sets FACTS, on both sides of each border. A fact that a table gives is confirmed."""
    place, facts = places[key], dict(facts)
    if facts.get("tin") or facts.get("copper"):
        facts.setdefault("start", True)
    elif facts.get("start") is False:
        facts.update(tin=0, copper=0)
    if "neighbours" in facts:
        facts["neighbours"] = [find_place(places, typed) or typed for typed in facts["neighbours"]]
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


def _label(place: Place) -> str:
    return f"Area {place.id}" if place.name == place.id else f"{place.name} ({place.id})"
