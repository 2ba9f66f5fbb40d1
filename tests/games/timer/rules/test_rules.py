from random import Random

import pytest

from companion.core.errors import Refused
from companion.games.timer import RULES


def timer(names, *commands, **options):
    state = RULES.begin(names, RULES.prepare(names, options, dict, Random(0)))
    for command in commands:
        state, _ = RULES.apply(state, {"type": command} if isinstance(command, str) else command)
    return state


def test_it_needs_no_players_and_gives_thirty_seconds():
    state = timer([], "start")
    assert (RULES.turn(state).length_ms, RULES.turn(state).racing) == (30_000, True)
    assert RULES.public(state)["active"] is None


def test_go_and_step_both_count_until_the_next_start():
    turn = ["start", "go", "step", {"type": "step", "direction": "left"}, "time_up"]
    shown = RULES.public(timer([], *turn))
    assert (shown["count"], shown["direction"], shown["over"]) == (3, "left", False)
    assert RULES.public(timer([], *turn, "start"))["count"] == 0


def test_players_take_turns():
    shown = RULES.public(timer(["Ann", "Bo"], "start", "go", "time_up", "start", "time_up"))
    assert (shown["active"], shown["round"]) == ("Ann", 2)
    assert [player["score"] for player in shown["players"]] == [1, 0]


@pytest.mark.parametrize("commands", [["go"], ["time_up"], ["start", "start"]])
def test_out_of_turn(commands):
    with pytest.raises(Refused):
        timer([], *commands)


def test_another_go_keeps_the_seconds():
    assert RULES.again(timer([], seconds=45)) == {"seconds": 45}
