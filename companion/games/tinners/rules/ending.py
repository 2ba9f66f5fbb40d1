"""Who has won, and by which tie-break."""

from companion.core.fields import listed
from companion.core.rules import Outcome, ranks_by
from companion.games.tinners.rules.state import Game

_TIE_BREAKS = ("money", "ore left in their mines", "the order of play")


def scores(game: Game) -> list[int]:
    return [sum(game.points_by_turn(seat)) for seat in range(len(game.names))]


def tied(game: Game) -> list[int]:
    """The leaders of an ended score-only game, while it still needs their money."""
    if game.refereed or game.phase != "over":
        return []
    leaders = _leaders(scores(game))
    unknown = any(game.players[seat].money is None for seat in leaders)
    return leaders if len(leaders) > 1 and unknown else []


def outcome(game: Game) -> Outcome | None:
    if game.phase != "over" or tied(game):
        return None
    points = scores(game)
    keys = [_standing(game, seat, points) for seat in range(len(points))]
    ranks = ranks_by(keys)
    winners = tuple(seat for seat, rank in enumerate(ranks) if rank == 1)
    names = listed(game.names[seat] for seat in winners)
    if len(winners) > 1:
        return Outcome(winners, ranks, f"{names} share the win with {max(points)} points.")
    first, second = sorted(keys, reverse=True)[:2]
    decider = next(n for n, (a, b) in enumerate(zip(first, second, strict=True)) if a != b)
    how = f", ahead on {_TIE_BREAKS[decider - 1]}" if decider else ""
    return Outcome(winners, ranks, f"{names} wins with {max(points)} points{how}.")


def _leaders(points: list[int]) -> list[int]:
    return [seat for seat, score in enumerate(points) if score == max(points)]


def _standing(game: Game, seat: int, points: list[int]) -> tuple[int, ...]:
    money = game.players[seat].purse
    if not game.refereed:
        return points[seat], money if seat in _leaders(points) else 0
    ore = sum(game.areas[key].tin + game.areas[key].copper for key in game.mines(seat))
    return points[seat], money, ore, -game.order.index(seat)
