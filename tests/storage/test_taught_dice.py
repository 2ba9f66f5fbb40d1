"""Taught dice are in every backup, and come back with the games or not at all."""

import io
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from companion.cli import main
from companion.core.messages import verbatim
from companion.dice.camera.examples import Example, Examples
from companion.engine.camera import DiceSet
from companion.storage import pending_restore, taught_dice
from tests.fake_camera import FakeCamera
from tests.faults.backups import ANOTHER_NIGHT, TONIGHT, another_night, contents, tonight
from tests.running import Running, eventually


def png(shade=0, side=64):
    data = io.BytesIO()
    Image.new("RGB", (side, side), (shade, 0, 0)).save(data, "PNG")
    return data.getvalue()


def teach(folder, name, *faces):
    for number, face in enumerate(faces):
        file = Examples(folder).file(Example(name, face, f"{number:020}-1"))
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(png(number))
    return file


def taught(folder):
    examples = Examples(folder)
    return {e: examples.file(e).read_bytes() for n in examples.names() for e in examples.of(n)}


def with_files(backup, files):
    packed = io.BytesIO(backup)
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def run(command, file, folder):
    return main([command, str(file), "--data-dir", str(folder)])


@pytest.fixture(scope="module")
def night(tmp_path_factory):
    return another_night(tmp_path_factory.mktemp("night"))


@pytest.fixture
def folder(running):
    return running.box.store.folder


def test_the_page_restores_the_dice_as_they_were_and_tells_the_camera(running, folder):
    camera = FakeCamera(running.box.engine)
    teach(folder, "tinners", "tin=0", "tin=2", "tin=2")
    teach(folder, "Grandma's d.8 / 骰子", "★", "..", "games.sqlite3")
    before, backup = taught(folder), running.http.get("/api/backup").content
    Examples(folder).forget("tinners")
    teach(folder, "later", "a")
    assert running.http.post("/api/restore", content=backup).status_code == 200
    assert (len(before), taught(folder), camera.calls) == (6, before, [("dice_changed",)])


def test_a_backup_without_dice_removes_them_and_the_safety_copy_has_them(running, folder, night):
    teach(folder, "trailhead", "marker", "water")
    before = taught(folder)
    running.http.post("/api/restore", content=night)
    assert (contents(running), (folder / "dice").exists()) == (ANOTHER_NIGHT, False)
    (safety_copy,) = folder.glob("before-restore-*.zip")
    running.http.post("/api/restore", content=safety_copy.read_bytes())
    assert taught(folder) == before


def test_dice_taught_before_any_game_move_to_another_box_with_no_numpy(tmp_path):
    teach(tmp_path / "old", "trailhead", "marker", "water")
    script = (
        "import sys; from companion.cli import main; file, old, new = sys.argv[1:];"
        "main(['backup', file, '--data-dir', old]); main(['restore', file, '--data-dir', new]);"
        "assert 'numpy' not in sys.modules"
    )
    paths = [tmp_path / name for name in ("backup.zip", "old", "new")]
    subprocess.run([sys.executable, "-c", script, *paths], check=True)
    assert taught(tmp_path / "new") == taught(tmp_path / "old") != {}


def test_what_is_no_taught_die_stays_out_and_cannot_spoil_the_backup(tmp_path):
    old = tmp_path / "old"
    teach(old, "trailhead", "marker")
    good = taught(old)
    teach(old, "~unfinished", "marker")
    teach(old, "trailhead", "water").write_bytes(png()[:-20])
    (old / "dice/trailhead/marker/Holiday Snap.png").write_bytes(png())
    assert run("backup", tmp_path / "b.zip", old) == 0
    assert run("restore", tmp_path / "b.zip", tmp_path / "new") == 0
    assert taught(tmp_path / "new") == good


def test_past_the_limit_a_backup_keeps_the_newest_of_every_face(tmp_path, monkeypatch):
    monkeypatch.setattr(taught_dice, "MAX_CROPS", 3)
    teach(tmp_path / "old", "mine", "a", "b", "b", "b", "b")
    run("backup", tmp_path / "b.zip", tmp_path / "old")
    run("restore", tmp_path / "b.zip", tmp_path / "new")
    assert [(e.face, e.id[-3]) for e in taught(tmp_path / "new")] == [
        ("a", "0"),
        ("b", "3"),
        ("b", "4"),
    ]


def test_a_backup_that_was_unpacked_and_zipped_again_keeps_its_dice(tmp_path):
    teach(tmp_path / "old", "trailhead", "marker", "water")
    run("backup", tmp_path / "b.zip", tmp_path / "old")
    shutil.unpack_archive(tmp_path / "b.zip", tmp_path / "desk/Game night")
    for litter in ("dice/.DS_Store", "dice/trailhead/water/Thumbs.db"):
        (tmp_path / "desk/Game night" / litter).write_bytes(b"litter")
    again = shutil.make_archive(tmp_path / "again", "zip", tmp_path / "desk")
    assert run("restore", again, tmp_path / "new") == 0
    assert taught(tmp_path / "new") == taught(tmp_path / "old")


def test_bad_dice_are_refused_and_nothing_changes(running, folder, night):
    tonight(running)
    teach(folder, "trailhead", "marker")
    before, not_ours = taught(folder), (422, "not a picture that a box made")
    for files, (status, why) in [
        ({"dice/../../a.png": png()}, not_ours),
        ({"dice/a/b/notes.txt": b"notes"}, not_ours),
        ({"dice/a/b/c/1.png": png()}, not_ours),
        ({"dice/~a/b/1.png": png()}, not_ours),
        ({f"dice/{'%41' * 200}/b/1.png": png()}, not_ours),
        ({"dice/a/b/1.png": png(), "dice/a/b/2.png": png()[:-1]}, not_ours),
        ({"dice/a/b/1.png": png(side=1000)}, not_ours),
        ({"dice/a/b/1.png": bytes(2**20)}, (413, "at most 64 KiB")),
        ({f"dice/a/b/{n}.png": b"" for n in range(5001)}, (413, "at most 5,000 pictures")),
    ]:
        answer = running.http.post("/api/restore", content=with_files(night, files))
        assert (answer.status_code, why in answer.text) == (status, True), next(iter(files))
        assert (contents(running), taught(folder)) == (TONIGHT, before)


class PowerCut(BaseException):
    pass


@pytest.mark.parametrize("cut_at", ["games.sqlite3", "dice"])
def test_after_a_power_cut_the_dice_arrive_with_the_games(tmp_path, night, monkeypatch, cut_at):
    folder, file = tmp_path / "data", tmp_path / "b.zip"
    teach(folder, "trailhead", "marker")
    file.write_bytes(with_files(night, {"dice/mine/a/1.png": png()}))
    put_in_place = pending_restore.put_in_place

    def until_the_cut(draft, path: Path):
        if path.name == cut_at:
            raise PowerCut
        put_in_place(draft, path)

    with monkeypatch.context() as patch, pytest.raises(PowerCut):
        patch.setattr(pending_restore, "put_in_place", until_the_cut)
        run("restore", file, folder)
    run("backup", tmp_path / "meanwhile.zip", folder)
    assert zipfile.ZipFile(tmp_path / "meanwhile.zip").namelist()[-1] == "dice/mine/a/1.png"
    with Running(folder) as box:
        assert (contents(box), Examples(folder).names()) == (ANOTHER_NIGHT, ["mine"])


def test_a_deleted_data_folder_comes_back_without_them_and_says_so(running, folder):
    teach(folder, "mine", "a")
    camera = FakeCamera(running.box.engine)
    camera.show(dice_sets=(DiceSet("mine", verbatim("mine"), (), 1, False),))
    running.new_game("timer", ["Ann", "Bo"])
    shutil.rmtree(folder)
    running.send("rename", player="Bo", name="Cy")
    eventually(lambda: "The taught dice are gone." in "".join(running.state["notices"]))
    assert camera.calls == [("dice_changed",)]
