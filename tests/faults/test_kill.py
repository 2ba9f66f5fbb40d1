"""kill -9 at random moments, while a phone and a dice reader play as fast as they are answered."""

import json
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count
from random import Random

import httpx2

from companion.storage import schema
from hardware.reader.fake import FakeReader
from tests.cards import known_paths
from tests.faults.effort import times
from tests.faults.forking import Forker
from tests.faults.playing import GAMES, NAMES, a_move
from tests.running import PATIENCE_S


class Phone:
    """Repeats a request with its id until it is answered, as the page does."""

    def __init__(self, chance):
        self._chance, self._ids, self._waiting = chance, count(), None
        self.acknowledged = []  # each game's kind, followed by its commands' types
        self.highest_seq = -1

    def play(self, http, stop):
        with suppress(httpx2.TransportError):
            state = http.get("/api/state").json()
            while not stop.is_set():
                self._waiting = self._waiting or self._choose(state) | {"id": next(self._ids)}
                state = self.finish(http) or http.get("/api/state").json()
                self.highest_seq = max(self.highest_seq, state["seq"])

    def finish(self, http):
        while body := self._waiting:
            answer = http.post("/api/games" if "game" in body else "/api/commands", json=body)
            assert answer.status_code in (200, 201, 409, 422, 503), answer.text
            self._waiting = body if answer.status_code == 503 else None
            if answer.is_success:
                self.acknowledged.append(body.get("game") or body["type"])
                return answer.json()
        return None

    def _choose(self, state):
        command = a_move(state, self._chance)
        if command and "roll" in command["type"] and state["game"]["kind"] == "trailhead":
            name = self._chance.choice(NAMES)  # the dice are the reader's to throw
            command = {"type": "adjust", "player": name, "water": 1}
        if command and not state["game"]["over"] and self._chance.random() > 0.02:
            return command
        with_reader = not state["game"] or self._chance.random() < 0.5
        kind, options = ("trailhead", {}) if with_reader else self._chance.choice(GAMES)
        return {"game": kind, "players": NAMES, "options": options}


class Pad:
    """Repeats a roll until it is answered."""

    def __init__(self, cable):
        self._cable, self._ids, self._waiting = cable, count(), None
        self.acknowledged = 0

    def play(self, stop):
        while not stop.is_set():
            self._waiting = self._waiting or f"pad-{next(self._ids)}"
            self._ask()

    def finish(self):
        for _ in range(PATIENCE_S * 50):
            if not self._waiting:
                return
            self._ask()
        raise AssertionError("the roll was never answered")

    def _ask(self):
        self._cable.say(f"TALLY {self._waiting} marker compass water")
        for verdict, roll, *_ in map(str.split, self._cable.answers(0.02)):
            if roll == self._waiting:
                self.acknowledged += verdict == "ACK"
                self._waiting = None


def saved(folder):
    """What the phone did, as it lists it itself, and the number of rolls."""
    with closing(schema.open_to_read(folder / schema.FILE)) as db:
        db.execute("BEGIN")
        done = []
        for game, kind, base in db.execute("SELECT id, kind, base FROM games ORDER BY rowid"):
            assert base is None, "its log no longer leads to its snapshot"
            query = "SELECT command FROM log WHERE game = ? AND source = 'phone' ORDER BY n"
            done += [kind, *(json.loads(sent)["type"] for (sent,) in db.execute(query, (game,)))]
        return done, db.execute("SELECT count(*) FROM log WHERE source = 'reader'").fetchone()[0]


def test_nothing_acknowledged_is_lost_nothing_counts_twice_and_the_game_opens(tmp_path):
    folder, chance, kills = tmp_path / "data", Random(1), Counter()
    with (
        FakeReader(tmp_path / "pad") as cable,
        closing(Forker("--data-dir", folder, "--dice-port", cable.path)) as box,
        ThreadPoolExecutor(2) as players,
        httpx2.Client(timeout=PATIENCE_S, trust_env=False, verify=False) as http,
    ):
        phone, pad = Phone(Random(2)), Pad(cable)

        def come_back():
            box.start()
            http.base_url = f"http://127.0.0.1:{box.await_port()}"
            state = http.get("/api/state").json()
            assert state["seq"] > phone.highest_seq
            assert not state["timer"]["running"]
            assert state["game"] or not phone.acknowledged
            assert not list(folder.glob("damaged*"))
            phone.finish(http)
            pad.finish()
            assert saved(folder) == (phone.acknowledged, pad.acknowledged)

        while kills["in play"] < times(8, 500) or not pad.acknowledged:
            assert kills["in play"] < 500, "no roll ever counted"
            if chance.random() < 0.2:
                box.start()
                threading.Event().wait(chance.uniform(0, 0.1))
                box.kill()
                kills["while starting"] += 1
            come_back()
            stop = threading.Event()
            playing = [players.submit(phone.play, http, stop), players.submit(pad.play, stop)]
            stop.wait(chance.uniform(0.01, 0.3))
            box.kill()
            stop.set()
            kills["in play"] += 1
            for player in playing:
                player.result()
        come_back()
    print(dict(kills), len(phone.acknowledged), "commands and", pad.acknowledged, "rolls")


def test_a_virtual_press_and_its_id_are_saved_both_or_neither(box):
    known_paths(box)

    def press_as_the_store_wakes():
        box.box.virtual_panel.press("start", False, True)
        box.box.store.flush()

    box.box.panel.context.close_all()
    box.box.engine.submit(press_as_the_store_wakes, "tap")
    box.loop.run_pending()
    assert box.state["timer"]["running"]
    box.restart(crash=True)
    assert box.state["timer"]["paused"] == (box.box.engine.receipts.find("tap") is not None)
