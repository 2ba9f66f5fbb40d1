"""A dice reader's end of the cable, on a pty, so that the real driver can run without one."""

import os
import select
import time
import tty
from contextlib import suppress
from pathlib import Path
from typing import Self


class FakeReader:
    """Appears at `path`, which it keeps across unplugging, as /dev/serial/by-id does.

    It says only what it is told to, and what it says before the port is opened is lost.
    """

    def __init__(self, path: Path) -> None:
        self.path = str(path)
        self._ends: tuple[int, int] | None = None
        self._received = b""
        self.plug()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.unplug()

    def plug(self) -> None:
        self.unplug()
        # The box's end stays open here too: with nobody on it, the reader's end gives errors.
        reader_end, box_end = self._ends = os.openpty()
        tty.setraw(box_end)
        os.set_blocking(reader_end, False)
        os.symlink(os.ttyname(box_end), self.path)

    def unplug(self) -> None:
        if self._ends is not None:
            os.unlink(self.path)
            for end in self._ends:
                os.close(end)
        self._ends, self._received = None, b""

    def fileno(self) -> int:
        if self._ends is None:
            raise ValueError(f"The fake reader at {self.path} is unplugged.")
        return self._ends[0]

    def write(self, data: bytes) -> None:
        """As on a real cable, bytes are lost if nobody takes them for a while."""
        while data and select.select([], [self], [], 1)[1]:
            with suppress(BlockingIOError):
                data = data[os.write(self.fileno(), data) :]

    def say(self, *lines: str) -> None:
        self.write("".join(f"{line}\n" for line in lines).encode())

    def read(self, timeout: float = 0) -> bytes:
        """Whatever the box has written, after waiting up to `timeout` for the first of it."""
        data = b""
        while select.select([self], [], [], 0 if data else timeout)[0]:
            data += os.read(self.fileno(), 4096)
        return data

    def answers(self, timeout: float = 0) -> list[str]:
        """The box's new lines, after waiting up to `timeout` for the first."""
        deadline = time.monotonic() + timeout
        self._received += self.read()
        while b"\n" not in self._received and (left := deadline - time.monotonic()) > 0:
            self._received += self.read(left)
        *lines, self._received = self._received.split(b"\n")
        return [line.decode("ascii") for line in lines]
