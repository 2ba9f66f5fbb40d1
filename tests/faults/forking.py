"""`companion serve`, forked from a process that has done its imports, so that it starts quickly."""

import os
import re
import signal
import subprocess
import sys
from importlib import import_module


class Forker:
    """Runs one box at a time."""

    def __init__(self, *flags):
        command = [sys.executable, __file__, "serve", "--simulate", "--host", "127.0.0.1"]
        command += ["--port", "0", *map(str, flags)]
        pipe = subprocess.PIPE
        self._parent = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, bufsize=1)
        self._pid = None

    def start(self):
        self._parent.stdin.write("start\n")
        self._pid = int(self._await(r"^pid (\d+)")[1])

    def await_port(self):
        return int(self._await(r"http://127\.0\.0\.1:(\d+)/")[1])

    def kill(self):
        """The box is not reaped until after this, so its process id cannot have been reused."""
        pid, self._pid = self._pid, None
        if pid:
            os.kill(pid, signal.SIGKILL)
            self._parent.stdin.write("reap\n")
            self._await("reaped")

    def close(self):
        self.kill()
        self._parent.communicate()

    def _await(self, pattern):
        for line in self._parent.stdout:
            if found := re.search(pattern, line):
                return found
            assert "stopped by itself" not in line
        raise AssertionError("the forking process ended")


def _fork_on_request():
    games = [f"games.{kind}.panel" for kind in import_module("companion.registry").KINDS]
    for module in ("app.serve", "app.service", "web.server", *games):
        import_module(f"companion.{module}")
    for module in ("hardware.gpio.fake_pin", "luma.oled.device", "uvicorn.protocols.http.auto"):
        import_module(module)
    main = import_module("companion.cli").main
    while sys.stdin.readline():
        if (pid := os.fork()) == 0:
            try:
                print("pid", os.getpid(), flush=True)
                main(sys.argv[1:])
            finally:
                print("stopped by itself", flush=True)
                os._exit(1)
        if not sys.stdin.readline():  # the test itself has died
            os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)
        print("reaped", flush=True)


if __name__ == "__main__":
    sys.path[0] = os.path.abspath(f"{__file__}/../../..")
    _fork_on_request()
