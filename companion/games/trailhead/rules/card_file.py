"""Reads the card file, and gives a hint for each common mistake in editing it."""

import re

from companion.core.errors import Malformed
from companion.core.fields import Json, MapOf, Object, check_distinct, normalize, quote
from companion.core.messages import all_of, joined, msg
from companion.core.parsing import read_toml
from companion.games.trailhead.rules.effects import DECKS, GREEN_FIELDS, PRICE, STANDING_FIELDS
from companion.games.trailhead.rules.known import MAX_CARDS
from companion.games.trailhead.rules.words import (
    DECK_WORDS,
)

FILE = "trailhead-cards.toml"
ENTRIES = {
    "green": Object({"cost?": PRICE, **GREEN_FIELDS}),
    "gold": Object({"cost?": PRICE, **STANDING_FIELDS}),
    "explore": Object(STANDING_FIELDS),
}
# The file's contents, and the `cards` option in which a saved game carries its copy.
CARDS = Object({f"{deck}?": MapOf(entry, MAX_CARDS) for deck, entry in ENTRIES.items()})

_HEADING = msg(
    'Begin each card with its deck and its name in straight quotes, as in [green."My card"].'
)
_PAYS = msg("Give what tiles of 1, 2 and 3 water cost, as in pays = [1, 2, 1].")
# Patterns for the line that is not TOML. The first that matches gives the hint.
_HINTS = (
    (r"^\s*\[|^[^=]*\]", _HEADING),
    (r"^\s*pays\b", _PAYS),
    (r"^\s*move\s+cost", msg("Write move_cost, with no space.")),
    (r"=\s*[\u2212\u2013\u2014]", msg("Write a minus as a plain hyphen, as in water = -1.")),
    (r"^\s*who\b", msg('Put the word in straight quotes, as in who = "chosen".')),
    (r"=|^\s*\w+\s+-?\d", msg("Write a key, an equals sign and a number alone, as in cost = 3.")),
    (r"", msg("Begin a comment with #.")),
)


def read_cards(text: str) -> Json:
    decks: dict[str, Json] = {}
    for heading, cards in _parsed(text).items():
        if normalize(heading) not in DECKS:
            fault = msg(
                "{file} has {heading} in no deck. The decks are {decks}.",
                file=FILE,
                heading=quote(heading),
                decks=all_of(DECKS),
            )
            raise Malformed(joined([fault, _HEADING]))
        _check_layout(normalize(heading), cards)
        deck = decks.setdefault(normalize(heading), {})  # [green.…] and [Green.…] are one deck
        where = msg("{entry} in {whole}", entry=normalize(heading), whole=FILE)
        check_distinct([*deck, *cards], where)
        deck |= cards
    return CARDS.read(decks, FILE)


def _parsed(text: str) -> Json:
    try:
        return read_toml(text + "\n", FILE)  # so that a slip in the last line has a line number
    except Malformed as error:
        at = re.search(r"\(at line (\d+), column \d+\)\.$", str(error))
        if at is None:  # it has its hint already, or no line to blame
            raise
        line = text.split("\n")[int(at[1]) - 1][:300]
        if re.search("twice|overwrite", str(error)):
            hint = msg("That is given twice: remove one, or give each card a heading of its own.")
        else:
            hint = next(hint for pattern, hint in _HINTS if re.search(pattern, line, re.IGNORECASE))
        fault = msg("{file} is not valid TOML at line {line}.", file=FILE, line=at[1])
        raise Malformed(joined([fault, hint])) from None


def _check_layout(deck: str, cards: object) -> None:
    if not isinstance(cards, dict):
        fault = msg("{file} has a {deck} card with no name.", file=FILE, deck=DECK_WORDS[deck])
        raise Malformed(joined([fault, _HEADING]))
    for name, entry in cards.items():
        card = msg(
            "{name} among the {deck} cards in {file}",
            name=quote(name),
            deck=DECK_WORDS[deck],
            file=FILE,
        )
        if not isinstance(entry, dict) or any(isinstance(part, dict) for part in entry.values()):
            fault = msg("{card} is not laid out as a card.", card=card)
            raise Malformed(joined([fault, _HEADING]))
        for key, value in entry.items():
            if normalize(key) == "pays" and not (isinstance(value, list) and len(value) == 3):
                fault = msg("{card} needs three numbers for pays.", card=card)
                raise Malformed(joined([fault, _PAYS]))
