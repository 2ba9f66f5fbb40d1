import json

import pytest

from companion.core.errors import Malformed, Refused
from companion.core.snapshot import plain, restore
from companion.games.path import RULES
from tests.games.path.rules.playing import guided_game, path_game

TOP = "a1 b1 c1 d1"
WOLF = "a1 b1:wolf c1 d1"
SHORT = "a4 b4"


def test_only_the_next_space_is_right():
    game = path_game(Ann=TOP).start().step("right")
    assert (game.verdict, game.position) == ("ok", "b1")
    game.step("down")
    assert (game.verdict, game.position, game.racing) == ("lost", "a1", True)


def test_a_step_back_is_lost_too():
    game = path_game(Ann=TOP).start().step("right", "right", "left")
    assert (game.verdict, game.position, game.player("Ann")["best"]) == ("lost", "a1", 2)


def test_a_later_space_of_the_path_is_no_short_cut():
    assert path_game(Ann="a1 b1 b2 a2").start().step("down").verdict == "lost"


def test_a_step_off_the_board_costs_nothing():
    game = path_game(Ann=TOP).start().step("right")
    with pytest.raises(Refused, match="leave the board"):
        game.step("up")
    assert (game.verdict, game.position) == ("ok", "b1")
    assert {"type": "step", "direction": "up"} not in game.legal()


def test_a_wolf_sends_you_back_until_you_bring_the_bone():
    game = path_game(Ann=WOLF).start().step("right", action="bone")
    assert (game.verdict, game.trap, game.remedy, game.position) == ("trap", "wolf", "bone", "a1")
    assert game.step("right").verdict == "trap"
    assert game.step("right", action="knife").verdict == "trap"
    game.step("right", action="bone")
    assert (game.verdict, game.trap, game.position) == ("ok", None, "b1")


def test_a_trap_stays_met_in_later_turns_but_a_second_wolf_is_new():
    game = path_game(Ann="a1 b1:wolf c1:wolf d1").start().step("right").time_up().start()
    assert game.step("right", action="any").verdict == "ok"
    assert game.step("right", action="any").verdict == "trap"


def test_a_strict_table_wants_the_action_named():
    game = path_game({"strict": True}, Ann=WOLF).start().step("right")
    assert game.step("right", action="any").verdict == "trap"
    assert game.step("right", action="Bone").verdict == "ok"


def test_an_action_on_a_plain_space_does_no_harm():
    assert path_game(Ann=TOP).start().step("right", action="jump").verdict == "ok"


def test_a_table_can_change_the_pairs():
    game = path_game({"traps": {"Troll": "Sing"}}, Ann="a1 b1:troll c1").start().step("right")
    assert (game.trap, game.actions) == ("troll", ["sing"])
    assert game.step("right", action="bone").verdict == "trap"
    assert game.step("right", action="sing").verdict == "ok"
    with pytest.raises(Malformed, match="sing or any"):
        game.step("right", action="dance")


def test_a_trap_on_a_typed_exit_must_be_passed():
    game = path_game(Ann="a1 b1:web").start()
    assert game.step("right").verdict == "trap"
    assert game.step("right", action="knife").verdict == "exit"


def test_turns_go_round_and_each_begins_at_the_start():
    game = path_game(Ann=TOP, Bo=SHORT).start().step("right").time_up()
    assert (game.active, game.guide, game.position, game.verdict) == ("Bo", "Ann", "a4", None)
    game.start().time_up()
    assert (game.active, game.guide, game.position, game.round) == ("Ann", "Bo", "a1", 2)


def test_nothing_moves_between_turns_and_a_turn_starts_once():
    game = path_game(Ann=TOP)
    for refused in (lambda: game.step("right"), game.time_up, lambda: game.start().start()):
        with pytest.raises(Refused):
            refused()


def test_nobody_steps_for_another():
    with pytest.raises(Refused, match="Ann's turn"):
        path_game(Ann=TOP, Bo=SHORT).start().step("right", player="Bo")


def test_after_an_escape_the_rest_of_the_round_get_one_try():
    game = path_game(Ann=TOP, Bo=SHORT, Cy=TOP).start().time_up().start().step("right")
    assert (game.verdict, game.stepper, game.active, game.over) == ("exit", "Bo", "Cy", False)
    assert game.waiting == "Cy has one last try, from a1."
    game.start().step("right").time_up()
    assert (game.over, game.winners, game.round, game.legal()) == (True, ["Bo"], 1, [])
    assert RULES.outcome(game.state).ranks == (3, 1, 2)
    assert game.player("Ann")["card"] == TOP


@pytest.mark.parametrize(
    ("tie", "bo_left", "winners"),
    [("share", 9000, ["Ann", "Bo"]), ("time", 9000, ["Bo"]), ("time", 4000, ["Ann", "Bo"])],
)
def test_several_escape(tie, bo_left, winners):
    game = path_game({"tie": tie}, Ann=SHORT, Bo=SHORT)
    game.start().step("right", left_ms=4000).start().step("right", left_ms=bo_left)
    assert game.winners == winners


def test_a_young_player_sees_the_trail_found_so_far():
    game = path_game({"each": {"Ann": {"trail": True}}}, Ann="a1 b1 c1:web d1", Bo=TOP).start()
    assert game.trail == ["a1"]
    assert game.step("right", "down").trail == ["a1", "b1"]
    assert game.step("right", "right").trail == ["a1", "b1", "c1:web"]
    assert "trail" not in RULES.public(game.time_up().state)


def test_a_person_guides_with_no_board_and_go_never_waits():
    game = guided_game("Ann", "Bo").start().step(*["up"] * 9)
    assert (game.position, game.verdict, game.direction, game.steps) == (None, None, "up", 9)


def test_a_verdict_needs_a_step_and_a_person_to_give_it():
    with pytest.raises(Refused, match="no step"):
        guided_game("Ann", "Bo").start().judge("ok")
    with pytest.raises(Refused, match="box is the guide"):
        path_game(Ann=TOP).start().step("right").judge("exit")


def test_a_later_verdict_replaces_an_earlier_one():
    game = guided_game("Ann", "Bo").start().step("up").judge("ok").step("up").judge("ok")
    assert game.player("Ann")["best"] == 2
    game.judge("trap", trap="wolf")
    assert (game.verdict, game.trap, game.player("Ann")["best"]) == ("trap", "wolf", 1)
    game.judge("ok").step("up").judge("ok")
    assert (game.trap, game.player("Ann")["best"]) == (None, 3)


@pytest.mark.parametrize(("result", "trap"), [("ok", "wolf"), ("trap", "dragon")])
def test_a_verdict_that_makes_no_sense(result, trap):
    with pytest.raises(Malformed):
        guided_game("Ann", "Bo").start().step("up").judge(result, trap=trap)


def test_only_an_exit_may_come_after_time_is_up():
    game = guided_game("Ann", "Bo").start().step("up").time_up()
    with pytest.raises(Refused, match="Only an exit"):
        game.judge("lost")
    game.judge("exit", left_ms=30_000)
    assert (game.active, game.player("Ann")["left_ms"], game.over) == ("Bo", 0, False)


def test_a_late_exit_by_the_last_seat_ends_the_game_in_that_round():
    game = guided_game("Ann", "Bo").start().time_up().start().step("up").time_up()
    assert game.round == 2
    assert (game.judge("exit").over, game.winners, game.round) == (True, ["Bo"], 1)


def test_a_late_exit_can_share_a_finished_game():
    game = guided_game("Ann", "Bo").start().step("up").judge("exit").start().step("up").time_up()
    assert game.winners == ["Ann"]
    assert game.judge("exit").winners == ["Ann", "Bo"]
    with pytest.raises(Refused, match="over"):
        game.judge("exit")


def test_the_next_start_ends_the_chance_of_a_late_exit():
    with pytest.raises(Refused):
        guided_game("Ann", "Bo").start().step("up").time_up().start().judge("exit")


def test_a_game_comes_back_from_its_snapshot():
    state = path_game(Ann=WOLF, Bo=TOP).start().step("right").state
    assert restore(RULES.state_type, json.loads(json.dumps(state, default=plain))) == state
