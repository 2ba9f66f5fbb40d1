"""The spare copy of the database, and starting again from it when the database is damaged."""

import logging
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from companion.table import rows, schema
from companion.table.errors import NotFound
from companion.table.files import put_in_place, unused_name

SPARE = "games-spare.sqlite3"

_log = logging.getLogger(__name__)


def copy_database(path: Path, to: Path) -> None:
    """A sound copy of one moment, made while the box plays on."""
    to.unlink(missing_ok=True)
    with closing(schema.open_to_read(path)) as db:
        schema.check_sound(db)
        db.execute("VACUUM INTO ?", (str(to),))


def keep_spare(folder: Path) -> None:
    draft = folder / f"{SPARE}.draft"
    try:
        copy_database(folder / schema.FILE, draft)
        put_in_place(draft, folder / SPARE)
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)


def is_missing(folder: Path) -> bool:
    """An empty file looks like a new database to SQLite, but not if the box has a spare."""
    path = folder / schema.FILE
    return (folder / SPARE).exists() and not (path.exists() and path.stat().st_size)


def recover(folder: Path) -> str:
    """Sets the database aside and rebuilds it from the spare. Returns what to tell the table."""
    path, draft = folder / schema.FILE, folder / f"{schema.FILE}.draft"
    aside = unused_name(folder / time.strftime("damaged-%Y%m%d-%H%M%S"))
    aside.mkdir()
    try:
        for ending in ("-wal", "-shm", ""):
            with suppress(FileNotFoundError):
                Path(f"{path}{ending}").rename(aside / f"{schema.FILE}{ending}")
    finally:
        with suppress(OSError):
            aside.rmdir()  # if there was nothing to put in it
    from_spare = _copy_spare(folder, draft)
    with closing(schema.open_to_write(draft)) as db:
        _salvage(aside, db)
    put_in_place(draft, path)
    source = "its spare copy and what could still be read" if from_spare else "what could be read"
    if not aside.exists():
        return "The saved games were missing. The box started from its spare copy."
    return (
        f"The saved games were damaged. The box started from {source}. "
        f"The old file is in {aside.name}."
    )


def _copy_spare(folder: Path, draft: Path) -> bool:
    for ending in ("-wal", "-shm", ""):
        Path(f"{draft}{ending}").unlink(missing_ok=True)
    if not (folder / SPARE).exists():
        return False
    try:
        copy_database(folder / SPARE, draft)
    except sqlite3.DatabaseError as error:
        if not schema.is_damage(error):
            raise
        (folder / SPARE).rename(unused_name(folder / "damaged-spare.sqlite3"))
        draft.unlink(missing_ok=True)
        return False
    return True


def _salvage(aside: Path, db: sqlite3.Connection) -> None:
    """Takes over whatever is newer than the spare and still reads whole."""
    scratch = aside.with_name("salvage.draft")
    try:
        # SQLite writes beside a file even to read it, and the damaged one must stay as it is.
        shutil.copytree(aside, scratch, dirs_exist_ok=True)
        with closing(schema.open_to_read(scratch / schema.FILE)) as old:
            _take_over(old, db)
    except (sqlite3.DatabaseError, OSError) as error:
        _log.warning("Nothing more could be read from the damaged database: %s", error)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _take_over(old: sqlite3.Connection, db: sqlite3.Connection) -> None:
    known = set(db.execute("SELECT id, touched, snapshot FROM games WHERE ended IS NOT NULL"))
    newer = []
    db.execute("BEGIN")
    with suppress(sqlite3.DatabaseError):
        for key, value in rows.load_memory(old).items():
            rows.save_memory(key, value)(db)
    with suppress(sqlite3.DatabaseError):
        for receipt in old.execute("SELECT * FROM receipts"):
            rows.save_receipt(*receipt)(db)
    with suppress(sqlite3.DatabaseError):
        for game in old.execute("SELECT id, touched, snapshot FROM games ORDER BY rowid"):
            if game not in known:
                newer.append(game[0])
    for game_id in newer:
        with suppress(sqlite3.DatabaseError, NotFound):
            rows.save_whole(rows.fetch_game(old, game_id)())(db)
    db.execute("COMMIT")
