"""The database's layout, and how to open it."""

import sqlite3
from pathlib import Path

from companion.table.errors import DataFolderError

FILE = "games.sqlite3"
APPLICATION_ID = 0x54434F4D  # "TCOM"
# One script a version. Never edit a released one: add the next, and a sample to the tests.
_MIGRATIONS = (
    """
    CREATE TABLE memory (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE games (
        id TEXT PRIMARY KEY, kind TEXT NOT NULL, rules INTEGER NOT NULL,
        started INTEGER NOT NULL, touched INTEGER NOT NULL, ended INTEGER,
        summary TEXT NOT NULL, seats TEXT NOT NULL, snapshot TEXT NOT NULL,
        base TEXT, setup TEXT NOT NULL
    );
    CREATE INDEX games_by_touched ON games (touched);
    CREATE INDEX games_by_ended ON games (ended);
    CREATE TABLE log (
        game TEXT NOT NULL, n INTEGER NOT NULL, at INTEGER NOT NULL, source TEXT NOT NULL,
        command TEXT, remaining_ms INTEGER NOT NULL, text TEXT NOT NULL, minor INTEGER NOT NULL,
        PRIMARY KEY (game, n)
    ) WITHOUT ROWID;
    CREATE TABLE receipts (id TEXT PRIMARY KEY, refusal TEXT) WITHOUT ROWID;
    CREATE TABLE results (
        game TEXT NOT NULL, player TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL,
        won INTEGER NOT NULL, score INTEGER NOT NULL, PRIMARY KEY (game, player)
    ) WITHOUT ROWID;
    CREATE INDEX results_by_player ON results (player, kind, won, score);
    CREATE TABLE totals (
        player TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL, plays INTEGER NOT NULL,
        wins INTEGER NOT NULL, best INTEGER NOT NULL, PRIMARY KEY (player, kind)
    ) WITHOUT ROWID;
    """,
)
VERSION = len(_MIGRATIONS)
GAME_TABLES = ("games", "log", "results", "totals")


class Damaged(sqlite3.DatabaseError):
    """A file that SQLite can read, but that does not hold what the box saved."""


def is_damage(error: BaseException) -> bool:
    """As against a disk that is full, read-only or slow, where the file itself is sound."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, Damaged) or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def open_to_write(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False, timeout=1)
    try:
        check_version(db)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")  # NORMAL can lose commits at power-off
        db.execute("PRAGMA cache_size = -512")
        migrate(db)
    except BaseException:
        db.close()
        raise
    return db


def open_to_read(path: Path) -> sqlite3.Connection:
    try:
        return _reader(path, "mode=ro")
    except sqlite3.OperationalError:
        # A full or read-only disk has no room for WAL's index. With no WAL, none is needed.
        wal = path.with_name(f"{path.name}-wal")
        if wal.exists() and wal.stat().st_size:
            raise
        return _reader(path, "immutable=1")


def _reader(path: Path, how: str) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?{how}"
    db = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)
    try:
        db.execute("PRAGMA cache_size = -512")
        check_version(db)
    except BaseException:
        db.close()
        raise
    return db


def empty() -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    migrate(db)
    return db


def check_version(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if (version < 1 or not ours) and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise Damaged("it is not a companion's database")
    if version > VERSION:
        raise DataFolderError(
            "These games were saved by a later version of the companion. Upgrade to open them."
        )
    return version


def migrate(db: sqlite3.Connection) -> None:
    for version in range(check_version(db), VERSION):
        db.executescript(
            f"BEGIN; {_MIGRATIONS[version]} PRAGMA application_id = {APPLICATION_ID};"
            f"PRAGMA user_version = {version + 1}; COMMIT;"
        )


def check_sound(db: sqlite3.Connection) -> None:
    """Reads the whole file, so it takes longer the more games there are."""
    verdict = db.execute("PRAGMA integrity_check(1)").fetchone()[0]
    if verdict != "ok":
        raise Damaged(verdict)
