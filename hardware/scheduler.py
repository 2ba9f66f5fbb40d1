"""What the drivers need of a clock, so that tests can give them a virtual one."""

from collections.abc import Callable
from typing import Protocol


class Cancellable(Protocol):
    def cancel(self) -> None: ...


class Scheduler(Protocol):
    """Runs jobs one at a time on its own thread. Only `at` must be called from that thread."""

    def now(self) -> float: ...

    def soon(self, job: Callable[[], object]) -> None: ...

    def at(self, when: float, job: Callable[[], object]) -> Cancellable: ...
