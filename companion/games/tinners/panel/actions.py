"""The referee's action step: who acts, their choice of action, and auctions."""

from functools import partial

from companion.core.fields import Json
from companion.core.moves import Offer
from companion.games.tinners.panel.parts import (
    Dial,
    GameScene,
    arrows,
    draw_header,
    form,
    pounds,
    tag,
)
from companion.games.tinners.panel.picker import Picker
from companion.games.tinners.panel.report import draw_report
from companion.games.tinners.panel.small_map import draw_map
from companion.games.tinners.rules.auctions import cannot_bid
from companion.games.tinners.rules.flow import active, last_action, ore_words
from companion.games.tinners.rules.state import TIME, TIME_POINTS
from companion.panel.canvas import Canvas
from companion.panel.context import ScreenContext
from companion.panel.fonts import LARGE, SMALL
from companion.panel.scene import Item, Key, Keys
from companion.panel.widgets import Menu

_ACTIONS = {
    "mine": "Mine ore",
    "build_mine": "Build mine",
    "miner": "Miner",
    "port": "Port",
    "adit": "Adit",
    "train": "Train",
    "pump": "Pumps",
    "pasties": "Pasties",
}


class _Turn(GameScene):
    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        seat = active(self.game)
        assert seat is not None
        self.seat, self.name = seat, self.game.names[seat]

    def _draw_player(self, canvas: Canvas) -> None:
        player = self.game.players[self.seat]
        draw_header(canvas, self.game)
        canvas.rect(0, 8, 128, 16, fill=True)
        canvas.text(127, 8, "last" if last_action(self.game) else "time", align="right", ink=False)
        canvas.text(127, 16, f"{player.time}/{TIME_POINTS}", align="right", ink=False)
        money = canvas.text(102, 8, pounds(player.purse), LARGE, align="right", ink=False)
        canvas.fit(1, 8, 97 - money, 16, self.name, ink=False)


class Acting(_Turn):
    """Who acts, above what the last command did."""

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self._since = context.now()

    def keys(self) -> Keys:
        menu = Menu(self.context, f"{self.name}: action", self._actions)
        return {
            "go": Key(partial(self.context.push, menu), "act"),
            "lost": Key(partial(self.context.send, {"type": "pass"}), "pass"),
        }

    def draw(self, canvas: Canvas) -> None:
        self._draw_player(canvas)
        draw_report(canvas, self.context, 24, self._since)

    def _actions(self) -> list[Item]:
        offered = {offer.command["type"] for offer in self.context.offers()}
        items = [
            Item(label, partial(self._choose, kind), f"time {TIME[kind]}")
            for kind, label in _ACTIONS.items()
            if kind in offered
        ]
        return [*items, Item("Pass", partial(self._play, "pass"))]

    def _play(self, kind: str, **fields: object) -> None:
        self.context.submit({"type": kind, **fields})

    def _choose(self, kind: str) -> None:
        offers = self.context.offers(kind)
        if kind == "pasties":
            self._play(kind)
        elif kind == "pump":
            self._pump([], offers[0].detail["most"])
        elif kind == "mine" and len(offers) == 1:
            self._loads(offers[0])
        else:
            by_areas = {tuple(o.command.get("areas") or [o.command["area"]]): o for o in offers}
            then = {"mine": self._loads, "build_mine": self._build}.get(kind, self._take)
            self.context.push(
                Picker(
                    self.context,
                    _ACTIONS[kind],
                    list(by_areas),
                    lambda *keys: then(by_areas[keys]),
                    near=self.seat,
                )
            )

    def _take(self, offer: Offer) -> None:
        self.context.submit(offer.command)

    def _loads(self, offer: Offer) -> None:
        key = offer.command["area"]
        items = [
            Item(
                ore_words(load["tin"], load["copper"]).replace(" and", ",").replace("per", ""),
                partial(self._play, "mine", area=key, tin=load["tin"], copper=load["copper"]),
                f"£{load['cost']} {load['profit']:+}",
            )
            for load in offer.detail["loads"]
        ]
        items.append(Item("Other amount", partial(self._any_load, offer)))
        title = f"{SMALL.cut(self.game.called(key), 55)}: cost, profit"
        self.context.push(Menu(self.context, title, lambda: items))

    def _any_load(self, offer: Offer) -> None:
        key, most = offer.command["area"], offer.detail["most"]
        area = self.game.areas[key]
        tin = Dial("Tin", range(min(most, area.tin) + 1), offer.command["tin"])
        copper = Dial("Copper", range(min(most, area.copper) + 1), offer.command["copper"])
        self.context.push(
            form(
                self.context,
                f"Up to {most} cubes",
                [tin, copper],
                "mine",
                lambda: {**offer.command, "tin": tin.value, "copper": copper.value},
                lambda: [Item("Cost", None, pounds((tin.value + copper.value) * area.water))],
            )
        )

    def _build(self, offer: Offer) -> None:
        game, key = self.game, offer.command["area"]
        bidders = [seat for seat in range(len(game.names)) if not cannot_bid(game, seat, 1)]
        richest = max(game.players[seat].purse for seat in bidders)
        price = Dial("Price", range(1, richest + 1), 1, pounds)
        winner = Dial("Winner", [game.names[seat] for seat in bidders], self.name)
        opening = Item("Bid by bid", lambda: self._play("auction", area=key, bid=price.value))

        def result() -> Json:
            return {**offer.command, "winner": winner.value, "price": price.value}

        title = f"Auction: {game.called(key)}"
        self.context.push(
            form(self.context, title, [price, winner], "build", result, lambda: [opening])
        )

    def _pump(self, taken: list[str], stack: int) -> None:
        """Asks for one cube after another, until the stack or the water runs out."""
        wet = [[key] for key, area in self.game.areas.items() if area.water > taken.count(key)]
        finish = partial(self._play, "pump", areas=taken)
        if len(taken) == stack or not wet:
            finish()
            return
        self.context.push(
            Picker(
                self.context,
                f"Pump {len(taken) + 1}/{stack}",
                wet,
                lambda key: self._pump([*taken, key], stack),
                near=self.seat,
                finish=Key(finish, "done") if taken else None,
            )
        )


class Bidding(_Turn):
    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        auction = self.game.auction
        assert auction is not None
        self._auction, self._amount = auction, auction.bid + 1

    def keys(self) -> Keys:
        return {
            "go": Key(partial(self.context.send, {"type": "bid", "amount": self._amount}), "bid"),
            "lost": Key(partial(self.context.send, {"type": "drop"}), "drop"),
            **arrows(self._change, "£"),
        }

    def draw(self, canvas: Canvas) -> None:
        game, auction = self.game, self._auction
        self._draw_player(canvas)
        draw_map(canvas, game, (0, 25, 44, 31), [auction.area])
        canvas.text(46, 25, game.called(auction.area))
        leader = SMALL.cut(tag(game.names[auction.leader]), 40)
        canvas.text(46, 33, f"{leader} bid £{auction.bid}")
        canvas.text(46, 41, f"Bid £{self._amount}?", LARGE)

    def _change(self, by: int) -> None:
        most = self.game.players[self.seat].purse
        self._amount = max(self._auction.bid + 1, min(most, self._amount + by))
