"""Generates random paths of equal difficulty. These are house rules, not the printed cards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from companion.games.path.rules.cards import DIRECTIONS, Card, beside, space_at


@dataclass(frozen=True)
class Recipe:
    lengths: range  # in spaces
    bends: range
    traps: int


RECIPES = {4: Recipe(range(7, 10), range(3, 5), 2), 6: Recipe(range(12, 17), range(6, 8), 4)}


def make_cards(
    count: int, size: int, kinds: Sequence[str], chance: Random, taken: Sequence[Card] = ()
) -> list[Card]:
    """Cards of one length. None follows the route of another, or of a taken one, either way."""
    recipe = RECIPES[size]
    length = chance.choice(recipe.lengths)
    cards: list[Card] = []
    for _ in range(count):
        used = [set(card.spaces) for card in (*taken, *cards)]
        spaces = next(route for route in routes(size, length, chance) if set(route) not in used)
        # A kind comes twice only if the table has too few.
        traps = chance.sample(kinds, len(kinds)) * recipe.traps
        places = chance.sample(spaces[1:-1], recipe.traps)
        cards.append(Card(spaces, dict(zip(places, traps, strict=False))))
    return cards


def routes(size: int, length: int, chance: Random) -> Iterator[list[str]]:
    """Every route that keeps the recipe, in a random order. It backtracks, so it cannot fail."""
    exits, allowed = _exits(size), RECIPES[size].bends
    edge = [space for space in exits if len(exits[space]) < len(DIRECTIONS)]

    def grow(route: list[str], heading: str | None, bends: int) -> Iterator[list[str]]:
        to_go = length - len(route)
        if bends > allowed[-1] or bends + to_go < allowed[0]:
            return
        if not to_go:
            if route[-1] in edge:
                yield route
            return
        ways, behind = exits[route[-1]], set(route[:-1])
        for direction in chance.sample(list(ways), len(ways)):
            space = ways[direction]
            if space not in behind and behind.isdisjoint(exits[space].values()):
                bend = heading not in (None, direction)
                yield from grow([*route, space], direction, bends + bend)

    for start in chance.sample(edge, len(edge)):
        yield from grow([start], None, 0)


@cache
def _exits(size: int) -> dict[str, dict[str, str]]:
    """For each space, the space that lies in each direction."""
    spaces = (space_at(column, row, size) for row in range(size) for column in range(size))
    return {
        space: {d: there for d in DIRECTIONS if (there := beside(space, d, size))}
        for space in spaces
        if space
    }
