"""The whole process, started and stopped as systemd does it."""

import json
import os
import re
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.running import PATIENCE_S, eventually
from tests.systemd.notify import NotifySocket


class Service:
    def __init__(self, folder, port, systemd, journal):
        self.port, self.systemd = port, systemd
        self.log = folder / "log"
        (folder / "settings.toml").touch()
        command = [sys.executable, "-m", "tests.systemd.watched_box", "serve", "--simulate"]
        command += ["--host", "127.0.0.1", "--port", str(port), "--data-dir", folder]
        with self.log.open("w") as log:
            stream = (self.log if journal else folder).stat()
            self.process = subprocess.Popen(
                command,
                cwd=Path(__file__).parents[2],
                env=os.environ
                | systemd.environ
                | {"JOURNAL_STREAM": f"{stream.st_dev}:{stream.st_ino}"},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )

    def look(self, button=""):
        print(button, file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def wait_for_the_page(self):
        eventually(lambda: "Join code" in self.log.read_text())

    def phone(self, request):
        phone = socket.create_connection(("127.0.0.1", self.port), PATIENCE_S)
        phone.sendall(f"{request} HTTP/1.1\r\nHost: localhost:{self.port}\r\n".encode())
        return phone

    def stop(self):
        """What the box looks like as its program ends."""
        self.process.terminate()
        assert self.process.wait(PATIENCE_S) == 0, self.log.read_text()
        return json.loads(self.process.stdout.readline())


@pytest.fixture
def squatter():
    """Another program, listening on the box's port until it is closed."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener


@pytest.fixture
def start(tmp_path, squatter):
    port = squatter.getsockname()[1]
    with ExitStack() as stack:

        def start(*, port_taken=False, watchdog_seconds=20, journal=True):
            if not port_taken:
                squatter.close()
            service = Service(
                tmp_path, port, stack.enter_context(NotifySocket(watchdog_seconds)), journal
            )
            stack.enter_context(service.process)
            stack.callback(service.process.kill)
            assert service.systemd.next() == "READY=1", service.log.read_text()
            return service

        yield start


def test_it_lights_the_oled_before_the_games_and_the_web_load_and_keeps_systemd_told(start):
    service = start(watchdog_seconds=0.4)
    assert [service.systemd.next() for _ in range(3)] == ["WATCHDOG=1"] * 3
    service.wait_for_the_page()
    assert service.look()["lit_first"]
    service.systemd.heard()
    service.stop()
    assert "STOPPING=1" in service.systemd.heard()


def test_a_stop_mid_beep_with_phones_connected_leaves_it_silent_and_dark(start):
    service = start()
    service.wait_for_the_page()
    with ExitStack() as stack:
        phones = [stack.enter_context(service.phone("GET /api/events")) for _ in range(8)]
        for phone in phones:
            phone.sendall(b"\r\n")
            assert phone.recv(12) == b"HTTP/1.1 200"
        halfway = stack.enter_context(service.phone("POST /api/commands"))
        halfway.sendall(b"Content-Type: application/json\r\nContent-Length: 99\r\n\r\n{")
        service.look("start")
        eventually(lambda: service.look()["buzzing"])
        assert service.look()["lit"]
        end = service.stop()
    assert (end["buzzing"], end["lit"]) == (False, False)
    assert "Traceback" not in service.log.read_text()


@pytest.mark.parametrize("journal", [True, False])
def test_the_join_code_is_printed_anywhere_but_to_the_journal(start, journal):
    service = start(journal=journal)
    service.wait_for_the_page()
    service.stop()
    assert bool(re.search(r"\b\d{6}\b", service.log.read_text())) != journal


def test_a_port_in_use_leaves_the_buttons_working_and_is_taken_once_free(start, squatter):
    service = start(port_taken=True)
    eventually(lambda: f"No phone page on port {service.port}" in service.log.read_text())
    service.look("start")
    eventually(lambda: service.look()["buzzing"])
    squatter.close()
    service.wait_for_the_page()
    with service.phone("GET /api/state") as phone:
        phone.sendall(b"Connection: close\r\n\r\n")
        answer = phone.makefile("rb").read()
    assert json.loads(answer.partition(b"\r\n\r\n")[2])["game"]["kind"] == "timer"
