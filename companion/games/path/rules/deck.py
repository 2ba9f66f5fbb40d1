"""Reads path-cards.toml. A mistake spoils only its own card, and the rest stay usable."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from companion.core.errors import Malformed, Refused
from companion.core.fields import NAME, Json, normalize, normalize_keeping_marks, quote, spelling
from companion.core.messages import Message, joined, msg
from companion.core.parsing import read_toml
from companion.games.path.rules.cards import (
    CARD_TEXT,
    DEFAULT_TRAPS,
    SIZES,
    TRAP_PAIRS,
    Card,
    read_card,
)

FILE = "path-cards.toml"
MAX_CARDS = 200

_SIZES = {f"{n}{rest}": n for n in SIZES for rest in ("", ".0", f"x{n}", f"×{n}")}
_HEADING = re.compile(r"^(?=[^\S\n]*\[)", re.MULTILINE)
_CARD_HEADING = re.compile(r"\s*\[+\s*cards\s*\.[\s\"'“‘]*([^\n\]\"”]{1,40})", re.IGNORECASE)
_HOW_TO_WRITE = msg(
    'A card is a heading such as [cards."Blue 3"], then the lines size = 4 and '
    'path = "a1 b1 b2:wolf".'
)
_HOW_TO_PAIR = msg(
    'Under [traps], write a line such as wolf = "bone" for each trap. '
    "Until then, games use the usual actions."
)


@dataclass(frozen=True)
class PrintedCard:
    name: str
    size: int
    card: Card


@dataclass(frozen=True)
class Fault:
    """A mistake in the file. Any phone may read it, so it never quotes a path."""

    text: Message
    card: str | None = None


@dataclass
class Deck:
    """The contents of the card file."""

    traps: dict[str, str]
    cards: list[PrintedCard] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        """Spoiled cards included."""
        spoiled = [fault.card for fault in self.faults if fault.card]
        return [printed.name for printed in self.cards] + spoiled

    def report(self, *sentences: Message, card: str | None = None) -> None:
        self.faults.append(Fault(joined(sentences), card))

    def spelled(self, typed: str) -> str:
        if (name := spelling(self.names, typed)) is None:
            raise Refused(msg("The library has no card called {name}.", name=quote(typed)))
        return name

    def named(self, typed: str) -> PrintedCard:
        name = self.spelled(typed)
        if printed := next((card for card in self.cards if card.name == name), None):
            return printed
        raise Refused(next(fault.text for fault in self.faults if fault.card == name))


def read_deck(text: str) -> Deck:
    """Malformed only if no part of the file can be read."""
    deck = Deck(dict(DEFAULT_TRAPS))
    tables = [pair for part in _parts(text, deck) for pair in part.items()]
    if deck.faults and not tables:
        raise Malformed(deck.faults[0].text)
    pairs = [table for heading, table in tables if normalize(heading) == "traps"]
    if len(pairs) > 1:
        deck.report(msg("{file} has [traps] twice. Put every trap under the first.", file=FILE))
    if pairs:
        _take_traps(deck, pairs[0])
    for heading, table in tables:
        if normalize(heading) == "cards" and isinstance(table, dict):
            for name, entry in table.items():
                _take_card(deck, name, entry)
        elif normalize(heading) != "traps":
            stray = msg("{file}: {heading} is out of place.", file=FILE, heading=quote(heading))
            deck.report(stray, _HOW_TO_WRITE)
    return deck


def _parts(text: str, deck: Deck) -> Iterator[Json]:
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
            deck.report(error.message, _HOW_TO_PAIR if is_traps else _HOW_TO_WRITE, card=name)
        lines_before += section.count("\n")


def _where(name: str) -> Message:
    return msg("The card {name} in {file}", name=quote(name), file=FILE)


def _take_traps(deck: Deck, pairs: object) -> None:
    if not isinstance(pairs, dict):
        deck.report(msg("{file}: the traps cannot be read.", file=FILE), _HOW_TO_PAIR)
        return
    if any(
        normalize(key) == "path" and len(str(value).split()) > 1 for key, value in pairs.items()
    ):
        deck.report(msg("{file}: a card has no heading.", file=FILE), _HOW_TO_WRITE)
        pairs = {
            key: value for key, value in pairs.items() if normalize(key) not in ("size", "path")
        }
    try:
        deck.traps = TRAP_PAIRS.read(pairs, msg("[traps] in {file}", file=FILE))
    except Malformed as error:
        deck.report(error.message, _HOW_TO_PAIR)


def _take_card(deck: Deck, typed: str, entry: object) -> None:
    if len(deck.cards) + len(deck.faults) > 2 * MAX_CARDS or len(deck.names) >= MAX_CARDS:
        raise Malformed(
            msg(
                "{file} may hold at most {maximum} cards. Take some out.",
                file=FILE,
                maximum=MAX_CARDS,
            )
        )
    name = None
    try:
        where = msg("The name of the card {name} in {file}", name=quote(typed), file=FILE)
        name = NAME.read(typed, where)
        if normalize_keeping_marks(name) in map(normalize_keeping_marks, deck.names):
            name = None  # it stands for the first of the two
            raise Malformed(
                msg(
                    "{file} has two cards called {name}. Rename the second.",
                    file=FILE,
                    name=quote(typed),
                )
            )
        deck.cards.append(_read_entry(name, entry, deck.traps))
    except Malformed as error:
        deck.report(error.message, card=name)


def _read_entry(name: str, entry: object, traps: dict[str, str]) -> PrintedCard:
    where = _where(name)
    if not isinstance(entry, dict):
        fault = msg("{card} is not written as a card.", card=where)
        raise Malformed(joined([fault, _HOW_TO_WRITE]))
    lines = {normalize(key): value for key, value in entry.items()}
    if stray := [key for key in entry if normalize(key) not in ("size", "path")]:
        fault = msg("{card} has {key}, which cards do not.", card=where, key=quote(stray[0]))
        raise Malformed(joined([fault, _HOW_TO_WRITE]))
    if len(lines) < len(entry):
        raise Malformed(msg("{card} has a line twice. Keep one size and one path.", card=where))
    if (size := _SIZES.get(normalize(str(lines.get("size"))).replace(" ", ""))) is None:
        raise Malformed(
            msg("{card} needs the size of its board. Write size = 4 or size = 6.", card=where)
        )
    if not isinstance(lines.get("path"), str):
        raise Malformed(
            msg('{card} needs its path as text. Write it like path = "a1 b1 b2:wolf".', card=where)
        )
    path = CARD_TEXT.read(lines["path"], where)
    return PrintedCard(name, size, read_card(path, size, traps, where))
