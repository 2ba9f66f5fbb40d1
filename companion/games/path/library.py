"""The table's own printed cards and trap pairs, kept for later nights."""

from dataclasses import dataclass

from companion.games.errors import Malformed, Refused
from companion.games.fields import NAME, Json, Keyed, Shape, fold, quote
from companion.games.library import Library
from companion.games.path.cards import CARD_TEXT, SIZE, TRAP_PAIRS, USUAL_TRAPS, Card, read_card
from companion.games.typed_text import read_toml

_MOST_CARDS = 200
_ENTRY = {"size": SIZE, "path": CARD_TEXT}
_FILE = Shape({"traps?": TRAP_PAIRS, "cards?": Keyed(Shape(_ENTRY), _MOST_CARDS)})
_CHANGE = Shape({"add?": Shape({"name": NAME, **_ENTRY}), "remove?": NAME})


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
        """`{"add": {"name", "size", "path"}}` or `{"remove": name}`."""
        import tomlkit  # slow to load, and seldom needed

        change, deck = _CHANGE.read(change, "The change"), self.read(text)
        if len(change) != 1:
            raise Malformed("The change needs either add or remove.")
        document = tomlkit.parse(text)
        heading = next((key for key in document if fold(key) == "cards"), "cards")
        cards = document.get(heading, {})
        if "remove" in change:
            name = deck.named(change["remove"]).name
            del cards[next(key for key in cards if fold(key) == fold(name))]
        else:
            name, size = change["add"]["name"], change["add"]["size"]
            card = read_card(change["add"]["path"], size, deck.traps, "The card")
            if deck.find(name):
                raise Refused(f"The library already has a card called {quote(name)}.")
            if len(deck.cards) >= _MOST_CARDS:
                raise Refused(f"The library is full at {_MOST_CARDS} cards. Remove one first.")
            entry = {"size": size, "path": str(card)}
            if not isinstance(cards, tomlkit.items.InlineTable):
                # tomlkit would put the new heading in the middle of a run of dotted keys.
                return f"{text.rstrip()}\n\n{tomlkit.dumps({heading: {name: entry}})}"
            cards[name] = entry
        return tomlkit.dumps(document)
