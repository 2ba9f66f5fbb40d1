import json
from collections import Counter
from copy import deepcopy
from random import Random

import pytest

from companion.core.errors import Malformed, Refused
from companion.core.snapshot import plain, restore
from companion.games.tinners import RULES
from companion.games.tinners.rules import corrections
from companion.games.tinners.rules.passes import STEPS
from companion.session.commands import CommandHistory
from tests.games.tinners.rules.helpers import FACES, NAMES, new_play, random_command


def seeded(seed, mode="referee"):
    return new_play([*NAMES, "Di"][: 3 + seed % 2], seed, mode=mode), Random(seed)


def check_counts(state):
    for player in state.players:
        if state.refereed:
            assert player.money == sum(amount for _, amount, _ in player.ledger) >= 0
        assert 0 <= player.time <= 10
        assert min(player.tin, player.copper, 12 - len(player.investments)) >= 0
    assert all(min(a.tin, a.copper, a.water) >= 0 for a in state.areas.values())
    if state.refereed and state.phase in ("actions", "invest"):
        assert sorted(state.queue + state.track + state.passed) == sorted(state.order)
    supply = state.supply
    assert min(supply.miners, supply.ports, supply.adits, supply.trains) >= 0


def check_limits(state):
    assert all(len(state.mines(seat)) <= 6 for seat in range(len(state.names)))
    boxes = Counter(box for player in state.players for box in player.investments)
    assert max(boxes.values(), default=0) <= 2


@pytest.mark.parametrize("first", range(0, 500, 100))
def test_five_hundred_games_reach_the_end_and_undo_and_redo(first):
    played = Counter()
    for seed in range(first, first + 100):
        play, chance = seeded(seed)
        opening = RULES.begin(play.setup.players, play.setup.options)
        while not play.over:
            command = random_command(play.state, chance)
            play.send(command, in_place=True)
            played[command["type"]] += 1
            check_counts(play.state)
        check_limits(play.state)
        assert (play.state.turn, len(RULES.outcome(play.state).winners)) == (4, 1)
        end, commands = play.state, play.count
        for _ in range(commands):
            play.send({"type": "undo"})
        assert play.state == opening
        for _ in range(commands):
            play.send({"type": "redo"}, in_place=True)
        assert play.state == end
    assert len(played) == 15  # every command of the referee but the corrections


@pytest.mark.parametrize(("seed", "mode"), [(0, "referee"), (1, "referee"), (2, "score")])
def test_every_offer_is_legal_and_every_state_survives_a_snapshot(seed, mode):
    play, chance = seeded(seed, mode)
    while not play.over:
        offers = RULES.offers(play.state)
        for offer in chance.sample(offers, min(len(offers), 12)):
            RULES.apply(play.state, offer.command)
        play.send(play.check(random_command(play.state, chance)))
        assert restore(RULES.state_type, snapshot_of(play.state)) == play.state
    assert RULES.offers(play.state) == []


JUNK = [None, True, -1, 1.5, 10**40, "", "\ud800", "<b>", [], [[]], {}, {"Ann": "x"}]


def odd_command(state, chance, kinds=tuple(RULES.moves)):
    """Any command at all: mostly with values that could be right, sometimes with junk."""
    kind = chance.choice(kinds)
    places = list(state.areas) or ["JUS"]
    likely = {
        "player": chance.choice(state.names),
        "area": chance.choice(places),
        "areas": chance.choices(places, k=chance.choice([1, 2, 2])),
        "order": chance.sample(state.names, len(state.names)),
        "amount": chance.choice([2, 5, 10]),
        "name": f"N{chance.randrange(9)}",
        "pumps": [2, 1],
        "step": chance.choice(STEPS),
        "confirm": ["tin"],
    }
    likely |= {"winner": likely["player"], "owner": chance.choice(["", *state.names])}
    command = {"type": kind}
    for name, field in RULES.moves[kind].shape.fields.items():
        schema = field.schema()
        if name not in RULES.moves[kind].shape.schema()["required"] and chance.random() < 0.6:
            continue
        if chance.random() < 0.03:
            command[name] = chance.choice(JUNK)
        elif kind == "set_faces" and name in FACES:
            command[name] = FACES[name]
        elif schema.get("type") == "integer" and name != "amount":
            command[name] = chance.randint(max(schema["minimum"], -6), min(schema["maximum"], 8))
        else:
            by_type = {
                "boolean": chance.random() < 0.5,
                "array": likely["areas"],
                "object": dict.fromkeys(state.names, 1),
            }
            command[name] = likely.get(name, by_type.get(schema.get("type"), "why"))
    return command


@pytest.mark.parametrize("seed", range(12))
def test_odd_commands_at_any_moment_are_played_or_refused_and_never_jam_the_game(seed):
    play, chance = seeded(seed, "score" if seed > 8 else "referee")
    taken = 0
    while True:
        for _ in range(8):
            before = play.state
            try:
                play.send(play.check(odd_command(play.state, chance), chance))
            except (Malformed, Refused):
                assert play.state is before
            else:
                taken += 1
                check_counts(play.state)
                check_limits(play.state)
                json.dumps(RULES.public(play.state))
        if play.over:
            break
        play.send(play.check(random_command(play.state, chance)))
    assert taken


def test_games_full_of_corrections_undo_step_by_step_and_replay_to_the_same_end():
    corrected = set()
    for seed in range(6):
        play, chance = seeded(seed, "score" if seed > 3 else "referee")
        sent, states = [], [play.state]
        while not play.over:
            luck = chance.random()
            if luck < 0.1 and play.depth:
                command = {"type": "undo"}
            elif luck < 0.7:
                command = odd_command(play.state, chance, tuple(corrections.MOVES))
            else:
                command = random_command(play.state, chance)
            try:
                command = play.check(command, chance)
                as_sent = deepcopy(command)
                play.send(command)
            except (Malformed, Refused):
                continue
            sent.append((command, as_sent))
            corrected.add(command["type"])
            check_counts(play.state)
            if command["type"] == "undo":
                states.pop()
                assert play.state == states[-1]
            else:
                states.append(play.state)
        again = CommandHistory(play.setup)
        for command, as_sent in sent:
            assert command == as_sent
            again.send(command, in_place=True)
        assert again.state == play.state == restore(RULES.state_type, snapshot_of(play.state))
    assert corrected >= set(corrections.MOVES)


def snapshot_of(state):
    return json.loads(json.dumps(state, default=plain))
