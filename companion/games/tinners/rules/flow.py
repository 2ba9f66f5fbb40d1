"""The course of a turn: who is next, and every step that needs nobody's choice."""

from dataclasses import replace

from companion.core.errors import Refused
from companion.core.messages import Message, all_of, joined, msg, plural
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
from companion.games.tinners.rules.words import CUBE_WORDS, ore_words


def active(game: Game) -> int | None:
    if game.auction:
        return game.auction.bidder
    if game.queue:
        return game.queue[0]
    # `min` keeps the first of equals, who got to that space first.
    return min(game.track, key=lambda seat: game.players[seat].time, default=None)


def waiting(game: Game) -> Message:
    if game.phase == "over":
        names = all_of(game.names[seat] for seat in tied(game))
        return msg("{names} are tied. How much money has each?", names=names)
    if not game.refereed and game.phase == "invest":
        return msg("Enter turn {turn}'s investments.", turn=game.turn)
    if game.rolls:
        purpose, subject = game.rolls[0]
        if purpose == "price":
            return msg("Roll for the price of {ore}.", ore=CUBE_WORDS[subject])
        if purpose == "mine":
            return msg("Roll for the new mine in {area}.", area=game.called(subject))
        return msg("Roll for {area}.", area=game.called(subject))
    seat = active(game)
    assert seat is not None
    if game.auction:
        lot = game.called(game.auction.area)
        return msg(
            "{player} to beat £{bid} for {area}, or drop out.",
            player=game.names[seat],
            bid=game.auction.bid,
            area=lot,
        )
    name = game.names[seat]
    if game.phase == "actions":
        return (
            msg("{player} to act, one last time.", player=name)
            if last_action(game)
            else msg("{player} to act.", player=name)
        )
    return (
        msg("{player} to invest or pass.", player=name)
        if game.phase == "invest"
        else msg("{player} to prospect.", player=name)
    )


def last_action(game: Game) -> bool:
    return game.phase == "actions" and len(game.passed) == len(game.names) - 1


def not_now(game: Game) -> Refused:
    return Refused(joined([msg("Not now."), waiting(game)]))


def chooser(game: Game, phase: Phase) -> int:
    """The active player, if the game waits for their choice in this phase."""
    game.need_referee()
    seat = active(game)
    if game.phase != phase or game.rolls or game.auction or seat is None:
        raise not_now(game)
    return seat


def short_of_time(game: Game, seat: int, action: str) -> Message | None:
    """Why this player has no time for the action, or None."""
    left = TIME_POINTS - game.players[seat].time
    if TIME[action] <= left:
        return None
    return plural(
        "That takes {count} time point, and {player} has {left}.",
        "That takes {count} time points, and {player} has {left}.",
        TIME[action],
        player=game.names[seat],
        left=left,
    )


def spend(game: Game, seat: int, action: str) -> list[Message]:
    """Ends an action: the token moves on, and the last player left has had their last."""
    game.players[seat].time += TIME[action]
    _remove_token(game, seat)
    game.track.append(seat)
    if last_action(game):
        retire(game, seat, "last")
        return [msg("That was {player}'s last action.", player=game.names[seat])]
    return []


def retire(game: Game, seat: int, forced: Forced | None = None) -> None:
    """Marks a player as having passed in this step."""
    _remove_token(game, seat)
    game.passed.append(seat)
    if forced:
        game.forced_passes.append((forced, seat))


def _remove_token(game: Game, seat: int) -> None:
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


def sell(game: Game, seat: int, tin: int, copper: int) -> Message:
    player, takings = game.players[seat], game.worth(tin, copper)
    player.sale = (player.sale[0] + tin, player.sale[1] + copper)
    game.pay(seat, takings, ("sell", tin, copper))
    return msg(
        "{player} sells {ores} for £{takings}.",
        player=game.names[seat],
        ores=ore_words(tin, copper),
        takings=takings,
    )


def order_words(game: Game) -> Message:
    return msg(
        "The order of play is {names}.", names=all_of(game.names[seat] for seat in game.order)
    )


def open_turn(game: Game) -> None:
    laid_out = game.board.developments[game.turn - 1]
    game.supply = replace(laid_out, pumps=list(laid_out.pumps))
    game.rolls = [("price", ore) for ore in ORES]
    game.phase = "prices"
    game.queue, game.passed, game.prospected, game.forced_passes = [], [], [], []
    for player in game.players:
        player.time, player.sale = 0, (0, 0)


def end_turn(game: Game) -> list[Message]:
    if game.turn == TURNS:
        game.phase, game.rolls = "over", []
        result = outcome(game)
        return [result.reason if result else waiting(game)]
    game.past_markets = game.markets()
    game.turn += 1
    open_turn(game)
    return [msg("Turn {turn} begins.", turn=game.turn)]


def tell(game: Game, *said: Message) -> Event:
    """Plays on to the next choice or roll, and reports all that happened."""
    text = joined([*said, *settle(game)])
    return Event(text, "win" if outcome(game) else "ok")


def settle(game: Game) -> list[Message]:
    """Plays every automatic step, up to the next choice or roll."""
    said: list[Message] = []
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


def _settle_actions(game: Game) -> list[Message]:
    said: list[Message] = []
    while (seat := active(game)) is not None:
        if game.players[seat].time < TIME_POINTS:
            return said
        retire(game, seat, "time")
        said.append(msg("{player} is out of time, and passes.", player=game.names[seat]))
    game.phase, game.order, game.queue = "invest", game.passed, list(game.passed)
    game.passed = []
    for seat in game.order:
        player = game.players[seat]
        if player.tin or player.copper:
            said.append(sell(game, seat, player.tin, player.copper))
            player.tin = player.copper = 0
    return [*said, order_words(game)]


def _settle_investing(game: Game) -> list[Message]:
    said: list[Message] = []
    while game.queue:
        seat = game.queue[0]
        if open_amounts(game, seat):
            return said
        retire(game, seat, "money")
        said.append(msg("{player} cannot invest, and passes.", player=game.names[seat]))
    if game.turn == TURNS:
        return said + end_turn(game)
    game.phase, game.queue, game.passed = "prospect", game.order[:2], []
    return said
