"""The virtual tray and the real reader in the caller's own thread, for a box stepped by hand."""

from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from companion.dice.camera.port import Event, Watch
from companion.dice.camera.requests import TRAY_READY, Requests
from companion.dice.camera.virtual_tray import VirtualTray
from companion.dice.camera.worker import Worker


class InlineCamera(Requests):
    tray = True
    status = TRAY_READY

    def __init__(self, folder: Path, on_event: Callable[[Event], None], seed: int = 0) -> None:
        self._on_event = on_event
        self.worker = Worker(folder, on_event, VirtualTray(seed))

    def start(self) -> None:
        self._on_event(self.status)

    def close(self) -> None:
        pass

    def watch(self, wanted: Watch) -> None:
        self.worker.watch(wanted)

    def _ask(self, method: str, *arguments: object) -> Future[Any]:
        future: Future[Any] = Future()
        if isinstance(result := self.worker.answer(method, arguments), Exception):
            future.set_exception(result)
        else:
            future.set_result(result)
        return future
