"""A game, or the whole data folder, is deleted while it is in use."""

import errno
import shutil
from contextlib import suppress

import pytest

from companion.core.errors import DataFolderError
from companion.storage import database, history, repair, schema
from companion.storage.files import FolderLock
from tests.cards import ann_wins, known_paths
from tests.faults.backups import contents, tonight
from tests.running import Process, Running, eventually

BOTH_GAMES = ([False, True], ["Elm"], 30)


def after_reading_the_game(mocker, action):
    real = history.load

    def load(*given):
        mocker.stop(patch)
        session = real(*given)
        action()
        return session

    patch = mocker.patch.object(history, "load", side_effect=load)


def shelved_game(box):
    known_paths(box)
    box.send("rename", player="Bo", name="Cy")
    game_id = box.box.engine.table.session.id
    box.new_game("trailhead", ["Di", "Ed"])
    return game_id


def test_a_game_deleted_while_it_is_resumed_is_gone(running, mocker):
    route = f"/api/history/{shelved_game(running)}"
    after_reading_the_game(mocker, lambda: running.http.delete(route))
    assert running.http.post(f"{route}/resume").status_code == 404
    running.restart()
    assert (running.http.get(route).status_code, running.game["kind"]) == (404, "trailhead")


def test_a_game_played_on_while_it_is_resumed_keeps_those_moves(running, mocker):
    game_id = shelved_game(running)

    def play_on():
        engine = running.box.engine
        session = history.load(running.box.store, game_id)
        running.on_table(lambda: engine.shelf.resume(session, "box", seen=engine.view))
        running.send("rename", player="Cy", name="Flo")
        running.new_game("timer", [])

    after_reading_the_game(mocker, play_on)
    game = running.http.post(f"/api/history/{game_id}/resume").json()["game"]
    assert game["players"][1]["name"] == "Flo"


def test_a_game_deleted_while_the_box_s_menu_resumes_it_is_gone(box, mocker):
    game_id = shelved_game(box)
    box.box.panel.context.push(box.box.panel.menus.home())
    box.choose("Shelved")
    box.press("go")
    after_reading_the_game(mocker, lambda: box.box.engine.shelf.delete(game_id))
    box.wait(1)
    box.press("go")
    assert (box.shows("just changed"), box.game["kind"]) == (True, "trailhead")
    assert not history.has(box.box.store, game_id)


def test_a_deleted_folder_comes_back_whole_and_locked_though_nobody_plays(tmp_path):
    (folder := tmp_path / "data").mkdir()
    (folder / "settings.toml").write_text("# ours\n")
    with Process(folder) as box:
        ann_wins(box)
        eventually((folder / repair.SPARE).exists)
        tonight(box)
        with suppress(OSError):  # the box may begin to put its files back before the last has gone
            shutil.rmtree(folder)
        eventually(lambda: "put them all back" in "".join(box.state["notices"]))
        with pytest.raises(DataFolderError, match="already running"):
            FolderLock(folder)
        box.send("rename", player="Bo", name="Cy")
        box.kill()
        box.start(0)
        assert (contents(box), box.game["players"][1]["name"]) == (BOTH_GAMES, "Cy")
        assert (folder / "settings.toml").read_text() == "# ours\n"


def test_a_folder_that_cannot_be_remade_can_still_be_backed_up(tmp_path, mocker):
    mocker.patch.object(database, "remake", side_effect=OSError(errno.EROFS, "Read-only"))
    mocker.patch.object(repair, "keep_spare")
    with Running(tmp_path / "data") as box, Running(tmp_path / "other") as other:
        ann_wins(box)
        tonight(box)
        shutil.rmtree(box.folder)
        rename = {"type": "rename", "player": "Bo", "name": "Cy"}
        assert box.ask_as_time_passes("POST", "/api/commands", rename).status_code == 503
        backup = box.ask_as_time_passes("GET", "/api/backup")
        other.http.post("/api/restore", content=backup.content)
        assert (contents(other), other.game) == (BOTH_GAMES, box.game)


def test_a_box_does_not_write_in_a_folder_that_another_has_taken(box):
    known_paths(box)
    own = FolderLock(box.folder)
    shutil.rmtree(box.folder)
    box.folder.mkdir()
    alias = box.folder / ".." / box.folder.name  # one process cannot hold two locks by one name
    other = FolderLock(alias)
    box.send("rename", player="Bo", name="Cy")
    box.wait(1)
    assert ("another companion" in box.state["notices"][0], [*alias.iterdir()]) == (True, [])
    other.release()
    box.wait(1)
    assert (box.state["saving"], (box.folder / schema.FILE).exists()) == ("ok", True)
    own.release()


def test_a_card_file_deleted_on_its_own_stays_deleted(running):
    tonight(running)
    (running.folder / "path-cards.toml").unlink()
    running.send("rename", player="Bo", name="Cy")
    assert contents(running)[1] == []


def test_the_spare_is_copied_for_a_result_but_not_for_a_rename(box, mocker):
    copy = mocker.spy(box.box.store, "keep_spare")
    ann_wins(box)
    box.send("rename", player="Bo", name="Cy")
    assert copy.call_count == 1
    box.send("undo")
    box.send("undo")
    box.send("time_up")
    assert copy.call_count == 2
