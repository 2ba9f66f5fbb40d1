"""Tells systemd that the box is ready, and that its table still answers (see sd_notify(3))."""

import logging
import os
import socket
from collections.abc import Mapping

from companion.engine.loop import Loop

_log = logging.getLogger(__name__)

_FEEDS_PER_LIMIT = 4


class Watchdog:
    """Does nothing unless systemd started this process."""

    def __init__(self, loop: Loop, environ: Mapping[str, str]) -> None:
        self._loop = loop
        address = environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._interval = _feeding_interval(environ)
        self._stopping = False
        self._failing = False

    def ready(self) -> None:
        """Call on the loop's thread. Feeding is that loop's work, so a stuck table stops it."""
        self._send(b"READY=1")
        self._feed()

    def stopping(self) -> None:
        """For any thread."""
        self._stopping = True
        self._send(b"STOPPING=1")

    def _feed(self) -> None:
        if self._address and self._interval and not self._stopping:
            self._send(b"WATCHDOG=1")
            self._loop.at(self._loop.now() + self._interval, self._feed)

    def _send(self, message: bytes) -> None:
        if not self._address:
            return
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
                link.setblocking(False)  # a busy systemd must not hold up a button
                link.sendto(message, self._address)
        except OSError as error:
            if not self._failing:
                _log.warning("Could not tell systemd %s: %s", message.decode(), error)
            self._failing = True
        else:
            self._failing = False


def _feeding_interval(environ: Mapping[str, str]) -> float:
    """In seconds; 0 when no watchdog is set, or it watches another process."""
    limit, ours = environ.get("WATCHDOG_USEC", ""), str(os.getpid())
    if not limit.isdecimal() or environ.get("WATCHDOG_PID", ours) != ours:
        return 0
    return int(limit) / 1e6 / _FEEDS_PER_LIMIT
