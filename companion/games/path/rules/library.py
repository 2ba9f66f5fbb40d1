"""The library of printed cards and trap pairs: what phones see of it, and how they edit it."""

from typing import Any

from companion.core.errors import Malformed, Refused
from companion.core.fields import NAME, Json, Object, quote, spelling
from companion.core.library import Library, editable, key_in, with_entry, with_tables
from companion.core.messages import Message, all_of, joined, msg
from companion.core.parsing import read_toml
from companion.games.path.rules.cards import CARD_TEXT, SIZE, TRAP_PAIRS, read_card
from companion.games.path.rules.deck import FILE, MAX_CARDS, Deck, read_deck

_CARD = Object({"name": NAME, "size": SIZE, "path": CARD_TEXT})
_CHANGE = Object(
    {
        "add?": _CARD,
        "retrace?": _CARD,
        "rename?": Object({"name": NAME, "to": NAME}),
        "remove?": NAME,
        "traps?": TRAP_PAIRS,
    }
)


class CardLibrary(Library[Deck]):
    file = FILE

    def read(self, text: str) -> Deck:
        return read_deck(text)

    def faults(self, contents: Deck) -> list[Message]:
        return [fault.text for fault in contents.faults]

    def show(self, contents: Deck) -> Json:
        shown = {
            "traps": dict(contents.traps),
            "cards": [{"name": card.name, "size": card.size} for card in contents.cards],
        }
        faults = [{"text": fault.text, "card": fault.card} for fault in contents.faults]
        return {**shown, "faults": faults} if faults else shown

    def edit(self, text: str, change: Json) -> str:
        change, deck = _CHANGE.read(change, msg("The change")), self.read(text)
        if len(change) != 1:
            raise Malformed(msg("The change needs one of {fields}.", fields=all_of(_CHANGE.fields)))
        document = _document(text, deck)
        if "traps" in change:
            return _with_actions(document, deck, change["traps"])
        if "add" in change:
            return _with_card(document, deck, **change["add"])
        if "retrace" in change:
            return _retraced(document, deck, **change["retrace"])
        if "rename" in change:
            return _renamed(document, deck, **change["rename"])
        _remove_card(document, deck.spelled(change["remove"]))
        return str(document.as_string())


def _document(text: str, deck: Deck) -> Any:
    """A spoiled card can be mended from a phone, but not a file whose layout is broken."""
    try:
        tables = read_toml(text, FILE)
    except Malformed:
        tables = None
    if tables is None or not all(isinstance(table, dict) for table in tables.values()):
        refusal = msg("The library cannot change until its file is mended.")
        raise Refused(joined([refusal, deck.faults[0].text]))
    return editable(text)


def _remove_card(document: Any, name: str) -> None:
    cards = next(
        table
        for heading, table in document.items()
        if spelling(["cards"], heading) and spelling(table, name)
    )
    del cards[key_in(cards, name)]


def _check_free(names: list[str], name: str) -> None:
    if spelling(names, name):
        raise Refused(msg("The library already has a card called {name}.", name=quote(name)))


def _entry(deck: Deck, size: int, path: str) -> Json:
    return {"size": size, "path": str(read_card(path, size, deck.traps, msg("The card")))}


def _with_card(document: Any, deck: Deck, name: str, size: int, path: str) -> str:
    entry = _entry(deck, size, path)
    _check_free(deck.names, name)
    if len(deck.names) >= MAX_CARDS:
        raise Refused(
            msg("The library is full at {maximum} cards. Remove one first.", maximum=MAX_CARDS)
        )
    return with_entry(document, "cards", name, entry)


def _retraced(document: Any, deck: Deck, name: str, size: int, path: str) -> str:
    name, entry = deck.spelled(name), _entry(deck, size, path)
    _remove_card(document, name)
    return with_entry(editable(document.as_string()), "cards", name, entry)


def _renamed(document: Any, deck: Deck, name: str, to: str) -> str:
    printed = deck.named(name)
    _check_free([other for other in deck.names if other != printed.name], to)
    _remove_card(document, printed.name)
    entry = {"size": printed.size, "path": str(printed.card)}
    return with_entry(editable(document.as_string()), "cards", to, entry)


def _with_actions(document: Any, deck: Deck, pairs: dict[str, str]) -> str:
    """Only the actions change, since the cards depend on the traps."""
    if unknown := pairs.keys() - deck.traps.keys():
        raise Refused(msg("The library has no trap called {trap}.", trap=quote(min(unknown))))
    traps = document.get(key_in(document, "traps"))
    if traps is None:
        return with_tables(document, {"traps": deck.traps | pairs})
    for trap, action in pairs.items():
        traps[key_in(traps, trap)] = action
    return str(document.as_string())
