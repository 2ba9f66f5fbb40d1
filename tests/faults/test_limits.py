"""Each stated limit, pushed far past, on a real box whose memory the kernel caps."""

import http.client
import io
import json
import os
import resource
import struct
import zipfile
from contextlib import contextmanager
from itertools import repeat
from pathlib import Path

import pytest

from hardware.reader.fake import FakeReader
from tests.faults.effort import times
from tests.running import Process, eventually

MIB = 2**20
HEADROOM = 100 * MIB
SETUP = b'{"game": "trailhead", "players": ["Ann", "Bo"]}\n'


@pytest.fixture(scope="module")
def pad(tmp_path_factory):
    with FakeReader(tmp_path_factory.mktemp("cable") / "pad") as pad:
        yield pad


@pytest.fixture(scope="module")
def capped(tmp_path_factory, pad):
    with Process(tmp_path_factory.mktemp("capped"), "--dice-port", pad.path) as box:
        box.new_game("trailhead", ["Ann", "Bo"])
        pid = box.process.pid
        in_use = int(Path(f"/proc/{pid}/statm").read_text().split()[5]) * resource.getpagesize()
        resource.prlimit(pid, resource.RLIMIT_DATA, (in_use + HEADROOM,) * 2)
        yield box


def cpu_seconds(box):
    ticks = Path(f"/proc/{box.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


@contextmanager
def quickly_and_harmlessly(box, seconds=1.5):
    """By the box's own CPU time, which a busy machine does not stretch."""
    game, before = box.game, cpu_seconds(box)
    yield
    print(f"{cpu_seconds(box) - before:.2f} CPU seconds")
    assert cpu_seconds(box) - before < seconds
    assert box.game == game


def refusal_before_the_body(box, route, length):
    link = http.client.HTTPConnection("127.0.0.1", box.port)
    link.request("POST", route, headers={"Content-Length": str(length)})
    with link.getresponse() as answer:
        return answer.status, json.load(answer)["error"]


@pytest.mark.parametrize(
    ("route", "most", "words"),
    [
        ("/api/commands", 256 * 1024, "256 KiB"),
        ("/api/games", 256 * 1024, "256 KiB"),
        ("/ui/library/path", 256 * 1024, "256 KiB"),
        ("/api/history", 16 * MIB, "16 MiB"),
        ("/api/restore", 256 * MIB, "256 MiB"),
    ],
)
def test_a_body_that_says_it_is_too_large_is_not_waited_for(capped, route, most, words):
    with quickly_and_harmlessly(capped):
        for length in (most + 1, 10**15):
            status, error = refusal_before_the_body(capped, route, length)
            assert (status, words in error) == (413, True)


def names(*players):
    return json.dumps({"game": "path", "players": players}).encode()


def zip_with(change):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("games.sqlite3", b"")
        change(archive)
    return packed.getvalue()


def claiming_2_gib(archive):
    archive.filelist[0].file_size = 2**31


def listing_a_million_files():
    one = zip_with(lambda _: None)
    start, end = one.index(b"PK\1\2"), one.index(b"PK\5\6")
    listing = one[start:end] * 10**6
    return one[:start] + listing + struct.pack("<4s8xIIH", b"PK\5\6", len(listing), start, 0)


TOO_MUCH = {
    "a name": ("games", lambda: names("x" * 200_000), 422, "40 characters"),
    "names": ("games", lambda: names(*map(str, range(25_000))), 422, "must list"),
    "nesting": ("games", lambda: b'{"options":' * 20_000, 422, "nested"),
    "digits": ("commands", lambda: b'{"seq": %s}' % (b"9" * 200_000), 422, "too long"),
    "an endless body": ("commands", lambda: repeat(b" " * MIB, times(20, 150)), 413, "256 KiB"),
    "an endless record": ("history", lambda: repeat(b" " * MIB, times(20, 150)), 413, "16 MiB"),
    "commands": ("history", lambda: SETUP + b'{"type":"undo"}\n' * 10**6, 413, "20,000"),
    "a line": ("history", lambda: b"[" + b"{}," * 5 * MIB, 413, "1 MiB"),
    "empty lines": ("history", lambda: "😀".encode() + b"\r\n" * (8 * MIB - 9), 422, "line 1"),
    "wide lines": ("history", lambda: ("😀" + "x" * 10**6 + "\n").encode() * 16, 422, "line 1"),
    "an unpacked backup": ("restore", lambda: zip_with(claiming_2_gib), 413, "1 GiB"),
    "files in a backup": ("restore", listing_a_million_files, 422, "too many files"),
}


@pytest.mark.parametrize("what", TOO_MUCH)
def test_too_much_is_refused_in_words(capped, what):
    route, body, status, words = TOO_MUCH[what]
    with quickly_and_harmlessly(capped):
        answer = capped.http.post(f"/api/{route}", content=body())
    assert (answer.status_code, words in answer.json()["error"]) == (status, True), answer.text


def test_the_memory_that_refused_files_took_is_given_back(capped):
    def resident():
        pages = Path(f"/proc/{capped.process.pid}/statm").read_text().split()[1]
        return int(pages) * resource.getpagesize()

    before, wrong_file = resident(), (b"x" * (MIB - 1) + b"\n") * 16
    for _ in range(12):
        assert capped.http.post("/api/history", content=wrong_file).status_code == 422
    eventually(lambda: resident() - before < 8 * MIB)


def test_a_serial_line_with_no_end(capped, pad):
    eventually(lambda: capped.state["devices"]["dice"] == "ok")
    with quickly_and_harmlessly(capped, seconds=times(1.5, 30)):
        for _ in range(times(16, 2400)):
            pad.write(b"x" * 65536)
        pad.say("", "TALLY a-1 six six six")
        assert eventually(pad.answers)[0].startswith("NAK a-1")


def test_a_game_of_20_000_commands_takes_no_more(capped):
    there_and_back = [("Bo", "Cy"), ("Cy", "Bo")]
    pair = "".join(
        json.dumps({"type": "rename", "player": old, "name": new}) + "\n"
        for old, new in there_and_back
    )
    record = b'{"game": "path", "players": ["Ann", "Bo"]}\n' + pair.encode() * 10_000
    capped.http.post("/api/history", content=record)
    eventually(lambda: len(capped.http.get("/api/history").json()["games"]) == 2)
    (full,) = (g for g in capped.http.get("/api/history").json()["games"] if g["kind"] == "path")
    eventually(lambda: capped.http.post(f"/api/history/{full['id']}/resume").is_success)
    with quickly_and_harmlessly(capped):
        answer = capped.http.post("/api/commands", json={"type": "start"})
    assert (answer.status_code, "20,000" in answer.json()["error"]) == (413, True)
