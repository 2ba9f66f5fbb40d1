"""Correcting a turn's prices and sales, with the money that follows from them."""

from companion.core.errors import Refused
from companion.core.fields import listed
from companion.games.tinners.rules.board import ORES
from companion.games.tinners.rules.flow import ore_words
from companion.games.tinners.rules.state import Game, Market


def need_money(game: Game, seat: int, cost: int) -> None:
    """If the money for a correction has been spent, says how to get it back."""
    player, name = game.players[seat], game.names[seat]
    if game.refereed and cost > player.purse:
        short = f"That takes £{cost}, and {game.has(seat)}."
        if not player.investments:
            raise Refused(f"{short} Undo what {name} spent it on, or correct their money first.")
        turn, amount = player.investments[-1]
        raise Refused(
            f"{short} Take back an investment first, such as their £{amount} in turn {turn}."
        )


def charge(game: Game, seat: int, cost: int, what: str) -> None:
    need_money(game, seat, cost)
    game.pay(seat, -cost, what)


def _market(game: Game, turn: int | None) -> Market:
    turn = turn or game.turn
    if turn > game.turn:
        raise Refused(f"Turn {turn} has not begun.")
    for market in game.markets():
        if market.turn == turn:
            return market
    raise Refused(f"This game did not keep turn {turn}'s sales. Correct the money instead.")


def set_prices(game: Game, turn: int | None = None, **prices: int) -> list[str]:
    """Also stands in for a price roll, and prices that turn's sales afresh."""
    if game.phase == "setup":
        raise Refused("Prices come after the rolls for the starting areas. Enter those first.")
    market = _market(game, turn)
    said, sold = [], [market.worth(*sale) for sale in market.sales]
    for ore, price in prices.items():
        steps = game.board.price_steps(ore)
        if price not in steps:
            raise Refused(f"{ore.title()} sells for {listed((f'£{p}' for p in steps), 'or')}.")
        if price == market.prices[ore]:
            continue
        market.prices[ore] = price
        if market.turn < game.turn:
            said.append(f"{ore.title()} was £{price} in turn {market.turn}.")
        else:
            game.rolls = [roll for roll in game.rolls if roll != ("price", ore)]
            said.append(f"{ore.title()} is £{price}.")
        # The latest price also decides the next roll's modifiers.
        if not any(later.prices[ore] for later in game.markets() if later.turn > market.turn):
            game.prices[ore] = price
    for seat, before in enumerate(sold):
        after = market.worth(*market.sales[seat])
        if after != before:
            charge(game, seat, before - after, "Sale at the corrected price")
            said.append(f"{game.names[seat]}'s sale comes to £{after}.")
    return said


def set_sale(
    game: Game, player: str, turn: int | None = None, area: str | None = None, **cubes: int
) -> list[str]:
    """Replaces all that a player sold in a turn. With `area`, that mine's cubes follow."""
    seat, market = game.seat(player), _market(game, turn)
    name, before = game.names[seat], market.sales[seat]
    if market.turn == game.turn and not game.has_sold():
        raise Refused(f"This turn's ore is not sold yet. Correct the ore that {name} holds.")
    tin, copper = after = cubes.get("tin", before[0]), cubes.get("copper", before[1])
    if after == before:
        return []
    for ore, count in zip(ORES, after, strict=True):
        if count and market.prices[ore] is None:
            raise Refused(f"Set turn {market.turn}'s price of {ore} first.")
    takings, words = market.worth(*after), ore_words(*after)
    charge(game, seat, market.worth(*before) - takings, f"Sale corrected to {words}")
    market.sales[seat] = after
    if market.turn == game.turn:
        game.players[seat].sale = after
    said = [f"{name} sold {words} for £{takings} in turn {market.turn}."]
    if area is None:
        return said
    key, left = game.find(area), (before[0] - tin, before[1] - copper)
    for ore, change in zip(ORES, left, strict=True):
        if (there := getattr(game.areas[key], ore)) + change < 0:
            raise Refused(f"{game.called(key)} has only {there} {ore}. Correct its cubes first.")
    return said + game.add_cubes(key, *left)
