"""The state of a game of Trailhead, and the rules' constants."""

from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Literal, TypedDict

from companion.core.rules import State

# The rulebook does not say how the six sides are shared out. The odds and the box's own rolls
# both rest on this assumption.
SIDES = {"marker": 2, "compass": 2, "water": 2}
FACES = tuple(SIDES)
SUPPLY_OF = {"marker": "markers", "compass": "compasses", "water": "water"}
SUPPLIES = tuple(SUPPLY_OF.values())

DICE = 3
ROLLS = 3
MOVE_COST = 3
OVERRIDE_COST = 3
REFRESH_COST = 1
FIRST_WATER = 8
MAX_MARKERS = 5
MAX_MOVE_COST = MAX_MARKERS + 1  # so a player who is forced to move can always afford to
CAPS = {"water": 12, "compasses": 6}
HAND_LIMITS = {"green": 2, "gold": 1}
TILE_COSTS = (1, 2, 3)
TILES_OF_EACH_COST = 4
MAP_TILES = TILES_OF_EACH_COST * len(TILE_COSTS) + 1  # the last is the mine
BRANCHES = ("left", "right")

Variant = Literal["standard", "two_trails", "dutchman"]
Phase = Literal["reveal", "roll_off", "roll", "reroll", "keep", "act"]


@dataclass
class Effect:
    """What a card does: once for a green card, and on every turn for the others."""

    markers: int = 0
    compasses: int = 0
    water: int = 0
    steps: int = 0  # along the trail; less than 0 is backwards
    skip: int = 0
    who: str = "self"  # whom it is for
    pays: list[int] | None = None  # what tiles of 1, 2 and 3 water cost instead
    move_cost: int | None = None

    @property
    def changes_costs(self) -> bool:
        return bool(self.pays or self.move_cost)


class EffectFields(TypedDict, total=False):
    """An Effect as a command gives it."""

    markers: int
    compasses: int
    water: int
    steps: int
    skip: int
    who: str
    pays: list[int]
    move_cost: int


@dataclass
class Card:
    deck: str
    name: str | None = None
    cost: int | None = None
    effect: Effect | None = None  # None until somebody describes it
    id: int | None = None  # of a held card: it was the game's nth to be bought
    named_once: bool = False  # of a known card: first named in this game, so perhaps mistyped


@dataclass
class Tile:
    number: int
    branch: str | None = None
    water: int | None = None  # None while it lies face down
    mine: bool = False
    trailhead: bool = False


@dataclass
class Hiker:
    markers: int = 0
    compasses: int = 0
    water: int = FIRST_WATER
    step: int = 0  # moves from the start, which is not the tile's number on the way back
    branch: str | None = None
    alive: bool = True
    skip: int = 0  # turns still to miss
    turns: int = 0  # turns played to their end
    cards: list[Card] = field(default_factory=list)
    next_turn: list[Effect] = field(default_factory=list)  # costs set by others' green cards

    def hand(self, deck: str) -> list[Card]:
        return [card for card in self.cards if card.deck == deck]

    def deck_over_limit(self) -> str | None:
        """The deck, if any, of which the player holds more than a turn may end with."""
        return next((d for d, limit in HAND_LIMITS.items() if len(self.hand(d)) > limit), None)


@dataclass
class ThisTurn:
    rolls: int = 0
    dice: list[str] = field(default_factory=list)
    # After a throw that did not say which dice were kept, `dice` holds only those thrown, and
    # this holds every set that may lie beside them.
    maybe_kept: list[list[str]] = field(default_factory=list)
    by_box: bool = False  # the box made the last roll, so there are no real dice to throw again
    banked: bool = False
    # "maybe": a final triple, which draws a card if it was thrown together. The others say what
    # has just drawn a card, which an `explore` command then names rather than drawing again.
    draw: Literal["maybe", "triple", "override"] | None = None
    used: list[Effect] = field(default_factory=list)  # green cards, whose costs last the turn


@dataclass
class RollOff:
    seats: list[int]
    markers: list[int] = field(default_factory=list)  # thrown so far, in the order of `seats`

    def results(self) -> list[tuple[int, int | None]]:
        """Each seat with its markers, or None if it has yet to throw."""
        return list(zip_longest(self.seats, self.markers))


@dataclass
class Game(State):
    variant: Variant
    tiles: list[Tile]
    hikers: list[Hiker]
    known: list[Card]  # this game's own copy of the card library
    first: int
    active: int
    odds: bool
    round: int = 1
    turn: ThisTurn = field(default_factory=ThisTurn)
    roll_off: RollOff | None = None  # while it is being played
    rolled_off: bool = False  # one was held, or begun
    explored: int = 0
    explore_card: Card | None = None
    bought: int = 0  # cards so far
    # Who last had the dice, if the game ended with one player alive before they were passed on.
    passing_from: int | None = None

    def __post_init__(self) -> None:
        """A snapshot from the first version of the rules has cards with no id."""
        for hiker in self.hikers:
            for card in hiker.cards:
                card.id = card.id or self.next_card_id()

    def next_card_id(self) -> int:
        self.bought += 1
        return self.bought

    @property
    def hiker(self) -> Hiker:
        return self.hikers[self.active]

    @property
    def name(self) -> str:
        return self.names[self.active]

    def living(self) -> list[int]:
        return [seat for seat, hiker in enumerate(self.hikers) if hiker.alive]

    def holding(self, supply: str) -> int:
        """The active player's supply, with the dice that their next action would add."""
        held: int = getattr(self.hiker, supply)
        if self.turn.banked or self.turn.maybe_kept:
            return held
        return held + self.turn.dice.count(FACES[SUPPLIES.index(supply)])
