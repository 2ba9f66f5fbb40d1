"""Reads a backup: unpacks the zip file, which may hold anything, and validates every game."""

import io
import json
import sqlite3
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from pathlib import Path, PurePosixPath

from companion.core.errors import DataFolderError, GameError, Malformed, NotFound, TooLarge, reason
from companion.core.fields import Json
from companion.core.messages import Message, msg
from companion.registry import rules_for
from companion.session.game_session import (
    MAX_LINES,
    GameSession,
    NeedsUpgrade,
    is_game_id,
    needs_upgrade,
)
from companion.storage import libraries, memory_table, repair, rows, schema, taught_dice
from companion.storage.files import require_room
from companion.storage.memory_table import BOX_KEYS
from companion.storage.store import Store

MAX_BYTES = 256 * 2**20
_MAX_UNPACKED = 2**30
_LONGEST_READ = 2**20
# A box's games pack far less tightly, so this refuses padding without unpacking it.
_TIGHTEST_PACKING, _ANY_PACKING_UP_TO = 100, 128 * 2**20
_REPORT_EVERY = 20  # games
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, sqlite3.DatabaseError)
# The limits of one game.
_MAX_ROW_BYTES = 16 * 2**20
# One emoji makes a str take four bytes a character, and a row may hold two states.
_MAX_ROW_BYTES_IN_MEMORY = 48 * 2**20
_MAX_LOG_BYTES = 64 * 2**20
_MAX_TEMPLATE_BYTES = 16 * 2**20
_MAX_LINES = 2 * MAX_LINES
# Parsed JSON takes up to 90 bytes for each of its parts, however short their text is.
_MAX_PARTS = 1_300_000
_MAX_COMMAND_PARTS = 200_000
_DEFAULT_COMMAND_PARTS = 8
_TOO_LARGE = msg("This backup holds more in one game than a box can, so nothing was changed.")

Progress = Callable[[Message], object]


@dataclass(frozen=True)
class Backup:
    """Unpacked, and checked whole."""

    memory: Json
    current: GameSession | None


def unpack(file: Path, into: Path, progress: Progress) -> Backup:
    """Raises if any part of it is bad."""
    if file.stat().st_size > MAX_BYTES:
        raise TooLarge(msg("A backup may be at most {size} MiB.", size=MAX_BYTES // 2**20))
    try:
        with _Upload(file) as upload, zipfile.ZipFile(upload) as archive:
            members = _members(archive)
            _unpack_libraries(archive, members, into)
            taught_dice.unpack(archive, members[schema.FILE].filename, into)
            _unpack_database(archive, members[schema.FILE], into / schema.FILE, progress)
        with closing(_open(into / schema.FILE)) as db:
            db.execute("PRAGMA journal_mode = OFF")  # a journal would take as much room again
            return _check_database(db, progress)
    except DataFolderError as error:
        raise Malformed(error.message) from None
    except (*_UNREADABLE, ValueError, TypeError, LookupError, NotFound) as error:
        if schema.is_disk_trouble(error):
            raise
        why = error.args[0] if isinstance(error, schema.Damaged) else reason(error)
        raise Malformed(
            msg("This is not a whole backup, so nothing was changed: {reason}.", reason=why)
        ) from None


class _Upload(io.FileIO):
    """zipfile trusts a file's own account of where its parts lie, and of how long its list is."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > _LONGEST_READ:
            raise schema.Damaged(msg("it lists far too many files"))
        return super().read(size)

    def seek(self, offset: int, whence: int = 0, /) -> int:
        if whence == 0 and not 0 <= offset <= MAX_BYTES:
            raise schema.Damaged(msg("its list of files is garbled"))
        return super().seek(offset, whence)


def _members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """By name alone: a backup that was unpacked and zipped again has them in a folder."""
    listed = archive.infolist()
    if sum(member.file_size for member in listed) > _MAX_UNPACKED:
        raise TooLarge(msg("A backup may unpack to at most 1 GiB."))
    if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in listed):
        raise Malformed(
            msg("This zip file is packed in an unusual way. Use the backup as it was made.")
        )
    names = [PurePosixPath(member.filename).name for member in listed]
    if schema.FILE not in names:
        raise Malformed(msg("This is not a backup from a box: it has no {file}.", file=schema.FILE))
    if names.count(schema.FILE) > 1:
        raise Malformed(
            msg("This is not a backup from a box: it has more than one {file}.", file=schema.FILE)
        )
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
        raise TooLarge(
            msg("This backup unpacks to far more than games can, so nothing was changed.")
        )
    require_room(to.parent, member.file_size)
    with archive.open(member) as packed, to.open("wb") as unpacked:
        for mib, block in enumerate(iter(lambda: packed.read(2**20), b""), 1):
            unpacked.write(block)
            if mib % 8 == 0:
                progress(
                    msg(
                        "Restoring a backup: {done} of {total} MiB is unpacked.",
                        done=mib,
                        total=member.file_size >> 20,
                    )
                )


def _open(database: Path) -> sqlite3.Connection:
    db = sqlite3.connect(database, isolation_level=None)
    db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _MAX_ROW_BYTES)
    db.execute("PRAGMA trusted_schema = OFF")
    return db


def _check_size(db: sqlite3.Connection) -> None:
    if not schema.check_version(db):
        raise schema.Damaged(msg("its database is empty"))
    if schema.has_more_than_our_layout(db):
        raise schema.Damaged(msg("its database is not laid out as a box's is"))
    _check_games_fit(db)


def _check_database(db: sqlite3.Connection, progress: Progress) -> Backup:
    """Opens every game. Results and totals are worked out afresh rather than trusted."""
    progress(msg("Restoring a backup: the file is being checked."))
    _check_size(db)
    schema.migrate(db)
    _drop_oversized_templates(db)
    repair.check(db)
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
            progress(
                msg(
                    "Restoring a backup: {done} of {total} games are checked.",
                    done=f"{done:,}",
                    total=f"{games:,}",
                )
            )
        session = _check_game(db, game_id, kind)
        if game_id == memory.get("current"):
            current = session
        del session  # or it would stay in memory while the next is opened
    db.execute("DELETE FROM log WHERE game NOT IN (SELECT id FROM games)")
    memory["current"] = current and current.id
    rows.save_memory("current", memory["current"])(db)
    db.execute("COMMIT")
    return Backup(memory, current)


def _check_game(db: sqlite3.Connection, game_id: str, kind: str) -> GameSession | None:
    """A game that needs a later version is kept as it is."""
    if not is_game_id(game_id):
        raise schema.Damaged(msg("a game's entry cannot be read"))
    try:
        session = rows.fetch_game(db, game_id)()
    except NeedsUpgrade:
        rows.count_as_listed(db, game_id)
        return None
    if kind != session.play.rules.kind:
        raise schema.Damaged(msg("a game's entry cannot be read"))
    rows.save_game(session)(db)
    return session


def _check_games_fit(db: sqlite3.Connection) -> None:
    """Measures each game a row at a time, and refuses one that would fill the box's memory."""
    lines = db.execute("SELECT game, command, text, source, at, remaining_ms, minor FROM log")
    for game_id, log in groupby(lines, itemgetter(0)):
        _check_log(db, game_id, log)
    for row in db.execute("SELECT summary, seats, snapshot, base, setup FROM games"):
        _check_json(row)
    _check_json(value for (value,) in db.execute("SELECT value FROM memory"))


def _drop_oversized_templates(db: sqlite3.Connection) -> None:
    """Such a game's log still reads in English, so they are no reason to refuse a backup."""
    db.execute(
        "UPDATE log SET template = NULL WHERE game IN"
        f" (SELECT game FROM log GROUP BY game HAVING sum(length({schema.template(db)})) > ?)",
        (_MAX_TEMPLATE_BYTES,),
    )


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
        if size > _MAX_ROW_BYTES_IN_MEMORY or parts > _MAX_PARTS:
            raise TooLarge(_TOO_LARGE)


def _parts(value: object) -> int:
    text = value.decode("latin-1") if isinstance(value, bytes) else str(value)
    return sum(map(text.count, "[{,:"))


def add_what_stays(store: Store, unpacked: Path) -> None:
    """The box keeps its join code, its count of commands and the ids that it has answered."""
    database = unpacked / schema.FILE
    with closing(sqlite3.connect(database, isolation_level=None)) as new, store.reading() as old:
        new.execute("PRAGMA journal_mode = OFF")
        new.execute("BEGIN")
        for key in BOX_KEYS:
            found = old.execute("SELECT key, value FROM memory WHERE key = ?", (key,))
            new.executemany("INSERT INTO memory VALUES (?, ?)", found)
        for receipt in old.execute("SELECT id, refusal FROM receipts"):
            rows.save_receipt(*receipt)(new)
        new.execute("COMMIT")
