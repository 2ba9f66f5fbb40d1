"""Everything that the box remembers, as one zip file, and back again."""

import io
import sqlite3
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from shutil import copyfileobj
from typing import Any

from companion.games.errors import GameError, Malformed
from companion.games.fields import Json
from companion.games.rules import Rules
from companion.table import libraries, recovery, remembered, rows, schema
from companion.table.errors import DataFolderError, NotFound, TooLarge
from companion.table.files import put_in_place, unused_name
from companion.table.sitting import Sitting, is_game_id
from companion.table.store import Store
from companion.table.table import Reply, Table

MOST_BYTES = 256 * 2**20
_MOST_UNPACKED = 2**30
_LONGEST_READ = 2**20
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


def write_backup(folder: Path, to: Path, behind: Store | None = None) -> None:
    """Safe while the box is running. It includes what a store that is `behind` has not saved."""
    with scratch(to.parent) as work:
        unsaved = behind.unsaved_jobs() if behind else []
        if (folder / schema.FILE).exists():
            recovery.copy_database(folder / schema.FILE, work / schema.FILE)
        with closing(sqlite3.connect(work / schema.FILE, isolation_level=None)) as db:
            schema.migrate(db)
            db.execute("PRAGMA secure_delete = ON")
            db.execute("BEGIN")
            for job in unsaved:
                job(db)
            db.execute("DELETE FROM memory WHERE key = 'code'")
            db.execute("COMMIT")
        draft = work / "backup.zip"
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.write(work / schema.FILE, schema.FILE)
            for rules in libraries.with_libraries():
                _add_library(archive, rules, folder, behind)
        put_in_place(draft, to)


def _add_library(
    archive: zipfile.ZipFile, rules: Rules[Any], folder: Path, behind: Store | None
) -> None:
    library = libraries.library_of(rules)
    name, path = library.file, folder / library.file
    data = behind.unsaved_file(name) if behind else None
    if data is None and not path.is_file():
        return
    data = path.read_bytes() if data is None else data
    try:
        library.read(libraries.library_text(data, name))
    except GameError:
        name = f"unreadable-{name}"  # or one slip in this file would bar the whole backup
    archive.writestr(name, data)


@contextmanager
def reporting_damage(store: Store) -> Iterator[None]:
    """A copy reads every page, so it may be the first to come upon damage."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        store.report(error)
        raise


def keep_what_is_there(store: Store) -> Path:
    """A restore replaces everything, so the box backs itself up first."""
    path = unused_name(store.folder / time.strftime("before-restore-%Y%m%d-%H%M%S.zip"))
    with reporting_damage(store):
        write_backup(store.folder, path)
    return path


def read_backup(file: Path, work: Path) -> Backup:
    """Unpacks into `work`, or raises if any part of it is bad."""
    if file.stat().st_size > MOST_BYTES:
        raise TooLarge(f"A backup may be at most {MOST_BYTES // 2**20} MiB.")
    try:
        with _Upload(file) as upload, zipfile.ZipFile(upload) as archive:
            members = _members(archive)
            database = work / schema.FILE
            with archive.open(members[schema.FILE]) as packed, database.open("wb") as unpacked:
                copyfileobj(packed, unpacked)
            texts = _library_texts(archive, members)
        with closing(schema.open_foreign(database)) as db:
            memory, current = _check_database(db)
    except DataFolderError as error:
        raise Malformed(str(error)) from None
    except (*_UNREADABLE, ValueError, TypeError, LookupError, NotFound) as error:
        if schema.is_disk_trouble(error):
            raise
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


class _Upload(io.FileIO):
    """zipfile trusts a file's own account of where its parts lie, and of how long its list is."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > _LONGEST_READ:
            raise zipfile.BadZipFile("it lists far too many files")
        return super().read(size)

    def seek(self, offset: int, whence: int = 0, /) -> int:
        if whence == 0 and not 0 <= offset <= MOST_BYTES:
            raise zipfile.BadZipFile("its list of files is garbled")
        return super().seek(offset, whence)


def _members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """By name alone: a backup that was unpacked and zipped again has them in a folder."""
    listed = archive.infolist()
    if sum(member.file_size for member in listed) > _MOST_UNPACKED:
        raise TooLarge("A backup may unpack to at most 1 GiB.")
    if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in listed):
        raise Malformed("This zip file is packed in an unusual way. Use the backup as it was made.")
    names = [PurePosixPath(member.filename).name for member in listed]
    if names.count(schema.FILE) != 1:
        has = "more than one" if schema.FILE in names else "no"
        raise Malformed(f"This is not a backup from a box: it has {has} {schema.FILE}.")
    return dict(zip(names, listed, strict=True))


def _library_texts(
    archive: zipfile.ZipFile, members: dict[str, zipfile.ZipInfo]
) -> dict[Rules[Any], str]:
    texts = {}
    for rules in libraries.with_libraries():
        library = libraries.library_of(rules)
        if library.file in members:
            with archive.open(members[library.file]) as member:
                data = member.read(libraries.MOST_BYTES + 1)
            texts[rules] = libraries.library_text(data, library.file)
            library.read(texts[rules])
    return texts


def _check_database(db: sqlite3.Connection) -> tuple[Json, Sitting | None]:
    """Opens every game. Results and totals are worked out afresh rather than trusted."""
    if not schema.check_version(db):
        raise schema.Damaged("its database is empty")
    schema.migrate(db)
    if schema.has_more_than_our_layout(db):
        raise schema.Damaged("its database is not laid out as a box's is")
    recovery.check(db)
    saved, current = remembered.load(db), None
    db.execute("BEGIN")
    db.execute("DELETE FROM results")
    db.execute("DELETE FROM totals")
    db.execute("DELETE FROM receipts WHERE typeof(id) != 'text' OR typeof(refusal) = 'blob'")
    for _receipt in db.execute("SELECT * FROM receipts"):
        pass  # one that is not UTF-8 raises
    for game_id, kind in db.execute("SELECT id, kind FROM games").fetchall():
        sitting = rows.fetch_game(db, game_id)()
        if not is_game_id(game_id) or kind != sitting.play.rules.kind:
            raise schema.Damaged("a game's entry cannot be read")
        rows.save_game(sitting)(db)
        if game_id == saved.get("current"):
            current = sitting
    db.execute("DELETE FROM log WHERE game NOT IN (SELECT id FROM games)")
    db.execute("COMMIT")
    # The join code and the count of commands belong to the box, not to its games.
    blank: Json = {"preferences": {}, "regulars": [], "setups": []}
    return {key: saved.get(key, nothing) for key, nothing in blank.items()}, current
