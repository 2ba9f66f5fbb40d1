"""Backups to restore, and what to compare afterwards."""

import io
import sqlite3
import zipfile
from contextlib import closing

from tests.cards import ann_wins, known_paths
from tests.running import Running


def add_card(box, name):
    card = {"add": {"name": name, "size": 4, "path": "a1 a2 a3 a4"}}
    assert box.http.post("/ui/library/path", json=card).is_success


def another_night(folder):
    """The backup of a box with one finished game, the card Oak and 20 seconds a turn."""
    with Running(folder) as box:
        ann_wins(box)
        add_card(box, "Oak")
        box.http.post("/api/settings", json={"seconds": 20})
        return box.http.get("/api/backup").content


def tonight(box):
    add_card(box, "Elm")
    known_paths(box)


TONIGHT, ANOTHER_NIGHT = ([False], ["Elm"], 30), ([True], ["Oak"], 20)


def contents(box):
    return (
        [game["over"] for game in box.http.get("/api/history").json()["games"]],
        [card["name"] for card in box.http.get("/ui/library/path").json()["cards"]],
        box.http.get("/api/settings").json()["seconds"],
    )


def changed(backup, folder, script):
    """The backup, after that SQL."""
    zipfile.ZipFile(io.BytesIO(backup)).extractall(folder)
    with closing(sqlite3.connect(folder / "games.sqlite3")) as db:
        db.executescript(f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; {script}")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for file in list(folder.iterdir()):
            archive.write(file, file.name)
            file.unlink()
    return packed.getvalue()


def numbers(count):
    return f"WITH RECURSIVE k(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM k WHERE i < {count})"


def copies(count):
    """SQL that adds so many copies of a backup's one game."""
    steps = [
        f"CREATE TEMP TABLE more AS {numbers(count)} SELECT {name}.*, i FROM k, {name};"
        f"UPDATE more SET {key} = 'copy' || i; ALTER TABLE more DROP COLUMN i;"
        f"INSERT INTO {name} SELECT * FROM more; DROP TABLE more;"
        for name, key in (("games", "id"), ("log", "game"))
    ]
    return "".join(steps)


def notes(count, command="NULL", text="''"):
    """SQL that adds so many lines to the log of a backup's one game."""
    return (
        f"{numbers(count)} INSERT INTO log"
        " (game, n, at, source, command, remaining_ms, text, minor)"
        f" SELECT id, 100 + i, started, 'phone', {command}, 0, {text}, 1 FROM k, games;"
    )


def repeated(text, count):
    return f"replace(hex(zeroblob({count})), '00', '{text}')"


def weighing(mib):
    """SQL that makes a database so much larger, and changes nothing that shows."""
    return f"{numbers(mib * 16)} INSERT INTO receipts SELECT i, hex(zeroblob(32000)) FROM k;"
