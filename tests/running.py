"""A box with its page on a loopback port: in this process, or as the real `companion serve`."""

import re
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from random import Random

import httpx2

from companion.app.box import Box, Parts
from companion.engine.loop import Loop
from companion.settings import Settings
from companion.web.context import Context
from companion.web.server import WebServer
from hardware.fakes import FakeBus, FakePins
from hardware.network.manager import FakeNetwork
from hardware.oled.display import Oled
from hardware.power import FakePower

PATIENCE_S = 20


def eventually(condition):
    """Waits for another thread or process. It never times anything."""
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        threading.Event().wait(0.01)
    return result


class _Served:
    """Speaks HTTP to a box. `http` comes from loopback; `phone()` is one that needs the code."""

    def _connect(self, port):
        self.port, self.url = port, f"http://127.0.0.1:{port}"
        self._clients = getattr(self, "_clients", [])
        self.http = self._client({})

    def _client(self, headers):
        client = httpx2.Client(
            base_url=self.url, headers=headers, timeout=PATIENCE_S, trust_env=False, verify=False
        )
        self._clients.append(client)
        return client

    def _disconnect(self):
        while self._clients:
            self._clients.pop().close()

    def phone(self, name="phone", *, joined=True):
        headers = {"X-Forwarded-For": name, "X-Phone": f"{name}-0123456789abcdef"}
        return self._client(headers | ({"Authorization": f"Bearer {self.code}"} if joined else {}))

    @property
    def code(self):
        return self.http.get("/api/join").json()["code"]

    @property
    def state(self):
        return self.http.get("/api/state").json()

    @property
    def game(self):
        return self.state["game"]

    def new_game(self, kind, players, **options):
        return self._post("/api/games", {"game": kind, "players": players, "options": options})

    def send(self, kind, **fields):
        return self._post("/api/commands", {"type": kind, **fields})

    def _post(self, route, body):
        answer = self.http.post(route, json=body)
        assert answer.is_success, answer.text
        return answer.json()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


class Running(_Served):
    """With `real_time` the clock runs by itself; otherwise only `wait` and presses move it."""

    def __init__(self, folder, settings=None, *, real_time=False):
        self.folder, self.settings, self._real_time = folder, settings or Settings(), real_time
        self._chance = Random(0)
        folder.mkdir(parents=True, exist_ok=True)
        self.start(0)

    def start(self, port=None):
        """After `close`, comes back on the same port."""
        listener = socket.create_server(("127.0.0.1", self.port if port is None else port))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port = listener.getsockname()[1]
        settings = replace(self.settings, web=replace(self.settings.web, port=port))
        self._skipped = 1000.0
        self.loop = Loop(lambda: self._skipped + (time.monotonic() if self._real_time else 0))
        self.pins, self.bus, self.power = (
            FakePins(settings.buttons),
            FakeBus("ssd1306"),
            FakePower(),
        )
        oled = Oled("ssd1306", 1, 0x3C, False, self.bus.open)
        oled.pump()
        self._chores = ThreadPoolExecutor(1)
        parts = Parts(
            loop=self.loop,
            oled=oled,
            pins=self.pins.factory,
            network=lambda on_change: FakeNetwork(on_change, addresses=("127.0.0.1",)),
            shut_down=self.power.shut_down,
            in_background=self._chores.submit,
            chance=self._chance,
            wall_clock=time.time,
        )
        box = self.box = Box(settings, self.folder, parts)
        context = Context(box.engine, box.join_info, box.virtual_panel, settings.web.names)
        self._web = WebServer(context, listener)
        box.store.start()
        self.loop.start()
        self._thread = threading.Thread(target=self._web.run, daemon=True)
        self._thread.start()
        self._connect(port)
        self.http.get("/ui/time")

    def close(self):
        if self._thread.is_alive():
            self._disconnect()
            self._web.stop()
            self._thread.join(PATIENCE_S)
            self.loop.stop()
            self.box.close()
            self._chores.shutdown()

    def restart(self):
        self.close()
        self.start()

    def on_table(self, job):
        return self.loop.call(job).result(PATIENCE_S)

    def wait(self, seconds=0):
        """Moves the clock on, and lets all that falls due happen."""

        def skip(step):
            self._skipped += step
            self.loop.run_pending()

        self.on_table(self.loop.run_pending)
        while seconds > 0:
            self.on_table(partial(skip, min(seconds, 0.25)))
            seconds -= 0.25

    def press(self, *buttons):
        """Real buttons, at the mock pins."""
        for button in buttons:
            self.hold(button, 0.05)

    def hold(self, button, seconds=0.7):
        self.wait()
        self.wait(max(0, self.box.panel.guard.ready_at(button) - self.loop.now()))
        self.pins.down(button)
        self.wait(seconds)
        self.pins.up(button)
        self.wait(0.05)

    def allow(self):
        """Waits for the box to ask about a phone, reads the question, and presses GO."""
        eventually(lambda: self.box.approvals.asking)
        self.wait(1)
        self.press("go")

    @property
    def words(self):
        self.wait()
        return " ".join(self.box.panel.canvas.texts)

    def picture(self):
        self.wait()
        self.box.oled.pump()
        return self.bus.image()


class Process(_Served):
    """The real `companion serve`, simulating, on the real clock."""

    def __init__(self, folder, *flags, port=0, program=None, **popen):
        self._command = [*(program or [sys.executable, "-m", "companion"]), "serve", "--simulate"]
        self._command += ["--host", "127.0.0.1", "--data-dir", str(folder), *map(str, flags)]
        self._popen = popen
        self.start(port)

    def start(self, port=None):
        command = [*self._command, "--port", str(self.port if port is None else port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **self._popen)
        self.printed = ""
        for line in self.process.stdout:
            self.printed += line
            if line.startswith("Join code"):
                break
        found = re.search(r"http://127\.0\.0\.1:(\d+)/", self.printed)
        assert found, self.printed
        self._connect(int(found[1]))

    def kill(self):
        self.process.kill()
        self.close()

    def close(self):
        self._disconnect()
        self.process.terminate()
        self.process.wait(PATIENCE_S)
        self.process.stdout.close()
