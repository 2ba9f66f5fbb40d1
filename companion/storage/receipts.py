"""Idempotency: the request ids already answered, so that a repeat counts once."""

import sqlite3
from collections import OrderedDict, deque
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass

from companion.storage import rows
from companion.storage.store import Store

# An id stays here for a while after it is saved: a sender may have looked just before the commit.
_RECENT = 1024


@dataclass(frozen=True, slots=True)
class Receipt:
    refusal: str | None
    saved: Future[None]


class Receipts:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._recent: OrderedDict[str, Receipt] = OrderedDict()
        self._unsaved: deque[str] = deque()
        self._long_since: Future[None] = Future()
        self._long_since.set_result(None)

    def find(self, key: str) -> Receipt | None:
        """For the sender's thread, since it may read the disk."""
        if receipt := self.recent(key):
            return receipt
        # Play goes on even if the disk cannot be read.
        with suppress(sqlite3.Error), self._store.reading(one_query=True) as db:
            if row := db.execute("SELECT refusal FROM receipts WHERE id = ?", (key,)).fetchone():
                return Receipt(row[0], self._store.caught_up())
        return None

    def recent(self, key: str) -> Receipt | None:
        return self._recent.get(key)

    def jobs(self) -> list[rows.Job]:
        """Saves the recent ones again."""
        return [rows.save_receipt(key, receipt.refusal) for key, receipt in self._recent.items()]

    def add(self, key: str, refusal: str | None) -> Future[None]:
        saved = self._store.write(rows.save_receipt(key, refusal))
        self._recent[key] = Receipt(refusal, saved)
        self._unsaved.append(key)
        # A future keeps its callbacks for good, and with them all that its waiters held.
        while self._unsaved and (oldest := self._recent[self._unsaved[0]]).saved.done():
            self._recent[self._unsaved.popleft()] = Receipt(oldest.refusal, self._long_since)
        while len(self._recent) > _RECENT + len(self._unsaved):
            self._recent.popitem(last=False)
        return saved
