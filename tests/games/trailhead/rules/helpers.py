"""A game of Trailhead, played in a player's words."""

from importlib.resources import files
from random import Random

import pytest

from companion.core.errors import Refused
from companion.games.trailhead import RULES

SHIPPED = files("companion.games.trailhead").joinpath(RULES.library.file).read_text("utf-8")
LIBRARY = RULES.library.read(SHIPPED)
_FACES = {"m": "marker", "c": "compass", "w": "water"}


def faces(letters):
    return [_FACES[letter] for letter in letters]


class Hike:
    """`start` is tile 0's cost, or None to leave it face down."""

    def __init__(self, players="Ann Bo", start=1, file=None, **options):
        self.file = file  # a card file's text, which is taught what the game learns
        names = players.split()
        self.chance = Random(1)
        checked = RULES.options.read(options, "options")
        self.options = RULES.prepare(names, checked, lambda: self.remembered, self.chance)
        self.state = RULES.begin(names, self.options)
        if start and options.get("variant") != "dutchman":
            self.do("reveal", water=start)

    def do(self, kind, **fields):
        return self.send({"type": kind, **fields})

    def send(self, command):
        self.command = RULES.complete(self.state, RULES.check(command), self.chance)
        before = self.state
        self.state, self.event = RULES.apply(before, self.command)
        self.lessons = RULES.library.learn(before, self.state, self.command)
        for edit in self.lessons if self.file else ():
            self.file = RULES.library.edit(self.file, edit)
        return self

    def refuses(self, why, kind, **fields):
        with pytest.raises(Refused, match=why):
            self.do(kind, **fields)
        return self

    def final(self, letters):
        return self.do("roll", dice=faces(letters), final=True)

    def throw(self, letters, keep=""):
        return self.do("roll", dice=faces(letters), keep=faces(keep))

    def turn(self, letters="cww"):
        return self.final(letters).do("end_turn")

    def give(self, player, **amounts):
        return self.do("adjust", player=player, **amounts)

    def walk(self, water=None, **move):
        """A move by the active player, on markers given for it."""
        self.give(self.game["active"], markers=3).do("move", **move)
        return self.do("reveal", water=water) if water else self

    @property
    def remembered(self):
        return RULES.library.read(self.file) if self.file else LIBRARY

    @property
    def game(self):
        return RULES.public(self.state)

    def player(self, name):
        return next(player for player in self.game["players"] if player["name"] == name)

    def supplies(self, name):
        player = self.player(name)
        return player["markers"], player["compasses"], player["water"]

    def offered(self, kind):
        return [offer for offer in RULES.offers(self.state) if offer.command["type"] == kind]
