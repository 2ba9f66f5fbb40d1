"""A full or read-only disk: play goes on, everyone is told, and saving catches up."""

import errno
import io
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing

import pytest

from companion.registry import rules_for
from companion.storage import repair
from tests.cards import ann_wins, known_paths
from tests.faults.disks import SmallDisk, no_writes
from tests.running import Process, Running, eventually

OAK = {"add": {"name": "Oak", "size": 4, "path": "a1 a2 a3 a4"}}
RENAME = {"type": "rename", "player": "Bo", "name": "Cy", "id": "tap"}


@pytest.fixture
def disk(tmp_path):
    with closing(SmallDisk(tmp_path / "data")) as disk:
        yield disk


def box_on(disk):
    return Process(disk.folder, program=[*disk.inside, sys.executable, "-m", "companion"])


def names(box):
    return [player["name"] for player in box.game["players"]]


def plays_on_and_says_so(box):
    assert box.http.post("/api/commands", json=RENAME).status_code == 503
    assert names(box) == ["Ann", "Cy"]
    eventually(lambda: box.state["saving"] == "failed")
    assert "Cannot save" in box.state["notices"][0]


def catches_up(box):
    eventually(lambda: box.state["saving"] == "ok")
    seq = box.state["seq"]
    assert box.http.post("/api/commands", json=RENAME).json()["seq"] == seq
    box.kill()
    box.start(0)
    assert (names(box), box.state["notices"]) == (["Ann", "Cy"], [])


def test_a_disk_that_stops_taking_writes_in_mid_game(tmp_path):
    with Process(tmp_path, stderr=subprocess.DEVNULL) as box:
        known_paths(box)
        with no_writes(box.process.pid):
            plays_on_and_says_so(box)
            assert box.http.get("/api/history").json()["games"]
            assert '"Cy"' in box.http.get("/api/history/current/record").text
        catches_up(box)


def test_a_disk_that_fills_in_mid_game_can_still_be_backed_up(disk, tmp_path):
    with box_on(disk) as box, Running(tmp_path / "other") as other:
        known_paths(box)
        disk.fill()
        plays_on_and_says_so(box)
        other.http.post("/api/restore", content=box.http.get("/api/backup").content)
        assert other.game == box.game
        disk.repair()
        catches_up(box)


@pytest.mark.parametrize("fault", ["fill", "lock"])
def test_a_box_that_lost_power_starts_on_a_disk_that_takes_no_writes(disk, fault):
    with box_on(disk) as box:
        seq = known_paths(box)["seq"]
        box.kill()
        disk.run('rm "$0"/*-shm')  # it is never synced, so it need not outlive a power cut
        getattr(disk, fault)()
        box.start(0)
        assert box.state["seq"] > seq
        plays_on_and_says_so(box)
        disk.repair()
        catches_up(box)


def test_the_screen_says_so_between_turns_and_in_a_race(box, mocker):
    known_paths(box)
    full = sqlite3.OperationalError("database or disk is full")
    disk = mocker.Mock(side_effect=full)
    box.box.store.write(disk)
    box.wait(1)
    assert box.shows("Cannot save", "disk is full")
    box.send("rename", player="Bo", name="Cy")
    assert box.shows("Not saved yet")
    box.press("start", "right", "go")
    assert (box.game["position"], "!" in box.box.panel.canvas.texts) == ("b1", True)
    disk.side_effect = None
    box.wait(1)
    assert "!" not in box.box.panel.canvas.texts
    box.restart(crash=True)
    assert box.game["position"] == "b1"


def test_a_card_file_that_cannot_be_written_holds_no_game_back(box):
    engine, path = box.box.engine, rules_for("path")
    (in_the_way := box.folder / "path-cards.toml.draft").mkdir()
    card_saved = engine.libraries.edit(path, OAK)
    known_paths(box)
    box.wait(1)
    assert (box.box.store.caught_up().done(), card_saved.done()) == (True, False)
    assert (box.state["saving"], len(engine.libraries.show(path)["cards"])) == ("failed", 1)
    in_the_way.rmdir()
    box.wait(1)
    assert (box.state["saving"], card_saved.done()) == ("ok", True)
    assert "Oak" in (box.folder / "path-cards.toml").read_text()


def test_a_spare_copy_that_found_no_room_is_made_when_saving_works_again(running, mocker):
    no_room = OSError(errno.ENOSPC, "No space left on device")
    copy = mocker.patch.object(repair, "keep_spare", side_effect=no_room)
    ann_wins(running)
    eventually(lambda: copy.called)
    disk = mocker.Mock(side_effect=no_room)
    running.box.store.write(disk)
    eventually(lambda: running.box.store.error)
    mocker.stop(copy)
    disk.side_effect = None
    eventually((running.folder / repair.SPARE).exists)


def test_what_a_pulled_plug_left_of_a_backup_is_cleared_away(tmp_path):
    (tmp_path / "tmpabc.draft").mkdir()
    (tmp_path / "tmpabc.draft/upload.zip").write_bytes(b"half")
    with Running(tmp_path):
        eventually(lambda: not (tmp_path / "tmpabc.draft").exists())


def test_a_slip_in_a_card_file_does_not_spoil_the_backup(running):
    before = known_paths(running)["game"]
    (running.folder / "path-cards.toml").write_text("[[oops")
    backup = running.http.get("/api/backup").content
    assert zipfile.ZipFile(io.BytesIO(backup)).read("unreadable-path-cards.toml") == b"[[oops"
    running.new_game("timer", [])
    assert running.http.post("/api/restore", content=backup).json()["game"] == before
