"""The SQLite connections and their locks. It starts a repair when a query meets damage."""

import logging
import os
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.core.messages import Message, msg
from companion.storage import pending_restore, repair, schema
from companion.storage.files import remake
from companion.storage.rows import Job

_WAL_KEPT_BYTES = 4 * 2**20  # what SQLite fills between checkpoints
_PUT_BACK = msg("The saved games were deleted while the box was on. It has put them all back.")

_log = logging.getLogger(__name__)


class Database:
    """`make_ready`, `repair` and `commit` are for the saving thread. The rest is for any."""

    def __init__(self, folder: Path, on_damage: Callable[[], object]) -> None:
        self._folder, self._path, self._on_damage = folder, folder / schema.FILE, on_damage
        self.damaged = repair.is_missing(folder) and not pending_restore.waiting(
            folder, schema.FILE
        )
        self._unreadable: set[str] = set()  # games
        self._leftovers: list[Path] = []
        self._writer: sqlite3.Connection | None = None
        self._reader: sqlite3.Connection | None = None
        self._opened: os.stat_result | None = None  # the file that was last saved to
        # Locks are taken in this order.
        self._writing = threading.RLock()
        self._copying = threading.Lock()
        self._reading = threading.RLock()

    @property
    def gone(self) -> bool:
        """SQLite would go on saving to a file that has no name."""
        opened = self._opened
        try:
            same = opened is None or os.path.samestat(opened, self._path.stat())
        except (FileNotFoundError, NotADirectoryError):
            same = False
        except OSError:
            return False  # a failing disk, which the next write reports
        return not same and opened is self._opened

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

    def make_ready(self) -> None:
        """Before anything is written to the folder."""
        with self._writing:
            if self.gone:
                remake(self._folder)
            if self._writer is None:
                with self._reading:
                    if pending_restore.waiting(self._folder, schema.FILE):
                        self._drop_reader()
                    pending_restore.finish(self._folder)

    def repair(self) -> Message | None:
        """Rebuilds the database if it is damaged or gone, and says what happened."""
        with self._writing:
            gone = self.gone
            if self._writer is None:
                self.damaged = self.damaged or repair.is_missing(self._folder)
            if not (self.damaged or gone):
                return None
            with self._copying:
                if gone:
                    remake(self._folder)
                whole = gone and self._rescue()
                self.damaged = True
                self._drop_writer()
                repair.rebuild(self._folder, self._unreadable)  # slow, and phones still read
                with self._reading:
                    self._drop_reader()
                    self._opened = None
                    message = repair.swap_in(self._folder)
                    self.damaged, self._unreadable = False, set()
        return _PUT_BACK if whole else message

    def commit(self, jobs: Iterable[Job]) -> None:
        with self._writing:
            try:
                writer = self._writer or self._open_writer()
                writer.execute("BEGIN IMMEDIATE")
                for job in jobs:
                    job(writer)
                writer.execute("COMMIT")
            except Exception:
                self._drop_writer()  # a connection that has met a read-only disk stays read-only
                raise

    def replace_with(self, staged: Path) -> None:
        """Takes the files in that folder as its own, or raises and changes nothing."""
        with self._writing, self._copying, self._reading:
            pending_restore.commit(staged, self._folder)
            self._drop_reader()
            self._drop_writer()
            self._opened, self.damaged, self._unreadable = None, False, set()
            with suppress(OSError):  # the next save tries again, and reports it
                pending_restore.finish(self._folder)

    def size(self) -> int:
        opened = self._opened
        if opened and self.gone:
            return opened.st_size + _WAL_KEPT_BYTES
        return repair.size(self._folder)

    def copy_to(self, path: Path) -> None:
        """Makes nothing if no game is saved."""
        try:
            if self.gone:
                with self._writing:  # by then it may have been put back
                    if self._writer:
                        self._writer.execute("VACUUM INTO ?", (str(path),))
                        return
            if (source := pending_restore.locate(self._folder, schema.FILE)).exists():
                repair.copy_database(source, path)
        except sqlite3.DatabaseError as error:
            self.report(error)  # a copy reads every page, so it may be the first to see damage
            raise

    def note_leftovers(self) -> None:
        """Before anything new is begun. `check_integrity` removes them."""
        self._leftovers = repair.leftovers(self._folder)

    def check_integrity(self) -> None:
        def check() -> None:
            repair.sweep(self._leftovers)
            with closing(schema.open_to_read(self._path)) as db:
                repair.check(db)

        self._try(check)

    def keep_spare(self) -> bool:
        return self._try(lambda: repair.keep_spare(self._folder))

    def close(self) -> None:
        with self._reading:
            self._drop_reader()
            if self._writer and not self.damaged:
                with suppress(sqlite3.Error):
                    self._writer.close()  # the last to close, so it folds the WAL into the file
            self._drop_writer()

    def _open_writer(self) -> sqlite3.Connection:
        pending_restore.finish(self._folder)
        with self._reading:
            self._drop_reader()  # it may have been making do with a read-only disk
        self._writer = schema.open_to_write(self._path)
        self._writer.execute(f"PRAGMA journal_size_limit = {_WAL_KEPT_BYTES}")
        self._opened = self._path.stat()
        with self._reading:
            self._drop_reader()
        return self._writer

    def _rescue(self) -> bool:
        """Whether all of a deleted database could be copied."""
        if self._writer is None or self.damaged:
            return False
        try:
            repair.rebuild_from(self._writer, self._folder)
        except sqlite3.DatabaseError as error:
            if not schema.is_damage(error):
                raise
            return False
        return True

    def _try(self, work: Callable[[], None]) -> bool:
        with self._copying:
            try:
                if not (self.damaged or self.gone):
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
        path = pending_restore.locate(self._folder, repair.SPARE if self.damaged else schema.FILE)
        if path.exists():
            db = schema.open_to_read(path)
            if schema.check_version(db):
                return db
            db.close()
        return schema.empty()
