import json
from random import Random

import pytest

from companion.core.errors import Refused
from companion.games.path import RULES
from tests.games.path.rules.playing import Game, path_game


def seen(game):
    return RULES.public(game.state), RULES.offers(game.state), game.events, RULES.again(game.state)


def test_two_paths_look_the_same_until_play_tells_them_apart():
    one = path_game(Ann="a1 b1 b2:wolf c2 d2", Bo="d4 c4 b4")
    other = path_game(Ann="a1 b1 c1 c2:web c3 c4:hole b4", Bo="d4 d3:river d2 d1")
    assert seen(one) == seen(other)
    for play in (
        lambda game: game.start(),
        lambda game: game.step("down"),
        lambda game: game.step("right", action="bone"),
        lambda game: game.time_up(),
        lambda game: game.start().time_up().start().step("right"),
    ):
        assert seen(play(one)) == seen(play(other))
    assert seen(one.step("down")) != seen(other.step("down"))


def test_the_log_does_not_tell_one_step_from_another():
    game = path_game(Ann="a1 b1 b2:wolf c2").start().step("down", "right", "down")
    assert [event.cue for event in game.events[1:]] == ["lost", "ok", "trap"]
    assert {(event.text, event.minor) for event in game.events[1:]} == {("Ann took a step.", True)}


def test_a_guide_gets_the_cards_they_guide_and_never_their_own():
    cards = {"Ann": "a1 b1", "Bo": "a2 b2", "Cy": "a3 b3"}
    state = path_game({"each": {"Bo": {"guided_by": "ann"}}}, **cards).state
    assert RULES.secret(state, 0) == {"cards": {"Bo": "a2 b2", "Cy": "a3 b3"}}
    assert RULES.secret(state, 1) == {"cards": {"Ann": "a1 b1"}}
    assert RULES.secret(state, 2) is None
    assert RULES.secret(path_game(Ann="a1 b1").state, 0) is None


@pytest.mark.parametrize("seed", range(12))
def test_in_any_game_every_offer_is_taken_and_only_the_pawn_is_named(seed):
    chance = Random(seed)
    guide = "human" if seed % 3 == 0 else "box"
    game = Game(["Ann", "Bo", "Cy"], {"size": 4, "seed": 987654321 + seed, "guide": guide})
    for _ in range(150):
        if game.over:
            break
        shown = json.dumps([RULES.public(game.state), [event.text for event in game.events]])
        named = {c + r for c in "abcd" for r in "1234" if c + r in shown}
        assert named <= {game.position, RULES.public(game.state)["start"]}
        assert "98765" not in shown
        for command in game.legal():
            RULES.apply(game.state, command)
        command = dict(chance.choice(game.legal()))
        game.send(command.pop("type"), **command)
    with pytest.raises(Refused):
        game.start().start()
