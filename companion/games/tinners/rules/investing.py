"""Investments, and the commands of score-only mode: sales, ending a turn and breaking a tie."""

from companion.core.errors import Refused
from companion.core.fields import NAME, Int, MapOf
from companion.core.messages import all_of, msg, one_of, plural
from companion.core.moves import Event, Move
from companion.games.tinners.rules.board import ORES
from companion.games.tinners.rules.ending import outcome, tied
from companion.games.tinners.rules.flow import chooser, end_turn, not_now, sell, tell
from companion.games.tinners.rules.state import CUBES_IN_A_BOX, INVESTMENT_CUBES, Game
from companion.games.tinners.rules.words import CUBE_WORDS, pounds

MAX_SOLD = 99
MAX_MONEY = 9999
AMOUNT = Int(1, 999)


def need_box(game: Game, amount: int) -> None:
    if amount not in game.board.amounts:
        amounts = one_of(map(pounds, game.board.amounts))
        raise Refused(
            msg("There is no £{amount} box. Invest {amounts}.", amount=amount, amounts=amounts)
        )


def place_cube(game: Game, seat: int, turn: int, amount: int) -> None:
    player = game.players[seat]
    if len(player.investments) >= INVESTMENT_CUBES:
        raise Refused(
            msg(
                "{player} has used all {limit} investment cubes.",
                player=game.names[seat],
                limit=INVESTMENT_CUBES,
            )
        )
    if len(game.box(turn, amount)) >= CUBES_IN_A_BOX:
        raise Refused(msg("Turn {turn}'s £{amount} box is full.", turn=turn, amount=amount))
    game.pay(seat, -amount, ("invest", game.board.points_for(turn, amount)))
    player.investments.append((turn, amount))


def _invest(game: Game, amount: int, player: str | None = None) -> Event:
    if game.refereed:
        seat = chooser(game, "invest")
        if player is not None and (named := game.seat(player)) != seat:
            raise Refused(
                msg(
                    "It is {player}'s turn, not {other}'s.",
                    player=game.names[seat],
                    other=game.names[named],
                )
            )
        game.queue.append(game.queue.pop(0))
    else:
        _need_open_turn(game)
        if player is None:
            raise Refused(msg("Say which player invests."))
        seat, game.phase = game.seat(player), "invest"
    need_box(game, amount)
    place_cube(game, seat, game.turn, amount)
    said = plural(
        "{player} invests £{amount} for {count} point.",
        "{player} invests £{amount} for {count} points.",
        game.board.points_for(game.turn, amount),
        player=game.names[seat],
        amount=amount,
    )
    return tell(game, said)


def _need_open_turn(game: Game) -> None:
    if game.phase == "over":
        raise not_now(game)


def _sell(game: Game, player: str, tin: int = 0, copper: int = 0) -> Event:
    game.need_score_only(msg("In a refereed game, ore is sold by itself."))
    _need_open_turn(game)
    for ore, count in zip(ORES, (tin, copper), strict=True):
        if count and ("price", ore) in game.rolls:
            raise Refused(msg("Roll or set this turn's price of {ore} first.", ore=CUBE_WORDS[ore]))
    return tell(game, sell(game, game.seat(player), tin, copper))


def _next_turn(game: Game) -> Event:
    game.need_score_only(msg("In a refereed game, each turn ends by itself."))
    _need_open_turn(game)
    return tell(game, *end_turn(game))


def _tie_break(game: Game, money: dict[str, int]) -> Event:
    game.need_score_only(msg("In a refereed game, a tie is broken by itself."))
    leaders, given = tied(game), {game.seat(name): amount for name, amount in money.items()}
    if not leaders:
        raise Refused(msg("There is no tie to break."))
    if missing := [game.names[seat] for seat in leaders if seat not in given]:
        raise Refused(msg("The tie needs the money of {names} too.", names=all_of(missing)))
    for seat, amount in given.items():
        game.players[seat].money = amount
    result = outcome(game)
    assert result is not None
    purses = all_of(
        msg("{player} has £{money}", player=game.names[seat], money=game.players[seat].purse)
        for seat in leaders
    )
    return tell(game, msg("{purses}.", purses=purses), result.reason)


MOVES = {
    "invest": Move(_invest, {"player?": NAME, "amount": AMOUNT}),
    "sell": Move(_sell, {"player": NAME, "tin?": Int(0, MAX_SOLD), "copper?": Int(0, MAX_SOLD)}),
    "next_turn": Move(_next_turn),
    "tie_break": Move(_tie_break, {"money": MapOf(Int(0, MAX_MONEY), 4)}),
}
