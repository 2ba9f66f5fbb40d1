"""The cards that a table has described, kept between games in trailhead-cards.toml."""

from typing import Any

from companion.core.errors import Malformed, Refused
from companion.core.fields import (
    NAME,
    Anything,
    Choice,
    Flag,
    Json,
    ListOf,
    Object,
    normalize,
    quote,
    spelling,
)
from companion.core.library import Library, editable, key_in, rewrite, with_entry
from companion.core.messages import msg
from companion.core.moves import Command
from companion.games.trailhead.rules.card_file import CARDS, ENTRIES, FILE, read_cards
from companion.games.trailhead.rules.effects import DECKS, effect_fields, show_card
from companion.games.trailhead.rules.known import entry_for
from companion.games.trailhead.rules.state import Card, Effect, Game
from companion.games.trailhead.rules.words import (
    DECK_WORDS,
)

_KEYS = list(ENTRIES["green"].fields)
_SOME_KEYS = ListOf(Choice(*_KEYS), 0, len(_KEYS))
_CHANGE = Object(
    {
        "deck": Choice(*DECKS),
        "name": NAME,
        "card?": Anything(),
        "remove?": Flag(),
        "was?": NAME,
        "only?": _SOME_KEYS,
        "fill?": _SOME_KEYS,
    }
)


def cards_from(contents: Json) -> list[Card]:
    cards = []
    for deck, entries in CARDS.read(contents, "cards").items():  # a copy, to take apart
        for name, entry in entries.items():
            cost = entry.pop("cost", None)
            cards.append(Card(deck, name, cost, Effect(**entry) if entry else None))
    return cards


class CardLibrary(Library[Json]):
    file = FILE

    def read(self, text: str) -> Json:
        return read_cards(text)

    def show(self, contents: Json) -> Json:
        return {"cards": [show_card(card) for card in cards_from(contents)]}

    def edit(self, text: str, change: Json) -> str:
        """`{deck, name, card}` writes a card's entry, and `{deck, name, remove: true}` drops it.

        With `only`, an entry that is there takes just those keys from `card`, and those of `fill`
        that it lacks. With `was`, the entry of that name gives way to this one.
        """
        change = _CHANGE.read(change, msg("The change"))
        if ("card" in change) == change.get("remove", False):
            raise Malformed(msg("The change needs either card or remove."))
        deck, name = change["deck"], change["name"]
        cards = self.read(text).get(deck, {})
        old, present = spelling(cards, change.get("was") or name), spelling(cards, name)
        if "card" not in change:
            if present is None:
                raise Refused(
                    msg(
                        "The {deck} deck has no card called {name}.",
                        deck=DECK_WORDS[deck],
                        name=quote(name),
                    )
                )
            return _with_card(text, deck, present, None)
        entry = ENTRIES[deck].read(change["card"], "card")
        if "only" in change and (saved := present or old):
            entry = _merged(cards[saved], entry, change["only"], change.get("fill", []))
        if old and "was" in change and old != name:
            text = _with_card(text, deck, old, None)
        edited = _with_card(text, deck, name, entry)
        self.read(edited)
        return edited

    def learn(self, before: Game, after: Game, command: Command) -> list[Json]:
        if before.known == after.known:
            return []
        earlier = {(card.deck, card.name): card for card in before.known}
        later = {(card.deck, card.name): card for card in after.known}
        gone = next((card for key, card in earlier.items() if key not in later), None)
        renamed = gone and entry_for(after, gone.deck, command["new_name"])
        edits = []
        for key, card in later.items():
            old = earlier.get(key) or (gone if card is renamed else None)
            edit = _edit_for(old, card, command)
            if gone and card is renamed:
                edits.append(edit | {"was": gone.name})
            elif old is None or _entry(old) != _entry(card):
                edits.append(edit)
        return edits


def _entry(card: Card) -> Json:
    price = {} if card.cost is None else {"cost": card.cost}
    return price | effect_fields(card.effect or Effect())


def _edit_for(old: Card | None, card: Card, command: Command) -> Json:
    """The library edit for a changed card. The file may be newer, so it sets only what changed."""
    was, now = _entry(old) if old else {}, _entry(card)
    only = [key for key in _KEYS if was.get(key) != now.get(key)]
    price = ["cost"] * ("cost" in only)
    if "effect" in command and not (old and old.effect):
        only = price + [key for key in _KEYS if key != "cost"]
    elif old is None:
        only = price
    # What was paid may have been a discount, so it only stands in for a price that is unknown.
    fill = [] if "cost" in was or command.get("on_sale") else price
    only = [key for key in only if key not in fill]
    return {"deck": card.deck, "name": card.name, "card": now, "only": only, "fill": fill}


def _merged(saved: Json, card: Json, only: list[str], fill: list[str]) -> Json:
    taken = {key: card[key] for key in card if key in only or (key in fill and key not in saved)}
    return {key: value for key, value in saved.items() if key not in only} | taken


def _with_card(text: str, deck: str, name: str, entry: Json | None) -> str:
    document = editable(text)
    tables = [document[heading] for heading in document if normalize(heading) == deck]
    name = key_in([key for table in tables for key in table], name)
    cards: Any = next((table for table in tables if name in table), {})
    if entry is None:
        del cards[name]
    elif name in cards:
        rewrite(cards[name], entry)
    else:
        return with_entry(document, deck, name, entry)
    return str(document.as_string())
