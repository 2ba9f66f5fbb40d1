"""Correcting a turn's prices and sales, with the money that follows from them."""

from typing import TypedDict, Unpack, cast

from companion.core.errors import Refused
from companion.core.messages import Message, joined, msg, one_of
from companion.games.tinners.rules.board import ORES
from companion.games.tinners.rules.ledger import Payment
from companion.games.tinners.rules.state import Game, Market
from companion.games.tinners.rules.words import CUBE_LABELS, CUBE_WORDS, ore_words, pounds


class _Prices(TypedDict, total=False):
    tin: int
    copper: int


def need_money(game: Game, seat: int, cost: int) -> None:
    """If the money for a correction has been spent, says how to get it back."""
    player, name = game.players[seat], game.names[seat]
    if game.refereed and cost > player.purse:
        advice = msg("Undo what {player} spent it on, or correct their money first.", player=name)
        if player.investments:
            turn, amount = player.investments[-1]
            advice = msg(
                "Take back an investment first, such as their £{amount} in turn {turn}.",
                amount=amount,
                turn=turn,
            )
        raise Refused(joined([game.cannot_pay(seat, cost), advice]))


def charge(game: Game, seat: int, cost: int, payment: Payment) -> None:
    need_money(game, seat, cost)
    game.pay(seat, -cost, payment)


def _market(game: Game, turn: int | None) -> Market:
    turn = turn or game.turn
    if turn > game.turn:
        raise Refused(msg("Turn {turn} has not begun.", turn=turn))
    for market in game.markets():
        if market.turn == turn:
            return market
    raise Refused(
        msg("This game did not keep turn {turn}'s sales. Correct the money instead.", turn=turn)
    )


def set_prices(game: Game, turn: int | None = None, **prices: Unpack[_Prices]) -> list[Message]:
    """Also stands in for a price roll, and prices that turn's sales afresh."""
    if game.phase == "setup":
        raise Refused(msg("Prices come after the rolls for the starting areas. Enter those first."))
    market = _market(game, turn)
    said, sold = [], [market.worth(*sale) for sale in market.sales]
    for ore, price in cast(dict[str, int], prices).items():
        steps = game.board.price_steps(ore)
        if price not in steps:
            choices = one_of(map(pounds, steps))
            raise Refused(msg("{ore} sells for {prices}.", ore=CUBE_LABELS[ore], prices=choices))
        if price == market.prices[ore]:
            continue
        market.prices[ore] = price
        if market.turn < game.turn:
            said.append(
                msg(
                    "{ore} was £{price} in turn {turn}.",
                    ore=CUBE_LABELS[ore],
                    price=price,
                    turn=market.turn,
                )
            )
        else:
            game.rolls = [roll for roll in game.rolls if roll != ("price", ore)]
            said.append(msg("{ore} is £{price}.", ore=CUBE_LABELS[ore], price=price))
        # The latest price also decides the next roll's modifiers.
        if not any(later.prices[ore] for later in game.markets() if later.turn > market.turn):
            game.prices[ore] = price
    for seat, before in enumerate(sold):
        after = market.worth(*market.sales[seat])
        if after != before:
            charge(game, seat, before - after, ("set_prices",))
            said.append(
                msg("{player}'s sale comes to £{takings}.", player=game.names[seat], takings=after)
            )
    return said


def set_sale(
    game: Game,
    player: str,
    tin: int | None = None,
    copper: int | None = None,
    turn: int | None = None,
    area: str | None = None,
) -> list[Message]:
    """Replaces all that a player sold in a turn. With `area`, that mine's cubes follow."""
    seat, market = game.seat(player), _market(game, turn)
    name, before = game.names[seat], market.sales[seat]
    if market.turn == game.turn and not game.has_sold():
        raise Refused(
            msg(
                "This turn's ore is not sold yet. Correct the ore that {player} holds.", player=name
            )
        )
    tin, copper = after = (
        before[0] if tin is None else tin,
        before[1] if copper is None else copper,
    )
    if after == before:
        return []
    for ore, count in zip(ORES, after, strict=True):
        if count and market.prices[ore] is None:
            raise Refused(
                msg(
                    "Set turn {turn}'s price of {ore} first.", turn=market.turn, ore=CUBE_WORDS[ore]
                )
            )
    takings, words = market.worth(*after), ore_words(*after)
    charge(game, seat, market.worth(*before) - takings, ("set_sale", tin, copper))
    market.sales[seat] = after
    if market.turn == game.turn:
        game.players[seat].sale = after
    said = [
        msg(
            "{player} sold {ores} for £{takings} in turn {turn}.",
            player=name,
            ores=words,
            takings=takings,
            turn=market.turn,
        )
    ]
    if area is None:
        return said
    key, left = game.find(area), (before[0] - tin, before[1] - copper)
    for ore, change in zip(ORES, left, strict=True):
        if (count := getattr(game.areas[key], ore)) + change < 0:
            raise Refused(
                msg(
                    "{area} has only {count} {ore}. Correct its cubes first.",
                    area=game.called(key),
                    count=count,
                    ore=CUBE_WORDS[ore],
                )
            )
    return said + game.add_cubes(key, *left)
