"""The box as a process on this computer: its logging, its watchdog and what it prints."""

import atexit
import logging
import os
import queue
import sys
from logging.handlers import QueueHandler, QueueListener
from pathlib import Path

from companion.app.box import Box
from companion.app.platform import real_platform
from companion.app.tuning import tune_at_start, tune_once_loaded
from companion.app.watchdog import Watchdog
from companion.settings import Settings
from hardware.gpio.fake import FakePins
from hardware.oled.display import Oled


class Service:
    def __init__(self, settings: Settings, folder: Path, oled: Oled | None, simulate: bool) -> None:
        _log_off_thread()
        tune_at_start()
        self._host = settings.web.host
        self.fake_pins = FakePins(settings.buttons) if simulate else None
        self.box = Box(settings, folder, real_platform(settings, oled, self.fake_pins))
        self.box.page.on_ready.add(tune_once_loaded)
        self.box.page.on_ready.add(self._print_address)
        self._watchdog = Watchdog(self.box.loop, os.environ)

    def start(self) -> None:
        self.box.start()
        self.box.loop.soon(self._watchdog.ready)

    def close(self) -> None:
        self._watchdog.stopping()
        self.box.close()

    def _print_address(self) -> None:
        join_info = self.box.join_info
        everywhere = self._host in ("0.0.0.0", "::")
        here = f"localhost:{join_info.port}" if everywhere else join_info.address
        lines = [f"On this machine: http://{here}/{'#box' if self.fake_pins else ''}"]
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


def _log_off_thread() -> None:
    """A stalled SD card stalls logging too, and must not stall the table with it."""
    records: queue.SimpleQueue[logging.LogRecord] = queue.SimpleQueue()
    logging.basicConfig(format="%(levelname)s: %(message)s", handlers=[QueueHandler(records)])
    listener = QueueListener(records, logging.StreamHandler())
    listener.start()
    atexit.register(listener.stop)
