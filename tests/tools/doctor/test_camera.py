import json

import cv2
import pytest

from companion.cli import main
from companion.dice.camera.drawn.tray import Tray, pipped
from companion.storage.files import FolderLock
from tests.dice.camera.stand_ins import PiCamera


@pytest.fixture
def camera(tmp_path, monkeypatch):
    return PiCamera(tmp_path / "camera", monkeypatch)


@pytest.fixture
def findings(pi, mocker, capsys):
    mocker.patch("companion.tools.doctor.command.Machine", lambda: pi.machine)

    def run():
        main(["doctor", "--json", "--data-dir", str(pi.data), "--camera", "pi"])
        found = json.loads(capsys.readouterr().out)["findings"]
        return [each for each in found if each["part"].startswith("camera")]

    return run


@pytest.mark.parametrize(
    ("spoil", "states", "advice"),
    [
        (lambda picture: picture, "ok ok ok", "sharp"),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 3.5), "ok ok warning", "out of focus"),
        (lambda picture: picture * 0, "ok failed skipped", "Uncover the lens"),
    ],
)
def test_it_judges_the_camera_the_light_and_the_focus(camera, findings, spoil, states, advice):
    camera.show(spoil(Tray(pipped()).picture("1245")))
    found = findings()
    assert [each["state"] for each in found] == states.split()
    assert advice in str(found)


def test_it_passes_on_why_there_is_no_picture(camera, findings):
    camera.unplug()
    (found,) = findings()
    assert found["state"] == "failed" and "no cameras available" in found["detail"]


def test_it_leaves_the_camera_to_a_running_box(pi, findings):
    lock = FolderLock(pi.data)
    (found,) = findings()
    lock.release()
    assert (found["state"], found["detail"]) == (
        "skipped",
        "The box is running, and has the camera.",
    )
