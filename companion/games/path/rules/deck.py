"""Reads path-cards.toml. A slip spoils only the card that it is in, and the rest stay usable."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from companion.core.errors import Malformed, Refused
from companion.core.fields import NAME, Json, normalize, normalize_keeping_marks, quote, spelling
from companion.core.parsing import read_toml
from companion.games.path.rules.cards import CARD_TEXT, DEFAULT_TRAPS, TRAP_PAIRS, Card, read_card

FILE = "path-cards.toml"
MAX_CARDS = 200

_SIZES = {f"{n}{rest}": n for n in (4, 6) for rest in ("", ".0", f"x{n}", f"×{n}")}
_HEADING = re.compile(r"^(?=[^\S\n]*\[)", re.MULTILINE)
_CARD_HEADING = re.compile(r"\s*\[+\s*cards\s*\.[\s\"'“‘]*([^\n\]\"”]{1,40})", re.IGNORECASE)
_HOW_TO_WRITE = (
    'A card is a heading such as [cards."Blue 3"], then the lines size = 4 and '
    'path = "a1 b1 b2:wolf".'
)
_HOW_TO_PAIR = (
    'Under [traps], write a line such as wolf = "bone" for each trap. '
    "Until then, games use the usual actions."
)


@dataclass(frozen=True)
class Printed:
    name: str
    size: int
    card: Card


@dataclass(frozen=True)
class Fault:
    """Any phone may read it, so it never quotes a path."""

    text: str
    card: str | None = None


@dataclass
class Deck:
    traps: dict[str, str]
    cards: list[Printed] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        """Spoiled cards included."""
        spoiled = [fault.card for fault in self.faults if fault.card]
        return [printed.name for printed in self.cards] + spoiled

    def spelled(self, typed: str) -> str:
        if (name := spelling(self.names, typed)) is None:
            raise Refused(f"The library has no card called {quote(typed)}.")
        return name

    def named(self, typed: str) -> Printed:
        name = self.spelled(typed)
        if printed := next((card for card in self.cards if card.name == name), None):
            return printed
        raise Refused(next(fault.text for fault in self.faults if fault.card == name))


def read_deck(text: str) -> Deck:
    """Malformed only if no part of the file can be read."""
    deck = Deck(dict(DEFAULT_TRAPS))
    tables = [pair for part in _parts(text, deck.faults) for pair in part.items()]
    if deck.faults and not tables:
        raise Malformed(deck.faults[0].text)
    pairs = [table for heading, table in tables if normalize(heading) == "traps"]
    if len(pairs) > 1:
        deck.faults.append(Fault(f"{FILE} has [traps] twice. Put every trap under the first."))
    if pairs:
        _take_traps(deck, pairs[0])
    for heading, table in tables:
        if normalize(heading) == "cards" and isinstance(table, dict):
            for name, entry in table.items():
                _take_card(deck, name, entry)
        elif normalize(heading) != "traps":
            deck.faults.append(Fault(f"{FILE}: {quote(heading)} is out of place. {_HOW_TO_WRITE}"))
    return deck


def _parts(text: str, faults: list[Fault]) -> Iterator[Json]:
    """The whole file or, if that is not TOML, each heading's lines by themselves."""
    try:
        yield read_toml(text, FILE)
        return
    except Malformed:
        sections = _HEADING.split(text)
        if len(sections) > 2 * MAX_CARDS:
            raise
    lines_before = 0
    for section in sections:
        heading = _CARD_HEADING.match(section)
        name = heading[1].strip() if heading else None
        try:  # padded, so that a message gives the line's number in the file
            yield read_toml("\n" * lines_before + section, _where(name) if name else FILE)
        except Malformed as error:
            is_traps = normalize(section).startswith("[traps")
            faults.append(Fault(f"{error} {_HOW_TO_PAIR if is_traps else _HOW_TO_WRITE}", name))
        lines_before += section.count("\n")


def _where(name: str) -> str:
    return f"The card {quote(name)} in {FILE}"


def _take_traps(deck: Deck, pairs: Any) -> None:
    if not isinstance(pairs, dict):
        deck.faults.append(Fault(f"{FILE}: the traps cannot be read. {_HOW_TO_PAIR}"))
        return
    if any(
        normalize(key) == "path" and len(str(value).split()) > 1 for key, value in pairs.items()
    ):
        deck.faults.append(Fault(f"{FILE}: a card has no heading. {_HOW_TO_WRITE}"))
        pairs = {
            key: value for key, value in pairs.items() if normalize(key) not in ("size", "path")
        }
    try:
        deck.traps = TRAP_PAIRS.read(pairs, f"[traps] in {FILE}")
    except Malformed as error:
        deck.faults.append(Fault(f"{error} {_HOW_TO_PAIR}"))


def _take_card(deck: Deck, typed: str, entry: Any) -> None:
    if len(deck.cards) + len(deck.faults) > 2 * MAX_CARDS or len(deck.names) >= MAX_CARDS:
        raise Malformed(f"{FILE} may hold at most {MAX_CARDS} cards. Take some out.")
    name = None
    try:
        name = NAME.read(typed, f"The name of the card {quote(typed)} in {FILE}")
        if normalize_keeping_marks(name) in map(normalize_keeping_marks, deck.names):
            name = None  # it stands for the first of the two
            raise Malformed(f"{FILE} has two cards called {quote(typed)}. Rename the second.")
        deck.cards.append(_read_entry(name, entry, deck.traps))
    except Malformed as error:
        deck.faults.append(Fault(str(error), name))


def _read_entry(name: str, entry: Any, traps: dict[str, str]) -> Printed:
    where = _where(name)
    if not isinstance(entry, dict):
        raise Malformed(f"{where} is not written as a card. {_HOW_TO_WRITE}")
    lines = {normalize(key): value for key, value in entry.items()}
    if stray := [key for key in entry if normalize(key) not in ("size", "path")]:
        raise Malformed(f"{where} has {quote(stray[0])}, which cards do not. {_HOW_TO_WRITE}")
    if len(lines) < len(entry):
        raise Malformed(f"{where} has a line twice. Keep one size and one path.")
    if (size := _SIZES.get(normalize(str(lines.get("size"))).replace(" ", ""))) is None:
        raise Malformed(f"{where} needs the size of its board. Write size = 4 or size = 6.")
    if not isinstance(lines.get("path"), str):
        raise Malformed(f'{where} needs its path as text. Write it like path = "a1 b1 b2:wolf".')
    path = CARD_TEXT.read(lines["path"], where)
    return Printed(name, size, read_card(path, size, traps, where))
