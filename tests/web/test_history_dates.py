"""The history's dates, order and players, over months and with a clock that jumps."""

import hashlib
import sqlite3
from contextlib import closing

import pytest

from companion.storage import schema
from tests.cards import ann_wins, known_paths

DAY = 86_400
NOW = 1_800_000_000
THEN = NOW - 30 * DAY
TYPED = b'{"game": "path", "players": ["Cy"]}\n{"type": "start"}\n'


def set_clock(box, seconds):
    box.wall_time = seconds


def history(box):
    return box.http.get("/api/history").json()


def order(box):
    return [game["id"] for game in history(box)["games"]]


def play_at(box, seconds, game=ann_wins):
    set_clock(box, seconds)
    game(box)
    return box.http.get("/api/history/current").json()["id"]


@pytest.fixture
def old_and_new(running):
    """A month-old game is back on the table, after one that was played tonight."""
    old, new = play_at(running, THEN), play_at(running, NOW)
    running.http.post(f"/api/history/{old}/resume").raise_for_status()
    return old, new


@pytest.mark.parametrize(
    "commands",
    [
        [{"type": "rename", "player": "Bo", "name": "Bob"}],
        [{"type": "undo"}, {"type": "redo"}],
        [{"type": "undo"}, "restart", {"type": "redo"}],
    ],
)
def test_mending_a_month_old_game_leaves_it_its_date_and_place(running, old_and_new, commands):
    old, new = old_and_new
    running.phone().post("/ui/seat", json={"name": "Ann"}).raise_for_status()
    for command in commands:
        if command == "restart":
            running.restart()
            set_clock(running, NOW)
        else:
            running.http.post("/api/commands", json=command).raise_for_status()
    shown = history(running)
    assert [(g["id"], g["touched"], g["ended"]) for g in shown["games"]] == [
        (new, NOW, NOW),
        (old, THEN, THEN),
    ]
    assert shown["tonight"][0] == {"name": "Ann", "plays": 1, "wins": 1}


def test_playing_on_brings_an_old_game_to_the_top(running):
    old, new = play_at(running, THEN, known_paths), play_at(running, NOW)
    running.http.post(f"/api/history/{old}/resume")
    running.send("start")
    assert (order(running), history(running)["games"][0]["touched"]) == ([old, new], NOW)


def test_setting_the_clock_back_keeps_the_order(running):
    played = [play_at(running, NOW - days * DAY) for days in range(3)]
    assert order(running) == played[::-1]
    sheet = running.http.get("/api/history.csv").text
    assert sorted(played, key=sheet.index) == played
    running.http.post("/api/restore", content=running.http.get("/api/backup").content)
    assert order(running) == played[::-1]


def test_an_imported_game_takes_its_place_by_date_and_an_undated_one_goes_on_top(running):
    first, second, third = (play_at(running, THEN + days * DAY) for days in range(3))
    record = running.http.get(f"/api/history/{second}/record").content
    running.http.delete(f"/api/history/{second}")
    set_clock(running, THEN - DAY)
    running.http.post("/api/history", content=record)
    typed = running.http.post("/api/history", content=TYPED).json()["id"]
    assert order(running) == [typed, third, second, first]


def test_two_spellings_are_one_player_even_in_one_game(running):
    for names in (["O'Neil", "Bo"], ["O’Neil", "Bo"], ["O’Neil", "O'Neil"]):
        ann_wins(running)
        for before, name in zip(("Ann", "Bo"), names, strict=True):
            running.send("rename", player=before, name=name)
    running.restart()
    shown = history(running)
    for figures in (shown["totals"], shown["tonight"]):
        assert [(each["plays"], each["wins"]) for each in figures] == [(3, 3), (2, 0)]
    assert [player["name"] for player in running.game["players"]] == ["O’Neil", "O'Neil"]


CRLF = b"\xef\xbb\xbf" + TYPED.replace(b"\n", b"\r\n")
SPACED = TYPED.replace(b"\n", b"  \n\n")


@pytest.mark.parametrize("again", [CRLF, SPACED, TYPED.rstrip(), TYPED.replace(b": ", b":")])
def test_a_typed_record_counts_once_however_it_is_saved(running, again):
    answers = [running.http.post("/api/history", content=data) for data in (TYPED, again)]
    assert [answer.status_code for answer in answers] == [201, 409]


@pytest.mark.parametrize(("then", "again"), [(TYPED, CRLF), (CRLF, SPACED), (SPACED, SPACED)])
def test_so_does_one_that_the_first_release_imported(running, then, again):
    running.http.post("/api/history", content=then)
    with closing(sqlite3.connect(running.folder / schema.FILE)) as db, db:
        db.execute("UPDATE games SET id = ?", (f"g{hashlib.sha256(then).hexdigest()[:16]}",))
    assert running.http.post("/api/history", content=again).status_code == 409
