"""100 streams, half of them stalled, while the buttons, the reader and four phones all send."""

import gc
import json
import selectors
import socket
import threading
import zlib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import count
from random import Random

from companion.dice.link import DiceLink
from companion.engine.view import View
from companion.storage.record import read_record
from hardware.reader.fake import FakeReader
from tests.faults.effort import times
from tests.faults.playing import NAMES, a_move
from tests.running import eventually

COMMANDS = times(250, 10_000)


class Watcher:
    """A bare socket, so that nothing reads from it unless the test does."""

    def __init__(self, port, route, *, stalled):
        self.socket, self._rest = socket.socket(), b""
        if stalled:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        self.socket.connect(("127.0.0.1", port))
        self.socket.sendall(f"GET {route} HTTP/1.0\r\nHost: localhost\r\n\r\n".encode())
        self.status = int(self.socket.recv(12, socket.MSG_WAITALL)[9:])
        self.seen = []  # each state's seq, with a digest of its game

    def read(self):
        *lines, self._rest = (self._rest + self.socket.recv(2**20)).split(b"\n")
        for line in lines:
            if (start := line.find(b'{"seq":')) >= 0:
                seq, _, game = line[start + 7 : line.index(b',"legal":', start)].partition(b",")
                self.seen.append((int(seq), zlib.crc32(game)))

    def has_seen(self, seq):
        return bool(self.seen) and self.seen[-1][0] == seq

    def close(self):
        self.socket.close()


def keep_reading(watchers, stop):
    with selectors.DefaultSelector() as ready:
        for watcher in watchers:
            ready.register(watcher.socket, selectors.EVENT_READ, watcher)
        while not stop.is_set():
            for key, _ in ready.select(0.05):
                key.data.read()


def tap(phone, chance, stop):
    """Returns how many of its commands counted."""
    counted, state = 0, phone.get("/api/state").json()
    while not stop.is_set():
        command = {"type": "undo"} if state["game"]["over"] else a_move(state, chance)
        if command is None or "roll" in command["type"]:  # the dice are the reader's
            name, more = chance.choice(NAMES), chance.choice([1, -1])
            command = {"type": "adjust", "player": name, "water": more}
        answer = phone.post("/api/commands", json=command)
        assert answer.status_code in (200, 409, 503), answer.text
        counted += answer.status_code != 409
        state = answer.json() if answer.is_success else phone.get("/api/state").json()
    return counted


def roll(pad, stop):
    counted, ids = 0, count()
    while not stop.is_set():
        pad.say(f"TALLY pad-{next(ids)} marker compass water")
        (answer,) = eventually(pad.answers)
        counted += answer.startswith("ACK")
    return counted


def press(box, chance, stop):
    while not stop.is_set():
        box.press(chance.choice(["back", "go", "ok", "left"]))


def test_there_is_one_order_of_events_and_bounded_memory(running, tmp_path):
    first = running.new_game("trailhead", NAMES)["seq"]
    engine, stop, stop_reading = running.box.engine, threading.Event(), threading.Event()

    states_before = sum(type(x) is View for x in gc.get_objects())

    def sources():
        return Counter(line.source for line in list(engine.table.session.lines))

    def stalled_buffers():
        connections = list(running.box.page.server.server_state.connections)
        return [c.transport.get_write_buffer_size() for c in connections if c.flow.write_paused]

    with ExitStack() as tidy:
        pad = tidy.enter_context(FakeReader(tmp_path / "pad"))
        link = DiceLink(engine, pad.path, running.settings.dice.pips)
        tidy.enter_context(closing(link)).start()
        eventually(lambda: running.wait(0.25) or running.state["devices"]["dice"] == "ok")
        if hasattr(socket, "TCP_USER_TIMEOUT"):  # on a slow machine it would drop the stalled ones
            listener = running.box.page.server._listener
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 0)
        routes = ["/api/events", "/ui/stream?box=1"] * 25
        reading, stalled = (
            [tidy.enter_context(closing(Watcher(running.port, r, stalled=is_))) for r in routes]
            for is_ in (False, True)
        )
        assert {watcher.status for watcher in reading + stalled} == {200}
        assert running.http.get("/api/events").status_code == 429

        threads = tidy.enter_context(ThreadPoolExecutor(7))
        tidy.callback(stop.set)
        tidy.callback(stop_reading.set)
        readers = threads.submit(keep_reading, reading, stop_reading)
        phones = [threads.submit(tap, running.phone(f"p{n}"), Random(n), stop) for n in range(4)]
        rolls = threads.submit(roll, pad, stop)
        presses = threads.submit(press, running, Random(5), stop)
        while not (len(sources()) == 3 and sources().total() >= COMMANDS):
            assert not [sender.result() for sender in (*phones, rolls, presses) if sender.done()]
            assert sources().total() < 15_000, f"somebody never got a turn: {sources()}"
            stop.wait(0.1)
        eventually(lambda: len(stalled_buffers()) >= 50)
        stop.set()
        presses.result()
        counted = {"phone": sum(phone.result() for phone in phones), "reader": rolls.result()}

        last = running.state["seq"]
        assert counted == {source: sources()[source] for source in counted}
        assert last == first + sources().total()
        eventually(lambda: all(watcher.has_seen(last) for watcher in reading))
        stop_reading.set()
        readers.result()
        gc.collect()
        states_held = sum(type(x) is View for x in gc.get_objects()) - states_before
        bytes_held = stalled_buffers()
        assert states_held < 100
        assert max(bytes_held) < 400_000

        for watcher in stalled:  # a phone that wakes up catches up
            while not watcher.has_seen(last):
                watcher.read()
            assert len(watcher.seen) < 200

    games = {}
    for watcher in reading + stalled:
        seqs = [seq for seq, _ in watcher.seen]
        assert seqs == sorted(seqs)
        assert all(games.setdefault(seq, game) == game for seq, game in watcher.seen)
    replayed = read_record(running.http.get("/api/history/current/record").content).play
    assert json.loads(json.dumps(replayed.rules.public(replayed.state))) == running.game
    skipped = sum(last - first + 1 - len(dict(watcher.seen)) for watcher in reading)
    print(dict(sources()), f"{states_held=} {sum(bytes_held)=} {skipped=}")
