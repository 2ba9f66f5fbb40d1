"""What is legal now: one offer for each action and area, with its cost and range."""

from collections.abc import Iterator

from companion.core.messages import msg
from companion.core.moves import Offer
from companion.games.tinners.rules.auctions import cannot_bid
from companion.games.tinners.rules.board import CUBES, MAX_PIPS
from companion.games.tinners.rules.ending import tied
from companion.games.tinners.rules.flow import active, open_amounts, prospects, short_of_time
from companion.games.tinners.rules.investing import MAX_MONEY, MAX_SOLD
from companion.games.tinners.rules.state import MIN_BID, TIME, Game
from companion.games.tinners.rules.words import PIECE_LABELS


def offers(game: Game) -> Iterator[Offer]:
    seat = active(game)
    if game.rolls:
        dice = dict.fromkeys(CUBES, 0)
        yield Offer({"type": "roll", **dice}, msg("Enter the roll"), {"most": MAX_PIPS})
        if game.board.faces:
            yield Offer({"type": "roll"}, msg("Let the box roll"))
    if not game.refereed:
        yield from _score_only(game)
    elif game.rolls or seat is None:
        return
    elif game.auction:
        least, most = game.auction.bid + 1, game.players[seat].purse
        yield Offer(
            {"type": "bid", "amount": least}, msg("Bid £{amount}", amount=least), {"most": most}
        )
        yield Offer({"type": "drop"}, msg("Drop out"))
    elif game.phase == "prospect":
        for key in prospects(game):
            yield Offer(
                {"type": "prospect", "area": key}, msg("Prospect in {area}", area=game.called(key))
            )
    else:
        yield from _actions(game, seat) if game.phase == "actions" else _investments(game, seat)
        yield Offer({"type": "pass"}, msg("Pass"))


def _score_only(game: Game) -> Iterator[Offer]:
    if leaders := tied(game):
        money = {game.names[seat]: 0 for seat in leaders}
        yield Offer(
            {"type": "tie_break", "money": money}, msg("Break the tie"), {"most": MAX_MONEY}
        )
    if game.phase == "over":
        return
    for seat, name in enumerate(game.names):
        yield from _investments(game, seat)
        if not game.rolls:
            sale = {"type": "sell", "player": name, "tin": 0, "copper": 0}
            yield Offer(sale, msg("Sell ore"), {"most": MAX_SOLD})
    yield Offer({"type": "next_turn"}, msg("End turn {turn}", turn=game.turn))


def _investments(game: Game, seat: int) -> Iterator[Offer]:
    for amount in open_amounts(game, seat):
        command = {"type": "invest", "player": game.names[seat], "amount": amount}
        points = game.board.points_for(game.turn, amount)
        yield Offer(command, msg("Invest £{amount}", amount=amount), {"points": points})


def _actions(game: Game, seat: int) -> Iterator[Offer]:
    can = {action for action in TIME if not short_of_time(game, seat, action)}
    places, supply = game.board.places, game.supply
    for key in game.mines(seat):
        if loads := _loads(game, seat, key):
            best = {"tin": loads[0]["tin"], "copper": loads[0]["copper"]}
            most, each = _most_cubes(game, seat, key), game.areas[key].water
            detail = {"time": TIME["mine"], "most": most, "cost_each": each, "loads": loads}
            yield Offer(
                {"type": "mine", "area": key, **best},
                msg("Mine {area}", area=places[key].name),
                detail,
            )
    if not cannot_bid(game, seat):
        name, time = game.names[seat], {"time": TIME["build_mine"]}
        for key, area in game.areas.items():
            if area.owner is None:
                built = {"type": "build_mine", "area": key, "winner": name, "price": MIN_BID}
                opened = {"type": "auction", "area": key, "bid": MIN_BID}
                yield Offer(built, msg("Build in {area}", area=places[key].name), time)
                yield Offer(opened, msg("Auction {area}", area=places[key].name), time)
    for piece in PIECE_LABELS:
        if piece in can and getattr(supply, f"{piece}s"):
            for key, area in game.areas.items():
                if not getattr(area, piece) and (piece != "port" or places[key].coast):
                    label = msg(
                        "{piece} in {area}", piece=PIECE_LABELS[piece], area=places[key].name
                    )
                    yield Offer({"type": piece, "area": key}, label, {"time": TIME[piece]})
    if "adit" in can and supply.adits:
        for key, place in places.items():
            for beside in place.neighbours:
                if key < beside and beside not in game.areas[key].adits:
                    command = {"type": "adit", "areas": [key, beside]}
                    label = msg(
                        "Adit from {area} to {other}", area=place.name, other=places[beside].name
                    )
                    yield Offer(command, label, {"time": TIME["adit"]})
    if supply.pumps:
        detail = {"time": TIME["pump"], "most": max(supply.pumps)}
        for key, area in game.areas.items():
            if area.water:
                drained = [key] * min(area.water, max(supply.pumps))
                yield Offer(
                    {"type": "pump", "areas": drained},
                    msg("Pump {area}", area=places[key].name),
                    detail,
                )
    yield Offer({"type": "pasties"}, msg("Sell pasties"), {"time": TIME["pasties"]})


def _most_cubes(game: Game, seat: int, key: str) -> int:
    area = game.areas[key]
    affordable = game.players[seat].purse // area.water if area.water else area.capacity
    return min(area.capacity, area.tin + area.copper, affordable)


def _loads(game: Game, seat: int, key: str) -> list[dict[str, int]]:
    """The likely amounts, best first: a full load led by either ore, or that ore alone."""
    area, most = game.areas[key], _most_cubes(game, seat, key)
    tin, copper = min(most, area.tin), min(most, area.copper)
    amounts = {(tin, most - tin), (most - copper, copper), (tin, 0), (0, copper)} - {(0, 0)}
    loads = [
        {"tin": t, "copper": c, "cost": cost, "profit": game.worth(t, c) - cost}
        for t, c in sorted(amounts)
        for cost in [(t + c) * area.water]
    ]
    return sorted(loads, key=lambda load: (-load["profit"], load["cost"]))
