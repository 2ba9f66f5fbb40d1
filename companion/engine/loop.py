"""The table's thread: one queue of work, and alarms on an injected monotonic clock."""

import heapq
import itertools
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TypeVar

from companion.core.listeners import guarded

T = TypeVar("T")
Job = Callable[[], object]


class Alarm:
    def __init__(self, job: Job) -> None:
        self.job: Job | None = job

    def cancel(self) -> None:
        self.job = None


class Loop:
    """`soon`, `call` and `now` are for any thread; `at` is for the loop's own."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._jobs: SimpleQueue[Job] = SimpleQueue()
        self._alarms: list[tuple[float, int, Alarm]] = []
        self._order = itertools.count()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="table", daemon=True)

    def now(self) -> float:
        return self._now()

    def soon(self, job: Job) -> None:
        self._jobs.put(job)

    def call(self, job: Callable[[], T]) -> Future[T]:
        """Like `soon`, with the job's result or exception handed back."""
        future: Future[T] = Future()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except Exception as error:
                    future.set_exception(error)

        self.soon(run)
        return future

    def at(self, when: float, job: Job) -> Alarm:
        alarm = Alarm(job)
        heapq.heappush(self._alarms, (when, next(self._order), alarm))
        return alarm

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Finishes the work already queued."""
        if self._thread.is_alive():
            self.soon(lambda: setattr(self, "_stopping", True))
            self._thread.join(1)

    def run_pending(self) -> None:
        """Does all that is queued or due. Queued work goes first: it happened earlier."""
        while True:
            # Read first: an alarm that falls due during slow work waits for what came meanwhile.
            now = self._now()
            for _ in range(self._jobs.qsize()):
                guarded(self._jobs.get())
            due = self._next_due()
            if due is not None and due <= now:
                job = heapq.heappop(self._alarms)[2].job
                if job is not None:
                    guarded(job)
            elif self._jobs.empty() or self._stopping:
                return

    def _next_due(self) -> float | None:
        while self._alarms and self._alarms[0][2].job is None:
            heapq.heappop(self._alarms)
        return self._alarms[0][0] if self._alarms else None

    def _run(self) -> None:
        while not self._stopping:
            due = self._next_due()
            with suppress(Empty):
                guarded(self._jobs.get(timeout=None if due is None else max(0, due - self._now())))
            self.run_pending()


class VirtualLoop(Loop):
    """A loop with no thread, whose time passes only when it is told to."""

    def __init__(self) -> None:
        self._time = 1000.0
        super().__init__(lambda: self._time)

    def advance(self, seconds: float) -> None:
        end = self._time + seconds
        self.run_pending()
        while (due := self._next_due()) is not None and due <= end:
            self._time = max(self._time, due)
            self.run_pending()
        self._time = end
