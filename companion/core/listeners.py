"""Telling other parts that something has happened, without depending on them or their faults."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Generic, ParamSpec

P = ParamSpec("P")

_log = logging.getLogger(__name__)


def guarded(job: Callable[[], object]) -> None:
    """Runs a job and logs its failure, so that one part's fault does not stop the others."""
    try:
        job()
    except Exception:
        _log.exception("A part of the box failed, and the rest carries on")


class Listeners(Generic[P]):
    """The functions to call on an event, in the order in which they were added."""

    def __init__(self) -> None:
        self._listeners: list[Callable[P, object]] = []

    def add(self, listener: Callable[P, object]) -> None:
        self._listeners.append(listener)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> None:
        for listener in self._listeners:
            guarded(partial(listener, *args, **kwargs))
