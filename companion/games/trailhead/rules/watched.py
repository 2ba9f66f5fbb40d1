"""What a reader that watches the dice needs: the throw that is awaited, and which were kept."""

from collections import Counter

from companion.core.dice import Awaited, Throw
from companion.core.moves import Command
from companion.games.trailhead.rules import dice, trail, turn
from companion.games.trailhead.rules.state import DICE, Game


def awaited(game: Game) -> Awaited | None:
    if turn.outcome(game) or trail.face_down(game) or not dice.may_roll(game):
        return None
    now = game.turn
    occasion = game.round, game.active, now.rolls, game.roll_off and game.roll_off.results()
    if not now.rolls:
        return Awaited(occasion)
    may_keep = frozenset(face for (face,) in dice.keepable(game, 1))
    return Awaited(occasion, may_keep, () if now.maybe_kept else tuple(now.dice))


def with_kept(game: Game, command: Command, throw: Throw) -> Command:
    """A rethrow becomes a roll if the dice that were seen to be kept leave only one choice."""
    if command["type"] != "rethrow" or not throw.kept:
        return command
    choices = dice.keepable(game, DICE - len(command["dice"]))
    choices = [kept for kept in choices if Counter(throw.kept) <= Counter(kept)]
    return command | {"type": "roll", "keep": choices[0]} if len(choices) == 1 else command
