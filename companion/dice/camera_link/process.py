"""Starts the camera's process, watches it, and starts it again when it dies or hangs."""

import importlib
import importlib.util
import logging
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import IO, Any

from companion.core.errors import Refused, reason
from companion.core.messages import msg
from companion.dice.camera.port import Event, Rested, Seen, Status, Watch
from companion.dice.camera.requests import (
    TRAY_READY,
    Answer,
    Request,
    Requests,
    VideoBegan,
    received,
    send,
)
from companion.dice.camera.source_names import source_fault

# `./run` names itself here. As `./run camera-python ...` it installs the extra, then runs Python.
_RUN = "COMPANION_RUN"
_LEAN = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}
_MAX_WAITING = 32  # requests

_STARTING = Status("starting", msg("The camera is starting."))
_INSTALLING = Status("starting", msg("The dice reader's libraries are being installed."))
_DIED = Status("failed", msg("The camera's reader has stopped. It is being started again."))
_HUNG = Status("failed", msg("The camera's reader does not answer. It is being started again."))
NO_EXTRA = Status(
    "absent",
    msg(
        "Reading dice from pictures needs the extra `camera`, on a 64-bit system. "
        "Install it with `./run camera`, or on a Pi with `sudo systemd/install --camera`."
    ),
)

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Patience:
    """In seconds."""

    install: float = 900
    start: float = 90  # a Zero 2 W loads OpenCV from its card while the box is starting too
    silence: float = 15
    first_pause: float = 1  # before a restart. It doubles, until the reader stays up for `steady`.
    longest_pause: float = 16
    steady: float = 60


def has_extra() -> bool:
    importlib.invalidate_caches()  # it may have been installed since the last look
    return all(importlib.util.find_spec(name) for name in ("cv2", "numpy"))


class CameraProcess(Requests):
    """A `CameraPort`. With no source it is the virtual tray."""

    def __init__(
        self,
        source: str | None,
        folder: Path,
        on_event: Callable[[Event], None],
        patience: Patience | None = None,
    ) -> None:
        self.tray = source is None
        self.status = TRAY_READY if self.tray else _STARTING
        self._source, self._folder, self._on_event = source, folder, on_event
        self._patience = patience or Patience()
        self._installer = os.environ.get(_RUN)
        self._played = False
        self._numbers = count()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._supervise, name="camera", daemon=True)
        self._heard: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._lock = threading.Lock()  # for all that follows
        self._wanted = Watch()
        self._waiting: dict[int, Future[Any]] = {}
        # For the process that runs or is about to. None while there is no such process.
        self._outbox: queue.SimpleQueue[object] | None = queue.SimpleQueue()
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def pid(self) -> int | None:
        return process.pid if (process := self._process) else None

    def start(self) -> None:
        self._on_event(self.status)
        if not self.tray:
            self._thread.start()

    def close(self) -> None:
        """It has nothing to save, so it is killed at once."""
        with self._lock:
            self._closing.set()
            self._heard.put(EOFError)
        if self._thread.is_alive():
            self._thread.join(0.5)

    def watch(self, wanted: Watch) -> None:
        with self._lock:
            changed, self._wanted = wanted != self._wanted, wanted
            if changed and self._outbox and self._thread.ident:
                self._outbox.put(wanted)

    def _ask(self, method: str, *arguments: object) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_running_or_notify_cancel()  # so that a phone that leaves cannot cancel it
        with self._lock:
            if self._outbox is None or self._closing.is_set():
                future.set_exception(Refused(self.status.text))
            elif len(self._waiting) >= _MAX_WAITING:
                future.set_exception(Refused(msg("The camera is busy. Try again in a moment.")))
            else:
                if self.tray and not self._thread.ident:
                    self._outbox.put(self._wanted)
                    self._thread.start()
                self._waiting[number := next(self._numbers)] = future
                self._outbox.put(Request(number, method, arguments))
        return future

    def _supervise(self) -> None:
        patience = self._patience
        pause = patience.first_pause
        while not self._closing.is_set():
            if fault := self._cannot_start():
                self._went_down(fault)
                self._closing.wait(patience.first_pause)  # looking again costs next to nothing
                continue
            began = time.monotonic()
            self._went_down(self._run())
            if time.monotonic() - began > patience.steady:
                pause = patience.first_pause
            self._closing.wait(pause)
            pause = min(2 * pause, patience.longest_pause)

    def _cannot_start(self) -> Status | None:
        if not (self._installer or has_extra()):
            return NO_EXTRA
        fault = source_fault(self._source) if self._source else None
        return Status("absent", fault) if fault else None

    def _run(self) -> Status:
        """One life of the process. Returns why it ended."""
        python, allowed, why = [sys.executable], self._patience.start, _DIED
        installer, self._installer = self._installer, None  # one try is enough
        if installer and not has_extra():
            python, allowed, why = [installer, "camera-python"], self._patience.install, NO_EXTRA
            self._report(_INSTALLING)
        arguments = [str(self._folder), self._source or "", "played" if self._played else ""]
        try:
            process = self._process = subprocess.Popen(
                [*python, "-P", "-m", "companion.dice.camera", *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | _LEAN,
                process_group=0,
            )
        except OSError as error:
            text = msg("The camera's reader cannot be started: {reason}.", reason=reason(error))
            return Status("failed", text)
        with self._lock:
            heard = self._heard = queue.SimpleQueue()
            outbox = self._outbox = self._outbox or queue.SimpleQueue()
            outbox.put(self._wanted)
        for job, ends in ((_write, (process.stdin, outbox)), (_read, (process.stdout, heard))):
            threading.Thread(target=job, args=ends, name="camera pipe", daemon=True).start()
        try:
            while (
                not self._closing.is_set() and (item := heard.get(timeout=allowed)) is not EOFError
            ):
                self._take(item)
                allowed = self._patience.silence
                why = item if isinstance(item, Status) and item.state == "absent" else _DIED
        except queue.Empty:
            why = _HUNG
        finally:
            with suppress(ProcessLookupError, PermissionError):  # macOS says that of a dead group
                os.killpg(process.pid, signal.SIGKILL)
            outbox.put(EOFError)
            with suppress(subprocess.TimeoutExpired):  # stuck in a driver, which is not for long
                process.wait(5)
            self._process = None
        return why

    def _take(self, item: object) -> None:
        match item:
            case Status():
                self._report(item)
            case Seen() | Rested():
                self._on_event(item)
            case VideoBegan():
                self._played = True
            case Answer(number, result):
                with self._lock:
                    future = self._waiting.pop(number)
                if isinstance(result, Exception):
                    future.set_exception(result)
                else:
                    future.set_result(result)

    def _went_down(self, why: Status) -> None:
        with self._lock:
            unanswered, self._waiting, self._outbox = self._waiting, {}, None
        self._report(why)
        for future in unanswered.values():
            future.set_exception(Refused(why.text))

    def _report(self, status: Status) -> None:
        if status != self.status and not self._closing.is_set():
            if status.state in ("absent", "failed"):
                _log.warning("%s", status.text)
            self.status = status
            self._on_event(status)


def _write(pipe: IO[bytes], outbox: queue.SimpleQueue[object]) -> None:
    """On its own thread, since a pipe to a process that hangs fills up."""
    with suppress(BrokenPipeError), pipe:
        while (item := outbox.get()) is not EOFError:
            send(pipe, item)


def _read(pipe: IO[bytes], heard: queue.SimpleQueue[object]) -> None:
    with pipe:
        for item in received(pipe):
            heard.put(item)
    heard.put(EOFError)
