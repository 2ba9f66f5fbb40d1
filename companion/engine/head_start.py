"""Lets the OLED show a racer's verdict before the save and the phones compete for the GIL."""

import threading

_MAX_WAIT_S = 0.1  # a bus that hangs holds nothing back for longer


class HeadStart:
    """Any thread may use it."""

    def __init__(self) -> None:
        self._over = threading.Event()
        self._over.set()

    @property
    def on(self) -> bool:
        return not self._over.is_set()

    def begin(self) -> None:
        self._over.clear()

    def end(self) -> None:
        self._over.set()

    def give_way(self) -> None:
        if not self._over.wait(_MAX_WAIT_S):
            self.end()
