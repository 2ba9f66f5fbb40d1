"""The write queue. Its own thread saves in batches and retries, so play never waits for it."""

import logging
import sqlite3
import threading
from collections.abc import Callable, Hashable, Iterator, Mapping
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from companion.core.errors import RESTORING, Refused, reason
from companion.core.listeners import Listeners, guarded
from companion.core.messages import Message, msg
from companion.storage import pending_restore, schema
from companion.storage.database import Database
from companion.storage.files import write_whole
from companion.storage.rows import Job
from companion.storage.toml_copies import TomlCopies

_RETRY_S = 0.5
_ANSWER_WITHIN_S = 1.5
_CLOSE_WITHIN_S = 0.7
_CATCH_UP_WITHIN_S = 10
_WATCH_EVERY_S = 1.0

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
    met_damage: bool = False
    preparations: list[Callable[[], object]] = field(default_factory=list)


@dataclass
class _File:
    since: float
    data: bytes
    saved: Future[None] = field(default_factory=_promise)


class Store:
    """Without `start`, nothing is saved until `flush`: tests and tools need no thread."""

    def __init__(self, folder: Path, now: Callable[[], float]) -> None:
        self.folder = folder
        self.error: str | None = None  # why saving fails, while it does
        # Called with what happened, from the thread that rebuilt a damaged database.
        self.on_recovered = Listeners[[Message]]()
        self.before_saving = Listeners[[]]()  # called on the saving thread, which waits for them
        self._now = now
        self._wake = threading.Condition()
        self._waiting: _Batch | None = None
        self._saving: _Batch | None = None
        self._files: dict[str, _File] = {}
        self._files_locked = False
        self._toml_files = TomlCopies(folder)
        self._held = 0
        self._closing = threading.Event()
        self._spare_owed = False
        self._spare_wanted = threading.Event()
        self._saver = threading.Thread(target=self._save_forever, name="store", daemon=True)
        self._database = Database(folder, on_damage=self.write)
        if self._database.damaged:
            self.write()

    def write(self, *jobs: Job, latest: Mapping[str, Job] | None = None) -> Future[None]:
        """Saves the jobs together, after all before them. Of `latest`, only a key's last is run."""
        with self._wake:
            batch = self._waiting = self._waiting or _Batch(self._now())
            batch.jobs.update((object(), job) for job in jobs)
            for key, job in (latest or {}).items():
                batch.jobs.pop(key, None)
                batch.jobs[key] = job
            if not self._held:
                self._wake.notify()
            return batch.saved

    def prepare(self, work: Callable[[], object]) -> None:
        """Does slow work on the saving thread. The next write waits for the files that it makes."""
        with self._wake:
            self.write()
            assert self._waiting
            self._waiting.preparations.append(work)

    def write_file(self, name: str, data: bytes) -> Future[None]:
        """Replaces a file in the folder. One that cannot be written holds no game back."""
        with self._wake:
            if self._files_locked:
                raise Refused(RESTORING)
            file = self._files.setdefault(name, _File(self._now(), data))
            file.data = data
            self._wake.notify()
            return file.saved

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All that is written meanwhile is saved in one transaction."""
        with self._wake:
            self._held += 1
        try:
            yield
        finally:
            with self._wake:
                self._held -= 1
                self._wake.notify()

    @contextmanager
    def files_locked(self) -> Iterator[None]:
        """Meanwhile `write_file` refuses."""
        with self._wake:
            if self._files:
                raise Refused(
                    msg("A card or board file is not saved yet, so nothing was restored.")
                )
            self._files_locked = True
        try:
            yield
        finally:
            self._files_locked = False

    def replace_with(self, staged: Path) -> None:
        """Takes the files in that folder as its own, or raises and changes nothing."""
        if self._closing.is_set():
            raise Refused(msg("The box is stopping, so nothing was restored."))
        self._database.replace_with(staged)
        self._toml_files.read()

    def catch_up(self) -> bool:
        """Waits for all that is written so far. False if the disk fails or stalls."""
        if not self._saver.is_alive():
            return self.flush()
        with self._wake:
            waiting = [self.caught_up(), *(file.saved for file in self._files.values())]
        return not wait(waiting, 2 * _RETRY_S if self.error else _CATCH_UP_WITHIN_S).not_done

    def caught_up(self) -> Future[None]:
        """Done once everything written to the database so far is saved."""
        with self._wake:
            if batch := self._waiting or self._saving:
                return batch.saved
        done = _promise()
        done.set_result(None)
        return done

    def timeouts(self, saving: Future[None]) -> Iterator[float]:
        """How long a request should still wait for that save, by the box's clock."""
        deadline = self._now() + _ANSWER_WITHIN_S
        while not saving.done() and self._saver.is_alive() and (left := deadline - self._now()) > 0:
            yield left

    def unsaved_jobs(self) -> list[Job]:
        with self._wake:
            batches = filter(None, (self._saving, self._waiting))
            return [job for batch in batches for job in batch.jobs.values()]

    def unsaved_file(self, name: str) -> bytes | None:
        with self._wake:
            if name in self._files:
                return self._files[name].data
        with suppress(OSError):
            if path := pending_restore.waiting(self.folder, name):
                return path.read_bytes()
        return self._toml_files.missing(name) if self._database.gone else None

    @property
    def deleted(self) -> bool:
        """Whether the database has been deleted, and is not yet put back."""
        return self._database.gone

    @property
    def closed(self) -> bool:
        return self._closing.is_set()

    def size(self) -> int:
        """About how large a copy of the database is."""
        return self._database.size()

    def copy_database(self, to: Path) -> None:
        self._database.copy_to(to)

    @property
    def behind_since(self) -> float | None:
        with self._wake:
            work = (self._saving, self._waiting, *self._files.values())
            return min((each.since for each in work if each), default=None)

    def reading(self, *, one_query: bool = False) -> AbstractContextManager[sqlite3.Connection]:
        """One moment of what is saved, for any thread. It never waits for a commit."""
        return self._database.reading(one_query=one_query)

    def report(self, error: BaseException) -> None:
        """Has the database rebuilt, if the error shows that it is damaged."""
        self._database.report(error)

    def note_leftovers(self) -> None:
        """Before anything new is begun. `check_integrity` removes them."""
        self._database.note_leftovers()

    def check_integrity(self) -> None:
        """Reads the whole database, and has it rebuilt if it is damaged."""
        self._database.check_integrity()

    def keep_spare(self) -> None:
        """Copies the database, once what is now waiting has been saved."""
        self.caught_up().add_done_callback(lambda _: self._spare_wanted.set())

    def copy_spare(self) -> None:
        """Copies the database on this thread."""
        self._spare_owed = not self._database.keep_spare()

    def flush(self) -> bool:
        """Saves all that waits. False if the disk will not take it."""
        while True:
            try:
                self._make_ready()
            except OSError as error:
                self._note(error)
                return False
            with self._wake:
                if self._saving is None and not self._held:
                    self._saving, self._waiting = self._waiting, None
                batch = self._saving
            while batch and batch.preparations:
                guarded(batch.preparations.pop(0))
            # Files go first, so that a command's answer also speaks for a card that it taught.
            failure: Exception | None = self._write_files()
            if batch:
                try:
                    self._commit(batch)
                except Exception as error:
                    self._note(error)
                    return False
                with self._wake:
                    self._saving = None
            self._note(failure)
            if batch is None:
                return failure is None
            batch.saved.set_result(None)

    def start(self) -> None:
        self.note_leftovers()
        self._saver.start()
        threading.Thread(target=self._copy_forever, name="spare", daemon=True).start()

    def close(self, *, save: bool = True) -> None:
        self._closing.set()
        self._spare_wanted.set()
        if self._saver.is_alive():
            with self._wake:
                self._wake.notify()
            self._saver.join(_CLOSE_WITHIN_S)
            if self._saver.is_alive():
                return  # the disk has stalled, and nothing that waits was acknowledged
        elif save:
            self.flush()
        self._database.close()

    def _make_ready(self) -> None:
        if self._database.gone:
            with self._wake:
                for name in self._toml_files.copies:
                    if (data := self._toml_files.missing(name)) is not None:
                        self._files.setdefault(name, _File(self._now(), data))
                if not (self._saving or self._waiting):
                    self.write()
        self._database.make_ready()

    def _commit(self, batch: _Batch) -> None:
        while True:
            if message := self._database.repair():
                self.on_recovered(message)
            try:
                self._database.commit(batch.jobs.values())
                return
            except sqlite3.DatabaseError as error:
                # Only once, or a fault that no rebuilding cures would fill the disk with copies.
                if batch.met_damage or not schema.is_damage(error):
                    raise
                batch.met_damage = True
                self.report(error)

    def _write_files(self) -> OSError | None:
        failure = None
        with self._wake:
            files = [(name, file, file.data) for name, file in self._files.items()]
        for name, file, data in files:
            try:
                write_whole(self.folder / name, data)
            except OSError as error:
                failure = error
                continue
            self._toml_files.read()
            with self._wake:
                if file.data is not data:
                    continue  # it has been changed again
                del self._files[name]
            file.saved.set_result(None)
        return failure

    def _note(self, error: Exception | None) -> None:
        why = reason(error) if error else None
        if error and why != self.error:
            unexpected = None if isinstance(error, OSError | sqlite3.Error) else error
            _log.error("Cannot save: %s", why, exc_info=unexpected)
        if self.error and not error and self._spare_owed:
            self._spare_wanted.set()
        self.error = why

    def _has_work(self) -> bool:
        return bool(self._saving or self._files or (self._waiting and not self._held))

    def _save_forever(self) -> None:
        while not self._closing.is_set():
            with self._wake:
                woken = self._wake.wait_for(
                    lambda: self._has_work() or self._closing.is_set(), _WATCH_EVERY_S
                )
            if not self._database.gone:
                if not woken:
                    self._toml_files.read()
                    continue
            elif not woken:
                self._closing.wait(_RETRY_S)  # whoever is deleting the folder may not have finished
            self.before_saving()
            if not self.flush():
                self._closing.wait(_RETRY_S)
        self.flush()

    def _copy_forever(self) -> None:
        # Checking every page takes long, so the box starts first and is checked meanwhile.
        self.check_integrity()
        while self._spare_wanted.wait() and not self._closing.is_set():
            self._spare_wanted.clear()
            self.copy_spare()
