"""Taking back a pass: a mistaken one, or an automatic one that a correction has made wrong."""

from companion.core.errors import Refused
from companion.games.tinners.rules.flow import open_amounts
from companion.games.tinners.rules.sales import charge
from companion.games.tinners.rules.state import TIME_POINTS, Game

STEPS = ("auction", "actions", "invest")


def passes(game: Game) -> list[tuple[int, str]]:
    """Who is out of which step of this turn, with the latest step first."""
    if not game.refereed or game.phase in ("setup", "prices"):
        return []
    if game.phase == "actions":
        dropped = game.auction.dropped if game.auction else []
        return [(seat, "auction") for seat in dropped] + [(seat, "actions") for seat in game.passed]
    out = game.passed if game.phase == "invest" else game.order
    return [(seat, "invest") for seat in out] + [(seat, "actions") for seat in game.order]


def take_back_pass(game: Game, player: str, step: str | None = None) -> list[str]:
    game.need_referee()
    seat = game.seat(player)
    steps = [own for who, own in passes(game) if who == seat]
    if step is None and game.phase not in ("setup", "prices", "actions"):
        step = "invest"  # going back to the actions unsells everyone's ore, so it must be asked for
    step = step or next(iter(steps), None)
    if step is None or step not in steps:
        raise Refused(f"{game.names[seat]} has no such pass in this turn to take back.")
    if why := _obstacle(game, seat, step):
        raise Refused(why)
    return _bring_back(game, seat, step)


def review_passes(game: Game) -> list[str]:
    """Whoever was passed for want of time or money, and has it after all, gets their go."""
    said = []
    for why, seat in reversed(game.forced_passes.copy()):  # so that the earliest ends up first
        step = "invest" if why == "money" else "actions"
        if why != "last" and (why, seat) in game.forced_passes and not _obstacle(game, seat, step):
            said += _bring_back(game, seat, step)
    return said


def _obstacle(game: Game, seat: int, step: str) -> str:
    name = game.names[seat]
    if step == "invest" and game.prospected:
        return f"Prospecting has begun. Undo it first, or correct {name}'s investments instead."
    if step == "invest" and not open_amounts(game, seat):
        return f"{name} can make no investment. Correct their money or an investment first."
    if step == "actions" and game.players[seat].time >= TIME_POINTS:
        return f"{name} has no time left. Correct their time first."
    if step == "actions" and game.prospected:
        return "Prospecting has begun. Undo it first."
    if step == "actions" and any(game.box(game.turn, amount) for amount in game.board.amounts):
        return f"Investing has begun. Take back turn {game.turn}'s investments first."
    return ""


def _bring_back(game: Game, seat: int, step: str) -> list[str]:
    name = game.names[seat]
    if step == "auction":
        assert game.auction is not None
        game.auction.dropped.remove(seat)
        return [f"{name} is back in the auction."]
    if step == "invest":
        if game.phase != "invest":
            game.phase, game.queue, game.passed = "invest", [], list(game.order)
        _unpass(game, seat, ("money",))
        game.queue.insert(0, seat)  # their go is overdue
        return [f"{name} may invest after all."]
    said = [] if game.phase == "actions" else _reopen_actions(game)
    # Whoever was left to act alone had company after all.
    for back in [*(who for why, who in game.forced_passes if why == "last" and who != seat), seat]:
        _unpass(game, back, ("time", "last"))
        (game.track if game.players[back].time else game.queue).insert(0, back)
        said.append(f"{game.names[back]} may act after all.")
    return said


def _unpass(game: Game, seat: int, reasons: tuple[str, ...]) -> None:
    game.passed.remove(seat)
    game.forced_passes = [
        (why, who) for why, who in game.forced_passes if who != seat or why not in reasons
    ]


def _reopen_actions(game: Game) -> list[str]:
    for seat, player in enumerate(game.players):
        charge(game, seat, game.worth(*player.sale), "Sale taken back")
        (player.tin, player.copper), player.sale = player.sale, (0, 0)
    game.phase, game.queue, game.passed = "actions", [], list(game.order)
    game.forced_passes = [(why, seat) for why, seat in game.forced_passes if why != "money"]
    return ["The actions go on, and the ore is not yet sold."]
