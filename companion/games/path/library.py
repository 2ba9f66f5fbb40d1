"""The table's own printed cards and trap pairs, kept for later nights."""

from dataclasses import dataclass
from typing import Any

from companion.games.errors import Malformed, Refused
from companion.games.fields import NAME, Field, Json, Keyed, Shape, fold, quote
from companion.games.library import Library, editable, key_in, with_entry, with_tables
from companion.games.path.cards import CARD_TEXT, SIZE, TRAP_PAIRS, USUAL_TRAPS, Card, read_card
from companion.games.typed_text import read_toml

_MOST_CARDS = 200
_TYPED_SIZES = {f"{n}{rest}": n for n in (4, 6) for rest in ("", f"x{n}", f"×{n}")}


class _TypedSize(Field):
    """4 or 6, also as somebody might type it: "4" or "4x4"."""

    def read(self, value: object, name: str) -> Any:
        typed = fold(value).replace(" ", "") if isinstance(value, str) else ""
        return SIZE.read(_TYPED_SIZES.get(typed, value), name)

    def schema(self) -> Json:
        return SIZE.schema()


_ENTRY = {"size": _TypedSize(), "path": CARD_TEXT}
_FILE = Shape({"traps?": TRAP_PAIRS, "cards?": Keyed(Shape(_ENTRY), _MOST_CARDS)})
_CHANGE = Shape({"add?": Shape({"name": NAME, **_ENTRY}), "remove?": NAME, "traps?": TRAP_PAIRS})


@dataclass(frozen=True)
class Printed:
    name: str
    size: int
    card: Card


@dataclass(frozen=True)
class Deck:
    traps: dict[str, str]
    cards: list[Printed]

    def find(self, name: str) -> Printed | None:
        return next((card for card in self.cards if fold(card.name) == fold(name)), None)

    def named(self, name: str) -> Printed:
        if (card := self.find(name)) is None:
            raise Refused(f"The library has no card called {quote(name)}.")
        return card


class CardLibrary(Library[Deck]):
    file = "path-cards.toml"

    def read(self, text: str) -> Deck:
        contents = _FILE.read(read_toml(text, self.file), self.file)
        traps = contents.get("traps", dict(USUAL_TRAPS))
        cards = []
        for name, entry in contents.get("cards", {}).items():
            where = f"{self.file}, card {quote(name)}"
            card = read_card(entry["path"], entry["size"], traps, where)
            cards.append(Printed(name, entry["size"], card))
        return Deck(traps, cards)

    def show(self, contents: Deck) -> Json:
        return {
            "traps": dict(contents.traps),
            "cards": [{"name": card.name, "size": card.size} for card in contents.cards],
        }

    def edit(self, text: str, change: Json) -> str:
        """`{"add": {"name", "size", "path"}}`, `{"remove": name}` or `{"traps": pairs}`."""
        change, deck = _CHANGE.read(change, "The change"), self.read(text)
        if len(change) != 1:
            raise Malformed("The change needs one of add, remove and traps.")
        if "traps" in change:
            return _with_actions(text, deck, change["traps"])
        if "add" in change:
            return _with_card(text, deck, **change["add"])
        name, document = deck.named(change["remove"]).name, editable(text)
        cards = document[key_in(document, "cards")]
        del cards[key_in(cards, name)]
        return str(document.as_string())


def _with_card(text: str, deck: Deck, name: str, size: int, path: str) -> str:
    card = read_card(path, size, deck.traps, "The card")
    if deck.find(name):
        raise Refused(f"The library already has a card called {quote(name)}.")
    if len(deck.cards) >= _MOST_CARDS:
        raise Refused(f"The library is full at {_MOST_CARDS} cards. Remove one first.")
    return with_entry(editable(text), "cards", name, {"size": size, "path": str(card)})


def _with_actions(text: str, deck: Deck, pairs: Json) -> str:
    """Only the actions change, since the cards depend on the traps."""
    if unknown := pairs.keys() - deck.traps.keys():
        raise Refused(f"The library has no trap called {quote(min(unknown))}.")
    document = editable(text)
    traps = document.get(key_in(document, "traps"))
    if traps is None:
        return with_tables(document, {"traps": deck.traps | pairs})
    for trap, action in pairs.items():
        traps[key_in(traps, trap)] = action
    return str(document.as_string())
