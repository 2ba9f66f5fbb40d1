import json

import pytest

from companion.core.messages import translate
from companion.core.snapshot import plain, restore
from companion.games.tinners import RULES
from tests.games.tinners.rules.helpers import refereed
from tests.languages import english_in


@pytest.fixture
def game():
    game = refereed()
    game.build_mine(area="JUS", winner="Ann", price=2)
    game.adjust(player="Ann", money=1)
    return game


def labels(state):
    return [line["for"] for line in RULES.public(state)["players"][0]["ledger"]]


def saved(state):
    return json.loads(json.dumps(state, default=plain))


def test_a_ledger_is_saved_in_english_and_read_in_any_language(game, dots_language):
    state = restore(RULES.state_type, saved(game.play.state))
    english = ["Starting money", "Mine in St Just", "Correction"]
    assert [what for _, _, what in state.players[0].ledger] == labels(state) == english
    read = " ".join(translate(label, dots_language) for label in labels(state))
    assert "St Just" in read
    assert not english_in(read.replace("St Just", ""))


def test_a_ledger_saved_with_only_its_english_goes_on(game, dots_language):
    snapshot = saved(game.play.state)
    for player in snapshot["players"]:
        del player["payments"]
    state = restore(RULES.state_type, snapshot)
    state, _ = RULES.apply(state, {"type": "adjust", "player": "Ann", "money": 2})
    assert [amount for _, amount, _ in state.players[0].ledger] == [15, -2, 3]
    assert labels(state) == ["Starting money", "Mine in St Just", "Correction"]
    translated = [translate(label, dots_language) != label for label in labels(state)]
    assert translated == [False, False, True]
