"""The running box: its threads, and the parts that join after the buttons already work."""

import atexit
import ctypes
import gc
import logging
import os
import queue
import socket
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from logging.handlers import QueueHandler, QueueListener
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from companion.app.box import Box, Parts
from companion.app.watchdog import Watchdog
from companion.dice.link import DiceLink
from companion.engine.loop import Loop
from companion.settings import Settings
from hardware import power
from hardware.fakes import FakePins
from hardware.gpio.pins import PinsMissing, wait_for_pins
from hardware.network.manager import Network
from hardware.oled.display import Oled

if TYPE_CHECKING:
    from companion.web.server import WebServer

_PORT_RETRY_S = 3
_UDEV_WAIT_S = 10
_DEAD_PEER_MS = 30_000
# A busy web thread would otherwise keep a press waiting for 5 ms at each turn of the lock.
_SWITCH_INTERVAL_S = 0.0005

_log = logging.getLogger(__name__)


class Service:
    def __init__(self, settings: Settings, folder: Path, oled: Oled | None, simulate: bool) -> None:
        _log_off_thread()
        _give_back_large_blocks()
        sys.setswitchinterval(_SWITCH_INTERVAL_S)
        self._settings, self._simulate = settings, simulate
        self.fake_pins = FakePins(settings.buttons) if simulate else None
        pins, no_pins = self._open_pins()
        loop = Loop()
        parts = Parts(
            loop=loop,
            oled=oled,
            pins=pins,
            network=lambda on_change: Network(on_change, manage=not simulate),
            shut_down=_refuse_to_shut_down if simulate else power.shut_down,
            in_background=ThreadPoolExecutor(1, "chores").submit,
            chance=Random(),
            wall_clock=time.time,
            simulated=simulate,
            no_pins=no_pins,
        )
        self.box = Box(settings, folder, parts)
        self._dice = DiceLink(self.box.engine, settings.dice.port, settings.dice.pips)
        self.box.reader_status = lambda: self._dice.status
        self._watchdog = Watchdog(loop, os.environ)
        self._web: WebServer | None = None
        self._stopping = threading.Event()

    def start(self) -> None:
        box = self.box
        for part in (box.store, box.oled, box.loop, box.network, self._dice):
            if part:
                part.start()
        box.loop.soon(self._watchdog.ready)
        threading.Thread(target=self._run_web, name="web", daemon=True).start()

    def close(self) -> None:
        self._stopping.set()
        self._watchdog.stopping()
        self.box.signals.close()
        if self._web:
            self._web.stop()
        self.box.loop.stop()
        self.box.close()
        self._dice.close()
        self.box.network.close()
        if self._web:
            self._web.wait()

    def _open_pins(self) -> tuple[Any, str | None]:
        if self.fake_pins:
            return self.fake_pins.factory, None
        try:
            return wait_for_pins(self._settings.gpio_backend, _UDEV_WAIT_S), None
        except PinsMissing as error:
            _log.error("No buttons, LEDs or buzzer. %s", error)
            return None, str(error)

    def _run_web(self) -> None:
        box = self.box
        box.engine.libraries.lay_out()
        while (listener := self._listen()) is None:
            if self._stopping.wait(_PORT_RETRY_S):
                return
        try:
            from companion.web.context import Context
            from companion.web.server import WebServer

            context = Context(
                box.engine, box.join_info, box.virtual_panel, self._settings.web.names
            )
            self._web = WebServer(context, listener)
            # What is loaded by now stays, and looking through it would hold up a press.
            gc.collect()
            gc.freeze()
            self._print_address()
            self._web.run()
        except Exception:
            _log.exception("The phone page failed")
            self._report_page("The phone page failed. The buttons still work.", "Restart the box.")

    def _listen(self) -> socket.socket | None:
        host, port = self._settings.web.host, self._settings.web.port
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            listener = socket.create_server((host, port), family=family, backlog=256)
        except OSError as error:
            reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
            self._report_page(
                f"No phone page on port {port}: {reason}. The buttons still work.",
                "Choose another with --port, or under [web] in settings.toml.",
            )
            return None
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if hasattr(socket, "TCP_USER_TIMEOUT"):  # frees the stream of a phone that has left
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _DEAD_PEER_MS)
        self.box.join_info.port = listener.getsockname()[1]
        self._report_page(None)
        return listener

    def _report_page(self, fault: str | None, cure: str = "") -> None:
        box = self.box
        if fault != box.join_info.fault:
            box.join_info.fault = fault
            box.loop.soon(lambda: box.engine.health.notice("page", fault and f"{fault} {cure}"))
            if fault:
                _log.error("%s %s", fault, cure)

    def _print_address(self) -> None:
        join_info, host = self.box.join_info, self._settings.web.host
        here = f"localhost:{join_info.port}" if host in ("0.0.0.0", "::") else join_info.address
        lines = [f"On this machine: http://{here}/{'#box' if self._simulate else ''}"]
        if join_info.address and join_info.address != here:
            lines.append(f"On a phone:      http://{join_info.address}/")
        code = "on the box, under Join by phone" if _prints_to_journal() else join_info.code
        print(*lines, f"Join code:       {code}", sep="\n", flush=True)


def _prints_to_journal() -> bool:
    """The variable alone does not tell, since a terminal may inherit it (see systemd.exec(5))."""
    if not (journal := os.environ.get("JOURNAL_STREAM")):
        return False
    output = os.fstat(sys.stdout.fileno())
    return journal == f"{output.st_dev}:{output.st_ino}"


def _refuse_to_shut_down() -> None:
    raise power.PowerError("A simulated box has no Pi to shut down. Stop it with Ctrl+C.")


def _give_back_large_blocks() -> None:
    """Left to itself, glibc keeps twice the largest upload for each thread that handled one."""
    trim_threshold, mmap_threshold = -1, -3  # from malloc.h
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(mmap_threshold, 2**19)
        mallopt(trim_threshold, 2**19)


def _log_off_thread() -> None:
    """A stalled SD card stalls logging too, and must not stall the table with it."""
    records: queue.SimpleQueue[logging.LogRecord] = queue.SimpleQueue()
    logging.basicConfig(format="%(levelname)s: %(message)s", handlers=[QueueHandler(records)])
    listener = QueueListener(records, logging.StreamHandler())
    listener.start()
    atexit.register(listener.stop)
