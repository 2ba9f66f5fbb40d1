"""The keys of the `memory` table (a key-value table), and the validation of their values."""

import json
import sqlite3
import time
from typing import cast

from companion.core.errors import GameError, reason
from companion.core.fields import (
    NAME,
    Anything,
    Choice,
    Field,
    Flag,
    Int,
    Json,
    ListOf,
    Object,
    Text,
)
from companion.core.messages import msg
from companion.core.names import Merges
from companion.core.rules import SECONDS
from companion.storage.schema import Damaged

# After a crash, phones may have seen numbers that were never saved.
CRASH_JUMP = 100_000
MAX_MERGES = 200
BRIGHTNESS = Int(1, 5)
_SETTINGS: dict[str, Field] = {
    "sound?": Flag(),
    "brightness?": BRIGHTNESS,
    "facing?": Choice(0, 90, 180, 270),
    "seconds?": SECONDS,
}
PREFERENCES = Object(_SETTINGS)
# Any language, since a backup may come from a box that has more of them.
_STORED_PREFERENCES = Object(_SETTINGS | {"language?": Text(35)})
_LESSON = Object({"game": Text(64), "depth": Int(0, 2**53), "patch": Text(2**20)})
_EXAMPLE = ListOf(Text(255), 3, 3)  # its dice's name, its face and its id
_DICE_LESSON = Object(
    {"game": Text(64), "depth": Int(0, 2**53), "examples": ListOf(_EXAMPLE, 0, 100)}
)
# Of any kind, since a later release may have games that this one lacks.
_SETUP = Object({"game": Text(64), "players?": ListOf(NAME, 0, 100), "options?": Anything()})
_DATE = Object(
    {
        "boot": Text(64, empty=True),
        "offset": Int(-(2**53), 2**53),
        "from_phone": Flag(),
        "games": ListOf(Object({"id": Text(64), "line": Int(0, 2**53)}), 0, 1000),
    }
)
_KEYS: dict[str, Field] = {
    "seq": Int(0, 2**53),
    "closed": Flag(),  # whether the box last stopped in good order
    "code": Text(6),
    "current": Text(64),  # the id of the game on the table
    "clock": ListOf(Anything(), 3, 3),  # a game's id, its count of commands, and the time left
    "preferences": _STORED_PREFERENCES,
    "regulars": ListOf(NAME, 0, 100),
    "tonight": Object({"game": Text(64), "at": Int(0, 2**53), "players": ListOf(NAME, 0, 100)}),
    "merges": ListOf(ListOf(NAME, 2, 2), 0, MAX_MERGES),  # a name, and the one that it counts as
    "date": _DATE,
    "setups": ListOf(_SETUP, 0, 100),
    "in_play": ListOf(ListOf(Text(1000), 2, 2), 0, 10_000),  # a game's id, and a card that it hides
    "lessons": ListOf(_LESSON, 0, 10_000),  # what undo may yet take back from a library file
    "dice_lessons": ListOf(_DICE_LESSON, 0, 10_000),  # and from taught dice
}

BOX_KEYS = ("code", "seq", "closed", "date")  # a restore keeps these, and replaces all the others


def fresh_seq(seq: int) -> int:
    """Past any number used so far, even if there is no telling what was saved last."""
    return max(seq + CRASH_JUMP, int(time.time() * 1000))


def read(key: str, text: str) -> object:
    try:
        value = json.loads(text)
        return None if (key, value) == ("current", None) else _KEYS[key].read(value, key)
    except (ValueError, TypeError, LookupError, RecursionError, GameError) as error:
        raise Damaged(msg("its settings cannot be read: {reason}", reason=reason(error))) from None


def load(db: sqlite3.Connection) -> Json:
    found = db.execute("SELECT key, value FROM memory")
    return {key: read(key, text) for key, text in found if key in _KEYS}


def merges(db: sqlite3.Connection) -> Merges:
    found = db.execute("SELECT value FROM memory WHERE key = 'merges'").fetchone()
    return Merges(cast(list[list[str]], read("merges", found[0])) if found else ())
