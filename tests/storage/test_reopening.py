"""A game that an earlier release saved, opened by rules whose state has changed since."""

import json

import pytest

from companion.session.game_session import reopen, to_json
from companion.storage.record import read_record

RECORD = b"""\
{"game": "tinners", "players": ["Ann", "Bo", "Cy"]}
{"type": "rename", "player": "Ann", "name": "Anna"}
"""


@pytest.fixture
def game():
    session = read_record(RECORD)
    return session.play.setup, session.lines, json.loads(to_json(session.play.state))


def test_undo_is_kept_when_the_snapshot_only_lacks_newer_fields(game):
    setup, lines, saved = game
    del saved["players"][0]["sale"], saved["order"]
    play, base = reopen(setup, lines, saved)
    assert base is None
    play.send({"type": "undo"})
    assert play.state.names[0] == "Ann"


def test_a_snapshot_that_says_otherwise_than_the_replay_wins(game):
    setup, lines, saved = game
    saved["players"][0]["money"] = 99
    play, base = reopen(setup, lines, saved)
    assert (play.state.players[0].money, base.lines) == (99, 1)


@pytest.mark.parametrize("misfit", [{"names": 7}, {"players": []}])
def test_the_replay_stands_when_the_snapshot_does_not_fit(game, misfit):
    setup, lines, saved = game
    play, base = reopen(setup, lines, saved | misfit)
    assert (play.state.names, base) == (["Anna", "Bo", "Cy"], None)
