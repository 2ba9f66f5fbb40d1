"""A restore happens whole or not at all, and a backup can be had from a disk that is full."""

import errno
import json
import os
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from companion.cli import main
from companion.storage import backup, pending_restore, repair, schema, unpacking
from tests.cards import known_paths
from tests.faults.backups import (
    ANOTHER_NIGHT,
    TONIGHT,
    add_card,
    another_night,
    changed,
    contents,
    copies,
    notes,
    repeated,
    tonight,
    weighing,
)
from tests.faults.disks import SmallDisk
from tests.faults.effort import times
from tests.faults.test_disk import box_on
from tests.running import Process, Running, eventually

MIB = 2**20
RENAME = {"type": "rename", "player": "Bo", "name": "Cy"}


@pytest.fixture(scope="module")
def night(tmp_path_factory):
    return another_night(tmp_path_factory.mktemp("night"))


@pytest.fixture
def disk(tmp_path):
    with closing(SmallDisk(tmp_path / "data", mib=12)) as disk:
        yield disk


def restore(box, file):
    return box.http.post("/api/restore", content=file, timeout=120)


def test_8_mib_on_a_12_mib_disk_is_restored_once_and_then_refused_whole(disk, night, tmp_path):
    large = changed(night, tmp_path / "unpacked", weighing(8))
    with box_on(disk) as box:
        tonight(box)
        assert (restore(box, large).status_code, contents(box)) == (200, ANOTHER_NIGHT)
        add_card(box, "Elm")
        known_paths(box)
        before = contents(box)
        answer = restore(box, large)
        assert (answer.status_code, "nothing was changed" in answer.text) == (507, True)
        assert (contents(box), box.state["notices"]) == (before, [])
        box.send("rename", player="Bo", name="Cy")
        box.kill()
        box.start(0)
        assert contents(box) == before


def test_a_disk_that_fills_during_the_safety_copy_changes_nothing(running, night, mocker):
    tonight(running)
    mocker.patch.object(backup, "put_in_place", side_effect=OSError(errno.ENOSPC, "No space"))
    answer = restore(running, night)
    assert (answer.status_code, contents(running)) == (507, TONIGHT)
    assert not [*running.folder.glob("tmp*"), *running.folder.glob("before-restore*")]
    assert running.http.post("/api/commands", json=RENAME).status_code == 200
    add_card(running, "Ash")


def test_a_kill_at_any_step_leaves_all_the_old_or_all_the_new(night, tmp_path):
    (file := tmp_path / "night.zip").write_bytes(night)
    folder, outcomes = tmp_path / "killed/before", []
    with Running(folder) as box:
        tonight(box)
        repair.keep_spare(folder)
    subprocess.run([sys.executable, "-m", "tests.faults.killed_restores", file, folder], check=True)
    for step in range(len([*folder.parent.iterdir()]) - 1):
        with Running(folder.with_name(str(step))) as box:
            outcomes.append(contents(box))
            assert box.state["notices"] == []
    old = outcomes.count(TONIGHT)
    assert outcomes == [TONIGHT] * old + [ANOTHER_NIGHT] * (len(outcomes) - old)
    assert (old > 0, len(outcomes) - old > 3) == (True, True)


def test_files_that_cannot_be_moved_into_place_yet_count_all_the_same(running, night, mocker):
    tonight(running)
    stuck = mocker.patch.object(
        pending_restore, "put_in_place", side_effect=OSError(errno.EIO, "I/O")
    )
    mocker.patch("companion.storage.store._CATCH_UP_WITHIN_S", 0.1)
    assert (restore(running, night).status_code, contents(running)) == (200, ANOTHER_NIGHT)
    mocker.stop(stuck)
    eventually(lambda: not (running.folder / "restored").exists())
    running.restart()
    assert contents(running) == ANOTHER_NIGHT


def meanwhile(mocker, owner, name, action):
    real = getattr(owner, name)
    return mocker.patch.object(owner, name, lambda *given: (real(*given), action())[0])


def test_a_move_during_a_restore_is_in_the_safety_copy_or_is_refused(running, night, mocker):
    tonight(running)
    game_id, phone, late = running.box.engine.table.session.id, running.phone(), []

    def try_everything():
        card = {"add": {"name": "Ash", "size": 4, "path": "a1 a2 a3 a4"}}
        late.extend(
            answer.status_code
            for answer in (
                phone.post("/api/commands", json={"type": "start"}),
                phone.post("/api/games", json={"game": "timer"}),
                phone.post("/api/settings", json={"seconds": 45}),
                phone.post("/ui/library/path", json=card),
                phone.post(f"/api/history/{game_id}/resume"),
                phone.delete(f"/api/history/{game_id}"),
            )
        )

    meanwhile(mocker, unpacking, "unpack", lambda: phone.post("/api/commands", json=RENAME))
    meanwhile(mocker, backup, "write_live_backup", try_everything)
    assert (restore(running, night).status_code, contents(running)) == (200, ANOTHER_NIGHT)
    assert late == [409, 409, 409, 409, 200, 409]  # that game is on the table already
    mocker.stopall()
    (safety_copy,) = running.folder.glob("before-restore-*.zip")
    players = restore(running, safety_copy.read_bytes()).json()["game"]["players"]
    assert ([player["name"] for player in players], contents(running)) == (["Ann", "Cy"], TONIGHT)


def test_many_games_are_restored_with_progress_and_leave_no_large_wal(running, night, tmp_path):
    games = times(300, 5000)
    many, shown = changed(night, tmp_path / "unpacked", copies(games - 1)), set()

    def watch(view):
        shown.update([*view.notices.values(), " ".join(running.box.panel.canvas.texts)])

    running.box.engine.publisher.on_view.add(watch)
    answer = restore(running, many)
    assert (answer.status_code, answer.json()["notices"]) == (200, [])
    assert f"Restoring a backup: 100 of {games:,} games are checked." in shown
    assert "restored" in running.words
    assert running.http.get("/api/history").json()["totals"][0]["plays"] == games
    wal, _, database = (file.stat().st_size for file in schema.files(running.folder / schema.FILE))
    assert wal < database / 4


def test_the_box_shows_that_it_is_restoring(running, night, mocker):
    seen = []
    meanwhile(mocker, unpacking, "unpack", lambda: seen.append(running.words))
    restore(running, night)
    assert "Restoring a backup" in seen[0]


def test_seats_stay_with_the_phones_that_are_here(running, tmp_path):
    def seated(box):
        return list(box.box.engine.view.game.seats.values())

    known_paths(running)
    running.on_table(lambda: running.box.engine.table.claim("a phone", "Bo"))
    file = running.http.get("/api/backup").content
    restore(running, file)
    running.restart()
    with Running(tmp_path / "new") as new:
        restore(new, file)
        assert seated(new) == []
        new.restart()
        assert (seated(running), seated(new)) == ([1], [])


def test_a_restore_replaces_all_that_is_remembered_but_the_box_s_own(running, night):
    engine, code = running.box.engine, running.code
    running.on_table(lambda: engine.values.set(in_play=[["g1", "Elm"]]))
    own = running.http.get("/api/backup").content
    restore(running, night)
    assert (engine.values.get("in_play", []), engine.people.regulars) == ([], ["Ann", "Bo"])
    restore(running, own)
    running.restart()
    engine = running.box.engine
    assert (engine.values.get("in_play"), engine.people.regulars, engine.preferences.code) == (
        [["g1", "Elm"]],
        [],
        code,
    )


def test_the_old_spare_copy_cannot_bring_the_old_games_back(running, night, mocker):
    tonight(running)
    repair.keep_spare(running.folder)
    mocker.patch.object(repair, "keep_spare", side_effect=OSError(errno.ENOSPC, "No space"))
    restore(running, night)
    assert not (running.folder / repair.SPARE).exists()


def test_a_game_from_a_later_version_outlives_a_restore_and_a_backup(running, night, tmp_path):
    later = copies(1) + (
        "UPDATE games SET kind = 'chess', setup = replace(setup, '\"path\"', '\"chess\"')"
        " WHERE id = 'copy1'; UPDATE memory SET value = '\"copy1\"' WHERE key = 'current'"
    )
    assert restore(running, changed(night, tmp_path / "unpacked", later)).json()["game"] is None
    assert restore(running, running.http.get("/api/backup").content).status_code == 200
    with running.box.store.reading() as db:
        lines = dict(db.execute("SELECT kind, count(*) FROM games, log WHERE game = id GROUP BY 1"))
    assert lines["chess"] == lines["path"]


@pytest.mark.parametrize("free", [0, 100_000])
def test_a_backup_from_a_nearly_full_card_that_holds_tmp_too(disk, night, tmp_path, free):
    program = [*disk.inside, "env", f"TMPDIR={disk.folder}", sys.executable, "-m", "companion"]
    with Process(disk.folder, program=program) as box, Running(tmp_path / "other") as other:
        restore(box, changed(night, tmp_path / "unpacked", weighing(2)))
        eventually((disk.path / repair.SPARE).exists)
        disk.leave_free(free)
        assert restore(other, box.http.get("/api/backup").content).status_code == 200
        assert contents(other) == ANOTHER_NIGHT
        command = [*program, "backup", disk.folder / "night.zip", "--data-dir", disk.folder]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert (done.returncode == 0, (disk.path / "night.zip").exists()) == (free > 0,) * 2
        assert ("No space left" in done.stderr) == (free == 0)


JUNK = f"""'{{"type":"undo","x":[' || {repeated("[],", 300_000)} || '[]]}}'"""
TOO_LARGE = {
    "long lines": notes(70, text=repeated("x", 10**6)),
    "many lines": notes(100_000),
    "junk commands": notes(16, command=JUNK),
    "a junk state": f"UPDATE games SET snapshot = '[' || {repeated('[],', 10**6)} || '[]]'",
}


@pytest.fixture(scope="module")
def measured(tmp_path_factory):
    with Process(tmp_path_factory.mktemp("measured")) as box:
        tonight(box)
        yield box


def peak_mib(box):
    status = Path(f"/proc/{box.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) // 1024


@pytest.mark.parametrize("what", TOO_LARGE)
def test_a_game_that_would_fill_the_memory_is_refused(measured, night, tmp_path, what):
    answer = restore(measured, changed(night, tmp_path / "unpacked", TOO_LARGE[what]))
    assert (answer.status_code, "in one game" in answer.text) == (413, True)
    assert (contents(measured), peak_mib(measured) < 200) == (TONIGHT, True)


def test_a_small_zip_of_a_huge_game_is_refused_unopened(running, night, tmp_path, mocker):
    huge = changed(night, tmp_path / "unpacked", notes(times(140, 1000), text=repeated("x", 10**6)))
    opened = mocker.spy(unpacking, "require_room")
    assert (restore(running, huge).status_code, opened.called) == (413, False)


def test_the_longest_game_that_can_be_played_is_restored(running):
    effect = {"type": "adjust", "player": "Ann", "reason": ",:[" * 66}
    lines = [{"game": "trailhead", "players": ["Ann", "Bo"]}]
    lines += [effect | {"water": by} for by in (1, -1)] * times(1_000, 10_000)
    record = "\n".join(map(json.dumps, lines))
    eventually(lambda: running.http.post("/api/history", content=record).status_code == 409)
    assert restore(running, running.http.get("/api/backup").content).status_code == 200


def test_a_state_of_20_000_cards_with_emoji_names_is_restored(running, tmp_path):
    """The first release could save it: over 6 MiB on disk, and over 16 MiB as a str."""
    running.new_game("trailhead", ["Ann", "Bo"])
    effect = dict.fromkeys(("markers", "compasses", "water", "steps", "skip"), -1)
    effect |= {"skip": 0, "who": "self", "pays": [1, 2, 3], "move_cost": None}
    card = {"deck": "green", "name": "😀" * 40, "cost": None, "effect": effect, "named_once": False}
    cards = json.dumps([card] * 20_000, ensure_ascii=False)
    bought = f"UPDATE games SET snapshot = json_set(snapshot, '$.hikers[0].cards', json('{cards}'))"
    backup = changed(running.http.get("/api/backup").content, tmp_path / "unpacked", bought)
    (tmp_path / "backup.zip").write_bytes(backup)
    current = unpacking.unpack(tmp_path / "backup.zip", tmp_path / "unpacked", print).current
    assert len(current.play.state.hikers[0].cards) == 20_000


def test_a_missing_file_is_named_on_the_command_line(tmp_path, capsys):
    assert main(["restore", str(tmp_path / "nigth.zip"), "--data-dir", str(tmp_path)]) == 1
    assert "nigth.zip" in capsys.readouterr().err


def test_downloads_are_named_for_the_box_s_own_day(running, monkeypatch, request):
    request.addfinalizer(time.tzset)
    with monkeypatch.context() as patch:
        patch.setitem(os.environ, "TZ", "PST8")
        time.tzset()
        running.wall_time = 1_893_466_800  # 03:00 UTC on 1 January 2030
        running.new_game("trailhead", ["Ann", "Bo"])
        for route in ("/api/backup", "/api/history/current/record"):
            assert "2029-12-31" in running.http.get(route).headers["content-disposition"]
