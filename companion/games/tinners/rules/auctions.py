"""Building a mine: bid by bid, or just the result."""

from companion.core.errors import Refused
from companion.core.fields import NAME, Int
from companion.core.moves import Event, Move
from companion.games.tinners.rules.flow import chooser, short_of_time, spend, tell, waiting
from companion.games.tinners.rules.state import MINES, Auction, Game


def cannot_bid(game: Game, seat: int, amount: int) -> str:
    """Why this player may not bid so much, or nothing."""
    if seat in game.passed:
        return f"{game.names[seat]} has passed, and cannot bid."
    if len(game.mines(seat)) >= MINES:
        return f"{game.names[seat]} has built all {MINES} mines."
    if amount > game.players[seat].purse:
        return f"The bid is £{amount}, and {game.has(seat)}."
    return short_of_time(game, seat, "build_mine")


def review(game: Game) -> list[str]:
    """Keeps a running auction true to a correction."""
    auction = game.auction
    if auction is None:
        return []
    if game.areas[auction.area].owner is not None or cannot_bid(game, auction.leader, auction.bid):
        game.auction = None
        return [f"The auction for {game.called(auction.area)} is off."]
    return _go_round(game, auction, auction.bidder)


def _need_bidder(game: Game, seat: int, amount: int) -> None:
    if why := cannot_bid(game, seat, amount):
        raise Refused(why)


def _lot(game: Game, area: str) -> str:
    key = game.find(area)
    owner = game.areas[key].owner
    if owner is not None:
        raise Refused(f"{game.names[owner]} already has a mine in {game.called(key)}.")
    return key


def _build_mine(game: Game, area: str, winner: str, price: int) -> Event:
    opener, key, seat = chooser(game, "actions"), _lot(game, area), game.seat(winner)
    _need_bidder(game, seat, price)
    if why := cannot_bid(game, opener, 1):
        raise Refused(f"{game.names[opener]} cannot open an auction. {why}")
    return tell(game, *_award(game, key, seat, price))


def _auction(game: Game, area: str, bid: int) -> Event:
    seat, key = chooser(game, "actions"), _lot(game, area)
    _need_bidder(game, seat, bid)
    game.auction = Auction(key, bid, leader=seat, bidder=seat)
    game.touch(key)
    opened = f"{game.names[seat]} opens at £{bid} for {game.called(key)}."
    return tell(game, opened, *_go_round(game, game.auction, seat))


def _running(game: Game) -> Auction:
    game.need_referee()
    if game.auction is None:
        raise Refused(f"No auction is running. {waiting(game)}")
    return game.auction


def _bid(game: Game, amount: int) -> Event:
    auction = _running(game)
    seat = auction.bidder
    if amount <= auction.bid:
        raise Refused(
            f"{game.names[auction.leader]} has bid £{auction.bid}. Bid more, or drop out."
        )
    _need_bidder(game, seat, amount)
    auction.bid, auction.leader = amount, seat
    return tell(game, f"{game.names[seat]} bids £{amount}.", *_go_round(game, auction, seat))


def _drop(game: Game) -> Event:
    auction = _running(game)
    seat = auction.bidder
    auction.dropped.append(seat)
    return tell(game, f"{game.names[seat]} drops out.", *_go_round(game, auction, seat))


def _go_round(game: Game, auction: Auction, first: int) -> list[str]:
    """Finds the next bidder clockwise from `first`, or else ends the auction."""
    seats = len(game.names)
    for step in range(seats):
        seat = (first + step) % seats
        out = seat == auction.leader or seat in auction.dropped
        if not out and not cannot_bid(game, seat, auction.bid + 1):
            auction.bidder = seat
            return []
    game.auction = None
    return _award(game, auction.area, auction.leader, auction.bid)


def _award(game: Game, key: str, seat: int, price: int) -> list[str]:
    game.areas[key].owner = seat
    game.touch(key)
    game.pay(seat, -price, f"Mine in {game.called(key)}")
    if game.areas[key].empty:
        game.rolls.append(("mine", key))
    built = f"{game.names[seat]} builds a mine in {game.called(key)} for £{price}."
    return [built, *spend(game, seat, "build_mine")]


_BID = Int(1, 9999)
MOVES = {
    "build_mine": Move(_build_mine, {"area": NAME, "winner": NAME, "price": _BID}),
    "auction": Move(_auction, {"area": NAME, "bid": _BID}),
    "bid": Move(_bid, {"amount": _BID}),
    "drop": Move(_drop),
}
