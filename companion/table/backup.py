"""Everything that the box remembers, as one zip file, and back again."""

import json
import sqlite3
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.games.errors import GameError, Malformed
from companion.games.fields import NAME, Json, Many
from companion.games.rules import Rules
from companion.table import libraries, recovery, rows, schema
from companion.table.errors import DataFolderError, TooLarge
from companion.table.files import put_in_place, unused_name
from companion.table.memory import PREFERENCES
from companion.table.play import SETUP
from companion.table.sitting import Sitting
from companion.table.table import Reply, Table

MOST_BYTES = 256 * 2**20
_MOST_UNPACKED = 2**30
# The join code and the count of commands belong to the box, not to its games.
_CARRIED = {
    "preferences": PREFERENCES,
    "regulars": Many(NAME, 0, 100),
    "setups": Many(SETUP, 0, 100),
}
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, sqlite3.DatabaseError)


@dataclass(frozen=True)
class Backup:
    """Unpacked, and checked whole."""

    database: Path
    memory: Json
    current: Sitting | None
    libraries: dict[Rules[Any], str]


@contextmanager
def scratch(folder: Path | None) -> Iterator[Path]:
    """On a Pi the data folder has room, where /tmp may be held in memory."""
    try:
        place = tempfile.TemporaryDirectory(".draft", dir=folder)
    except OSError:  # a backup matters most when that disk is failing
        place = tempfile.TemporaryDirectory(".draft")
    with place as name:
        yield Path(name)


def write_backup(folder: Path, to: Path) -> None:
    """Safe while the box is running."""
    with scratch(to.parent) as work:
        recovery.copy_database(folder / schema.FILE, work / schema.FILE)
        with closing(sqlite3.connect(work / schema.FILE, isolation_level=None)) as db:
            db.execute("PRAGMA secure_delete = ON")
            db.execute("DELETE FROM memory WHERE key = 'code'")
        draft = work / "backup.zip"
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.write(work / schema.FILE, schema.FILE)
            for rules in libraries.with_libraries():
                if (path := folder / libraries.library_of(rules).file).exists():
                    archive.write(path, path.name)
        put_in_place(draft, to)


def keep_what_is_there(folder: Path) -> Path:
    """A restore replaces everything, so the box backs itself up first."""
    path = unused_name(folder / time.strftime("before-restore-%Y%m%d-%H%M%S.zip"))
    write_backup(folder, path)
    return path


def read_backup(file: Path, work: Path) -> Backup:
    """Unpacks into `work`, or raises if any part of it is bad."""
    if file.stat().st_size > MOST_BYTES:
        raise TooLarge(f"A backup may be at most {MOST_BYTES // 2**20} MiB.")
    try:
        with zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED:
                raise TooLarge("A backup may unpack to at most 1 GiB.")
            if schema.FILE not in archive.namelist():
                raise Malformed(f"This is not a backup from a box: it has no {schema.FILE}.")
            database = Path(archive.extract(schema.FILE, work))
            texts = _library_texts(archive)
        with closing(sqlite3.connect(database, isolation_level=None)) as db:
            memory, current = _check_database(db)
    except DataFolderError as error:
        raise Malformed(str(error)) from None
    except (*_UNREADABLE, ValueError, TypeError, LookupError) as error:
        raise Malformed(f"This is not a whole backup, so nothing was changed: {error}.") from None
    return Backup(database, memory, current, texts)


def restore(table: Table, backup: Backup) -> Reply:
    """On the table's thread. The unpacked files are needed until the reply is saved."""

    def copy_in(db: sqlite3.Connection) -> None:
        with closing(schema.open_to_read(backup.database)) as old:
            for name in schema.GAME_TABLES:
                db.execute(f"DELETE FROM {name}")
                found = old.execute(f"SELECT * FROM {name}")
                db.executemany(
                    f"INSERT INTO {name} VALUES ({','.join('?' * len(found.description))})", found
                )
            for receipt in old.execute("SELECT * FROM receipts"):
                rows.save_receipt(*receipt)(db)

    for rules, text in backup.libraries.items():
        table.libraries.replace(rules, text)
    return table.replace_all(copy_in, backup.memory, backup.current)


def _library_texts(archive: zipfile.ZipFile) -> dict[Rules[Any], str]:
    texts = {}
    for rules in libraries.with_libraries():
        library = libraries.library_of(rules)
        if library.file in archive.namelist():
            with archive.open(library.file) as member:
                texts[rules] = libraries.library_text(
                    member.read(libraries.MOST_BYTES + 1), library.file
                )
            library.read(texts[rules])
    return texts


def _check_database(db: sqlite3.Connection) -> tuple[Json, Sitting | None]:
    db.execute("PRAGMA trusted_schema = OFF")
    if not schema.check_version(db):
        raise schema.Damaged("its database is empty")
    schema.migrate(db)
    layout = "SELECT type, name, sql FROM sqlite_master ORDER BY name"
    with closing(schema.empty()) as model:
        if db.execute(layout).fetchall() != model.execute(layout).fetchall():
            raise schema.Damaged("its database is not laid out as a box's is")
    schema.check_sound(db)
    saved, current = rows.load_memory(db), None
    for game_id, summary in db.execute("SELECT id, summary FROM games").fetchall():
        sitting = rows.fetch_game(db, game_id)()
        if summary and not isinstance(json.loads(summary)["players"], list):
            raise schema.Damaged("a game's result cannot be read")
        if game_id == saved.get("current"):
            current = sitting
    try:
        blank: Json = {"preferences": {}, "regulars": [], "setups": []}
        memory = {
            key: field.read(saved.get(key, blank[key]), key) for key, field in _CARRIED.items()
        }
    except GameError as error:
        raise schema.Damaged(str(error)) from None
    return memory, current
