import json
from contextlib import suppress
from random import Random

import pytest

from companion.core.errors import Refused
from companion.games.path import RULES
from companion.games.path.rules.generator import make_cards
from companion.session.commands import CommandHistory, Setup
from tests.games.path.rules.playing import guided_game, path_game, prepared


def turn(game, verdict="lost"):
    game.start().step("up").judge(verdict)
    return game if verdict == "exit" else game.time_up()


def escaped(game, player, value=True, **more):
    return game.send("set_escaped", player=player, escaped=value, **more)


def test_an_exit_called_by_mistake_is_taken_back_after_the_end_and_play_goes_on():
    game = turn(turn(guided_game("Ann", "Bo"), "exit"))
    assert game.winners == ["Ann"]
    escaped(game, "Ann", False)
    assert (game.over, game.round, game.active, game.last_round) == (False, 2, "Ann", False)
    assert turn(turn(game), "exit").winners == ["Bo"]


def test_one_of_two_winners_is_taken_back():
    game = turn(turn(guided_game("Ann", "Bo"), "exit"), "exit")
    assert escaped(game, "Bo", False).winners == ["Ann"]


def test_a_missed_exit_makes_this_round_the_last():
    game = escaped(turn(guided_game("Ann", "Bo")).start(), "Ann")
    assert (game.racing, game.active, game.last_round) == (True, "Bo", True)
    assert game.time_up().winners == ["Ann"]


def test_an_exit_missed_in_the_round_before_ends_the_game_there():
    game = turn(turn(turn(guided_game("Ann", "Bo"))), "exit").start()
    escaped(game, "Bo")
    assert (game.winners, game.round, game.racing, game.legal()) == (["Bo"], 1, False, [])


def test_the_time_left_is_corrected_and_the_winner_follows():
    game = turn(turn(guided_game("Ann", "Bo", tie="time"), "exit"))
    assert escaped(game, "Bo").winners == ["Ann"]
    game.state, _ = RULES.apply(
        game.state, {"type": "set_escaped", "player": "Bo", "escaped": True, "left_ms": 12_000}
    )
    assert game.winners == ["Bo"]


@pytest.mark.parametrize(
    ("game", "command", "words"),
    [
        (guided_game("Ann"), {"type": "set_escaped", "escaped": True}, "not finished a turn"),
        (guided_game("Ann"), {"type": "set_escaped", "escaped": False}, "has not escaped"),
        (path_game(Ann="a1 b1"), {"type": "set_escaped", "escaped": True}, "Undo"),
        (guided_game("Ann"), {"type": "set_card", "card": "a1 b1"}, "does not hold"),
        (guided_game("Ann").start(), {"type": "set_seconds", "seconds": 5}, "undo its start"),
        (
            path_game(Ann="a1 b1", Bo="a1 a2").start().step("right"),
            {"type": "set_card", "card": "a1 b1 c1"},
            "Undo that first",
        ),
    ],
    ids=range(6),
)
def test_a_correction_that_cannot_be_made_says_why(game, command, words):
    with pytest.raises(Refused, match=words):
        RULES.apply(game.state, {**command, "player": "Ann"})


def test_a_card_traced_again_keeps_what_was_rightly_found():
    game = path_game({"trail": True}, Ann="a1 b1:web c1 c2 c3").start().step("right")
    game.step("right", action="knife").step("right", "down")
    game.send("set_card", player="Ann", card="a1 b1:web c1 d1 d2")
    assert (game.position, game.player("Ann")["best"]) == ("a1", 2)
    assert game.trail == ["a1", "b1:web", "c1"]
    assert "d1" not in game.events[-1].text
    assert game.step("right", action="knife").step("right", "right", "down").winners == ["Ann"]


def test_a_players_seconds_are_corrected_for_their_next_turn():
    game = guided_game("Ann", "Bo").start().send("set_seconds", player="Bo", seconds=45)
    assert RULES.turn(game.time_up().state).length_ms == 45_000


def test_a_tap_from_an_earlier_turn_does_not_count_in_this_one():
    game = turn(guided_game("Ann", "Bo")).start()
    with pytest.raises(Refused, match="came after its turn"):
        game.judge("exit", player="Ann", round=1)
    game.time_up().start().step("up")
    with pytest.raises(Refused, match="came after its turn"):
        game.judge("exit", player="Ann", round=1)
    with pytest.raises(Refused, match="too late"):
        game.step("up", player="Ann", round=1)


def a_correction(chance, names):
    [card] = make_cards(1, 4, ["web", "wolf"], chance, [])
    return {"player": chance.choice(names)} | chance.choice(
        [
            {"type": "set_escaped", "escaped": True, "left_ms": chance.randrange(3) * 1000},
            {"type": "set_escaped", "escaped": False},
            {"type": "set_card", "card": str(card)},
            {"type": "set_card", "card": chance.choice(["a1 b1", "a1 b1:web c1", "a1 b1 b2"])},
            {"type": "set_seconds", "seconds": chance.randint(5, 60)},
            {"type": "rename", "name": f"N{chance.randrange(99)}"},
        ]
    )


@pytest.mark.parametrize("seed", range(16))
def test_with_corrections_undo_goes_back_exactly_and_the_game_replays(seed):
    chance, names = Random(seed), ["Ann", "Bo", "Cy"][: 1 + seed % 3]
    options = {"size": 4, "guide": ("human", "box")[seed % 2], "trail": True, "tie": "time"}
    setup = Setup("path", names, prepared(names, options | {"cards": {"Ann": "a1 b1:web c1 c2"}}))
    play, sent = CommandHistory(setup), []
    states, kinds = [play.state.copy()], set()
    for _ in range(250):
        legal = [offer.command for offer in RULES.offers(play.state)]
        own = [{"type": kind} for kind in ("undo", "undo", "redo", "resume")]
        command = chance.choice([*legal, *own, *(a_correction(chance, play.state.names),) * 3])
        with suppress(Refused):
            play.send(play.check(command), 1000)
            sent.append(json.dumps(command))
            kinds.add(command["type"])
            if command["type"] not in ("undo", "redo", "resume"):
                states[play.depth :] = [play.state.copy()]
        assert play.state == states[play.depth]
        shown = RULES.public(play.state)
        assert shown["over"] == bool(shown["winners"]) == (not shown["active"])
        assert all(play.state.players[play.state.seat(name)].escaped for name in shown["winners"])
    again = CommandHistory(setup)
    for command in sent:
        again.send(again.check(json.loads(command)), 1000)
    assert again.state == play.state
    assert {"undo", "set_card"} <= kinds
