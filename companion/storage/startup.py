"""Loads the saved values and the current game at start-up, repairing the database if need be."""

import sqlite3
from dataclasses import dataclass

from companion.core.errors import DataFolderError, NotFound, reason
from companion.core.fields import Json
from companion.core.messages import Message, msg
from companion.session.game_session import GameSession, NeedsUpgrade
from companion.storage import memory_table, rows, schema
from companion.storage.store import Store

_SHELVED = msg("The game that was on the table needs a later version of the companion. It is kept.")


@dataclass(frozen=True)
class Saved:
    memory: Json
    session: GameSession | None
    recovery: Message | None  # what happened to a damaged database, or to the game on the table


def open_saved(store: Store) -> Saved:
    happened: list[Message] = []
    store.on_recovered.add(happened.append)
    found = _read_or_recover(store)
    memory, session = found.memory, found.session
    crashed = not memory.get("closed", True)
    seq = memory.get("seq", 0) + memory_table.CRASH_JUMP * crashed
    store.write(rows.save_memory("closed", False), rows.save_memory("seq", seq))
    if not store.flush() or happened:
        seq = memory_table.fresh_seq(seq)
        store.write(rows.save_memory("seq", seq))
    if crashed and session and session.ended is not None:
        store.keep_spare()  # the plug may have been pulled before this game's copy was made
    return Saved(
        memory | {"seq": seq, "closed": False},
        session,
        happened[-1] if happened else found.recovery,
    )


def _read_or_recover(store: Store) -> Saved:
    """Nothing is written before this, so a later version's file or a damaged one stays as it is."""
    for _attempt in range(3):
        store.flush()  # rebuilds the database, if it is known to be damaged
        try:
            return _read(store)
        except sqlite3.DatabaseError as error:
            failure = error
    if schema.is_damage(failure):
        return Saved({}, None, None)  # the disk takes no writes, and the spare is no better
    raise DataFolderError(
        msg(
            "Cannot read the saved games in {folder}: {reason}.",
            folder=str(store.folder),
            reason=reason(failure),
        )
    )


def _read(store: Store) -> Saved:
    with store.reading() as db:
        memory = memory_table.load(db)
        try:
            return Saved(memory, rows.fetch_game(db, memory.get("current") or "")(), None)
        except NotFound:
            return Saved(memory, None, None)
        except NeedsUpgrade:
            return Saved(memory, None, _SHELVED)
