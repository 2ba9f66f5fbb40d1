"""Parts that vanish and return in mid-turn, parts that throw, and a wall clock that jumps."""

import json
import socket
import struct
from contextlib import closing
from random import Random
from urllib.parse import unquote

import pytest

from companion.dice.link import DiceLink
from companion.engine.loop import VirtualLoop
from companion.panel.keys import Key
from companion.storage import exports, history
from hardware.reader.fake import FakeReader
from tests.cards import ann_escapes, known_paths
from tests.faults.effort import times
from tests.running import eventually

HOUR = 3600


class Wires:
    """The box's OLED, reader and network, each of which can be pulled out and put back."""

    def __init__(self, box, path):
        self.box, self.pad, self.out = box, FakeReader(path), set()
        self.link = DiceLink(box.box.engine, self.pad.path, box.settings.dice.pips)
        self.wait(1)

    def toggle(self, part):
        self.out ^= {part}
        if part == "network":
            self.box.network.change(() if part in self.out else ("192.168.1.23",))
        else:
            wire = self.box.bus if part == "oled" else self.pad
            wire.unplug() if part in self.out else wire.plug()

    def wait(self, seconds):
        for _ in range(seconds * 4):
            self.link.reader.step()
            self.box.box.oled.pump()
            self.box.wait(0.25)

    def close(self):
        self.link.close()
        self.pad.unplug()


@pytest.fixture
def wires(box, tmp_path):
    with closing(Wires(box, tmp_path / "pad")) as wires:
        yield wires


@pytest.mark.parametrize("seed", range(times(3, 200)))
def test_a_race_takes_no_notice_of_parts_that_come_and_go(box, wires, seed):
    chance = Random(seed)
    known_paths(box, seconds=60)
    box.press("start")
    deadline = box.box.engine.view.game.deadline
    for space in ("b1", "c1"):
        for _ in range(6):
            wires.toggle(chance.choice(["oled", "dice", "network"]))
            wires.wait(2)
            working = {part for part, status in box.state["devices"].items() if status == "ok"}
            assert working == {"oled", "dice"} - wires.out
        box.press("right", "go")
        assert (box.game["position"], box.box.engine.view.game.deadline) == (space, deadline)
    for part in list(wires.out):
        wires.toggle(part)
    wires.wait(2)
    assert box.picture().tobytes() == box.box.panel.canvas.render().tobytes()
    assert box.box.join_info.address == "192.168.1.23:8080"
    box.press("right", "go")
    assert box.game["verdict"] == "exit"


def test_a_reader_that_is_pulled_out_between_two_throws_carries_on(box, wires):
    box.new_game("trailhead", ["Ann", "Bo"])
    box.send("reveal", water=1)
    for line in ("ROLL a-1 marker water water", "ROLL a-1 marker water water", "ROLL a-2 marker"):
        wires.pad.say(line)
        wires.wait(1)
        assert wires.pad.answers() == [f"ACK {line.split()[1]}"]
        for _ in ("out", "in"):
            wires.toggle("dice")
            wires.wait(2)
    assert [line.source for line in box.box.engine.table.session.lines].count("reader") == 2


def test_a_phone_that_drops_off_in_mid_tap_finds_it_counted_once(running):
    known_paths(running)
    running.send("start")
    step = {"type": "step", "direction": "right", "id": "tap"}
    body = json.dumps(step).encode()
    head = b"POST /api/commands HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"
    for sent in (body[:10], body):
        with socket.create_connection(("127.0.0.1", running.port)) as phone:
            phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            phone.sendall(head % len(body) + sent)
            eventually(lambda sent=sent: sent != body or running.game["position"] == "b1")
    assert running.http.post("/api/commands", json=step).json()["game"]["position"] == "b1"


@pytest.mark.faulty
@pytest.mark.parametrize("method", ["draw", "hear", "edge"])
def test_a_screen_that_throws_leaves_the_buttons_and_the_clock_working(box, mocker, method):
    known_paths(box)
    mocker.patch.object(box.box.panel.scene(), method, side_effect=RuntimeError)
    box.press("start", "right", "go")
    assert (box.game["position"], box.shows("Screen fault")) == ("b1", method == "draw")
    box.wait(30)
    assert box.game["active"] == "Bo"


@pytest.mark.faulty
def test_a_screen_with_no_working_keys_still_lets_you_undo_and_reach_the_menu(box, mocker):
    known_paths(box)
    box.send("rename", player="Bo", name="Cy")
    mocker.patch.object(box.box.panel.scene(), "keys", side_effect=RuntimeError)
    box.press("back")
    assert box.game["players"][1]["name"] == "Bo"
    box.hold("back")
    assert box.shows("New game")


@pytest.mark.faulty
def test_a_button_whose_handler_throws_says_so_and_the_others_work(box, mocker):
    known_paths(box)
    scene = box.box.panel.scene()
    keys = scene.keys
    mocker.patch.object(scene, "keys", lambda: keys() | {"lost": Key(lambda: 1 / 0)})
    box.press("lost")
    assert box.shows("That button failed")
    box.press("start", "lost", "right", "go")
    assert box.game["position"] == "b1"


@pytest.mark.faulty
@pytest.mark.parametrize("hook", ["on_view", "on_cue"])
def test_a_listener_that_throws_does_not_keep_a_move_from_being_saved(box, hook):
    getattr(box.box.engine.publisher, hook).add(lambda _: 1 / 0)
    known_paths(box)
    box.press("start", "right", "go")
    box.restart(crash=True)
    assert box.game["position"] == "b1"


def test_a_tap_that_begins_before_zero_counts_though_it_ends_after(box, mocker):
    known_paths(box, seconds=5)
    step = {"type": "step", "direction": "right"}
    both = Key(lambda: box.box.panel.context.send(step), hold=lambda: None)
    box.press("start")
    mocker.patch.object(box.box.panel.scene(), "keys", return_value={"ok": both})
    box.wait(box.state["timer"]["remaining_ms"] / 1000 - 0.05)
    box.hold("ok", 0.06)
    assert box.game["players"][0]["score"] == 1


def test_what_came_during_slow_work_goes_before_an_alarm_that_fell_due_meanwhile():
    loop, order = VirtualLoop(), []

    def slow_work():
        loop.soon(lambda: order.append("let go"))
        loop._time += 1

    loop.at(loop.now() + 0.6, lambda: order.append("held"))
    loop.soon(slow_work)
    loop.run_pending()
    loop.run_pending()
    assert order == ["let go", "held"]


@pytest.mark.parametrize("hours", [-30_000, -5, 5, 30_000])
def test_the_timer_does_not_notice_the_wall_clock_jump(box, mocker, hours):
    mocker.patch("time.time", lambda: box.wall_time)
    known_paths(box)
    box.send("start")
    box.wait(10)
    box.wall_time += hours * HOUR
    box.wait(5)
    assert box.state["timer"]["remaining_ms"] == 15_000
    seq = box.state["seq"]
    box.restart(crash=True)
    assert 15_000 <= box.state["timer"]["remaining_ms"] <= 16_000
    assert box.state["seq"] > seq
    box.send("resume")
    box.wall_time -= hours * HOUR
    box.wait(14.9)
    assert box.game["active"] == "Ann"
    box.wait(1.2)
    assert box.game["active"] == "Bo"


@pytest.mark.parametrize("hours", [-5, 24 * 7])
def test_a_jump_of_the_clock_or_a_week_on_the_shelf_is_not_playing_time(box, hours):
    known_paths(box)
    box.wall_time += 600
    ann_escapes(box)
    box.wall_time += hours * HOUR
    box.send("start")
    box.send("time_up")
    link = exports.bg_stats_link(history.detail(box.box.engine.table.session))
    assert json.loads(unquote(link.partition("=")[2]))["durationMin"] == 10
