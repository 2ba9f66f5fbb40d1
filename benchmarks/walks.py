"""What the benchmarks play."""

from collections.abc import Iterator
from itertools import cycle
from random import Random

from companion.core.fields import Json
from companion.engine.engine import Engine

NAMES = ["Ann", "Bo", "Cy"]
CARD = "a1 b1 b2 c2 d2 d3 d4 c4 c5 c6 d6 e6"
_WAY = ["right", "down", "right", "right", "down", "down", "left", "down", "down", "right"]
GAMES: list[tuple[str, Json]] = [
    ("path", {}),
    ("trailhead", {}),
    ("tinners", {"mode": "referee"}),
    ("tinners", {}),
]


def race(seconds: int = 600) -> Json:
    options = {"size": 6, "seconds": seconds, "cards": {"Ann": CARD}}
    return {"game": "path", "players": NAMES, "options": options}


def attempts(lengths: list[int]) -> Iterator[tuple[str, bool]]:
    """Directions for CARD, and whether each is right: so many good steps, then a wrong one."""
    for length in cycle(lengths):
        yield from ((direction, True) for direction in _WAY[:length])
        yield {"right": "left", "left": "right", "down": "up"}[_WAY[length - 1]], False


def play_on(engine: Engine, chance: Random) -> None:
    """One random legal command. A game that is over, or has gone on for long, makes way."""
    session, game = engine.table.session, engine.view.game
    if session is None or game is None or session.play.over or session.play.count >= 300:
        kind, options = chance.choice(GAMES)
        engine.shelf.new_game({"game": kind, "players": NAMES, "options": options}, "phone")
    else:
        command = chance.choice(game.rules.offers(game.state)).command
        engine.table.send(command, "phone")
