"""One open serial port that is, or may turn out to be, a dice reader. Nothing here blocks."""

import errno
import fcntl
import os
import termios
from contextlib import suppress

import serial

from hardware.reader.protocol import BAUD, Framer, Line

# pyserial's own errors are OSErrors; those of termios are not.
PORT_ERRORS = (OSError, termios.error)

# After this much silence on a port just opened, no line can be under way.
_SETTLE_S = 0.25
# Noise with no gap of _NOISE_GAP_S that lasts for _NOISE_S is more than a board starting up.
_NOISE_S = 10.0
_NOISE_GAP_S = 5.0
_SILENT_S = 7.0  # three HELLOs missed
_MAX_UNSENT = 16 * 1024


def is_busy(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.EAGAIN, errno.EBUSY)


class Port:
    def __init__(self, path: str, now: float) -> None:
        self.path = path
        self.claimed = False  # known to be a reader: locked, and written to
        # The lock makes pyserial give up on a port in use before it changes any setting. It is
        # not kept, since this may be somebody else's device.
        self._serial = serial.Serial(path, BAUD, timeout=0, exclusive=True)
        try:
            fcntl.flock(self, fcntl.LOCK_UN)
            self._settings = termios.tcgetattr(self)
        except PORT_ERRORS:
            self._serial.close()
            raise
        self._framer = Framer()
        # When to call `found_quiet`, or None once that is past.
        self.settles_at: float | None = now + _SETTLE_S
        self._unsent = b""
        self._greetings = 0
        self._heard_at = now
        self._noise_since: float | None = None

    def fileno(self) -> int:
        return self._serial.fileno()

    def claim(self) -> None:
        fcntl.flock(self, fcntl.LOCK_EX | fcntl.LOCK_NB)
        self.claimed = True

    def wanted_elsewhere(self) -> bool:
        """Whether another program has locked the port or changed its settings."""
        try:
            fcntl.flock(self, fcntl.LOCK_EX | fcntl.LOCK_NB)
            fcntl.flock(self, fcntl.LOCK_UN)
            return termios.tcgetattr(self) != self._settings
        except PORT_ERRORS:
            return True

    def is_at_its_path(self) -> bool:
        try:
            return os.path.samestat(os.stat(self.path), os.fstat(self.fileno()))
        except OSError:
            return False

    def read(self, now: float) -> list[Line]:
        """Call it only when the port is readable."""
        data = self._serial.read(4096)
        if data.strip():  # empty lines are not noise
            if self._noise_since is None or now - self._heard_at > _NOISE_GAP_S:
                self._noise_since = now  # until it is `understood`
            self._heard_at = now
        lines = self._framer.feed(data, now)
        if self._framer.in_step:
            self.settles_at = None
        return lines

    def found_quiet(self, now: float) -> None:
        """There was nothing to read at `now`."""
        if self.settles_at is not None and now >= self.settles_at:
            self.settles_at = None
            self._framer.in_step = self._framer.empty

    def understood(self, *, greeting: bool) -> None:
        self._noise_since = None
        self._greetings += greeting

    @property
    def noisy(self) -> bool:
        return self._noise_since is not None and self._heard_at - self._noise_since >= _NOISE_S

    def silent(self, now: float) -> bool:
        """Only a reader that repeats its HELLO can be missed: a simple one is silent for hours."""
        return self._greetings > 1 and now - self._heard_at > _SILENT_S

    @property
    def has_unsent(self) -> bool:
        return bool(self._unsent)

    def send(self, line: bytes) -> None:
        """A reader that does not read loses whole answers, and can ask for them again."""
        if self.claimed and len(self._unsent) < _MAX_UNSENT:
            self._unsent += line

    def write(self) -> None:
        # pyserial's write spins on a full buffer, even with no timeout.
        with suppress(BlockingIOError):
            self._unsent = self._unsent[os.write(self.fileno(), self._unsent) :]

    def close(self) -> None:
        if self.claimed:
            with suppress(*PORT_ERRORS):
                if self._serial.out_waiting:  # or closing would wait up to 30 s for it to drain
                    self._serial.reset_output_buffer()
        with suppress(*PORT_ERRORS):
            self._serial.close()
