"""The one way in for other threads. A request counts once, however often its id is sent."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass

from companion.core.errors import GameError
from companion.engine.health import Health
from companion.engine.loop import Loop
from companion.engine.publisher import Publisher
from companion.engine.view import View
from companion.storage.receipts import Receipts
from companion.storage.store import Store


@dataclass(frozen=True)
class Reply:
    """The outcome of a request. Acknowledge it only once `saved` is done."""

    view: View
    saved: Future[None]
    refusal: str | None = None


class Inbox:
    def __init__(
        self, loop: Loop, store: Store, receipts: Receipts, health: Health, publisher: Publisher
    ) -> None:
        self._loop, self._store, self._receipts = loop, store, receipts
        self._health, self._publisher = health, publisher

    def submit(
        self,
        action: Callable[[], object],
        sent_id: str | None = None,
        *,
        keep_refusal: bool = False,
    ) -> Future[Reply]:
        """Runs `action` on the engine's thread, unless that id has been answered before.

        A refusal is raised, and the id may be tried again. With `keep_refusal` it is the id's
        answer for good: a reader's repeat of a refused roll must not count for the next player.
        """
        known = self._receipts.find(sent_id) if sent_id else None  # here, as it may read the disk

        def run() -> Reply:
            receipt = (self._receipts.recent(sent_id) or known) if sent_id else None
            if receipt:
                return Reply(self._publisher.view, receipt.saved, receipt.refusal)
            # One transaction, or after a crash a command saved without its id would count again.
            with self._store.transaction():
                refusal = None
                try:
                    action()
                except GameError as error:
                    if not keep_refusal:
                        raise
                    refusal = error.message
                saved = self._receipts.add(sent_id, refusal) if sent_id else self._store.caught_up()
            self._health.watch_saving()
            return Reply(self._publisher.view, saved, refusal)

        return self._loop.call(run)
