"""What any release stored still opens whole. A sample is never changed once it is released."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.cli import main
from companion.core.errors import Refused
from companion.registry import KINDS, rules_for
from companion.settings import load_settings
from companion.storage import record, schema
from tests.running import Running
from tests.samples.make import everything_shown

HERE = Path(__file__).parent
SAMPLES = sorted(file.parent for file in HERE.glob("*/expected.json"))
RECORDS = sorted(HERE.glob("*/records/*.jsonl"))
each_sample = pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
each_record = pytest.mark.parametrize("file", RECORDS, ids=lambda f: str(f.relative_to(HERE)))


def expected(sample):
    return json.loads((sample / "expected.json").read_text("utf-8"))


def as_in(then, now):
    """`now`, without the fields that later releases have added."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_in(then[key], now[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(as_in, then, now))
    return now


def check_everything(box, sample):
    now = json.loads(json.dumps(everything_shown(box)))
    then = {key: value for key, value in expected(sample).items() if key not in ("code", "records")}
    assert as_in(then, now) == then
    assert box.state["notices"] == []


def test_there_is_a_sample_of_every_version(tmp_path):
    def version(sample):
        copy = shutil.copy(sample / "data" / schema.FILE, tmp_path / sample.name)
        with closing(sqlite3.connect(copy)) as db:
            return db.execute("PRAGMA user_version").fetchone()[0]

    headers = [json.loads(file.read_bytes().partition(b"\n")[0]) for file in RECORDS]
    assert set(map(version, SAMPLES)) == set(range(1, schema.VERSION + 1))
    assert {header["format"] for header in headers} == set(range(1, record.FORMAT + 1))
    assert {(header["game"], header["rules"]) for header in headers} == {
        (kind, n + 1) for kind in KINDS for n in range(rules_for(kind).version)
    }


@each_sample
def test_a_data_folder_opens_whole_and_its_games_play_on(sample, tmp_path):
    with Running(shutil.copytree(sample / "data", tmp_path / "data")) as box:
        check_everything(box, sample)
        assert box.code == expected(sample)["code"]
        seq = box.state["seq"]
        assert box.send("undo", id="the-last-command")["seq"] == seq
        for game_id, game in expected(sample)["games"].items():
            if not game["over"]:
                state = box.http.post(f"/api/history/{game_id}/resume").json()
                box.http.post("/api/commands", json=state["legal"][0]["command"]).raise_for_status()


@each_sample
def test_a_backup_restores_whole(sample, tmp_path):
    assert not main(["restore", str(sample / "backup.zip"), "--data-dir", str(tmp_path)])
    with Running(tmp_path) as box:
        check_everything(box, sample)


@each_sample
def test_a_settings_file_says_what_it_said(sample):
    settings = load_settings(sample / "settings.toml")
    assert (settings.buttons["go"], settings.buzzer, settings.bounce_ms) == (7, 12, 20)
    assert (settings.oled.controller, settings.oled.address) == ("sh1106", 0x3D)
    assert (settings.dice.pips[1], settings.web.port) == ("water", 8081)
    assert settings.camera.source == (None if sample.name == "1" else "pi")


@each_record
def test_a_record_replays_to_the_same_game(file, capsys):
    assert not main(["replay", str(file)])
    then = expected(file.parents[1])["records"][file.stem]
    assert as_in(then, json.loads(capsys.readouterr().out)) == then


@each_record
def test_a_record_opens_from_its_snapshot_if_the_rules_change(file, mocker):
    then = expected(file.parents[1])["records"][file.stem]
    rules = rules_for(then["kind"])
    mocker.patch.object(type(rules), "version", rules.version + 1)
    mocker.patch.object(type(rules), "advance", side_effect=Refused("Not any more."))
    play = record.read_record(file.read_bytes()).play
    assert as_in(then, json.loads(json.dumps(rules.public(play.state)))) == then
