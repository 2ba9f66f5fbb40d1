"""Who has won, and by which tie-break."""

from companion.core.messages import Message, all_of, msg
from companion.core.rules import Outcome, ranks_by
from companion.games.tinners.rules.state import Game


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
    names = all_of(game.names[seat] for seat in winners)
    if len(winners) > 1:
        said = msg("{names} share the win with {points} points.", names=names, points=max(points))
        return Outcome(
            winners, ranks, said, msg("share the win with {points} points.", points=max(points))
        )
    first, second = sorted(keys, reverse=True)[:2]
    decider = next(n for n, (a, b) in enumerate(zip(first, second, strict=True)) if a != b)
    return Outcome(winners, ranks, *_wins(names, max(points))[decider])


def _wins(player: str, points: int) -> list[tuple[Message, Message]]:
    """The result and its caption, for each item of `_standing` that can decide a game."""
    return [
        (
            msg("{player} wins with {points} points.", player=player, points=points),
            msg("wins with {points} points.", points=points),
        ),
        (
            msg(
                "{player} wins with {points} points, ahead on money.", player=player, points=points
            ),
            msg("wins with {points} points, ahead on money.", points=points),
        ),
        (
            msg(
                "{player} wins with {points} points, ahead on ore left in their mines.",
                player=player,
                points=points,
            ),
            msg("wins with {points} points, ahead on ore left in their mines.", points=points),
        ),
        (
            msg(
                "{player} wins with {points} points, ahead on the order of play.",
                player=player,
                points=points,
            ),
            msg("wins with {points} points, ahead on the order of play.", points=points),
        ),
    ]


def _leaders(points: list[int]) -> list[int]:
    return [seat for seat, score in enumerate(points) if score == max(points)]


def _standing(game: Game, seat: int, points: list[int]) -> tuple[int, ...]:
    money = game.players[seat].purse
    if not game.refereed:
        return points[seat], money if seat in _leaders(points) else 0
    ore = sum(game.areas[key].tin + game.areas[key].copper for key in game.mines(seat))
    return points[seat], money, ore, -game.order.index(seat)
