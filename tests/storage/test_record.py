import json
from pathlib import Path

import pytest

from companion.cli import main
from companion.core.errors import GameError
from companion.core.parsing import decode
from companion.registry import rules_for
from companion.session.log import Line
from companion.storage.record import read_record, write_record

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
        RECORD.encode("utf-16-le"),
        f"\ufeff\ufeff{RECORD}".encode("utf-16-be"),
        RECORD.replace("\n", "\n\ufeff").encode(),
        RECORD.replace("\n", "\r\xa0\r").encode(),
        RECORD.replace("\n", "  \n\t\n").rstrip().encode(),
        RECORD.replace('"step"', '" Step"').replace('"right"', '"RIGHT"').encode(),
        RECORD.replace('"type"', '"Type"').replace('"path"', '"Path"').encode(),
    ],
)
def test_a_record_reads_as_people_save_it(replay, saved):
    assert replay(saved) == replay(RECORD)
    assert read_record(saved).id == read_record(RECORD.encode()).id


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('{"type": "start"}', "line 7: "),
        ('{"type": "step", "direction": "north"}', "line 7: direction must be"),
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
        ('{"game": "chess"}', "line 1: game must be"),
        ('{"game": "timer", "format": 99}', "line 1: This record is from a later version"),
        ('{"game": "timer", "rules": 99}', "line 1: This record is from a later version"),
        ('{"game": "chess", "format": 2}', "line 1: This record is from a later version"),
        ('"game_id","game"\r\n"g1","Trailhead"\r\n', "line 1: This file is not a game record"),
        ("# Cards\n[[green]]\neffect = { water = 1 }", "line 1: This file is not a game record"),
        (b"\x89PNG\r\n\x1a\n\0\xff", "line 1: This file is not a game record"),
        (b"PK\3\4\xff", "line 1: This is a zip file"),
        (RECORD.encode("latin-1"), "line 1: "),
        ('{"game": "timer"}\n' + '{"type": "undo"}\n' * 20_002, "line 20003: a game holds"),
    ],
    ids=range(11),
)
def test_a_record_that_cannot_be_played_says_why(replay, record, reason):
    assert replay(record)[2].startswith(reason)


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (f"```json\n{RECORD}```\n", "Remove the ``` lines"),
        (f"// Friday\n{RECORD}", "no comments"),
        (f"[\n{RECORD}]", "one to a line"),
        ('{\n  "game": "timer"\n}', "on one line"),
        (RECORD.replace('"undo"', '"undo",'), "Remove the comma"),
        (RECORD.replace('"undo"', "“undo”"), "straight quotes"),
        (RECORD.replace('"', "'"), "double quotes"),
        (RECORD.replace('"size": 4', '"size": "4"'), "Leave out the quotes"),
        (RECORD.replace('"size": 4', '"size": 4, "seed": "7"'), "Leave out the quotes"),
        (RECORD.encode() + '{"type": "undo"}'.encode("utf-16-le"), "as UTF-8"),
    ],
    ids=range(10),
)
def test_a_common_slip_is_named(replay, record, cause):
    assert cause in replay(record)[2]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("encoding", "junk"), [("utf-8", b"\xe9"), ("utf-16-le", b"\0\xd8")])
def test_bytes_that_are_not_text_are_named_by_their_line(replay, encoding, junk, line_end):
    text = "\ufeff" + RECORD + "\n" * 9000
    data = text.replace("\n", line_end).encode(encoding) + junk + "{}".encode(encoding)
    assert replay(data)[2].startswith("line 9006: The record is not UTF-8")
    with pytest.raises(GameError, match="line 9006: the deck is not UTF-8"):
        decode(data, "the deck")


def test_accents_as_macos_stores_them_make_no_name_too_long_or_another_player(replay):
    apart, joined = "e\u0308" * 40, "ë" * 40
    lines = [{"game": "timer", "players": [apart]}, {"type": "start", "player": joined}]
    assert replay("\n".join(map(json.dumps, lines)))["active"] == apart
    lines[0]["players"] = [apart + "e"]
    assert "40 characters" in replay(json.dumps(lines[0]))[2]


def test_a_request_s_id_is_not_the_game_s():
    start = b'\n{"type": "start"}'
    one, two = (read_record(b'{"game": "timer", "id": 1}' + end) for end in (b"", start))
    assert one.id != two.id


def test_a_record_with_no_seed_replays_the_same_way_each_time(replay):
    record = '{"game": "path", "players": ["Ann"]}\n'
    assert len({replay(record)["position"] for _ in range(5)}) == 1


def test_a_repeated_id_counts_once_as_it_would_live(replay):
    step = '{"type": "step", "direction": "down", "id": "x"}\n{"type": "undo", "id": "x"}\n'
    assert replay(RECORD + step)["verdict"] == "lost"


def test_a_missing_file_is_named(capsys):
    assert main(["replay", "nowhere.jsonl"]) == 1
    assert "nowhere.jsonl: No such file" in capsys.readouterr().err


RELEASED = Path(__file__).parents[1] / "samples/1/records"


def header(session):
    return json.loads(write_record(session).partition("\n")[0])


@pytest.fixture
def later_rules(mocker):
    rules = type(rules_for("path"))
    return mocker.patch.object(rules, "version", rules.version + 1)


def test_an_old_game_that_replays_is_exported_under_todays_rules(later_rules):
    session = read_record((RELEASED / "path-unfinished.jsonl").read_bytes())
    assert (header(session)["rules"], header(session)["replays"]) == (later_rules, True)


def test_one_that_does_not_keeps_its_own_rules_until_it_is_played_on(later_rules):
    first, _, *rest = (RELEASED / "path-unfinished.jsonl").read_bytes().splitlines()
    session = read_record(b"\n".join([first, *rest]))
    assert (header(session)["rules"], header(session)["replays"]) == (1, False)
    rename = {"type": "rename", "player": "Ann", "name": "Anna"}
    session.add(Line(0, "phone", rename, 0, session.play.send(rename).text))
    assert (header(session)["rules"], header(session)["replays"]) == (later_rules, False)


def test_a_line_typed_under_an_old_export_counts(later_rules):
    rename = b'{"type": "rename", "player": "Ann", "name": "Anna"}'
    session = read_record((RELEASED / "path.jsonl").read_bytes() + rename)
    assert session.play.state.names[0] == "Anna"


@pytest.mark.parametrize(
    ("setup", "commands", "needed"),
    [
        ({"game": "timer"}, [{"type": "start"}, {"type": "go"}], 1),
        ({"game": "path", "options": {"each": {"Ann": {"size": 4}}}}, [{"type": "start"}], 1),
        ({"game": "path", "options": {"each": {"Ann": {"child": True}}}}, [], 2),
        ({"game": "path"}, [{"type": "set_seconds", "player": "Ann", "seconds": 9}], 2),
        ({"game": "path"}, [{"type": "start"}, {"type": "step", "direction": "up", "round": 1}], 2),
        ({"game": "trailhead", "options": {"clock": {"mode": "up"}}}, [], 2),
        ({"game": "scores"}, [], 2),
    ],
)
def test_an_export_has_the_lowest_format_that_holds_it(setup, commands, needed):
    typed = "\n".join(map(json.dumps, [setup | {"players": ["Ann", "Bo"]}, *commands]))
    exported = write_record(read_record(typed.encode()))
    assert json.loads(exported.partition("\n")[0])["format"] == needed


def test_an_export_that_the_first_release_s_undo_spoilt_opens_from_its_snapshot():
    play = read_record(Path(__file__).with_name("spoilt-by-undo.jsonl").read_bytes()).play
    assert (play.state.phase, play.count) == ("actions", 18)


def test_a_first_line_that_20_000_bought_cards_have_filled_opens():
    first = json.loads((RELEASED / "trailhead-unfinished.jsonl").read_bytes().splitlines()[0])
    card = {"deck": "green", "name": None, "cost": 0, "effect": None}
    first["snapshot"]["hikers"][0]["cards"] = [card] * 20_000
    line = json.dumps(first | {"replays": False}).encode()
    assert len(line) > 2**20
    assert len(read_record(line).play.state.hikers[0].cards) == 20_000


def test_junk_behind_an_old_snapshot_is_refused_at_its_first_line():
    first = json.loads((RELEASED / "path.jsonl").read_bytes().splitlines()[0]) | {"replays": False}
    junk = json.dumps({"type": "step", "junk": [[]] * 1000})
    with pytest.raises(GameError, match=r"^line 2: "):
        read_record("\n".join([json.dumps(first), junk, junk]).encode())


def test_junk_in_a_long_first_line_is_refused_unread():
    with pytest.raises(GameError, match="at most 1 MiB"):
        read_record(b'{"game": "timer", "snapshot": [%s[]]}' % (b"[]," * 2**19))
