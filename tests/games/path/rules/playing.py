"""A path game to play in a test, in a player's words."""

from importlib.resources import files
from itertools import pairwise
from random import Random

from companion.games.path import RULES
from companion.games.path.rules.cards import DIRECTIONS, beside

SHIPPED = files("companion.games.path").joinpath(RULES.library.file).read_text("utf-8")


def prepared(names, options, library=SHIPPED, chance=0):
    options = RULES.options.read(options, "options")
    return RULES.prepare(names, options, lambda: RULES.library.read(library), Random(chance))


def directions(card):
    """The arrows that follow a card from its start to its exit."""
    spaces = [mark[:2] for mark in card.split()]
    return [
        next(d for d in DIRECTIONS if beside(here, d, 6) == there)
        for here, there in pairwise(spaces)
    ]


class Game:
    def __init__(self, names, options):
        self.state = RULES.begin(names, prepared(names, options))
        self.events = []

    def __getattr__(self, field):
        return RULES.public(self.state)[field]

    def send(self, kind, left_ms=10_000, **fields):
        self.state, event = RULES.apply(self.state, {"type": kind, **fields}, left_ms)
        self.events.append(event)
        return self

    def start(self):
        return self.send("start")

    def time_up(self):
        return self.send("time_up", left_ms=0)

    def step(self, *arrows, **fields):
        for direction in arrows:
            self.send("step", direction=direction, **fields)
        return self

    def judge(self, result, **fields):
        return self.send("verdict", result=result, **fields)

    def player(self, name):
        return next(player for player in self.players if player["name"] == name)

    def legal(self):
        return [offer.command for offer in RULES.offers(self.state)]


def path_game(options=None, **cards):
    return Game(list(cards), {"size": 4, "cards": cards, **(options or {})})


def guided_game(*names, **options):
    return Game(list(names), {"guide": "human", **options})
