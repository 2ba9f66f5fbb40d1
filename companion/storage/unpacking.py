"""Unpacks a backup, which may hold anything, into files that a box can take as its own."""

import errno
import io
import os
import sqlite3
import zipfile
import zlib
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from companion.core.errors import DataFolderError, Malformed, NotFound, TooLarge
from companion.core.fields import Json
from companion.session.game_session import GameSession, NeedsUpgrade, is_game_id
from companion.storage import backup_limits, libraries, memory_table, recovery, rows, schema
from companion.storage.files import has_room
from companion.storage.memory_table import BOX_KEYS

MAX_BYTES = 256 * 2**20
_MAX_UNPACKED = 2**30
_LONGEST_READ = 2**20
# A box's games pack far less tightly, so this refuses padding without unpacking it.
_TIGHTEST_PACKING, _ANY_PACKING_UP_TO = 100, 128 * 2**20
_REPORT_EVERY = 20  # games
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, sqlite3.DatabaseError)

Progress = Callable[[str], object]


@dataclass(frozen=True)
class Backup:
    """Unpacked, and checked whole."""

    memory: Json
    current: GameSession | None


def unpack(file: Path, into: Path, progress: Progress) -> Backup:
    """Raises if any part of it is bad."""
    if file.stat().st_size > MAX_BYTES:
        raise TooLarge(f"A backup may be at most {MAX_BYTES // 2**20} MiB.")
    try:
        with _Upload(file) as upload, zipfile.ZipFile(upload) as archive:
            members = _members(archive)
            _unpack_libraries(archive, members, into)
            _unpack_database(archive, members[schema.FILE], into / schema.FILE, progress)
        with closing(_open(into / schema.FILE)) as db:
            db.execute("PRAGMA journal_mode = OFF")  # a journal would take as much room again
            return _check_database(db, progress)
    except DataFolderError as error:
        raise Malformed(str(error)) from None
    except (*_UNREADABLE, ValueError, TypeError, LookupError, NotFound) as error:
        if schema.is_disk_trouble(error):
            raise
        raise Malformed(f"This is not a whole backup, so nothing was changed: {error}.") from None


class _Upload(io.FileIO):
    """zipfile trusts a file's own account of where its parts lie, and of how long its list is."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > _LONGEST_READ:
            raise zipfile.BadZipFile("it lists far too many files")
        return super().read(size)

    def seek(self, offset: int, whence: int = 0, /) -> int:
        if whence == 0 and not 0 <= offset <= MAX_BYTES:
            raise zipfile.BadZipFile("its list of files is garbled")
        return super().seek(offset, whence)


def _members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """By name alone: a backup that was unpacked and zipped again has them in a folder."""
    listed = archive.infolist()
    if sum(member.file_size for member in listed) > _MAX_UNPACKED:
        raise TooLarge("A backup may unpack to at most 1 GiB.")
    if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in listed):
        raise Malformed("This zip file is packed in an unusual way. Use the backup as it was made.")
    names = [PurePosixPath(member.filename).name for member in listed]
    if names.count(schema.FILE) != 1:
        has = "more than one" if schema.FILE in names else "no"
        raise Malformed(f"This is not a backup from a box: it has {has} {schema.FILE}.")
    return dict(zip(names, listed, strict=True))


def _unpack_libraries(
    archive: zipfile.ZipFile, members: dict[str, zipfile.ZipInfo], into: Path
) -> None:
    for library in map(libraries.library_of, libraries.with_libraries()):
        if library.file in members:
            with archive.open(members[library.file]) as member:
                text = libraries.library_text(member.read(libraries.MAX_BYTES + 1), library.file)
            library.read(text)
            (into / library.file).write_bytes(text.encode())


def _unpack_database(
    archive: zipfile.ZipFile, member: zipfile.ZipInfo, to: Path, progress: Progress
) -> None:
    if member.file_size > max(_ANY_PACKING_UP_TO, _TIGHTEST_PACKING * member.compress_size):
        raise TooLarge("This backup unpacks to far more than games can, so nothing was changed.")
    if not has_room(to.parent, member.file_size):  # trying would stop the game from being saved
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    with archive.open(member) as packed, to.open("wb") as unpacked:
        for mib, block in enumerate(iter(lambda: packed.read(2**20), b""), 1):
            unpacked.write(block)
            if mib % 8 == 0:
                progress(f"Restoring a backup: {mib} of {member.file_size >> 20} MiB is unpacked.")


def _open(database: Path) -> sqlite3.Connection:
    db = sqlite3.connect(database, isolation_level=None)
    db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, backup_limits.MAX_ROW_BYTES)
    db.execute("PRAGMA trusted_schema = OFF")
    return db


def _check_size(db: sqlite3.Connection) -> None:
    if not schema.check_version(db):
        raise schema.Damaged("its database is empty")
    if schema.has_more_than_our_layout(db):
        raise schema.Damaged("its database is not laid out as a box's is")
    backup_limits.check(db)


def _check_database(db: sqlite3.Connection, progress: Progress) -> Backup:
    """Opens every game. Results and totals are worked out afresh rather than trusted."""
    progress("Restoring a backup: the file is being checked.")
    _check_size(db)
    schema.migrate(db)
    recovery.check(db)
    memory = {key: value for key, value in memory_table.load(db).items() if key not in BOX_KEYS}
    db.execute("BEGIN")
    db.executemany("DELETE FROM memory WHERE key = ?", zip(BOX_KEYS))
    db.execute("DELETE FROM results")
    db.execute("DELETE FROM totals")
    db.execute("DELETE FROM receipts WHERE typeof(id) != 'text' OR typeof(refusal) = 'blob'")
    for _receipt in db.execute("SELECT * FROM receipts"):
        pass  # one that is not UTF-8 raises
    db.execute("UPDATE games SET seats = '{}'")  # the phones in them were another box's
    (games,) = db.execute("SELECT count(*) FROM games").fetchone()
    current = None
    listed = db.execute("SELECT id, kind FROM games NOT INDEXED ORDER BY rowid")
    for done, (game_id, kind) in enumerate(listed):
        if done % _REPORT_EVERY == 0:
            progress(f"Restoring a backup: {done:,} of {games:,} games are checked.")
        session = _check_game(db, game_id, kind)
        if game_id == memory.get("current"):
            current = session
    db.execute("DELETE FROM log WHERE game NOT IN (SELECT id FROM games)")
    memory["current"] = current and current.id
    rows.save_memory("current", memory["current"])(db)
    db.execute("COMMIT")
    return Backup(memory, current)


def _check_game(db: sqlite3.Connection, game_id: str, kind: str) -> GameSession | None:
    """A game that needs a later version is kept as it is."""
    if not is_game_id(game_id):
        raise schema.Damaged("a game's entry cannot be read")
    try:
        session = rows.fetch_game(db, game_id)()
    except NeedsUpgrade:
        rows.count_as_listed(db, game_id)
        return None
    if kind != session.play.rules.kind:
        raise schema.Damaged("a game's entry cannot be read")
    rows.save_game(session)(db)
    return session
