"""Spaces, traps and path cards, and how they are written: "a1 b1 b2:wolf c2 d2"."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache

from companion.core.errors import Malformed
from companion.core.fields import Choice, Field, Json, MapOf, normalize, quote
from companion.core.messages import Message, msg, one_of

SIZES = (4, 6)
SIZE = Choice(*SIZES)
MIN_SPACES = 2
MAX_WORD_LENGTH = 12
DIRECTIONS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
# Each trap, and the action that passes it.
DEFAULT_TRAPS = {"web": "knife", "wolf": "bone", "river": "nose", "hole": "jump", "injury": "kit"}
# Stands for whichever action the table saw the player do.
ANY_ACTION = "any"

_COLUMNS = "abcdef"
_MAX_CARD_LENGTH = 1000
_WORD = re.compile(rf"[^\W\d_][\w-]{{0,{MAX_WORD_LENGTH - 1}}}")
_MARK = re.compile(r"([a-z][0-9])(?::(.+))?")


def place(space: str) -> tuple[int, int]:
    """Column and row, from 0 at the top left."""
    return ord(space[0]) - ord("a"), int(space[1]) - 1


def space_at(column: int, row: int, size: int) -> str | None:
    """None off the board."""
    return f"{_COLUMNS[column]}{row + 1}" if 0 <= column < size and 0 <= row < size else None


@lru_cache(maxsize=512)
def beside(space: str, direction: str, size: int) -> str | None:
    (column, row), (across, down) = place(space), DIRECTIONS[direction]
    return space_at(column + across, row + down, size)


@dataclass
class Card:
    spaces: list[str]  # from the start to the exit
    traps: dict[str, str] = field(default_factory=dict)  # by space

    def marks(self) -> list[str]:
        return [f"{s}:{self.traps[s]}" if s in self.traps else s for s in self.spaces]

    def __str__(self) -> str:
        return " ".join(self.marks())


def read_card(text: str, size: int, kinds: Collection[str], name: Message) -> Card:
    """Parses a card. An error gives a space's number and not its place, which is secret."""
    card = Card([])
    marks = re.sub(" ?: ?", ":", normalize(text.replace(",", " "))).split()
    for number, mark in enumerate(marks, 1):
        if not (match := _MARK.fullmatch(mark)):
            raise Malformed(
                msg(
                    "{card}: space {number} is not written like b2 or b2:wolf, "
                    "with a gap before the next.",
                    card=name,
                    number=number,
                )
            )
        space, trap = match.groups()
        if space_at(*place(space), size) is None:
            raise Malformed(
                msg(
                    "{card}: space {number} is off the {size}×{size} board. "
                    "Check it, and the size.",
                    card=name,
                    number=number,
                    size=size,
                )
            )
        if space in card.spaces:
            raise Malformed(
                msg(
                    "{card}: space {number} repeats an earlier space. List each space once.",
                    card=name,
                    number=number,
                )
            )
        if card.spaces and all(beside(card.spaces[-1], d, size) != space for d in DIRECTIONS):
            raise Malformed(
                msg(
                    "{card}: space {number} is not straight beside the one before it. "
                    "List every space on the way.",
                    card=name,
                    number=number,
                )
            )
        if trap is not None:
            if trap not in kinds:
                raise Malformed(
                    msg(
                        "{card}: there is no trap called {trap}. Use {traps}.",
                        card=name,
                        trap=quote(trap),
                        traps=one_of(kinds),
                    )
                )
            card.traps[space] = trap
        card.spaces.append(space)
    if len(card.spaces) < MIN_SPACES:
        raise Malformed(msg("{card} needs at least two spaces: a start and an exit.", card=name))
    return card


def card_of(player: str) -> Message:
    """What an error calls a player's card."""
    return msg("{player}'s card", player=player)


class _CardText(Field):
    """Read by `read_card` once the board's size and the traps are known."""

    def read(self, value: object, name: str) -> str:
        if not isinstance(value, str) or len(value) > _MAX_CARD_LENGTH:
            raise Malformed(
                msg(
                    '{name} must be text such as "a1 b1 b2:wolf", of at most {longest} characters.',
                    name=name,
                    longest=_MAX_CARD_LENGTH,
                )
            )
        return value

    def schema(self) -> Json:
        return {
            "type": "string",
            "maxLength": _MAX_CARD_LENGTH,
            "examples": ["a1 b1 b2:wolf c2 d2"],
        }


class _Word(Field):
    """The name of a trap or an action, short enough for the OLED."""

    def read(self, value: object, name: str) -> str:
        if not isinstance(value, str) or not _WORD.fullmatch(normalize(value)):
            raise Malformed(
                msg(
                    "{name} must be one word of at most {longest} letters, not {value}.",
                    name=name,
                    longest=MAX_WORD_LENGTH,
                    value=quote(value),
                )
            )
        return normalize(value)

    def schema(self) -> Json:
        return {"type": "string", "minLength": 1, "maxLength": MAX_WORD_LENGTH}


class _TrapPairs(MapOf):
    def read(self, value: object, name: str) -> Json:
        pairs = super().read(value, name)
        if not pairs:
            raise Malformed(msg("{name} needs at least one trap with its action.", name=name))
        if ANY_ACTION in pairs.values():
            raise Malformed(
                msg('{name} cannot have an action called "{action}".', name=name, action=ANY_ACTION)
            )
        where = msg("A trap in {name}", name=name)
        return {WORD.read(trap, where): action for trap, action in pairs.items()}


CARD_TEXT = _CardText()
WORD = _Word()
TRAP_PAIRS = _TrapPairs(WORD, 8)
