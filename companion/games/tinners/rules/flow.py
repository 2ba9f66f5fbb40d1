"""The course of a turn: who is next, and every step that needs nobody's choice."""

from dataclasses import replace

from companion.core.errors import Refused
from companion.core.fields import counted, listed
from companion.core.moves import Event
from companion.games.tinners.rules.board import ORES, TURNS
from companion.games.tinners.rules.ending import outcome, tied
from companion.games.tinners.rules.state import (
    CUBES_IN_A_BOX,
    INVESTMENT_CUBES,
    TIME,
    TIME_POINTS,
    Forced,
    Game,
    Phase,
)


def active(game: Game) -> int | None:
    if game.auction:
        return game.auction.bidder
    if game.queue:
        return game.queue[0]
    # `min` keeps the first of equals, who got to that space first.
    return min(game.track, key=lambda seat: game.players[seat].time, default=None)


def waiting(game: Game) -> str:
    if game.phase == "over":
        names = listed(game.names[seat] for seat in tied(game))
        return f"{names} are tied. How much money has each?"
    if not game.refereed and game.phase == "invest":
        return f"Enter turn {game.turn}'s investments."
    if game.rolls:
        purpose, subject = game.rolls[0]
        if purpose == "price":
            return f"Roll for the price of {subject}."
        return f"Roll for {'the new mine in ' * (purpose == 'mine')}{game.called(subject)}."
    seat = active(game)
    assert seat is not None
    if game.auction:
        lot = game.called(game.auction.area)
        return f"{game.names[seat]} to beat £{game.auction.bid} for {lot}, or drop out."
    task = {"actions": "act", "invest": "invest or pass", "prospect": "prospect"}[game.phase]
    return f"{game.names[seat]} to {task}{', one last time' * last_action(game)}."


def last_action(game: Game) -> bool:
    return game.phase == "actions" and len(game.passed) == len(game.names) - 1


def not_now(game: Game) -> Refused:
    return Refused(f"Not now. {waiting(game)}")


def chooser(game: Game, phase: Phase) -> int:
    """The active player, if the game waits for their choice in this phase."""
    game.need_referee()
    seat = active(game)
    if game.phase != phase or game.rolls or game.auction or seat is None:
        raise not_now(game)
    return seat


def short_of_time(game: Game, seat: int, action: str) -> str:
    """Why this player has no time for the action, or nothing."""
    left = TIME_POINTS - game.players[seat].time
    if TIME[action] <= left:
        return ""
    return f"That takes {counted(TIME[action], 'time point')}, and {game.names[seat]} has {left}."


def spend(game: Game, seat: int, action: str) -> list[str]:
    """Ends an action: the token moves on, and the last player left has had their last."""
    game.players[seat].time += TIME[action]
    _lift(game, seat)
    game.track.append(seat)
    if last_action(game):
        retire(game, seat, "last")
        return [f"That was {game.names[seat]}'s last action."]
    return []


def retire(game: Game, seat: int, forced: Forced | None = None) -> None:
    _lift(game, seat)
    game.passed.append(seat)
    if forced:
        game.forced_passes.append((forced, seat))


def _lift(game: Game, seat: int) -> None:
    (game.queue if seat in game.queue else game.track).remove(seat)


def open_amounts(game: Game, seat: int) -> list[int]:
    """The investments that this player could make now."""
    player = game.players[seat]
    if len(player.investments) >= INVESTMENT_CUBES:
        return []
    return [
        amount
        for amount in game.board.amounts
        if (amount <= player.purse or not game.refereed)
        and len(game.box(game.turn, amount)) < CUBES_IN_A_BOX
    ]


def prospects(game: Game) -> list[str]:
    return [
        key
        for key, area in game.areas.items()
        if area.empty and area.owner is None and key not in game.prospected
    ]


def sell(game: Game, seat: int, tin: int, copper: int) -> str:
    player, takings = game.players[seat], game.worth(tin, copper)
    player.sale = (player.sale[0] + tin, player.sale[1] + copper)
    game.pay(seat, takings, f"Sold {ore_words(tin, copper)}")
    return f"{game.names[seat]} sells {ore_words(tin, copper)} for £{takings}."


def ore_words(tin: int, copper: int) -> str:
    ores = zip((tin, copper), ORES, strict=True)
    return listed(f"{count} {ore}" for count, ore in ores if count) or "no ore"


def open_turn(game: Game) -> None:
    laid_out = game.board.developments[game.turn - 1]
    game.supply = replace(laid_out, pumps=list(laid_out.pumps))
    game.rolls = [("price", ore) for ore in ORES]
    game.phase = "prices"
    game.queue, game.passed, game.prospected, game.forced_passes = [], [], [], []
    for player in game.players:
        player.time, player.sale = 0, (0, 0)


def end_turn(game: Game) -> list[str]:
    if game.turn == TURNS:
        game.phase, game.rolls = "over", []
        result = outcome(game)
        return [result.reason if result else waiting(game)]
    game.past_markets = game.markets()
    game.turn += 1
    open_turn(game)
    return [f"Turn {game.turn} begins."]


def tell(game: Game, *said: str) -> Event:
    """Plays on to the next choice or roll, and reports all that happened."""
    text = " ".join([*said, *settle(game)])
    return Event(text, "win" if outcome(game) else "ok")


def settle(game: Game) -> list[str]:
    said: list[str] = []
    if game.phase == "setup" and game.rolls[0][0] == "price":
        game.phase = "prices"
    if game.phase == "prices" and not game.rolls:
        game.phase = "actions" if game.refereed else "invest"
        game.queue = list(game.order) if game.refereed else []
    if not game.refereed or game.rolls or game.auction:
        return said
    if game.phase == "actions":
        said += _settle_actions(game)
    if game.phase == "invest":
        said += _settle_investing(game)
    if game.phase == "prospect" and not (game.queue and prospects(game)):
        said += end_turn(game)
    return said


def _settle_actions(game: Game) -> list[str]:
    said: list[str] = []
    while (seat := active(game)) is not None:
        if game.players[seat].time < TIME_POINTS:
            return said
        retire(game, seat, "time")
        said.append(f"{game.names[seat]} is out of time, and passes.")
    game.phase, game.order, game.queue = "invest", game.passed, list(game.passed)
    game.passed = []
    for seat in game.order:
        player = game.players[seat]
        if player.tin or player.copper:
            said.append(sell(game, seat, player.tin, player.copper))
            player.tin = player.copper = 0
    return [*said, f"The order of play is {listed(game.names[seat] for seat in game.order)}."]


def _settle_investing(game: Game) -> list[str]:
    said: list[str] = []
    while game.queue:
        seat = game.queue[0]
        if open_amounts(game, seat):
            return said
        retire(game, seat, "money")
        said.append(f"{game.names[seat]} cannot invest, and passes.")
    if game.turn == TURNS:
        return said + end_turn(game)
    game.phase, game.queue, game.passed = "prospect", game.order[:2], []
    return said
