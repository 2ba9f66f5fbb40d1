"""A damaged database is set aside as it is, and the box starts from its spare copy."""

import errno
import json
import shutil
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from random import Random

import pytest

from companion.cli import main
from companion.core.errors import NotFound
from companion.storage import exports, history, repair, salvage, schema
from companion.tools.simulation import Simulation
from tests.cards import ann_wins
from tests.faults.effort import times
from tests.running import Running, eventually

PAGE = 4096


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """Three finished games in the spare copy, and a later one still on the table."""
    box = Simulation(tmp_path_factory.mktemp("evening"))
    for _ in range(3):
        ann_wins(box)
    repair.keep_spare(box.folder)
    box.new_game("trailhead", ["Cy", "Di"])
    box.send("reveal", water=2)
    box.send("adjust", player="Di", water=3)
    box.close()
    return box


@pytest.fixture
def folder(evening, tmp_path):
    return shutil.copytree(evening.folder, tmp_path / "data")


def alter(folder, sql, file=schema.FILE):
    with closing(sqlite3.connect(folder / file)) as db:
        db.executescript(sql)


def overwrite(folder, start, junk):
    with (folder / schema.FILE).open("r+b") as file:
        file.seek(start)
        file.write(junk)


def spoil_page_of(folder, table):
    with closing(sqlite3.connect(folder / schema.FILE)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,))
    overwrite(folder, (page[0] - 1) * PAGE, b"\xff" * PAGE)


def start(folder):
    """With the look over the whole file that a running box takes just after it starts."""
    box = Simulation(folder)
    box.box.store.check_integrity()
    box.wait(0.5)
    return box


def wins(box):
    totals = history.overview(box.box.store, box.wall_time)["totals"]
    return {total["name"]: total["wins"] for total in totals}


def set_aside(folder):
    return [file.read_bytes() for file in folder.glob(f"damaged-*/{schema.FILE}")]


def test_a_file_of_junk_is_set_aside_and_the_box_says_what_happened(folder, evening):
    (folder / schema.FILE).write_bytes(junk := Random(0).randbytes(30_000))
    with closing(Simulation(folder)) as box:
        assert (set_aside(folder), wins(box)) == ([junk], {"Ann": 3, "Bo": 0})
        (notice,) = box.state["notices"]
        assert "spare copy" in notice
        assert next(folder.glob("damaged-*")).name in notice
        assert box.shows("damaged")
        assert box.state["seq"] > evening.state["seq"]
        ann_wins(box)
        assert box.state["notices"] == []
    (folder / schema.FILE).write_bytes(b"more junk")
    Simulation(folder).close()
    assert sorted(set_aside(folder), key=len) == [b"more junk", junk]


@pytest.mark.parametrize(
    "table", ["totals", "results", "receipts", "memory", "log", "sqlite_autoindex_games_1"]
)
def test_the_game_on_the_table_is_saved_from_a_file_with_a_bad_page(folder, evening, table):
    spoil_page_of(folder, table)
    damaged = (folder / schema.FILE).read_bytes()
    with closing(start(folder)) as box:
        assert (box.game, wins(box)) == (evening.game, {"Ann": 3, "Bo": 0})
        assert set_aside(folder) == [damaged]


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE games SET snapshot = '{\"names\": 7'",
        "UPDATE log SET command = '7'",
        "UPDATE log SET text = CAST(x'ff' AS TEXT)",
        "UPDATE games SET summary = '{}'",
        "UPDATE memory SET value = '{\"sounf\": true}' WHERE key = 'regulars'",
        "ALTER TABLE receipts RENAME COLUMN refusal TO refusam",
    ],
)
def test_garbled_rows_in_a_file_that_sqlite_finds_sound(folder, evening, sql):
    alter(folder, sql)
    with closing(start(folder)) as box:
        assert (box.game, wins(box)) == (evening.game, {"Ann": 3, "Bo": 0})
        assert len(set_aside(folder)) == 1


def test_a_game_that_is_garbled_in_the_spare_too_costs_one_rebuilding_and_no_other_game(folder):
    for file in (schema.FILE, repair.SPARE):
        alter(folder, "UPDATE games SET setup = '[]' WHERE rowid = 1", file)
    with Running(folder) as box:
        route = f"/api/history/{box.http.get('/api/history').json()['games'][-1]['id']}"
        assert box.http.get(route).status_code == 507
        eventually(lambda: box.state["notices"])
        assert box.http.get(route).status_code == 404
        assert len(box.http.get("/api/history").json()["games"]) == 3
        assert len(set_aside(folder)) == 1


def test_with_the_spare_damaged_too_both_are_kept_and_the_box_starts_afresh(folder):
    for file in (schema.FILE, repair.SPARE):
        (folder / file).write_bytes(b"junk" * 1000)
    with closing(Simulation(folder)) as box:
        assert (box.state["game"], "spare" in box.state["notices"][0]) == (None, False)
    assert set_aside(folder) == [(folder / "damaged-spare.sqlite3").read_bytes()]


@pytest.mark.parametrize("lose", [Path.unlink, lambda file: file.write_bytes(b"")])
def test_a_database_that_is_gone_or_empty_is_not_taken_for_a_new_box(folder, lose):
    lose(folder / schema.FILE)
    with closing(Simulation(folder)) as box:
        assert (wins(box), len(box.state["notices"])) == ({"Ann": 3, "Bo": 0}, 1)


def test_a_database_that_is_deleted_in_mid_game_is_made_again(folder):
    with closing(Simulation(folder)) as box:
        for file in schema.files(folder / schema.FILE):
            file.unlink()
        box.send("adjust", player="Cy", water=1)
        box.wait(0.5)
        before = box.state
        box.restart(crash=True)
        assert (box.game, box.state["undo"]) == (before["game"], before["undo"])
        assert wins(box) == {"Ann": 3, "Bo": 0}


def test_a_spare_copy_is_kept_after_each_finished_game(running):
    def spare_games():
        if (spare := running.folder / repair.SPARE).exists():
            with closing(schema.open_to_read(spare)) as db:
                return db.execute("SELECT count(ended) FROM games").fetchone()[0]
        return 0

    for games in (1, 2):
        ann_wins(running)
        eventually(lambda games=games: spare_games() == games)


class PowerCut(BaseException):
    pass


@pytest.mark.parametrize("step", range(4))
def test_a_power_cut_at_each_step_of_the_rebuilding_loses_nothing(folder, evening, mocker, step):
    spoil_page_of(folder, "log")
    damaged, steps = (folder / schema.FILE).read_bytes(), iter(range(100))

    def move(file, to):
        if next(steps) == step:
            raise PowerCut
        shutil.move(file, to)

    for name in ("rename", "replace"):
        mocker.patch.object(Path, name, move)
    with pytest.raises(PowerCut):
        Simulation(folder)
    mocker.stopall()
    with closing(start(folder)) as box:
        assert (box.game, set_aside(folder)) == (evening.game, [damaged])


def test_on_a_full_disk_the_rebuilding_waits_for_room(folder, evening, mocker):
    spoil_page_of(folder, "log")
    no_room = OSError(errno.ENOSPC, "No space left on device")
    mocker.patch.object(salvage, "_copy_what_reads", side_effect=no_room)
    with closing(start(folder)) as box:
        assert (box.state["saving"], set_aside(folder)) == ("failed", [])
        box.new_game("tinners", ["Ed", "Flo", "Gil"])
        mocker.stopall()
        box.wait(1)
        assert (box.state["saving"], box.game["kind"]) == ("ok", "tinners")
        assert {game["kind"] for game in history.shelved(box.box.store)} == {"tinners", "trailhead"}


def test_a_backup_can_be_restored_over_a_damaged_database(folder, evening, tmp_path):
    file = str(tmp_path / "night.zip")
    assert main(["backup", file, "--data-dir", str(folder)]) == 0
    spoil_page_of(folder, "totals")
    assert main(["restore", file, "--data-dir", str(folder)]) == 0
    with closing(start(folder)) as box:
        assert (box.game, wins(box)) == (evening.game, {"Ann": 3, "Bo": 0})


def damage_at_random(folder, chance):
    data = (folder / schema.FILE).read_bytes()
    page = chance.randrange(len(data) // PAGE) * PAGE
    how = chance.choice(["zeros", "junk", "another page", "cut short", "bits"])
    if how == "cut short":
        (folder / schema.FILE).write_bytes(data[: chance.randrange(len(data))])
    elif how == "bits":
        # Past the header, whose version numbers would ask for a later release.
        for at in chance.sample([n for n in range(100, len(data)) if data[n]], 3):
            overwrite(folder, at, bytes([data[at] ^ 1 << chance.randrange(8)]))
    else:
        other = chance.randrange(1, len(data) // PAGE) * PAGE
        fills = {"zeros": bytes(PAGE), "junk": chance.randbytes(PAGE)}
        overwrite(folder, page, fills.get(how, data[other : other + PAGE]))
    return how


def read_everything(box):
    store = box.box.store
    json.dumps([history.overview(store, box.wall_time), box.state])
    exports.as_csv(history.finished(store))
    for game in [*history.finished(store), *history.shelved(store)]:
        with suppress(NotFound):
            json.dumps(history.detail(history.load(store, game["id"])))


def test_whatever_the_damage_the_box_starts_keeps_finished_games_and_saves(evening, tmp_path):
    outcomes = Counter()
    for seed in range(times(25, 2000)):
        folder = shutil.copytree(evening.folder, tmp_path / "data")
        how = damage_at_random(folder, Random(seed))
        try:
            with closing(start(folder)) as box:
                for _ in range(4):  # a garbled game shows itself only when it is opened
                    with suppress(sqlite3.DatabaseError):
                        read_everything(box)
                    box.wait(0.5)
                read_everything(box)
                kept = box.state["game"] == evening.game
                if set_aside(folder):
                    assert len(history.finished(box.box.store)) >= 3
                ann_wins(box)
                box.restart(crash=True)
                assert box.game["winners"] == ["Ann"]
        except Exception as error:
            error.add_note(f"Seed {seed}: {how}")
            raise
        outcomes["rebuilt" if set_aside(folder) else "unnoticed", "game kept" * kept] += 1
        shutil.rmtree(folder)
    assert outcomes["rebuilt", "game kept"]
    print(dict(outcomes))
