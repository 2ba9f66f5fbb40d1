"""A game that has grown very large is saved and shown the same, in little memory."""

import json
import tracemalloc

import pytest

from companion.session.game_session import replay, to_json, to_utf8_json
from companion.storage.record import read_record

CARDS = 1200


@pytest.fixture(scope="module")
def session():
    lines = [
        {"game": "trailhead", "players": ["Ann", "Bo"], "options": {"first": "Ann"}},
        {"type": "reveal", "water": 1, "mine": False},
        {"type": "roll", "dice": ["compass", "compass", "water"], "final": True},
    ]
    buy = {"type": "buy", "deck": "green", "cost": 0, "effect": {"water": 1}}
    lines += [buy | {"name": f"{'😀' * 36}{n}"} for n in range(CARDS)]
    return read_record("\n".join(map(json.dumps, lines)).encode())


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_its_json_is_the_same_and_takes_little_more_memory_than_its_length(session):
    play = session.play
    assert play.is_large
    for value in (play.state, play.rules.public(play.state)):
        assert to_utf8_json(value, large=True) == to_json(value).encode()
    length = len(to_json(play.state).encode())
    assert peak_bytes(lambda: to_utf8_json(play.state, large=True)) < 3 * length


def test_undo_names_each_earlier_move_across_checkpoints(session):
    lines = session.lines[:40]
    play = replay(session.play.setup, lines, None)
    for line in reversed(lines):
        assert play.undoes == line.text
        play.send({"type": "undo"})
        assert play.redoes == line.text
    assert play.undoes is None
