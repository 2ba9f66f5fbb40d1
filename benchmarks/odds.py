"""Trailhead's odds, over positions from random play."""

import time
from pathlib import Path
from random import Random
from typing import cast

from benchmarks.figures import Row, median, ms, percentile
from benchmarks.walks import NAMES
from companion.games.trailhead.rules.odds import odds
from companion.games.trailhead.rules.state import Game
from companion.session.commands import CommandHistory, prepare
from companion.storage.libraries import shipped

_POSITIONS = 1000


def measure(_work: Path) -> list[Row]:
    chance = Random(0)
    times: list[float] = []
    while len(times) < _POSITIONS:
        play = CommandHistory(prepare({"game": "trailhead", "players": NAMES}, shipped, chance))
        while not play.over and play.count < 200:
            play.send(play.check(chance.choice(play.rules.offers(play.state)).command, chance))
            game, began = cast(Game, play.state), time.perf_counter()
            if odds(game) and not game.turn.banked:  # once the dice are final, there is no search
                times.append(time.perf_counter() - began)
    p99 = percentile(times, 99)
    measured = f"{ms(p99)} (median {ms(median(times))})"
    return [Row("Trailhead's odds, p99", measured, "", "≤ 5 ms", p99 <= 0.005)]
