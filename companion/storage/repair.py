"""Keeps the spare copy of the database, and rebuilds a damaged database from it."""

import logging
import shutil
import sqlite3
import time
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.core.messages import Message, msg
from companion.storage import rows, salvage, schema
from companion.storage.files import put_in_place, require_room, unused_name

SPARE = "games-spare.sqlite3"
# Once this exists the rebuilding is done, and a box that lost power has only to swap it in.
_REBUILT = "games-rebuilt.sqlite3"

_log = logging.getLogger(__name__)


def check(db: sqlite3.Connection) -> None:
    schema.check_sound(db)
    if schema.check_version(db) == schema.VERSION:
        rows.check_history(db)


def count_games(path: Path) -> int:
    """Checks the whole file, and raises if it is damaged. It is safe beside a running box."""
    with closing(schema.open_to_read(path)) as db:
        schema.check_sound(db)
        return int(db.execute("SELECT count(*) FROM games").fetchone()[0])


def copy_database(path: Path, to: Path) -> None:
    """A sound copy of one moment, made while the box plays on."""
    _remove(to)
    with closing(schema.open_to_read(path)) as db:
        check(db)
        db.execute("VACUUM INTO ?", (str(to),))


def size(folder: Path) -> int:
    """No copy of the database is larger."""
    return sum(file.stat().st_size for file in schema.files(folder / schema.FILE) if file.exists())


def keep_spare(folder: Path) -> None:
    require_room(folder, (folder / schema.FILE).stat().st_size)
    with _draft_of(folder / SPARE) as draft:
        copy_database(folder / schema.FILE, draft)


def is_missing(folder: Path) -> bool:
    """An empty file looks like a new database to SQLite, but not if the box has a spare."""
    path = folder / schema.FILE
    empty = not (path.exists() and path.stat().st_size)
    return (folder / _REBUILT).exists() or (empty and (folder / SPARE).exists())


def rebuild(folder: Path, unreadable: Collection[str]) -> None:
    """Makes a new database beside the damaged one, which it leaves as it is.

    `unreadable` are the games known not to open.
    """
    if (folder / _REBUILT).exists():
        return
    with _draft_of(folder / _REBUILT) as draft:
        _copy_spare(folder, draft)
        with closing(schema.open_to_write(draft)) as db:
            salvage.copy_readable(folder, db, unreadable)
            db.execute("PRAGMA journal_mode = DELETE")  # one file, or an error if it cannot be


def rebuild_from(db: sqlite3.Connection, folder: Path) -> None:
    """A connection can still read all of a file that has been deleted."""
    with _draft_of(folder / _REBUILT) as draft:
        db.execute("VACUUM INTO ?", (str(draft),))


def forget_old_games(folder: Path) -> None:
    """Removes all that could bring them back into a database that takes their place."""
    for name in (SPARE, _REBUILT, f"{schema.FILE}-wal", f"{schema.FILE}-shm"):
        (folder / name).unlink(missing_ok=True)


def swap_in(folder: Path) -> Message:
    """Sets the damaged database aside for the rebuilt one. Returns what to tell the table."""
    found = [file for file in schema.files(folder / schema.FILE) if file.exists()]
    aside = unused_name(folder / time.strftime("damaged-%Y%m%d-%H%M%S"))
    for file in found:
        aside.mkdir(exist_ok=True)
        file.rename(aside / file.name)
    put_in_place(folder / _REBUILT, folder / schema.FILE)
    spare = (folder / SPARE).exists()
    if found and spare:
        return msg(
            "The saved games were damaged. The box started from its spare copy and what could "
            "still be read. The old file is in {folder}.",
            folder=aside.name,
        )
    if found:
        return msg(
            "The saved games were damaged. The box started from what could still be read. "
            "The old file is in {folder}.",
            folder=aside.name,
        )
    if spare:
        return msg(
            "The saved games were missing. The box started from its spare copy and what was left."
        )
    return msg("The saved games were missing. The box started from what was left.")


def leftovers(folder: Path) -> list[Path]:
    """What a pulled plug left of a backup, a restore or a spare copy."""
    return [*folder.glob("tmp*.draft"), *folder.glob(f"{SPARE}.draft*")]


def sweep(paths: list[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            shutil.rmtree(path) if path.is_dir() else path.unlink()


@contextmanager
def _draft_of(database: Path) -> Iterator[Path]:
    """Where to make a database, which takes that name only once it is whole."""
    draft = Path(f"{database}.draft")
    try:
        _remove(draft)
        yield draft
        put_in_place(draft, database)
    finally:
        with suppress(OSError):
            _remove(draft)


def _copy_spare(folder: Path, draft: Path) -> None:
    if not (folder / SPARE).exists():
        return
    try:
        copy_database(folder / SPARE, draft)
    except sqlite3.DatabaseError as error:
        if not schema.is_damage(error):
            raise
        _log.error("The spare copy is damaged too: %s", error)
        (folder / SPARE).rename(unused_name(folder / "damaged-spare.sqlite3"))
        _remove(draft)


def _remove(database: Path) -> None:
    for file in (*schema.files(database), Path(f"{database}-journal")):
        file.unlink(missing_ok=True)
