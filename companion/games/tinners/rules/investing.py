"""Investments, and the rest of what score only keeps: sales, turns and a tie."""

from companion.core.errors import Refused
from companion.core.fields import NAME, Int, Json, MapOf, counted, listed
from companion.core.moves import Event, Move
from companion.games.tinners.rules.board import ORES
from companion.games.tinners.rules.ending import outcome, tied
from companion.games.tinners.rules.flow import chooser, end_turn, not_now, sell, tell
from companion.games.tinners.rules.state import CUBES_IN_A_BOX, INVESTMENT_CUBES, Game

MAX_SOLD = 99
MAX_MONEY = 9999
AMOUNT = Int(1, 999)


def need_box(game: Game, amount: int) -> None:
    if amount not in game.board.amounts:
        amounts = listed((f"£{each}" for each in game.board.amounts), "or")
        raise Refused(f"There is no £{amount} box. Invest {amounts}.")


def place_cube(game: Game, seat: int, turn: int, amount: int) -> None:
    player = game.players[seat]
    if len(player.investments) >= INVESTMENT_CUBES:
        raise Refused(f"{game.names[seat]} has used all {INVESTMENT_CUBES} investment cubes.")
    if len(game.box(turn, amount)) >= CUBES_IN_A_BOX:
        raise Refused(f"Turn {turn}'s £{amount} box is full.")
    game.pay(seat, -amount, f"Invested for {game.board.points_for(turn, amount)} points")
    player.investments.append((turn, amount))


def _invest(game: Game, amount: int, player: str | None = None) -> Event:
    if game.refereed:
        seat = chooser(game, "invest")
        if player is not None and (named := game.seat(player)) != seat:
            raise Refused(f"It is {game.names[seat]}'s turn, not {game.names[named]}'s.")
        game.queue.append(game.queue.pop(0))
    else:
        _need_open_turn(game)
        if player is None:
            raise Refused("Say which player invests.")
        seat, game.phase = game.seat(player), "invest"
    need_box(game, amount)
    place_cube(game, seat, game.turn, amount)
    points = counted(game.board.points_for(game.turn, amount), "point")
    return tell(game, f"{game.names[seat]} invests £{amount} for {points}.")


def _need_open_turn(game: Game) -> None:
    if game.phase == "over":
        raise not_now(game)


def _sell(game: Game, player: str, tin: int = 0, copper: int = 0) -> Event:
    game.need_score_only("ore is sold")
    _need_open_turn(game)
    for ore, count in zip(ORES, (tin, copper), strict=True):
        if count and ("price", ore) in game.rolls:
            raise Refused(f"Roll or set this turn's price of {ore} first.")
    return tell(game, sell(game, game.seat(player), tin, copper))


def _next_turn(game: Game) -> Event:
    game.need_score_only("each turn ends")
    _need_open_turn(game)
    return tell(game, *end_turn(game))


def _tie_break(game: Game, money: Json) -> Event:
    game.need_score_only("a tie is broken")
    leaders, given = tied(game), {game.seat(name): amount for name, amount in money.items()}
    if not leaders:
        raise Refused("There is no tie to break.")
    if missing := [game.names[seat] for seat in leaders if seat not in given]:
        raise Refused(f"The tie needs the money of {listed(missing)} too.")
    for seat, amount in given.items():
        game.players[seat].money = amount
    result = outcome(game)
    assert result is not None
    return tell(game, f"{listed(game.has(seat) for seat in leaders)}.", result.reason)


MOVES = {
    "invest": Move(_invest, {"player?": NAME, "amount": AMOUNT}),
    "sell": Move(_sell, {"player": NAME, "tin?": Int(0, MAX_SOLD), "copper?": Int(0, MAX_SOLD)}),
    "next_turn": Move(_next_turn),
    "tie_break": Move(_tie_break, {"money": MapOf(Int(0, MAX_MONEY), 4)}),
}
