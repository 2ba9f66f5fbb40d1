"""Corrections from the box's menu."""

from collections.abc import Callable
from functools import partial

from companion.games.fields import Json
from companion.games.tinners.board import CUBES, MOST_PIPS, ORES
from companion.games.tinners.flow import active
from companion.games.tinners.state import CUBES_IN_A_BOX, TIME_POINTS
from companion.panel.desk import Desk
from companion.panel.games.tinners.parts import Dial, form, game_on, pounds
from companion.panel.games.tinners.picker import Picker
from companion.panel.scene import Item
from companion.panel.widgets import Menu, yes_no

_PIECES = ("miner", "port", "train")


class Corrections:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def open(self) -> None:
        self._desk.push(Menu(self._desk, "Correct", self._items))

    def _items(self) -> list[Item]:
        game = game_on(self._desk)
        items = [Item("Prices", self._prices), Item("Investment", self._investment)]
        if game.refereed:
            items += [
                Item("Money or time", self._whose),
                Item("Cubes", partial(self._pick, "Cubes", self._cubes)),
                Item("Pieces", partial(self._pick, "Pieces", self._pieces)),
                Item("Developments left", self._developments),
            ]
        if game.phase == "actions":
            items += [
                Item("Overrule: port", partial(self._pick, "Port", self._port)),
                Item("Overrule: adit", partial(self._pick, "Adit from", self._adit)),
            ]
        return [*items, Item("Dice faces", self._faces)]

    def _form(self, title: str, dials: dict[str, Dial], command: Callable[[Json], Json]) -> None:
        def filled_in() -> Json:
            return command({field: dial.value for field, dial in dials.items()})

        self._desk.push(form(self._desk, title, list(dials.values()), "save", filled_in))

    def _pick(self, title: str, chosen: Callable[[str], object]) -> None:
        game = game_on(self._desk)
        areas = [[key] for key in game.areas]
        self._desk.push(Picker(self._desk, title, areas, chosen, near=active(game)))

    def _prices(self) -> None:
        game, dials = game_on(self._desk), {}
        for ore in ORES:
            steps = game.board.price_steps(ore)
            dials[ore] = Dial(ore.title(), steps, game.prices[ore] or steps[0], pounds)
        self._form("Prices", dials, lambda prices: {"type": "set_prices", **prices})

    def _investment(self) -> None:
        game = game_on(self._desk)
        dials = {
            "player": Dial("Player", game.names, game.names[0]),
            "turn": Dial("Turn", range(1, game.turn + 1), game.turn),
            "amount": Dial("Box", game.board.amounts, game.board.amounts[0], pounds),
            "cubes": Dial("Their cubes", range(CUBES_IN_A_BOX + 1), 0),
        }
        self._form("Investment", dials, lambda box: {"type": "set_investment", **box})

    def _whose(self) -> None:
        names = game_on(self._desk).names
        items = [Item(name, partial(self._player, seat)) for seat, name in enumerate(names)]
        self._desk.push(Menu(self._desk, "Whose?", lambda: items))

    def _player(self, seat: int) -> None:
        game = game_on(self._desk)
        player, name = game.players[seat], game.names[seat]
        dials = {
            "money": Dial("Money", range(player.purse + 100), player.purse, pounds),
            "time": Dial("Time spent", range(TIME_POINTS + 1), player.time),
        }
        for ore in ORES if game.phase == "actions" else ():
            dials[ore] = Dial(f"{ore.title()} held", range(100), getattr(player, ore))
        self._adjust(name, {"player": name}, dials)

    def _cubes(self, key: str) -> None:
        game = game_on(self._desk)
        dials = {
            cube: Dial(cube.title(), range(100), vars(game.areas[key])[cube]) for cube in CUBES
        }
        self._adjust(game.called(key), {"area": key}, dials)

    def _adjust(self, title: str, whose: Json, dials: dict[str, Dial]) -> None:
        before = {field: dial.value for field, dial in dials.items()}

        def command(after: Json) -> Json:
            return {"type": "adjust", **whose, **{f: after[f] - before[f] for f in before}}

        self._form(title, dials, command)

    def _pieces(self, key: str) -> None:
        game = game_on(self._desk)
        area = game.areas[key]
        owner = "" if area.owner is None else game.names[area.owner]
        dials = {"owner": Dial("Mine", ["", *game.names], owner, lambda name: name or "none")}
        for piece in _PIECES:
            dials[piece] = Dial(piece.title(), (False, True), getattr(area, piece), yes_no)
        self._form(game.called(key), dials, lambda on: {"type": "set_pieces", "area": key, **on})

    def _developments(self) -> None:
        supply = vars(game_on(self._desk).supply)
        dials = {k: Dial(k.title(), range(10), left) for k, left in supply.items() if k != "pumps"}
        pumps = supply["pumps"]
        sizes = {f"Pumps of {size}": size for size in range(1, max([3, *pumps]) + 1)}
        dials |= {label: Dial(label, range(10), pumps.count(size)) for label, size in sizes.items()}

        def command(left: Json) -> Json:
            stacks = [size for label, size in sizes.items() for _ in range(left.pop(label))]
            return {"type": "set_developments", **left, "pumps": stacks}

        self._form("Left this turn", dials, command)

    def _port(self, key: str) -> None:
        self._desk.submit({"type": "port", "area": key, "overrule": True})

    def _adit(self, key: str) -> None:
        self._pick(
            "Adit to",
            lambda end: self._desk.submit({"type": "adit", "areas": [key, end], "overrule": True}),
        )

    def _faces(self) -> None:
        faces = game_on(self._desk).board.faces or {die: [0] * 6 for die in CUBES}
        dials = {
            f"{die} {side}": Dial(f"{die.title()} face {side + 1}", range(MOST_PIPS + 1), pips)
            for die in CUBES
            for side, pips in enumerate(faces[die])
        }

        def command(pips: Json) -> Json:
            dice = {die: [pips[f"{die} {side}"] for side in range(6)] for die in CUBES}
            return {"type": "set_faces", **dice}

        self._form("Your dice", dials, command)
