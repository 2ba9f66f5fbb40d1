"""What holds for every game, whatever is played."""

from dataclasses import dataclass
from random import Random

import pytest

from companion.core.errors import Refused, TooLarge
from companion.core.fields import Int, ListOf
from companion.core.moves import Move
from companion.core.rules import State
from companion.registry import KINDS, rules_for
from companion.session import commands as play_module
from companion.session.commands import CommandHistory, prepare
from companion.storage.libraries import shipped
from companion.storage.record import read_record, write_record
from tests.cards import ann_wins, known_paths

GAMES = [(kind, {}) for kind in KINDS] + [
    ("path", {"guide": "human"}),
    ("path", {"size": 4, "tie": "time", "seconds": 5}),
    ("tinners", {"mode": "referee"}),
]


def wander(box, kind, options, seed):
    """Plays what the game offers, undo and pauses too, and yields after each command."""
    chance = Random(seed)
    box.new_game(kind, ["Ann", "Bo", "Cy"][: rules_for(kind).seats[1]], **options)
    for _ in range(60):
        offers = box.box.engine.view.game.legal()
        if offers:
            box.box.engine.table.send(chance.choice(offers).command, "phone")
        box.loop.advance(chance.choice([0, 0.3, 4]))
        yield


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("kind", "options"), GAMES)
def test_undo_then_redo_changes_nothing(box, kind, options, seed):
    for _ in wander(box, kind, options, seed):
        before = box.state
        if before["undo"]:
            box.box.engine.table.send({"type": "undo"}, "phone")
            assert box.state["redo"] == before["undo"]
            box.box.engine.table.send({"type": "redo"}, "phone")
            assert box.state == before | {"seq": before["seq"] + 2}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("kind", "options"), GAMES)
def test_a_replay_and_a_restart_equal_the_live_game(box, kind, options, seed):
    list(wander(box, kind, options, seed))
    if box.state["timer"]["running"]:
        box.box.engine.table.stop_clock()  # as a restart will
    live, before = box.box.engine.table.session, box.state
    replayed = read_record(write_record(live).encode())
    assert replayed.play.state == live.play.state
    assert replayed.lines == live.lines
    box.restart()
    assert box.box.engine.table.session.base is None
    assert [box.state[key] for key in ("game", "undo", "redo")] == [
        before[key] for key in ("game", "undo", "redo")
    ]


def test_undo_and_redo_say_what_they_did(box):
    known_paths(box)
    box.send("start")
    box.send("time_up")
    said = box.state["undo"]
    box.send("undo")
    box.send("redo")
    log = [line.text for line in box.box.engine.view.game.log]
    assert log[:3] == [f"Redid: {said}", f"Undid: {said}", said]


def test_a_new_command_ends_what_could_be_redone(box):
    known_paths(box)
    box.send("start")
    box.send("step", direction="right")
    box.send("undo")
    box.send("step", direction="down")
    with pytest.raises(Refused, match="nothing to redo"):
        box.send("redo")


def test_a_finished_game_takes_undo_but_no_more_moves(box):
    ann_wins(box)
    with pytest.raises(Refused, match="over"):
        box.send("start")
    box.send("undo")
    assert (box.game["over"], box.game["active"]) == (False, "Bo")


def test_a_command_for_another_player_is_refused(box):
    known_paths(box)
    with pytest.raises(Refused, match="Ann's turn"):
        box.send("start", player="Bo")
    box.send("start", player="ann")


def test_a_game_without_a_clock_says_so(box):
    box.new_game("trailhead", ["Ann", "Bo"])
    with pytest.raises(Refused, match="no clock"):
        box.send("pause")


def test_a_full_game_takes_no_more_but_still_stops_its_clock(box, mocker):
    mocker.patch.object(play_module, "MAX_COMMANDS", 2)
    known_paths(box)
    box.send("start")
    box.send("step", direction="right")
    with pytest.raises(TooLarge):
        box.send("step", direction="right")
    box.wait(31)
    assert (box.game["active"], box.state["timer"]["running"]) == ("Bo", False)


def test_a_refused_command_leaves_no_trace_in_the_next(box, mocker):
    def half_done(state, command, remaining_ms):
        state.names[0] = "Nobody"
        raise Refused("Not after all.")

    box.new_game("timer", ["Ann", "Bo"])
    box.send("start")
    mocker.patch.object(rules_for("timer"), "advance", half_done)
    with pytest.raises(Refused):
        box.send("go")
    mocker.stopall()
    box.send("go")
    assert box.game["active"] == "Ann"


def test_undo_goes_all_the_way_back_through_a_long_game_with_few_copies_of_it():
    body = {"game": "tinners", "players": ["Ann", "Bo", "Cy"]}
    play = CommandHistory(prepare(body, shipped, Random(0)))
    states = []
    for number in range(700):
        states.append(play.state)
        play.send(
            play.check({"type": "rename", "player": play.state.names[0], "name": f"A{number}"})
        )
    assert len(play._checkpoints) < 15
    while states:
        play.send({"type": "undo"})
        assert play.state == states.pop()


def test_undo_does_not_meet_a_command_that_a_later_move_has_changed():
    @dataclass
    class Pile(State):
        cards: list[int]

    def play(pile, cards):
        pile.cards = cards

    class Cards(type(rules_for("timer"))):
        moves = {"deal": Move(play, {"cards": ListOf(Int(1, 9), 0, 9)})}  # noqa: RUF012

        def outcome(self, state):
            return None

    pile, deal = Pile([], []), {"type": "deal", "cards": [2, 3]}
    Cards().advance(pile, deal)
    pile.cards.pop()
    assert deal["cards"] == [2, 3]
