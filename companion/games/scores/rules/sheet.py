"""A sheet: how one game is scored. It is data, and is never run."""

from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from companion.core.errors import Malformed
from companion.core.fields import (
    NAME,
    Anything,
    Choice,
    Field,
    Int,
    Json,
    ListOf,
    Object,
    Text,
    check_distinct,
    quote,
    spelling,
)
from companion.core.messages import msg
from companion.core.rules import Wins
from companion.games.scores.rules.patterns import PATTERNS

Way = Literal["tally", "rounds", "lines", "result"]

MAX_LINES = 60
MAX_NOTE = 200
POINTS = Int(-999_999, 999_999)
ROUNDS = Int(1, 999)
ENDS_AT = Int(1, POINTS.maximum)
# What a set-up may give in place of the sheet's own values.
OVERRIDES: dict[str, Field] = {
    "title?": NAME,
    "way?": Choice(*get_args(Way)),
    "wins?": Choice(*get_args(Wins)),
    "ends_at?": ENDS_AT,
    "rounds?": ROUNDS,
    "lines?": ListOf(NAME, 1, MAX_LINES),
}
_LINE = Object({"name": NAME, "dice?": Choice(*PATTERNS), "points?": POINTS, "again?": POINTS})
_BONUS = Object({"name": NAME, "lines": ListOf(NAME, 1, MAX_LINES), "at": POINTS, "points": POINTS})
_ENTRY = Object(
    {
        **OVERRIDES,
        "lines?": ListOf(Anything(), 0, MAX_LINES),
        "bonuses?": ListOf(Anything(), 0, 10),
        "note?": Text(MAX_NOTE, empty=True),
    }
)


@dataclass
class Line:
    name: str
    dice: str | None = None  # one of PATTERNS
    points: int | None = None  # its value, if that is fixed
    again: int | None = None  # for throwing it again once it has scored; such dice are a joker


@dataclass
class Bonus:
    """`points` more, once these lines add up to `at`."""

    name: str
    lines: list[str]
    at: int
    points: int


@dataclass
class Sheet:
    title: str = ""
    way: Way = "tally"  # what the screens lead with
    wins: Wins = "highest"
    ends_at: int | None = None
    rounds: int | None = None
    lines: list[Line] = field(default_factory=list)
    bonuses: list[Bonus] = field(default_factory=list)
    note: str = ""

    @property
    def has_dice(self) -> bool:
        return any(line.dice for line in self.lines)

    def row_of(self, line: str) -> int | None:
        names = [each.name for each in self.lines]
        known = line if line in names else spelling(names, line)
        return None if known is None else names.index(known)


class SheetEntry(Field):
    """A sheet as the file and a record hold it. A line that has only a name may be just that."""

    def read(self, value: object, name: str) -> Json:
        entry = _ENTRY.read(value, name)
        lines = [_read_line(line, n, name) for n, line in enumerate(entry.get("lines", []), 1)]
        names = [line["name"] for line in lines]
        check_distinct(names, name)
        if lines and ("rounds" in entry or entry.get("way", "lines") != "lines"):
            raise Malformed(msg("{sheet} has lines, so it takes no rounds or way.", sheet=name))
        if entry.get("way") == "lines" and not lines:
            raise Malformed(msg("{sheet} needs at least one line.", sheet=name))
        entry["lines"] = [line if len(line) > 1 else line["name"] for line in lines]
        entry["bonuses"] = [
            _read_bonus(bonus, n, name, names)
            for n, bonus in enumerate(entry.get("bonuses", []), 1)
        ]
        return {key: item for key, item in entry.items() if item not in ("", [])}

    def schema(self) -> Json:
        return _ENTRY.schema()


ENTRY = SheetEntry()


def _read_line(line: object, number: int, sheet: str) -> Json:
    where = msg("line {number} of {sheet}", number=number, sheet=sheet)
    return _LINE.read(line if isinstance(line, dict) else {"name": line}, where)


def _read_bonus(given: object, number: int, sheet: str, lines: list[str]) -> Json:
    where = msg("bonus {number} of {sheet}", number=number, sheet=sheet)
    bonus = _BONUS.read(given, where)
    for line in bonus["lines"]:
        if spelling(lines, line) is None:
            raise Malformed(
                msg("{bonus} counts {line}, which is not a line.", bonus=where, line=quote(line))
            )
    check_distinct(bonus["lines"], where)
    return bonus | {"lines": [spelling(lines, line) for line in bonus["lines"]]}


def sheet_from(entry: Json) -> Sheet:
    """From an entry that has been checked."""
    lines = [Line(**e) if isinstance(e, dict) else Line(e) for e in entry.get("lines", [])]
    bonuses = [Bonus(**e | {"lines": list(e["lines"])}) for e in entry.get("bonuses", [])]
    way: Way = "lines" if lines else entry.get("way", "rounds" if "rounds" in entry else "tally")
    return replace(Sheet(**entry), way=way, lines=lines, bonuses=bonuses)


def overridden(entry: Json, options: Json) -> Json:
    """An entry with a set-up's own values. Lines that keep their names keep their meaning."""
    own = {key: value for key, value in options.items() if f"{key}?" in OVERRIDES}
    if "lines" in own:
        sheet = sheet_from(entry)
        rows = [sheet.row_of(name) for name in own["lines"]]
        own["lines"] = [
            name if row is None else entry["lines"][row]
            for name, row in zip(own["lines"], rows, strict=True)
        ]
        bonuses = [
            bonus
            for bonus in entry.get("bonuses", [])
            if all(sheet.row_of(line) in rows for line in bonus["lines"])
        ]
        entry = {key: entry[key] for key in entry if key not in ("way", "rounds")}
        entry["bonuses"] = bonuses
    return ENTRY.read(entry | own, msg("The score pad"))
