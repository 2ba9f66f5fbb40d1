from itertools import combinations, islice, pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.path.rules.generator import routes
from tests.games.path.rules.playing import directions, prepared

SIX = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
HOUSE_RULE = {4: (range(7, 10), 2), 6: (range(12, 17), 4)}


def cells(card):
    return [("abcdef".index(mark[0]), int(mark[1]) - 1) for mark in card.split()]


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.integers(0, 2**64), st.lists(st.sampled_from([4, 6]), min_size=1, max_size=6))
def test_made_paths_keep_the_house_rule(seed, sizes):
    each = {name: {"size": size} for name, size in zip(SIX, sizes, strict=False)}
    cards = prepared(list(each), {"seed": seed, "each": each})["cards"]
    assert len({frozenset(cells(card)) for card in cards.values()}) == len(sizes)
    for size in set(sizes):
        lengths, traps = HOUSE_RULE[size]
        alike = [cards[name] for name in each if each[name]["size"] == size]
        bends = [sum(a != b for a, b in pairwise(directions(card))) for card in alike]
        assert max(bends) - min(bends) <= 1
        assert len({len(card.split()) for card in alike}) == 1
        for card in alike:
            path, marks = cells(card), card.split()
            assert len(path) in lengths
            assert all(0 <= n < size for cell in path for n in cell)
            assert all({0, size - 1} & set(end) for end in (path[0], path[-1]))
            for (i, a), (j, b) in combinations(enumerate(path), 2):
                apart = abs(a[0] - b[0]) + abs(a[1] - b[1])
                assert apart == 1 if j == i + 1 else apart > 1
            assert len({mark[3:] for mark in marks if ":" in mark}) == card.count(":") == traps
            assert ":" not in marks[0] + marks[-1]


@pytest.mark.parametrize("size", HOUSE_RULE)
def test_every_length_has_routes_to_spare_for_six_players(size):
    for length in HOUSE_RULE[size][0]:
        found = islice(routes(size, length, Random(1)), 60)
        assert len({frozenset(route) for route in found}) >= 30


def test_a_seed_gives_the_same_paths_and_no_seed_gives_new_ones():
    seeded = [prepared(SIX, {"seed": 7}, chance=n)["cards"] for n in (1, 2)]
    fresh = [prepared(SIX, {}, chance=n)["cards"] for n in (1, 2)]
    assert seeded[0] == seeded[1]
    assert fresh[0] != fresh[1]


def test_a_table_with_one_kind_of_trap_still_gets_four():
    assert prepared(["Ann"], {"traps": {"troll": "sing"}})["cards"]["Ann"].count(":troll") == 4
