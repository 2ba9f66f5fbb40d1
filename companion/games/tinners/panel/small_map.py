"""The map in outline, since the real board prints no names."""

import math
from collections.abc import Collection
from functools import lru_cache

from companion.games.tinners.rules.state import Game
from companion.panel.canvas import Canvas

_REACH = 0.62  # how far an area spreads, as a share of the way to its neighbours
_MARGIN = 9  # round the outermost areas' middles, in the board's hundredths
_ROOM_FOR_BORDERS = 60

_Places = tuple[tuple[str, int, int, tuple[str, ...]], ...]
_Size = tuple[int, int]


def draw_map(
    canvas: Canvas, game: Game, box: tuple[int, int, int, int], marked: Collection[str]
) -> None:
    """The coast, the borders if there is room, and each marked area filled in."""
    left, top, width, height = box
    places = tuple((p.id, p.x, p.y, tuple(p.neighbours)) for p in game.board.places.values())
    canvas.bitmap(left, top, _picture(places, (width, height), frozenset(marked)))


@lru_cache(maxsize=64)
def _picture(places: _Places, size: _Size, marked: frozenset[str]) -> tuple[str, ...]:
    land, (width, height) = _land(places, size), size

    def lit(x: int, y: int) -> bool:
        here, *next_to = (land.get(at) for at in ((x, y), (x + 1, y), (x, y + 1)))
        if here in marked:
            return True
        if width < _ROOM_FOR_BORDERS:
            return any((other is None) != (here is None) for other in next_to)
        return any(other != here for other in next_to)

    return tuple("".join(".#"[lit(x, y)] for x in range(width)) for y in range(height))


@lru_cache(maxsize=8)
def _land(places: _Places, size: _Size) -> dict[tuple[int, int], str]:
    """Gives each pixel to the nearest area that reaches it."""
    width, height = size
    _, xs, ys, _ = zip(*places, strict=True)
    across = (width - 2) / (max(xs) - min(xs) + 2 * _MARGIN)
    down = (height - 2) / (max(ys) - min(ys) + 2 * _MARGIN)
    spots = {
        key: (1 + (x - min(xs) + _MARGIN) * across, 1 + (y - min(ys) + _MARGIN) * down)
        for key, x, y, _ in places
    }
    claims: dict[tuple[int, int], tuple[float, str]] = {}
    for key, _, _, neighbours in places:
        x, y = spot = spots[key]
        gaps = [math.dist(spot, spots[other]) for other in neighbours] or [0]
        reach = max(3, min(_REACH * sum(gaps) / len(gaps), width / 10))
        for column in range(max(1, int(x - reach)), min(width - 1, int(x + reach) + 1)):
            for row in range(max(1, int(y - reach)), min(height - 1, int(y + reach) + 1)):
                claim = math.dist(spot, (column, row)), key
                if claim[0] <= reach:
                    claims[column, row] = min(claim, claims.get((column, row), claim))
    return {pixel: key for pixel, (_, key) in claims.items()}
