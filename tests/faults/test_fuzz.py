"""Our own parsers, given spoiled input: each reads it or refuses it in words, and never crashes."""

import io
import json
import re
import sqlite3
import zipfile
from collections import Counter
from contextlib import closing
from importlib.resources import files
from pathlib import Path
from random import Random

import pytest

from companion.core.errors import GameError
from companion.dice.throws import filter_noise, to_throw
from companion.engine.restore import restore
from companion.registry import rules_for
from companion.session.commands import CommandHistory, prepare
from companion.settings import Settings, load_settings
from companion.storage import backup, exports, history, libraries, rows, schema
from companion.storage.record import read_record, write_record
from companion.tools.simulation import Simulation
from hardware.reader.protocol import LONGEST_LINE, Framer, Roll, answer, parse
from tests.cards import ann_wins
from tests.faults.effort import times
from tests.faults.mangling import fitting, mangle_bytes, mangle_value
from tests.faults.playing import GAMES, NAMES, a_move, play_a_while

LIBRARY_EDITS = {
    "path": {"add": {"name": "Oak", "size": 4, "path": "a1 b1:wolf c1 d1"}},
    "trailhead": {"deck": "green", "name": "Canteen", "card": {"cost": 2}},
    "tinners": {"faces": {die: [0, 1, 1, 2, 2, 3] for die in ("tin", "copper", "water")}},
}


def fuzz(spoil, read, quick, long):
    """Both ways out must be taken, or the spoiling is too gentle or too rough to prove much."""
    outcomes = Counter()
    for seed in range(times(quick, long)):
        given = spoil(Random(seed))
        try:
            read(given)
            outcomes["read"] += 1
        except GameError as error:
            assert str(error).encode()
            outcomes["refused"] += 1
        except Exception as error:
            error.add_note(f"Seed {seed}: {str(given)[:600]}")
            raise
    print(dict(outcomes))
    assert len(outcomes) == 2


def shows(play):
    json.dumps([play.rules.public(play.state), [o.command for o in play.rules.offers(play.state)]])


def shows_and_saves(session):
    shows(session.play)
    with closing(schema.empty()) as db:
        rows.save_whole(session)(db)
        assert rows.fetch_game(db, session.id)().play.state == session.play.state
    detail = history.detail(session)
    json.dumps([detail, detail["over"] and exports.bg_stats_link(detail)])


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A box that has been part of the way through each game, and the games' records."""
    with closing(Simulation(tmp_path_factory.mktemp("played"))) as box:
        ann_wins(box)
        records = [write_record(box.box.engine.table.session)]
        for kind, options in GAMES:
            play_a_while(box, kind, options, Random(0), 12)
            records.append(write_record(box.box.engine.table.session))
        box.box.engine.libraries.lay_out()
    return box.folder, records


@pytest.mark.parametrize("kind", ["trailhead", "tinners"])
def test_serial_bytes(kind):
    lines = [b"TALLY a-1 marker water water", b"ROLL a-2 tin=2 copper=3 water=1", b"2,3,1"]
    lines += [b"marker water compass", b"HELLO pad*17", b"roll a-3 6 6 6"]
    play = CommandHistory(prepare({"game": kind, "players": NAMES}, libraries.shipped, Random(0)))
    for _ in range(100):  # on to where the game wants dice
        if any("roll" in (offer := o.command)["type"] for o in play.rules.offers(play.state)):
            break
        play.send(play.check(offer, Random(0)))
    framer = Framer()

    def read(data):
        for line in framer.feed(data + b"\n", 0):
            if isinstance(roll := filter_noise(parse(line)), Roll):
                assert len(answer(roll.id or "x", line.raw.decode())) <= LONGEST_LINE
                throw = to_throw(roll, Settings().dice.pips)
                play.rules.apply(play.state, play.check(play.rules.read_throw(play.state, throw)))

    fuzz(lambda chance: mangle_bytes(chance.choice(lines), chance), read, 1500, 100_000)


def test_typed_cards():
    def read(card):
        options = {"size": 4, "cards": {"Ann": card.decode(errors="replace")}}
        body = {"game": "path", "players": ["Ann"], "options": options}
        shows(CommandHistory(prepare(body, libraries.shipped, Random(0))))

    fuzz(lambda chance: mangle_bytes(b"a1 b1:wolf b2 c2 c3 d3", chance), read, 500, 50_000)


def test_records_as_bytes(played):
    def spoil(chance):
        first, *commands = map(json.loads, chance.choice(played[1]).splitlines())
        del first["snapshot"]
        return mangle_bytes("\n".join(map(json.dumps, [first, *commands])).encode(), chance)

    fuzz(spoil, lambda data: shows_and_saves(read_record(data)), 150, 10_000)


@pytest.mark.parametrize("part", ["options", "snapshot"])
def test_the_first_line_of_a_record(played, part):
    def spoil(chance):
        first = json.loads(chance.choice(played[1]).splitlines()[0])
        return first | {part: mangle_value(first[part], chance), "replays": part == "options"}

    fuzz(spoil, lambda first: shows_and_saves(read_record(json.dumps(first).encode())), 150, 10_000)


def test_a_snapshot_that_could_never_be_saved_is_refused(played):
    first = json.loads(played[1][0].splitlines()[0]) | {"replays": False}
    first["snapshot"]["names"] = ["Ann", "ANN"]
    with pytest.raises(GameError, match="snapshot does not fit"):
        read_record(json.dumps(first).encode())


def test_settings(tmp_path):
    page = (Path(__file__).parents[2] / "docs/settings.md").read_bytes()
    sample, file = re.search(rb"```toml\n(.*?)```", page, re.DOTALL)[1], tmp_path / "settings.toml"

    def read(data):
        file.write_bytes(data)
        load_settings(file)

    fuzz(lambda chance: mangle_bytes(sample, chance), read, 300, 30_000)


@pytest.mark.parametrize("kind", LIBRARY_EDITS)
def test_card_and_board_files(kind):
    rules = rules_for(kind)
    library, edit = rules.library, LIBRARY_EDITS[kind]
    shipped = (files(f"companion.games.{kind}") / library.file).read_text("utf-8")
    sample = re.sub(r"(?m)^#.*\n", "", library.edit(shipped, edit)).encode()
    options = {"path": {"library": True, "size": 4}, "tinners": {"mode": "referee"}}.get(kind, {})
    body = {"game": kind, "players": NAMES[: 1 if kind == "path" else 3], "options": options}

    def spoil(chance):
        if chance.random() < 0.8:
            return mangle_bytes(sample, chance), edit
        return sample, mangle_value(edit, chance)

    def read(given):
        text = libraries.library_text(given[0], library.file)
        contents = library.read(text)
        json.dumps(library.show(contents))
        shows(CommandHistory(prepare(body, lambda _rules: contents, Random(0))))
        change = json.loads(json.dumps(given[1]).replace("Oak", "Elm"))
        library.read(library.edit(text, change))

    fuzz(spoil, read, 80, 5000)


@pytest.mark.parametrize(("kind", "options"), [("timer", {}), *GAMES])
def test_commands_in_the_middle_of_a_game(box, kind, options):
    """Well-formed ones, which get past the fields and reach the rules."""
    table, moves = box.box.engine.table, rules_for(kind).moves

    def spoil(chance):
        state = box.state
        if not state["game"] or state["game"]["over"] or table.session.play.count > 400:
            play_a_while(box, kind, options, chance, 0)
            state = box.state
        legal = a_move(state, chance)
        if legal and chance.random() < 0.4:
            return legal if chance.random() < 0.7 else mangle_value(legal, chance)
        words = re.findall(r'": "([^"]{1,40})"', json.dumps([state["game"], state["legal"]]))
        move = chance.choice(list(moves))
        return {"type": move, **fitting(moves[move].shape.schema(), words + NAMES * 5, chance)}

    def read(command):
        before = box.state
        try:
            table.send(command, "phone")
        except GameError:
            assert box.state == before
            raise
        box.wait()
        if table.session.play.count % 50 == 0:
            shows_and_saves(table.session)

    fuzz(spoil, read, 120, 10_000)


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return packed.getvalue()


def with_a_spoiled_value(database, chance):
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.deserialize(database)
        table = chance.choice(["games", "games", "log", "memory", "totals", "results"])
        found = db.execute(f"SELECT * FROM {table}")
        column = chance.choice(found.description)[0]
        (old,) = chance.choice(db.execute(f"SELECT {column} FROM {table}").fetchall())
        new = chance.choice([-1, 2**62, 1.5, "", "7", "[]", "{}", "null", b"\xff", None])
        if str(old).startswith(('{"', '["', "[{")) and chance.random() < 0.7:
            new = json.dumps(mangle_value(json.loads(old), chance))
        db.execute(f"UPDATE OR IGNORE {table} SET {column} = ? WHERE {column} IS ?", (new, old))
        return db.serialize()


def test_backups(played, box, tmp_path):
    file = tmp_path / "backup.zip"
    backup.write_backup(played[0], file)
    good = file.read_bytes()
    database = zipfile.ZipFile(file).read(schema.FILE)

    def spoil(chance):
        if chance.random() < 0.6:
            return zipped({schema.FILE: with_a_spoiled_value(database, chance)})
        at = chance.choice([chance.randrange(len(good)), len(good) - chance.randrange(1, 300)])
        return good[:at] + chance.randbytes(1) + good[at + chance.choice([1, 1, 1, 9]) :]

    def read(data):
        file.write_bytes(data)
        restore(file, box.box.engine, lambda job: job())
        box.wait()
        json.dumps([box.state, history.overview(box.box.store, box.wall_time)])
        exports.as_csv(history.finished(box.box.store))
        box.restart()
        assert box.state["notices"] == []

    fuzz(spoil, read, 40, 2000)


def test_a_backup_that_was_unpacked_and_zipped_again_is_restored(played, running, tmp_path):
    backup.write_backup(played[0], tmp_path / "backup.zip")
    database = zipfile.ZipFile(tmp_path / "backup.zip").read(schema.FILE)
    again = zipped({"night/games.sqlite3": database, "__MACOSX/night/._games.sqlite3": b"\0"})
    assert running.http.post("/api/restore", content=again).json()["game"]["kind"] == "tinners"
