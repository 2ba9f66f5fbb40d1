"""Taking back a pass: a mistaken one, or an automatic one that a correction has made wrong."""

from typing import Literal, get_args

from companion.core.errors import Refused
from companion.core.messages import Message, msg
from companion.games.tinners.rules.flow import open_amounts
from companion.games.tinners.rules.sales import charge
from companion.games.tinners.rules.state import TIME_POINTS, Forced, Game

Step = Literal["auction", "actions", "invest"]
STEPS: tuple[Step, ...] = get_args(Step)


def passes(game: Game) -> list[tuple[int, Step]]:
    """Who is out of which step of this turn, with the latest step first."""
    if not game.refereed or game.phase in ("setup", "prices"):
        return []
    if game.phase == "actions":
        dropped = game.auction.dropped if game.auction else []
        return [(seat, "auction") for seat in dropped] + [(seat, "actions") for seat in game.passed]
    out = game.passed if game.phase == "invest" else game.order
    return [(seat, "invest") for seat in out] + [(seat, "actions") for seat in game.order]


def take_back_pass(game: Game, player: str, step: Step | None = None) -> list[Message]:
    game.need_referee()
    seat = game.seat(player)
    steps = [own for who, own in passes(game) if who == seat]
    if step is None and game.phase not in ("setup", "prices", "actions"):
        step = "invest"  # going back to the actions unsells everyone's ore, so it must be asked for
    step = step or next(iter(steps), None)
    if step is None or step not in steps:
        raise Refused(
            msg("{player} has no such pass in this turn to take back.", player=game.names[seat])
        )
    if why := _obstacle(game, seat, step):
        raise Refused(why)
    return _bring_back(game, seat, step)


def review_passes(game: Game) -> list[Message]:
    """Whoever was passed for want of time or money, and has it after all, gets their go."""
    said = []
    for why, seat in reversed(game.forced_passes.copy()):  # so that the earliest ends up first
        step: Step = "invest" if why == "money" else "actions"
        if why != "last" and (why, seat) in game.forced_passes and not _obstacle(game, seat, step):
            said += _bring_back(game, seat, step)
    return said


def _obstacle(game: Game, seat: int, step: Step) -> Message | None:
    name = game.names[seat]
    if step == "invest" and game.prospected:
        return msg(
            "Prospecting has begun. Undo it first, or correct {player}'s investments instead.",
            player=name,
        )
    if step == "invest" and not open_amounts(game, seat):
        return msg(
            "{player} can make no investment. Correct their money or an investment first.",
            player=name,
        )
    if step == "actions" and game.players[seat].time >= TIME_POINTS:
        return msg("{player} has no time left. Correct their time first.", player=name)
    if step == "actions" and game.prospected:
        return msg("Prospecting has begun. Undo it first.")
    if step == "actions" and any(game.box(game.turn, amount) for amount in game.board.amounts):
        return msg(
            "Investing has begun. Take back turn {turn}'s investments first.", turn=game.turn
        )
    return None


def _bring_back(game: Game, seat: int, step: Step) -> list[Message]:
    name = game.names[seat]
    if step == "auction":
        assert game.auction is not None
        game.auction.dropped.remove(seat)
        return [msg("{player} is back in the auction.", player=name)]
    if step == "invest":
        if game.phase != "invest":
            game.phase, game.queue, game.passed = "invest", [], list(game.order)
        _unpass(game, seat, ("money",))
        game.queue.insert(0, seat)  # their go is overdue
        return [msg("{player} may invest after all.", player=name)]
    said = [] if game.phase == "actions" else _reopen_actions(game)
    # Whoever was left to act alone had company after all.
    for back in [*(who for why, who in game.forced_passes if why == "last" and who != seat), seat]:
        _unpass(game, back, ("time", "last"))
        (game.track if game.players[back].time else game.queue).insert(0, back)
        said.append(msg("{player} may act after all.", player=game.names[back]))
    return said


def _unpass(game: Game, seat: int, reasons: tuple[Forced, ...]) -> None:
    game.passed.remove(seat)
    game.forced_passes = [
        (why, who) for why, who in game.forced_passes if who != seat or why not in reasons
    ]


def _reopen_actions(game: Game) -> list[Message]:
    for seat, player in enumerate(game.players):
        charge(game, seat, game.worth(*player.sale), ("unsell",))
        (player.tin, player.copper), player.sale = player.sale, (0, 0)
    game.phase, game.queue, game.passed = "actions", [], list(game.order)
    game.forced_passes = [(why, seat) for why, seat in game.forced_passes if why != "money"]
    return [msg("The actions go on, and the ore is not yet sold.")]
