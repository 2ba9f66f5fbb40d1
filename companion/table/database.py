"""The database's connections, its spare copy, and its rebuilding when it is damaged."""

import logging
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.table import recovery, schema
from companion.table.rows import Job

_log = logging.getLogger(__name__)


class Database:
    """`mend` and `commit` are for the one thread that saves. The rest is for any."""

    def __init__(self, folder: Path, on_damage: Callable[[], object]) -> None:
        self._folder, self._path, self._on_damage = folder, folder / schema.FILE, on_damage
        self.damaged = recovery.is_missing(folder)
        self._unreadable: set[str] = set()  # games
        self._leftovers: list[Path] = []
        self._writer: sqlite3.Connection | None = None
        self._reader: sqlite3.Connection | None = None
        self._reading = threading.RLock()
        self._copying = threading.Lock()

    @contextmanager
    def reading(self, *, one_query: bool = False) -> Iterator[sqlite3.Connection]:
        with self._reading:
            try:
                db = self._reader = self._reader or self._open_reader()
                if not one_query:
                    db.execute("BEGIN")
                try:
                    yield db
                finally:
                    db.rollback()
            except sqlite3.DatabaseError as error:
                self._drop_reader()
                self.report(error)
                raise

    def report(self, error: BaseException) -> None:
        if schema.is_damage(error):
            _log.error("The database is damaged: %s", error)
            if isinstance(error, schema.DamagedGame):
                self._unreadable = self._unreadable | {error.game_id}
            self.damaged = True
            self._on_damage()

    def mend(self) -> str | None:
        """Rebuilds the database if it is damaged or gone, and says what happened."""
        if self._writer is None:
            self.damaged = self.damaged or recovery.is_missing(self._folder)
        elif not self._path.exists():  # SQLite would go on saving to a file that has no name
            self.damaged = True
        if not self.damaged:
            return None
        with self._copying:
            self._drop_writer()
            recovery.rebuild(self._folder, self._unreadable)  # slow, and phones still read
            with self._reading:
                self._drop_reader()
                message = recovery.swap_in(self._folder)
                self.damaged, self._unreadable = False, set()
        return message

    def commit(self, jobs: Iterable[Job]) -> None:
        try:
            if self._writer is None:
                with self._reading:
                    self._drop_reader()  # it may have been making do with a read-only disk
                self._writer = schema.open_to_write(self._path)
                with self._reading:
                    self._drop_reader()
            self._writer.execute("BEGIN IMMEDIATE")
            for job in jobs:
                job(self._writer)
            self._writer.execute("COMMIT")
        except Exception:
            self._drop_writer()  # a connection that has met a read-only disk stays read-only
            raise

    def note_leftovers(self) -> None:
        """Before anything new is begun. `look_over` removes them."""
        self._leftovers = recovery.leftovers(self._folder)

    def look_over(self) -> None:
        def check() -> None:
            recovery.sweep(self._leftovers)
            with closing(schema.open_to_read(self._path)) as db:
                recovery.check(db)

        self._try(check)

    def keep_spare(self) -> bool:
        return self._try(lambda: recovery.keep_spare(self._folder))

    def close(self) -> None:
        with self._reading:
            self._drop_reader()
            if self._writer and not self.damaged:
                with suppress(sqlite3.Error):
                    self._writer.close()  # the last to close, so it folds the WAL into the file
            self._drop_writer()

    def _try(self, work: Callable[[], None]) -> bool:
        with self._copying:
            try:
                if not self.damaged:
                    work()
                    return True
            except (sqlite3.Error, OSError) as error:
                _log.warning("Cannot check or copy the database: %s", error)
                self.report(error)
        return False

    def _drop_reader(self) -> None:
        reader, self._reader = self._reader, None
        if reader:
            with suppress(sqlite3.Error):
                reader.close()

    def _drop_writer(self) -> None:
        writer, self._writer = self._writer, None
        if writer:
            schema.close_untouched(writer, self._path)

    def _open_reader(self) -> sqlite3.Connection:
        # On a disk that takes no writes, a damaged database cannot be rebuilt yet.
        path = self._folder / recovery.SPARE if self.damaged else self._path
        if path.exists():
            db = schema.open_to_read(path)
            if schema.check_version(db):
                return db
            db.close()
        return schema.empty()
