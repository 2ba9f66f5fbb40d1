"""Measures a backup's games a row at a time, and refuses one that would fill the box's memory."""

import json
import sqlite3
import sys
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from companion.core.errors import GameError, TooLarge
from companion.registry import rules_for
from companion.session.game_session import MAX_LINES, needs_upgrade

MAX_ROW_BYTES = 16 * 2**20
_MAX_LOG_BYTES = 64 * 2**20
_MAX_LINES = 2 * MAX_LINES
# Parsed JSON takes up to 90 bytes for each of its parts, however short their text is.
_MAX_PARTS = 1_300_000
_MAX_COMMAND_PARTS = 200_000
_DEFAULT_COMMAND_PARTS = 8
_TOO_LARGE = "This backup holds more in one game than a box can, so nothing was changed."


def check(db: sqlite3.Connection) -> None:
    lines = db.execute("SELECT game, command, text, source, at, remaining_ms, minor FROM log")
    for game_id, log in groupby(lines, itemgetter(0)):
        _check_log(db, game_id, log)
    for row in db.execute("SELECT summary, seats, snapshot, base, setup FROM games"):
        _check_json(row)
    _check_json(value for (value,) in db.execute("SELECT value FROM memory"))


def _check_log(db: sqlite3.Connection, game_id: object, log: Iterator[tuple[object, ...]]) -> None:
    size = junk = 0
    for count, line in enumerate(log, 1):
        size += sum(map(sys.getsizeof, line[1:]))
        parts = _parts(line[1])
        if parts > _DEFAULT_COMMAND_PARTS and (
            parts > _MAX_COMMAND_PARTS or not _is_move(db, game_id, str(line[1]))
        ):
            junk += parts
        if count > _MAX_LINES or size > _MAX_LOG_BYTES or junk > _MAX_COMMAND_PARTS:
            raise TooLarge(_TOO_LARGE)


def _is_move(db: sqlite3.Connection, game_id: object, command: str) -> bool:
    """What could have been played is let in, however much of it there is."""
    game = db.execute("SELECT kind, rules FROM games WHERE id = ?", (game_id,)).fetchone()
    try:
        return needs_upgrade(*game) or bool(rules_for(game[0]).check(json.loads(command)))
    except (GameError, ValueError, TypeError, LookupError, AttributeError, RecursionError):
        return False


def _check_json(values: Iterable[object]) -> None:
    size = parts = 0
    for value in values:
        size, parts = size + sys.getsizeof(value), parts + _parts(value)
        if size > MAX_ROW_BYTES or parts > _MAX_PARTS:
            raise TooLarge(_TOO_LARGE)


def _parts(value: object) -> int:
    text = value.decode("latin-1") if isinstance(value, bytes) else str(value)
    return sum(map(text.count, "[{,:"))
