"""Reads what the box had saved, whatever state the disk was left in."""

import sqlite3
import time
from dataclasses import dataclass

from companion.games.fields import Json
from companion.table import rows, schema
from companion.table.errors import DataFolderError, NotFound
from companion.table.sitting import Sitting
from companion.table.store import Store

# After a crash, phones may have seen numbers that were never saved.
_CRASH_JUMP = 100_000


@dataclass(frozen=True)
class Saved:
    memory: Json
    sitting: Sitting | None
    recovery: str | None  # what happened to a damaged database


def fresh_seq(seq: int) -> int:
    """Past any number used so far, even if there is no telling what was saved last."""
    return max(seq + _CRASH_JUMP, int(time.time() * 1000))


def open_saved(store: Store) -> Saved:
    happened: list[str] = []
    store.on_recovered = happened.append
    if (store.folder / schema.FILE).exists():
        _refuse_later_version(store)
    for _attempt in range(3):  # the database, then what was salvaged, then the spare alone
        store.write()
        store.flush()
        try:
            memory, sitting = _read(store)
            break
        except sqlite3.DatabaseError as error:
            store.report(error)
            failure = error
    else:
        raise DataFolderError(f"Cannot read the saved games in {store.folder}: {failure}.")
    seq = memory.get("seq", 0) + (0 if memory.get("closed", True) else _CRASH_JUMP)
    store.write(rows.save_memory("closed", False), rows.save_memory("seq", seq))
    if not store.flush() or happened:
        seq = fresh_seq(seq)
        store.write(rows.save_memory("seq", seq))
    return Saved(
        memory | {"seq": seq, "closed": False}, sitting, happened[-1] if happened else None
    )


def _refuse_later_version(store: Store) -> None:
    try:
        schema.open_to_read(store.folder / schema.FILE).close()
    except sqlite3.DatabaseError as error:
        store.report(error)


def _read(store: Store) -> tuple[Json, Sitting | None]:
    with store.reading() as db:
        memory = rows.load_memory(db)
        try:
            return memory, rows.fetch_game(db, memory.get("current") or "")()
        except NotFound:
            return memory, None
