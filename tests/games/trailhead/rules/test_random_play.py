import json
from collections import Counter
from random import Random

import pytest

from companion.core.errors import GameError, Refused
from companion.core.snapshot import plain, restore
from companion.games.trailhead import RULES
from companion.games.trailhead.rules import trail
from companion.session.commands import CommandHistory, Setup
from tests.games.trailhead.rules.helpers import Hike, faces

# Made up for these tests.
CARDS = {
    "green": {
        "Nap": {"cost": 2, "skip": 1, "who": "chosen"},
        "Dash": {"cost": 2, "steps": 1, "move_cost": 2},
        "Slide": {"cost": 1, "steps": -2, "water": -2, "who": "others"},
        "Wind": {"cost": 3, "steps": 1, "who": "all"},
    },
    "gold": {"Hat": {"cost": 3, "water": 1, "pays": [1, 1, 2]}},
    "explore": {"Heat": {"pays": [2, 3, 4], "compasses": -1}, "Mud": {"move_cost": 4}},
}
WEIGHTS = {"move": 30, "end_turn": 10, "odds": 0.02, "roll_off": 2}


def random_hike(seed):
    chance = Random(seed)
    variant = ("standard", "two_trails", "dutchman")[seed % 3]
    options = {"variant": variant, "trail": chance.randint(6, 8), "cards": CARDS}
    if variant == "two_trails":
        options["branches"] = {"left": chance.randint(1, 6), "right": chance.randint(1, 6)}
    return Hike(" ".join("ABCDE"[: chance.randint(2, 5)]), start=None, **options), chance


def pick(state, chance):
    offers = RULES.offers(state)
    weights = [WEIGHTS.get(offer.command["type"], 1) for offer in offers]
    command = chance.choices(offers, weights)[0].command
    if command["type"] == "roll" and state.turn.rolls and chance.random() < 0.7:
        command = {"type": "rethrow", "dice": command["dice"][: chance.randint(1, 2)]}
    return RULES.complete(state, RULES.check(command), chance)


def check_invariants(state):
    assert 0 <= state.turn.rolls <= 3
    assert state.hiker.alive
    assert len(state.turn.maybe_kept) <= 5  # the box has a button for each
    assert len(state.turn.dice) == 3 * bool(state.turn.rolls) or state.turn.maybe_kept
    for hiker in state.hikers:
        assert min(hiker.markers, hiker.compasses, hiker.water, hiker.skip, hiker.step) >= 0
        assert trail.to_go(state, hiker) >= 0


def test_a_thousand_games_of_legal_play_end_with_no_broken_invariant():
    endings, played = Counter(), Counter()
    for seed in range(1000):
        hike, chance = random_hike(seed)
        state = hike.state
        for _ in range(5000):
            command, hiker = pick(state, chance), state.hiker
            water, fee = state.holding("water"), trail.fee_here(state, hiker)
            RULES.advance(state, command)
            played[command["type"]] += 1
            check_invariants(state)
            if command["type"] == "end_turn":
                assert hiker.alive == (water >= fee)
                assert len(hiker.hand("green")) <= 2
                assert len(hiker.hand("gold")) <= 1
                if hiker is not state.hiker:  # or a card may have given more already
                    assert hiker.water == max(0, min(12, water - fee))
                    assert hiker.markers <= 5
                    assert hiker.compasses <= 6
            if RULES.outcome(state):
                break
        outcome = RULES.outcome(state)
        assert outcome.winners == tuple(s for s, rank in enumerate(outcome.ranks) if rank == 1)
        endings[state.variant, "alive" in outcome.reason] += 1
    assert len(endings) == 6
    assert set(RULES.moves) - set(played) == {"adjust", "set_tile", "rename"}


@pytest.mark.parametrize("seed", range(9))
def test_what_is_offered_is_what_is_legal_and_a_snapshot_loses_nothing(seed):
    hike, chance = random_hike(seed)
    while not RULES.outcome(state := hike.state):
        offered = [offer.command for offer in RULES.offers(state)]
        for command in offered:
            RULES.apply(state, RULES.complete(state, command, chance))
        for kind in {"move", "end_turn", "bank", "use", "roll_off"} - {c["type"] for c in offered}:
            with pytest.raises(Refused):
                RULES.apply(state, {"type": kind})
        assert restore(RULES.state_type, json.loads(json.dumps(state, default=plain))) == state
        hike.send(pick(state, chance))


ODD = [None, True, -1, 10**40, 1.5, "", "\ud800", "nobody", [], [[]], {}, {"A": "x"}]
LIKELY = {
    "dice": [faces("m"), faces("mw"), faces("mcw"), faces("www")],
    "keep": [faces("w"), faces("mc")],
    "deck": ["green", "gold", "explore"],
    "name": ["Nap", "Dash", "Hat", "Heat", "New"],
    "new_name": ["Nap", "Hat", "Other", "dash", "Neww"],
    "effect": [
        {},
        {"steps": 12},
        {"markers": 12, "move_cost": 1},
        {"pays": [0, 9, 9]},
        {"move_cost": 5, "who": "others"},
    ],
    "branch": ["left", "right"],
    "pay": [{"A": 3}, {"A": 1, "B": 2}],
    "reason": ["why"],
    **dict.fromkeys(["player", "target"], "ABC"),
    **dict.fromkeys(["final", "mine", "alive", "returning", "on", "on_sale"], (True, False)),
}


@pytest.mark.parametrize("seed", range(30))
def test_any_command_at_any_moment_is_played_or_plainly_turned_down(seed):
    hike, chance = random_hike(seed)
    for _ in range(400):
        kind = chance.choice(list(RULES.moves))
        command = {
            key: chance.choice(ODD if chance.random() < 0.05 else LIKELY.get(key, range(-2, 7)))
            for key in RULES.moves[kind].shape.fields
            if chance.random() < 0.45
        }
        try:
            hike.do(kind, **command)
        except GameError:
            if RULES.outcome(hike.state):
                continue
            hike.send(pick(hike.state, chance))
        check_invariants(hike.state)
        json.dumps(hike.game).encode()


def a_correction(state, chance):
    kind = chance.choice(["adjust", "adjust", "set_tile", "describe", "describe", "buy", "use"])
    fields = [key for key in RULES.moves[kind].shape.fields if chance.random() < 0.3]
    fields += {"adjust": ["player"], "set_tile": ["tile"], "buy": ["deck", "cost"]}.get(kind, [])
    command = {key: chance.choice(LIKELY.get(key, range(-1, 4))) for key in fields}
    held = [
        (name, card) for name, h in zip(state.names, state.hikers, strict=True) for card in h.cards
    ]
    if kind == "describe" and held:
        name, card = chance.choice(held)
        command |= {"player": name, "deck": card.deck, "card": card.id}
    return {"type": kind, **command}


@pytest.mark.parametrize("seed", range(12))
def test_corrections_are_undone_redone_and_replayed_exactly(seed):
    hike, chance = random_hike(seed)
    setup = Setup("trailhead", hike.state.names, hike.options)
    play, states, sent = CommandHistory(setup), [], []

    def send(command):
        play.send(play.check(command))
        sent.append(command)

    for _ in range(400):
        before = play.state
        if states and chance.random() < 0.15:
            send({"type": "undo"})
            assert play.state == states[-1]
            if chance.random() < 0.5:
                states.pop()
            else:
                send({"type": "redo"})
                assert play.state == before
            continue
        try:
            correct = play.over or chance.random() < 0.6
            send(a_correction(before, chance) if correct else pick(before, chance))
        except GameError:
            assert play.state is before
            continue
        states.append(before)
        check_invariants(play.state)
        RULES.library.learn(before, play.state, play.last_move)
    assert {"adjust", "set_tile", "undo", "redo"} <= {command["type"] for command in sent}
    replayed = CommandHistory(setup)
    for command in json.loads(json.dumps(sent)):
        replayed.send(replayed.check(command), in_place=True)
    assert replayed.state == play.state
    while states:
        play.send({"type": "undo"})
        assert play.state == states.pop()


def test_cards_in_a_snapshot_from_before_they_had_ids_can_be_told_apart():
    hike = Hike().final("ccc").do("buy", deck="green", cost=1).do("buy", deck="green", cost=2)
    saved = json.loads(json.dumps(hike.state, default=plain))
    del saved["bought"]
    for card in saved["hikers"][0]["cards"]:
        del card["id"]
    assert restore(RULES.state_type, saved) == hike.state
