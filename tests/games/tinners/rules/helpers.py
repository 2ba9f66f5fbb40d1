"""A game of Tinners' Trail in a player's terms."""

from functools import cache
from importlib.resources import files
from random import Random

import pytest

from companion.core.errors import Refused
from companion.games.tinners import RULES
from companion.session.commands import CommandHistory, prepare

NAMES = ["Ann", "Bo", "Cy"]
FACES = {"tin": [0, 1, 1, 2, 2, 3], "copper": [0, 0, 1, 2, 3, 4], "water": [1, 1, 2, 2, 3, 4]}
BOARD_TEXT = files("companion.games.tinners").joinpath("tinners-board.toml").read_text("utf-8")


@cache
def standard_board():
    return RULES.library.read(BOARD_TEXT)


def new_play(players=NAMES, seed=0, **options):
    body = {"game": "tinners", "players": players, "options": options}
    return CommandHistory(prepare(body, lambda rules: standard_board(), Random(seed)))


class Game:
    """`game.mine(area="JUS", tin=1)` sends that command, and gives the words of the log."""

    def __init__(self, players=NAMES, **options):
        self.play = new_play(players, **{"order": players, **options})
        self.chance = Random(1)

    def send(self, kind, **fields):
        return self.play.send(self.play.check({"type": kind, **fields}, self.chance)).text

    def __getattr__(self, kind):
        return lambda **fields: self.send(kind.rstrip("_"), **fields)

    def __getitem__(self, field):
        return RULES.public(self.play.state)[field]

    def player(self, name):
        return next(player for player in self["players"] if player["name"] == name)

    def cubes(self, key):
        area = self["areas"][key]
        return area["tin"], area["copper"], area["water"]

    def dice(self, tin, copper, water):
        return self.roll(tin=tin, copper=copper, water=water)

    def price(self, tin, copper):
        self.roll(total=tin)
        self.roll(total=copper)
        return self["prices"]["tin"], self["prices"]["copper"]

    def refusal(self, kind, error=Refused, **fields):
        with pytest.raises(error) as caught:
            self.send(kind, **fields)
        return str(caught.value)

    def offered(self, kind):
        return [offer for offer in RULES.offers(self.play.state) if offer.command["type"] == kind]

    def pass_until(self, phase):
        while self["phase"] != phase:
            if self["roll"]:
                self.dice(2, 2, 2)
            elif self["phase"] == "prospect":
                self.send("prospect", area=self.offered("prospect")[0].command["area"])
            else:
                self.pass_()
        return self

    def reach_turn(self, turn):
        while self["turn"] < turn:
            self.pass_until("actions").pass_until("prices")
        return self.pass_until("actions")


def refereed(players=NAMES, **options):
    """Ready for turn 1's actions. Each starting area rolled 2, 2, 3; tin is £5 and copper £8."""
    game = Game(players, mode="referee", **options)
    while game["phase"] == "setup":
        game.dice(2, 2, 3)
    game.price(4, 6)
    return game


def area(key, neighbours="", **facts):
    plain = {"coast": True, "start": False, "tin": 0, "copper": 0}
    return {"id": key, **plain, "neighbours": neighbours.split(), **facts}


def random_command(state, chance):
    """A legal command: an offer, with amounts drawn from the ranges that it gives."""
    offers = RULES.offers(state)
    kinds = sorted({offer.command["type"] for offer in offers})
    kind = chance.choices(kinds, [_EAGERNESS.get(kind, 3) for kind in kinds])[0]
    offer = chance.choice([offer for offer in offers if offer.command["type"] == kind])
    command = dict(offer.command)
    if kind == "roll":
        command |= {die: chance.randint(0, 4) for die in ("tin", "copper", "water")}
    elif kind == "mine":
        load = chance.choice(offer.detail["loads"])
        command |= {"tin": load["tin"], "copper": load["copper"]}
    elif kind == "bid":
        command["amount"] = min(command["amount"] + chance.randrange(3), offer.detail["most"])
    elif kind == "sell":
        command |= {"tin": chance.randrange(6), "copper": chance.randrange(6)}
    return command


_EAGERNESS = {"mine": 12, "invest": 6, "pass": 2}
