import json

import pytest

from companion.cli import main

RECORD = """\
{"game": "path", "players": ["Zoë", "Bo"], "options": {"size": 4, "cards": {"Zoë": "a1 b1 c1"}}}
{"type": "start"}
{"type": "step", "direction": "right"}
{"type": "undo"}
{"type": "redo"}
"""


@pytest.fixture
def replay(tmp_path, capsys):
    def run(record):
        file = tmp_path / "game.jsonl"
        file.write_bytes(record if isinstance(record, bytes) else record.encode())
        code = main(["replay", str(file)])
        out, error = capsys.readouterr()
        return json.loads(out) if code == 0 else (code, out, error)

    return run


def test_replay_prints_the_final_game(replay):
    game = replay(RECORD)
    assert (game["kind"], game["active"], game["position"]) == ("path", "Zoë", "b1")


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + RECORD.replace("\n", "\r\n\r\n").encode(),
        RECORD.encode("utf-16"),
        RECORD.replace("\n", "  \n\t\n").rstrip().encode(),
        RECORD.replace('"step"', '" Step"').replace('"right"', '"RIGHT"').encode(),
        RECORD.replace('"type"', '"Type"').replace('"path"', '"Path"').encode(),
    ],
)
def test_a_record_reads_as_people_save_it(replay, saved):
    assert replay(saved) == replay(RECORD)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('{"type": "start"}', "line 7: "),
        ('{"type": "step", "direction": "north"}', "line 7: step.direction must be"),
        ('{"type": "step", "direction": "up", "direction": "down"}', "line 7: The field"),
        ('{"type": "step"', "line 7: The command is not valid JSON"),
        ("[]", "line 7: The command must be a JSON object"),
    ],
)
def test_a_refused_line_is_named_by_its_place_in_the_file(replay, line, reason):
    code, out, error = replay(f"{RECORD}\n{line}\n")
    assert (code, out) == (1, "")
    assert error.startswith(reason)


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        ("", "line 1: the record is empty"),
        ('{"game": "chess"}', "line 1: The set-up.game must be"),
        ('{"game": "timer", "format": 99}', "line 1: This record is from a later version"),
        ('{"game": "timer", "rules": 99}', "line 1: This record is from a later version"),
        (RECORD.encode("latin-1"), "line 1: "),
        ('{"game": "timer"}\n' + '{"type": "undo"}\n' * 20_002, "line 20003: a game holds"),
    ],
    ids=range(6),
)
def test_a_record_that_cannot_be_played_says_why(replay, record, reason):
    assert replay(record)[2].startswith(reason)


def test_a_record_with_no_seed_replays_the_same_way_each_time(replay):
    record = '{"game": "path", "players": ["Ann"]}\n'
    assert len({replay(record)["position"] for _ in range(5)}) == 1


def test_a_repeated_id_counts_once_as_it_would_live(replay):
    step = '{"type": "step", "direction": "down", "id": "x"}\n{"type": "undo", "id": "x"}\n'
    assert replay(RECORD + step)["verdict"] == "lost"


def test_a_missing_file_is_named(capsys):
    assert main(["replay", "nowhere.jsonl"]) == 1
    assert "nowhere.jsonl: No such file" in capsys.readouterr().err
