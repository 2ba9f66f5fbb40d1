"""Building a mine: bid by bid, or just the result."""

from companion.core.errors import Refused
from companion.core.fields import NAME, Int
from companion.core.messages import Message, joined, msg
from companion.core.moves import Event, Move
from companion.games.tinners.rules.flow import chooser, short_of_time, spend, tell, waiting
from companion.games.tinners.rules.state import MIN_BID, MINES, Auction, Game


def cannot_bid(game: Game, seat: int, amount: int = MIN_BID) -> Message | None:
    """Why this player may not bid so much, or None."""
    if seat in game.passed:
        return msg("{player} has passed, and cannot bid.", player=game.names[seat])
    if len(game.mines(seat)) >= MINES:
        return msg("{player} has built all {limit} mines.", player=game.names[seat], limit=MINES)
    if amount > game.players[seat].purse:
        return msg(
            "The bid is £{amount}, and {player} has £{money}.",
            amount=amount,
            player=game.names[seat],
            money=game.players[seat].purse,
        )
    return short_of_time(game, seat, "build_mine")


def review(game: Game) -> list[Message]:
    """After a correction, calls off a running auction or skips a bidder, if need be."""
    auction = game.auction
    if auction is None:
        return []
    if game.areas[auction.area].owner is not None or cannot_bid(game, auction.leader, auction.bid):
        game.auction = None
        return [msg("The auction for {area} is off.", area=game.called(auction.area))]
    return _go_round(game, auction, auction.bidder)


def _need_bidder(game: Game, seat: int, amount: int) -> None:
    if why := cannot_bid(game, seat, amount):
        raise Refused(why)


def _lot(game: Game, area: str) -> str:
    key = game.find(area)
    owner = game.areas[key].owner
    if owner is not None:
        raise Refused(
            msg(
                "{owner} already has a mine in {area}.",
                owner=game.names[owner],
                area=game.called(key),
            )
        )
    return key


def _build_mine(game: Game, area: str, winner: str, price: int) -> Event:
    opener, key, seat = chooser(game, "actions"), _lot(game, area), game.seat(winner)
    _need_bidder(game, seat, price)
    if why := cannot_bid(game, opener):
        raise Refused(
            joined([msg("{player} cannot open an auction.", player=game.names[opener]), why])
        )
    return tell(game, *_award(game, key, seat, price))


def _auction(game: Game, area: str, bid: int) -> Event:
    seat, key = chooser(game, "actions"), _lot(game, area)
    _need_bidder(game, seat, bid)
    game.auction = Auction(key, bid, leader=seat, bidder=seat)
    game.touch(key)
    opened = msg(
        "{player} opens at £{bid} for {area}.",
        player=game.names[seat],
        bid=bid,
        area=game.called(key),
    )
    return tell(game, opened, *_go_round(game, game.auction, seat))


def _running(game: Game) -> Auction:
    game.need_referee()
    if game.auction is None:
        raise Refused(joined([msg("No auction is running."), waiting(game)]))
    return game.auction


def _bid(game: Game, amount: int) -> Event:
    auction = _running(game)
    seat = auction.bidder
    if amount <= auction.bid:
        raise Refused(
            msg(
                "{leader} has bid £{bid}. Bid more, or drop out.",
                leader=game.names[auction.leader],
                bid=auction.bid,
            )
        )
    _need_bidder(game, seat, amount)
    auction.bid, auction.leader = amount, seat
    return tell(
        game,
        msg("{player} bids £{amount}.", player=game.names[seat], amount=amount),
        *_go_round(game, auction, seat),
    )


def _drop(game: Game) -> Event:
    auction = _running(game)
    seat = auction.bidder
    auction.dropped.append(seat)
    return tell(
        game, msg("{player} drops out.", player=game.names[seat]), *_go_round(game, auction, seat)
    )


def _go_round(game: Game, auction: Auction, first: int) -> list[Message]:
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


def _award(game: Game, key: str, seat: int, price: int) -> list[Message]:
    game.areas[key].owner = seat
    game.touch(key)
    game.pay(seat, -price, ("build_mine", game.called(key)))
    if game.areas[key].empty:
        game.rolls.append(("mine", key))
    built = msg(
        "{player} builds a mine in {area} for £{price}.",
        player=game.names[seat],
        area=game.called(key),
        price=price,
    )
    return [built, *spend(game, seat, "build_mine")]


_BID = Int(MIN_BID, 9999)
MOVES = {
    "build_mine": Move(_build_mine, {"area": NAME, "winner": NAME, "price": _BID}),
    "auction": Move(_auction, {"area": NAME, "bid": _BID}),
    "bid": Move(_bid, {"amount": _BID}),
    "drop": Move(_drop),
}
