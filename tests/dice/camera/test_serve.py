"""`companion serve --camera`, as a user starts it."""

import sys
from itertools import chain
from pathlib import Path

import pytest

from companion.cli import main
from companion.dice.camera.drawn.tray import Tray, pipped, write_video
from tests.dice.camera.stand_ins import has_ended
from tests.running import Process, eventually

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it looks in /proc")


def children(box):
    lists = Path(f"/proc/{box.process.pid}/task").glob("*/children")
    return [int(pid) for file in lists for pid in file.read_text().split()]


def has_loaded_opencv(box):
    maps = Path(f"/proc/{box.process.pid}/maps").read_text()
    return "/cv2/" in maps or "/numpy/" in maps


@on_linux
def test_a_throw_in_a_video_is_a_trailhead_roll(tmp_path):
    tray, video = Tray(pipped()), tmp_path / "throw.avi"
    write_video(video, chain(tray.wait(0.2), tray.throw("124"), tray.wait(0.5)))
    with Process(tmp_path / "data", "--camera", video) as box:
        box.new_game("trailhead", ["Ann", "Bo"])
        box.send("reveal", water=3)
        eventually(lambda: box.game["rolls"])
        state = box.game
        assert (state["rolls"], sorted(state["dice"])) == (1, ["compass", "marker", "marker"])
        assert not has_loaded_opencv(box)
        (reader,) = children(box)
    assert box.process.returncode == 0 and has_ended(reader)


@on_linux
def test_a_box_whose_tray_is_not_used_starts_no_reader(tmp_path):
    with Process(tmp_path) as box:
        box.new_game("trailhead", ["Ann", "Bo"])
        box.send("reveal", water=3)
        assert (children(box), has_loaded_opencv(box)) == ([], False)


def test_a_video_that_is_not_there_stops_the_start(tmp_path, capsys):
    assert main(["serve", "--data-dir", str(tmp_path), "--camera", "thorw.avi"]) == 1
    assert "thorw.avi is no camera. Give pi, a device" in capsys.readouterr().err
