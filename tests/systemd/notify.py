"""systemd's end of NOTIFY_SOCKET."""

import select
import socket
import tempfile


class NotifySocket:
    def __init__(self, watchdog_seconds):
        self._folder = tempfile.TemporaryDirectory()  # pytest's can be too long for a socket
        path = f"{self._folder.name}/notify"
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self._socket.bind(path)
        self.environ = {"NOTIFY_SOCKET": path, "WATCHDOG_USEC": str(int(watchdog_seconds * 1e6))}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._socket.close()
        self._folder.cleanup()

    def next(self, seconds=30):
        """The next message, or None if none comes in time."""
        if select.select([self._socket], [], [], seconds)[0]:
            return self._socket.recv(4096).decode()
        return None

    def heard(self):
        """Every message since the last look."""
        return list(iter(lambda: self.next(0), None))
