"""A box with its page on a loopback port: in this process, or as the real `companion serve`."""

import os
import re
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import replace
from random import Random

import httpx2

from companion.app.box import Box
from companion.app.fake_platform import FakeDevices
from companion.engine.dates import SystemClock
from companion.engine.loop import Loop
from companion.settings import Settings

PATIENCE_S = int(os.environ.get("TEST_PATIENCE_S", "20"))  # an emulator needs more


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

    def __init__(self, folder, settings=None, *, real_time=False, camera=None):
        self._camera = camera
        self.folder, self.settings, self._real_time = folder, settings or Settings(), real_time
        self._chance = Random(0)
        self.wall_time = None  # set it to stop the calendar there
        self.synchronised = True
        folder.mkdir(parents=True, exist_ok=True)
        self.start(0)

    def start(self, port=None):
        """After `close`, comes back on the same port."""
        web = replace(self.settings.web, port=self.port if port is None else port)
        settings = replace(self.settings, web=web)
        self._skipped = 1000.0
        self.loop = Loop(lambda: self._skipped + (time.monotonic() if self._real_time else 0))
        self._chores = ThreadPoolExecutor(1)
        devices = FakeDevices(settings, address="127.0.0.1")
        self.pins, self.bus, self.power = devices.pins, devices.bus, devices.power
        clock = SystemClock(self._wall_clock, lambda: self.synchronised)
        platform = devices.platform(self.loop, self._chores.submit, self._chance, clock)
        self.box = Box(settings, self.folder, replace(platform, camera=self._camera))
        ready = threading.Event()
        self.box.page.on_ready.add(ready.set)
        self.box.start()
        assert ready.wait(PATIENCE_S), self.box.join_info.fault
        self.box.store.catch_up()  # a test may overwrite the shipped files
        self._connect(self.box.join_info.port)
        self.http.get("/ui/time")

    def close(self):
        page = self.box.page
        if page.thread.is_alive():
            self._disconnect()
            page.stop()
            page.thread.join(PATIENCE_S)  # so that the port is free for a restart
            self.box.close()
            self._chores.shutdown()

    def restart(self):
        self.close()
        self.start()

    def _wall_clock(self):
        return self.wall_time or time.time()

    def on_table(self, job):
        return self.loop.call(job).result(PATIENCE_S)

    def wait(self, seconds=0):
        """Moves the clock on, and lets all that falls due happen."""
        self.skip(0)
        while seconds > 0:
            self.box.store.catch_up()  # or the clock would outrun the disk, which would seem slow
            self.skip(min(seconds, 0.25))
            seconds -= 0.25

    def skip(self, seconds):
        """Moves the clock on in one jump, whether or not the disk has caught up."""

        def jump():
            self._skipped += seconds
            self.loop.run_pending()

        self.on_table(jump)

    @contextmanager
    def stalled_disk(self):
        is_back = threading.Event()
        self.box.store.write(lambda _db: is_back.wait())
        try:
            yield
        finally:
            is_back.set()

    def ask_as_time_passes(self, method, route, body=None):
        """For a request that waits in vain for the disk, and so is answered only by the clock."""
        with ThreadPoolExecutor(1) as pool:
            answer = pool.submit(self.http.request, method, route, json=body)
            while not wait([answer], 0.5).done:
                self.skip(0.5)
        return answer.result()

    def press(self, *buttons):
        """Real buttons, at the mock pins."""
        for button in buttons:
            self.hold(button, 0.05)

    def hold(self, button, seconds=0.7):
        self.wait()
        self.wait(max(0, self.box.panel.guard.ready_at(button) - self.loop.now()))
        self.hurry(button, seconds)

    def hurry(self, button, seconds=0.05):
        """A hasty player, who presses at once whatever the screen has just done."""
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
        return self.box.virtual_panel.words()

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
