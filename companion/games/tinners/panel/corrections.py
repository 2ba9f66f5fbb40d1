"""Corrections from the box's menu."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from companion.core.messages import Message, msg, verbatim
from companion.core.moves import Command
from companion.games.tinners.panel.parts import Dial, game_on
from companion.games.tinners.panel.picker import Picker
from companion.games.tinners.panel.printed_map import open_corrections
from companion.games.tinners.rules.board import (
    CUBES,
    LARGEST_STACK,
    MAX_PIPS,
    MAX_SUPPLY,
    ORES,
    SIDES,
)
from companion.games.tinners.rules.flow import active
from companion.games.tinners.rules.investing import MAX_MONEY, MAX_SOLD
from companion.games.tinners.rules.passes import passes
from companion.games.tinners.rules.state import CUBES_IN_A_BOX, MAX_HELD, TIME_POINTS, Game, Market
from companion.games.tinners.rules.words import CUBE_LABELS, PIECE_LABELS, SUPPLY_LABELS, pounds
from companion.panel.keys import Item, Key, appended
from companion.panel.scene import ScreenContext
from companion.panel.widgets import Menu, yes_no

_PASSES = {"auction": msg("auction"), "actions": msg("actions"), "invest": msg("investing")}
_PLACES = (msg("1st"), msg("2nd"), msg("3rd"), msg("4th"))
_SOLD = {"tin": msg("Tin sold"), "copper": msg("Copper sold")}
_HELD = {"tin": msg("Tin held"), "copper": msg("Copper held")}
# A form's values by field, and what turns those that were changed into a command.
_Values = dict[str, Any]
_MakeCommand = Callable[[_Values], Command]


class _Form(Menu):
    """Opens on the present values, and sends only those that were changed.

    `about` says whose numbers they are. Turning one of its dials shows that subject's own.
    """

    def __init__(
        self,
        context: ScreenContext,
        title: Message,
        fill: Callable[[], dict[str, Dial]],
        command: _MakeCommand,
        about: dict[str, Dial] | None = None,
    ) -> None:
        super().__init__(context, title, self._lines, Key(self._save, msg("save")))
        self._fill, self._command, self._about = fill, command, about or {}
        self._subject: _Values | None = None
        self._dials: dict[str, Dial] = {}
        self._present: _Values = {}

    def _lines(self) -> list[Item]:
        if _values(self._about) != self._subject:
            self._subject, self._dials = _values(self._about), self._fill()
            self._present = _values(self._dials)
        return [dial.item() for dial in (*self._about.values(), *self._dials.values())]

    def _save(self) -> None:
        edits = {k: value for k, value in _values(self._dials).items() if value != self._present[k]}
        if edits:
            self.context.submit(self._command(_values(self._about) | edits))
        else:
            self.context.close_all()
            self.context.say(msg("Nothing was changed."))


def _values(dials: dict[str, Dial]) -> _Values:
    return {field: dial.value for field, dial in dials.items()}


def _typed(kind: str, **fixed: str) -> _MakeCommand:
    return lambda fields: {"type": kind, **fixed, **fields}


class Corrections:
    def __init__(self, context: ScreenContext) -> None:
        self._context = context

    def open(self) -> None:
        self._context.push(Menu(self._context, msg("Correct"), self._items))

    def _items(self) -> list[Item]:
        game = game_on(self._context)
        items = [Item(msg("Prices"), self._prices), Item(msg("Investment"), self._investment)]
        if game.refereed:
            items += [
                Item(msg("Money or time"), partial(self._whose, self._player)),
                Item(msg("Cubes"), partial(self._pick, msg("Cubes"), self._cubes)),
                Item(msg("Pieces"), partial(self._pick, msg("Pieces"), self._pieces)),
                Item(msg("Developments left"), self._developments),
            ]
        if game.phase == "actions":
            items += [
                Item(msg("Overrule: port"), partial(self._pick, msg("Port"), self._port)),
                Item(msg("Overrule: adit"), partial(self._pick, msg("Adit from"), self._adit)),
            ]
        return [*items, Item(msg("Dice faces"), self._faces), *appended(self._more_items(game))]

    def _more_items(self, game: Game) -> Iterator[Item]:
        if game.has_sold() or game.past_markets:
            yield Item(msg("Sale"), partial(self._whose, self._sale))
        if passes(game):
            yield Item(msg("Take back a pass"), self._passes)
        if game.refereed:
            yield Item(msg("Order of play"), self._order)
            title, correct = msg("Printed map"), partial(open_corrections, self._context)
            yield Item(title, partial(self._pick, title, correct))
        elif any(player.money is not None for player in game.players):
            yield Item(msg("Tie-break money"), partial(self._whose, self._player, paid=True))

    def _form(self, title: Message, dials: dict[str, Dial], command: _MakeCommand) -> None:
        self._context.push(_Form(self._context, title, lambda: dials, command))

    def _pick(self, title: Message, chosen: Callable[[str], object]) -> None:
        game = game_on(self._context)
        areas = [[key] for key in game.areas]
        self._context.push(Picker(self._context, title, areas, chosen, near=active(game)))

    def _by_turn(
        self,
        title: Message,
        markets: list[Market],
        fill: Callable[[Market], dict[str, Dial]],
        command: _MakeCommand,
    ) -> None:
        by_turn = {market.turn: market for market in markets}
        turn = Dial(msg("Turn"), list(by_turn), markets[-1].turn, appended=True)
        self._context.push(
            _Form(self._context, title, lambda: fill(by_turn[turn.value]), command, {"turn": turn})
        )

    def _prices(self) -> None:
        game = game_on(self._context)

        def dial(ore: str, price: int | None) -> Dial:
            choices = [None] * (price is None) + [*game.board.price_steps(ore)]
            return Dial(
                CUBE_LABELS[ore], choices, price, lambda to: pounds(to) if to else msg("not set")
            )

        def fill(market: Market) -> dict[str, Dial]:
            return {ore: dial(ore, market.prices[ore]) for ore in ORES}

        self._by_turn(msg("Prices"), game.markets(), fill, _typed("set_prices"))

    def _sale(self, seat: int) -> None:
        game = game_on(self._context)
        name, mines = game.names[seat], game.mines(seat)

        def fill(market: Market) -> dict[str, Dial]:
            dials = {
                ore: Dial(_SOLD[ore], range(MAX_SOLD + 1), count)
                for ore, count in zip(ORES, market.sales[seat], strict=True)
            }
            if mines:
                dials["area"] = Dial(
                    msg("Cubes too"),
                    ["", *mines],
                    "",
                    lambda key: game.called(key) if key else msg("no"),
                )
            return dials

        markets = game.markets() if game.has_sold() else game.past_markets
        self._by_turn(
            msg("{player}'s sale", player=name), markets, fill, _typed("set_sale", player=name)
        )

    def _investment(self) -> None:
        game = game_on(self._context)
        made = [(box, seat) for seat, p in enumerate(game.players) for box in p.investments[-1:]]
        nobodys = (game.turn, game.board.amounts[0]), 0
        (turn, amount), seat = max(made, key=lambda cube: cube[0][0], default=nobodys)
        about = {
            "player": Dial(msg("Player"), game.names, game.names[seat]),
            "turn": Dial(msg("Turn"), range(1, game.turn + 1), turn),
            "amount": Dial(msg("Box"), game.board.amounts, amount, pounds),
        }

        def fill() -> dict[str, Dial]:
            box = game.box(about["turn"].value, about["amount"].value)
            theirs = box.count(game.seat(about["player"].value))
            return {"cubes": Dial(msg("Their cubes"), range(CUBES_IN_A_BOX + 1), theirs)}

        self._context.push(
            _Form(self._context, msg("Investment"), fill, _typed("set_investment"), about)
        )

    def _passes(self) -> None:
        game = game_on(self._context)
        items = [
            Item(verbatim(name), partial(self._context.submit, command), _PASSES[step])
            for seat, step in passes(game)
            for name in [game.names[seat]]
            for command in [{"type": "take_back_pass", "player": name, "step": step}]
        ]
        self._context.push(Menu(self._context, msg("Take back whose pass?"), lambda: items))

    def _whose(self, chosen: Callable[[int], object], *, paid: bool = False) -> None:
        game = game_on(self._context)
        items = [
            Item(verbatim(name), partial(chosen, seat))
            for seat, name in enumerate(game.names)
            if not paid or game.players[seat].money is not None
        ]
        self._context.push(Menu(self._context, msg("Whose?"), lambda: items))

    def _player(self, seat: int) -> None:
        game = game_on(self._context)
        player, name = game.players[seat], game.names[seat]
        dials = {"money": Dial(msg("Money"), range(MAX_MONEY + 1), player.purse, pounds)}
        if game.refereed:
            dials["time"] = Dial(msg("Time spent"), range(TIME_POINTS + 1), player.time)
        for ore in ORES if game.phase == "actions" else ():
            dials[ore] = Dial(_HELD[ore], range(MAX_HELD + 1), getattr(player, ore))
        self._adjust(name, {"player": name}, dials)

    def _cubes(self, key: str) -> None:
        game = game_on(self._context)
        dials = {
            cube: Dial(CUBE_LABELS[cube], range(MAX_HELD + 1), vars(game.areas[key])[cube])
            for cube in CUBES
        }
        self._adjust(game.called(key), {"area": key}, dials)

    def _adjust(self, name: str, whose: _Values, dials: dict[str, Dial]) -> None:
        before = _values(dials)

        def command(after: _Values) -> Command:
            return {"type": "adjust", **whose, **{f: after[f] - before[f] for f in after}}

        self._form(verbatim(name), dials, command)

    def _pieces(self, key: str) -> None:
        game = game_on(self._context)
        area = game.areas[key]
        owner = "" if area.owner is None else game.names[area.owner]
        dials = {
            "owner": Dial(msg("Mine"), ["", *game.names], owner, lambda name: name or msg("none"))
        }
        for piece, label in PIECE_LABELS.items():
            dials[piece] = Dial(label, (False, True), getattr(area, piece), yes_no)
        ends = {f"adit:{end}": end for end in (*game.board.places[key].neighbours, *area.adits)}
        for field, end in ends.items():
            label = msg("Adit to {area}", area=game.called(end))
            dials[field] = Dial(label, (False, True), end in area.adits, yes_no, appended=True)

        def command(edits: _Values) -> Command:
            pieces = {piece: there for piece, there in edits.items() if piece not in ends}
            adits = {"adits": [end for field, end in ends.items() if dials[field].value]}
            return {
                "type": "set_pieces",
                "area": key,
                **pieces,
                **(adits if pieces != edits else {}),
            }

        self._form(verbatim(game.called(key)), dials, command)

    def _order(self) -> None:
        game = game_on(self._context)
        dials = {
            str(seat): Dial(label, game.names, game.names[seat])
            for label, seat in zip(_PLACES, game.order, strict=False)
        }

        def command(_edits: _Values) -> Command:
            return {"type": "set_order", "order": [dial.value for dial in dials.values()]}

        self._form(msg("Order of play"), dials, command)

    def _developments(self) -> None:
        supply = vars(game_on(self._context).supply)
        counts, pumps = range(MAX_SUPPLY + 1), supply["pumps"]
        dials = {key: Dial(label, counts, supply[key]) for key, label in SUPPLY_LABELS.items()}
        sizes = {str(size): size for size in range(1, max([LARGEST_STACK, *pumps]) + 1)}
        for key, size in sizes.items():
            dials[key] = Dial(msg("Pumps of {size}", size=size), counts, pumps.count(size))

        def command(edits: _Values) -> Command:
            left = {pieces: count for pieces, count in edits.items() if pieces not in sizes}
            stacks = [size for key, size in sizes.items() for _ in range(dials[key].value)]
            return {"type": "set_developments", **left} | (
                {"pumps": stacks} if left != edits else {}
            )

        self._form(msg("Left this turn"), dials, command)

    def _port(self, key: str) -> None:
        self._context.submit({"type": "port", "area": key, "overrule": True})

    def _adit(self, key: str) -> None:
        self._pick(
            msg("Adit to"),
            lambda end: self._context.submit(
                {"type": "adit", "areas": [key, end], "overrule": True}
            ),
        )

    def _faces(self) -> None:
        known = game_on(self._context).board.faces
        faces = known or {die: [0] * SIDES for die in CUBES}
        dials = {
            f"{die} {side}": Dial(
                msg("{die} face {number}", die=CUBE_LABELS[die], number=side + 1),
                range(MAX_PIPS + 1),
                pips,
            )
            for die in CUBES
            for side, pips in enumerate(faces[die])
        }

        def command(edits: _Values) -> Command:
            changed = {field.split()[0] for field in edits} if known else CUBES
            dice = {die: [dials[f"{die} {side}"].value for side in range(SIDES)] for die in CUBES}
            return {"type": "set_faces"} | {die: dice[die] for die in CUBES if die in changed}

        self._form(msg("Your dice"), dials, command)
