"""The cards that a table has described, kept between games in trailhead-cards.toml."""

from collections.abc import MutableMapping
from typing import Any

from companion.games.errors import Malformed, Refused
from companion.games.fields import NAME, Anything, Choice, Flag, Json, Keyed, Shape, fold, quote
from companion.games.library import Library, editable, key_in, with_entry
from companion.games.trailhead.effects import (
    DECKS,
    GREEN_FIELDS,
    PRICE,
    STANDING_FIELDS,
    effect_fields,
    show_card,
)
from companion.games.trailhead.state import Card, Effect, Game
from companion.games.typed_text import read_toml

MOST_CARDS = 60  # in a deck; the largest printed one has 27

_ENTRIES = {
    "green": Shape({"cost?": PRICE, **GREEN_FIELDS}),
    "gold": Shape({"cost?": PRICE, **STANDING_FIELDS}),
    "explore": Shape(STANDING_FIELDS),
}
# The file's contents, and the `cards` option in which a saved game carries its copy.
CARDS = Shape({f"{deck}?": Keyed(entry, MOST_CARDS) for deck, entry in _ENTRIES.items()})
_CHANGE = Shape({"deck": Choice(*DECKS), "name": NAME, "card?": Anything(), "remove?": Flag()})


def cards_from(contents: Json) -> list[Card]:
    cards = []
    for deck, entries in CARDS.read(contents, "cards").items():  # a copy, to take apart
        for name, entry in entries.items():
            cost = entry.pop("cost", None)
            cards.append(Card(deck, name, cost, Effect(**entry) if entry else None))
    return cards


class CardLibrary(Library[Json]):
    file = "trailhead-cards.toml"

    def read(self, text: str) -> Json:
        return CARDS.read(read_toml(text, self.file), self.file)

    def show(self, contents: Json) -> Json:
        return {"cards": [show_card(card) for card in cards_from(contents)]}

    def edit(self, text: str, change: Json) -> str:
        """`{deck, name, card}` writes a card's entry, and `{deck, name, remove: true}` drops it."""
        change = _CHANGE.read(change, "The change")
        if ("card" in change) == change.get("remove", False):
            raise Malformed("The change needs either card or remove.")
        self.read(text)
        edited = _edited(editable(text), change["deck"], change["name"], change.get("card"))
        self.read(edited)
        return edited

    def learn(self, before: Game, after: Game, command: Json) -> list[Json]:
        card = after.learned
        if card is None:
            return []
        entry = {} if card.cost is None else {"cost": card.cost}
        entry |= effect_fields(card.effect or Effect())
        return [{"deck": card.deck, "name": card.name, "card": entry}]


def _edited(document: Any, deck: str, name: str, card: Json | None) -> str:
    cards = document.get(key_in(document, deck), {})
    name = key_in(cards, name)
    if card is None:
        if name not in cards:
            raise Refused(f"The {deck} deck has no card called {quote(name)}.")
        del cards[name]
    else:
        entry = _ENTRIES[deck].read(card, "card")
        if name not in cards:
            return with_entry(document, deck, name, entry)
        _rewrite(cards[name], entry)
    return str(document.as_string())


def _rewrite(entry: MutableMapping[str, Any], fields: Json) -> None:
    """Key by key, so that comments inside the entry stay."""
    for key, value in fields.items():
        entry[key_in(entry, key)] = value
    for key in [key for key in entry if fold(key) not in fields]:
        del entry[key]
