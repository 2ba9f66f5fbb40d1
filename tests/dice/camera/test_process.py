"""The camera's real process, under its supervisor."""

import os
import signal
import subprocess
import sys
from itertools import chain

import pytest

from companion.core.errors import GameError
from companion.dice.camera.drawn.tray import Tray, pipped, write_video
from companion.dice.camera.port import Seen, Status, Watch
from companion.dice.camera_link import process as camera_process
from companion.dice.camera_link.process import CameraProcess, Patience
from tests.dice.camera.stand_ins import PiCamera, has_ended
from tests.running import PATIENCE_S, eventually

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it looks in /proc")


class Watched(CameraProcess):
    def __init__(self, source, folder):
        self.events = []
        patience = Patience(silence=PATIENCE_S, first_pause=0.05)
        super().__init__(source, folder, self.events.append, patience)

    def lose_patience(self):
        self._patience = Patience(silence=0)
        self._heard.put(None)  # the supervisor looks at its patience whenever it hears something

    @property
    def throws(self):
        return [guesses(event) for event in self.events if isinstance(event, Seen)]

    def says(self, words):
        """Waits for such a status, later than the last that was waited for."""
        eventually(
            lambda: any(isinstance(each, Status) and words in each.text for each in self.events)
        )
        self.events[:] = [each for each in self.events if isinstance(each, Seen)]


def guesses(seen):
    return "".join(sorted(die.guess for die in seen.dice))


@pytest.fixture
def start(tmp_path):
    cameras = []

    def start(source):
        cameras.append(Watched(source and str(source), tmp_path / "data"))
        cameras[-1].start()
        return cameras[-1]

    yield start
    for camera in cameras:
        camera.close()


@pytest.fixture
def pi(tmp_path, monkeypatch):
    return PiCamera(tmp_path / "camera", monkeypatch)


def test_an_unplugged_camera_comes_back_and_the_dice_lying_there_are_no_throw(start, pi):
    tray = Tray(pipped())
    pi.show(tray.picture("12"))
    camera = start("pi")
    camera.watch(Watch(count=2, token=7))
    camera.says("is watching")
    assert os.getpriority(os.PRIO_PROCESS, camera.pid) >= 10
    pi.unplug()
    camera.says("The Pi camera does not work: no cameras available.")
    pi.plug_in(tray.picture("44"))
    camera.says("is watching")
    assert guesses(camera.read().result(PATIENCE_S)) == "44"
    pi.show(*tray.throw("14"), tray.picture())
    assert eventually(lambda: camera.throws) == ["14"]
    assert camera.events[-1].token == 7
    processes = camera.pid, pi.pid
    camera.close()
    eventually(lambda: all(map(has_ended, processes)))


def test_the_tray_sleeps_until_it_is_used_and_comes_back_after_dying_or_hanging(start):
    camera = start(None)
    camera.watch(Watch(count=1))
    assert (camera.status.state, camera.pid) == ("ok", None)
    camera.throw((), "4").result(PATIENCE_S)
    camera.says("is ready")
    os.kill(camera.pid, signal.SIGKILL)
    eventually(lambda: [event.state for event in camera.events[1:]] == ["failed", "ok"])
    camera.throw((), "4").result(PATIENCE_S)
    first, *_, second = camera.events
    assert camera.throws == ["4", "4"] and first.id != second.id

    os.kill(hung := camera.pid, signal.SIGSTOP)
    asked = camera.photograph(bytes(2**20))  # more than a pipe holds
    camera.lose_patience()
    with pytest.raises(GameError, match="does not answer"):
        asked.result(PATIENCE_S)
    assert has_ended(hung)


def test_a_camera_that_falls_silent_is_reported_and_started_again(start, pi):
    pi.show(Tray(pipped()).picture())
    camera = start("pi")
    camera.says("is watching")
    os.kill(stuck := pi.pid, signal.SIGSTOP)
    camera.says("sends no pictures")
    eventually(lambda: has_ended(stuck) and pi.pid != stuck)


def test_the_reader_and_rpicam_end_when_the_service_is_killed(pi, tmp_path):
    pi.show(Tray(pipped()).picture())
    service = (
        "import sys; from companion.dice.camera_link.process import CameraProcess\n"
        "camera = CameraProcess('pi', '.', lambda e: e.state == 'ok' and print(camera.pid))\n"
        "camera.start(); sys.stdin.read()"
    )
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-uc", service], stdin=pipe, stdout=pipe) as process:
        reader = int(process.stdout.readline())
        os.kill(pi.pid, signal.SIGSTOP)  # so that no broken pipe ends it
        process.kill()
    eventually(lambda: has_ended(reader) and has_ended(pi.pid))


def test_a_video_is_played_once_when_a_roll_is_first_awaited(start, tmp_path):
    tray = Tray(pipped())
    write_video(tmp_path / "throw.avi", chain(tray.wait(0.2), tray.throw("124"), tray.wait(0.5)))
    camera = start(tmp_path / "throw.avi")
    camera.says("plays when a roll is first awaited")
    assert camera.read().result(PATIENCE_S).dice == ()
    camera.watch(Watch(count=3, awaited=True))
    camera.says("has ended")
    os.kill(camera.pid, signal.SIGKILL)
    camera.says("has ended")
    assert camera.throws == ["124"]


def test_a_source_that_will_not_do_is_named_with_the_reason(start, tmp_path, monkeypatch):
    (tmp_path / "notes.avi").write_text("No video.")
    start(tmp_path / "notes.avi").says("notes.avi is not a picture or a video")
    start("/dev/null").says("/dev/null is not a webcam")
    start(tmp_path / "gone.avi").says("gone.avi is no camera. Give pi, a device")
    monkeypatch.setenv("PATH", str(tmp_path))
    camera = start("pi")
    camera.says("needs rpicam-vid")
    with pytest.raises(GameError, match="needs rpicam-vid"):
        camera.picture().result(PATIENCE_S)


@pytest.mark.parametrize("run", [None, "exit 1"])
def test_without_the_extra_the_tray_says_how_to_get_it(start, tmp_path, monkeypatch, run):
    without_the_extra(tmp_path, monkeypatch, run)
    with pytest.raises(GameError, match=r"Install it with `\./run camera`"):
        start(None).throw((), "1").result(PATIENCE_S)


def test_under_run_the_first_throw_installs_the_extra(start, tmp_path, monkeypatch):
    without_the_extra(tmp_path, monkeypatch, f'shift; exec "{sys.executable}" "$@"')
    camera = start(None)
    camera.throw((), "1").result(PATIENCE_S)
    assert [event.state for event in camera.events[:-1]] == ["ok", "starting", "ok"]
    assert camera.throws == ["1"]


def without_the_extra(folder, monkeypatch, run):
    monkeypatch.setattr(camera_process, "has_extra", lambda: False)
    monkeypatch.delenv("COMPANION_RUN", raising=False)
    if run:
        (folder / "run").write_text(f"#!/bin/sh\n{run}\n")
        (folder / "run").chmod(0o755)
        monkeypatch.setenv("COMPANION_RUN", str(folder / "run"))
