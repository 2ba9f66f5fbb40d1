"""Reads the card file, and says how to mend the slips that are commonly made in editing it."""

import re

from companion.core.errors import Malformed
from companion.core.fields import Json, MapOf, Object, check_distinct, listed, normalize, quote
from companion.core.parsing import read_toml
from companion.games.trailhead.rules.effects import DECKS, GREEN_FIELDS, PRICE, STANDING_FIELDS
from companion.games.trailhead.rules.known import MAX_CARDS

FILE = "trailhead-cards.toml"
ENTRIES = {
    "green": Object({"cost?": PRICE, **GREEN_FIELDS}),
    "gold": Object({"cost?": PRICE, **STANDING_FIELDS}),
    "explore": Object(STANDING_FIELDS),
}
# The file's contents, and the `cards` option in which a saved game carries its copy.
CARDS = Object({f"{deck}?": MapOf(entry, MAX_CARDS) for deck, entry in ENTRIES.items()})

_HEADING = 'Begin each card with its deck and its name in straight quotes, as in [green."My card"].'
_PAYS = "Give what tiles of 1, 2 and 3 water cost, as in pays = [1, 2, 1]."
# By the look of the line that is not TOML. The first that fits is given.
_CURES = (
    (r"^\s*\[|^[^=]*\]", _HEADING),
    (r"^\s*pays\b", _PAYS),
    (r"^\s*move\s+cost", "Write move_cost, with no space."),
    (r"=\s*[\u2212\u2013\u2014]", "Write a minus as a plain hyphen, as in water = -1."),
    (r"^\s*who\b", 'Put the word in straight quotes, as in who = "chosen".'),
    (r"=|^\s*\w+\s+-?\d", "Write a key, an equals sign and a number alone, as in cost = 3."),
    (r"", "Begin a comment with #."),
)


def read_cards(text: str) -> Json:
    decks: dict[str, Json] = {}
    for heading, cards in _parsed(text).items():
        if normalize(heading) not in DECKS:
            raise Malformed(
                f"{FILE} has {quote(heading)} in no deck. The decks are {listed(DECKS)}. {_HEADING}"
            )
        _check_layout(normalize(heading), cards)
        deck = decks.setdefault(normalize(heading), {})  # [green.…] and [Green.…] are one deck
        check_distinct([*deck, *cards], f"{normalize(heading)} in {FILE}")
        deck |= cards
    return CARDS.read(decks, FILE)


def _parsed(text: str) -> Json:
    try:
        return read_toml(text + "\n", FILE)  # so that a slip in the last line has a line number
    except Malformed as error:
        at = re.search(r"\(at line (\d+), column \d+\)\.$", str(error))
        if at is None:  # it has its cure already, or no line to blame
            raise
        line = text.split("\n")[int(at[1]) - 1][:300]
        if re.search("twice|overwrite", str(error)):
            cure = "That is given twice: remove one, or give each card a heading of its own."
        else:
            cure = next(cure for look, cure in _CURES if re.search(look, line, re.IGNORECASE))
        raise Malformed(f"{FILE} is not valid TOML at line {at[1]}. {cure}") from None


def _check_layout(deck: str, cards: object) -> None:
    if not isinstance(cards, dict):
        raise Malformed(f"{FILE} has a {deck} card with no name. {_HEADING}")
    for name, entry in cards.items():
        where = f"{quote(name)} among the {deck} cards in {FILE}"
        if not isinstance(entry, dict) or any(isinstance(part, dict) for part in entry.values()):
            raise Malformed(f"{where} is not laid out as a card. {_HEADING}")
        for key, value in entry.items():
            if normalize(key) == "pays" and not (isinstance(value, list) and len(value) == 3):
                raise Malformed(f"{where} needs three numbers for pays. {_PAYS}")
