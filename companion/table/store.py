"""Saves on its own thread, so that play never waits for the disk, and tries until it succeeds."""

import logging
import sqlite3
import threading
from collections.abc import Callable, Hashable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from companion.table import recovery, schema
from companion.table.rows import Job

_RETRY_S = 0.5
_CLOSE_WITHIN_S = 0.7

_log = logging.getLogger(__name__)


def _promise() -> Future[None]:
    future: Future[None] = Future()
    future.set_running_or_notify_cancel()  # many wait on it, so none of them may cancel it
    return future


@dataclass
class _Batch:
    since: float
    jobs: dict[Hashable, Job] = field(default_factory=dict)
    saved: Future[None] = field(default_factory=_promise)


class Store:
    """Without `start`, nothing is saved until `flush`: tests and tools need no thread."""

    def __init__(self, folder: Path, now: Callable[[], float]) -> None:
        self.folder = folder
        self.error: str | None = None  # why saving fails, while it does
        # Called with what happened, from the thread that rebuilt a damaged database.
        self.on_recovered: Callable[[str], None] = lambda _message: None
        self._now = now
        self._path = folder / schema.FILE
        self._writer: sqlite3.Connection | None = None
        self._reader: sqlite3.Connection | None = None
        self._reading = threading.RLock()
        self._wake = threading.Condition()
        self._waiting: _Batch | None = None
        self._saving: _Batch | None = None
        self._damaged = recovery.is_missing(folder)
        self._closing = threading.Event()
        self._spare_wanted = threading.Event()
        self._threads = [
            threading.Thread(target=self._save_forever, name="store", daemon=True),
            threading.Thread(target=self._copy_forever, name="spare", daemon=True),
        ]

    def write(self, *jobs: Job, latest: Mapping[str, Job] | None = None) -> Future[None]:
        """Saves the jobs together, after all before them. Of `latest`, only a key's last is run."""
        with self._wake:
            batch = self._waiting = self._waiting or _Batch(self._now())
            batch.jobs.update((object(), job) for job in jobs)
            for key, job in (latest or {}).items():
                batch.jobs.pop(key, None)
                batch.jobs[key] = job
            self._wake.notify()
            return batch.saved

    def caught_up(self) -> Future[None]:
        """Done once everything written so far is saved."""
        with self._wake:
            if batch := self._waiting or self._saving:
                return batch.saved
        done = _promise()
        done.set_result(None)
        return done

    @property
    def behind_since(self) -> float | None:
        with self._wake:
            batch = self._saving or self._waiting
            return batch.since if batch else None

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One moment of what is saved, for any thread. It never waits for a commit."""
        with self._reading:
            try:
                db = self._reader = self._reader or self._open_reader()
                db.execute("BEGIN")
                try:
                    yield db
                finally:
                    db.rollback()
            except sqlite3.DatabaseError as error:
                self.report(error)
                raise

    def report(self, error: BaseException) -> None:
        """Has the database rebuilt, if the error shows that it is damaged."""
        if schema.is_damage(error):
            _log.error("The database is damaged: %s", error)
            self._damaged = True
            self.write()

    def keep_spare(self) -> None:
        """Copies the database, once what is now waiting has been saved."""
        self.caught_up().add_done_callback(lambda _: self._spare_wanted.set())

    def flush(self) -> bool:
        """Saves all that waits. False if the disk will not take it."""
        while True:
            with self._wake:
                if self._saving is None:
                    self._saving, self._waiting = self._waiting, None
                batch = self._saving
            if batch is None:
                return True
            try:
                self._commit(batch)
            except Exception as error:
                if schema.is_damage(error) and not self._damaged:
                    self.report(error)
                    continue
                self._failed(error)
                return False
            with self._wake:
                self._saving, self.error = None, None
            batch.saved.set_result(None)

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def close(self, *, save: bool = True) -> None:
        self._closing.set()
        self._spare_wanted.set()
        if self._threads[0].is_alive():
            with self._wake:
                self._wake.notify()
            self._threads[0].join(_CLOSE_WITHIN_S)
            if self._threads[0].is_alive():
                return  # the disk has stalled, and nothing that waits was acknowledged
        elif save:
            self.flush()
        self._disconnect()

    def _commit(self, batch: _Batch) -> None:
        if self._damaged:
            with self._reading:
                self._disconnect()
                message = recovery.recover(self.folder)
                self._damaged = False
            self.on_recovered(message)
        if self._writer is None:
            writer = schema.open_to_write(self._path)
            with self._reading:
                self._disconnect()  # the reader may have been making do with a read-only disk
                self._writer = writer
        self._writer.execute("BEGIN IMMEDIATE")
        for job in batch.jobs.values():
            job(self._writer)
        self._writer.execute("COMMIT")

    def _failed(self, error: Exception) -> None:
        reason = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
        if reason != self.error:
            _log.error(
                "Cannot save: %s", reason, exc_info=not isinstance(error, OSError | sqlite3.Error)
            )
        self.error = reason
        # A connection that has met a read-only disk stays read-only, so open a new one.
        writer, self._writer = self._writer, None
        if writer:
            with suppress(sqlite3.Error):
                writer.close()

    def _disconnect(self) -> None:
        with self._reading:
            for db in (self._reader, self._writer):
                if db:
                    with suppress(sqlite3.Error):
                        db.close()
            self._reader = self._writer = None

    def _open_reader(self) -> sqlite3.Connection:
        # On a disk that takes no writes, a damaged database cannot be rebuilt yet.
        path = self.folder / recovery.SPARE if self._damaged else self._path
        if path.exists():
            db = schema.open_to_read(path)
            if schema.check_version(db):
                return db
            db.close()
        return schema.empty()

    def _save_forever(self) -> None:
        while not self._closing.is_set():
            with self._wake:
                self._wake.wait_for(lambda: self._waiting or self._saving or self._closing.is_set())
            if not self.flush():
                self._closing.wait(_RETRY_S)
        self.flush()

    def _copy_forever(self) -> None:
        # Checking every page takes long, so the box starts first and is checked meanwhile.
        self._try(self._check)
        while self._spare_wanted.wait() and not self._closing.is_set():
            self._spare_wanted.clear()
            self._try(lambda: recovery.keep_spare(self.folder))

    def _check(self) -> None:
        with closing(schema.open_to_read(self._path)) as db:
            schema.check_sound(db)

    def _try(self, work: Callable[[], None]) -> None:
        try:
            work()
        except (sqlite3.Error, OSError) as error:
            _log.warning("Cannot check or copy the database: %s", error)
            self.report(error)
