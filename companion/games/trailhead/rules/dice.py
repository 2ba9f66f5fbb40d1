"""Rolling: final dice, throw by throw, the box's own rolls, and the roll-off."""

from itertools import combinations
from random import Random

from companion.core.dice import Throw
from companion.core.errors import Malformed, Refused
from companion.core.fields import Choice, ListOf, quote
from companion.core.messages import Message, all_of, joined, msg, one_of
from companion.core.moves import Command, Event
from companion.games.trailhead.rules import trail
from companion.games.trailhead.rules.state import (
    DICE,
    FACES,
    ROLLS,
    SIDES,
    SUPPLY_OF,
    Card,
    Game,
    RollOff,
)
from companion.games.trailhead.rules.words import (
    FACE_WORDS,
    amount,
    dice_words,
    tile_words,
)

_FIRST_ROLL = msg("The first roll is of all three dice.")
THROWN = ListOf(Choice(*FACES), 1, DICE)
KEPT = ListOf(Choice(*FACES), 0, DICE - 1)


def in_order(dice: list[str]) -> list[str]:
    return sorted(dice, key=FACES.index)


def keepable(game: Game, count: int) -> list[list[str]]:
    """Every different set of this many dice that the player could keep."""
    turn = game.turn
    lying = [in_order(kept + turn.dice) for kept in turn.maybe_kept or [[]]]
    sets = {kept: None for dice in lying for kept in combinations(dice, count)}
    return [list(kept) for kept in sets]


def check_revealed(game: Game) -> None:
    if tile := trail.face_down(game):
        raise Refused(msg("Reveal {tile} first.", tile=tile_words(tile)))


def check_playing(game: Game) -> None:
    check_revealed(game)
    if game.roll_off:
        raise Refused(msg("Finish the roll-off first."))


def may_roll(game: Game) -> bool:
    return not game.turn.banked and game.turn.rolls < ROLLS


def _before_first_roll(game: Game) -> bool:
    return not game.turn.rolls and not any(hiker.turns for hiker in game.hikers)


def may_roll_off(game: Game) -> bool:
    return _before_first_roll(game) and not game.rolled_off


def _check_may_roll(game: Game) -> None:
    check_revealed(game)
    if game.turn.banked:
        raise Refused(
            msg("{player} has finished rolling. End the turn first, or undo.", player=game.name)
        )
    if not may_roll(game):
        raise Refused(
            msg("{player} has had three rolls. Say which dice were kept.", player=game.name)
        )


def check_count(command: Command) -> None:
    count = len(command["dice"]) + len(command.get("keep", []))
    if count != DICE:
        raise Malformed(
            msg("The dice thrown and the dice kept must be three in all, not {count}.", count=count)
        )


def roll(game: Game, dice: list[str], keep: list[str] | None = None, final: bool = False) -> Event:
    return _roll(game, dice, keep or [], final=final, by_box=False)


def box_roll(game: Game, dice: list[str] | None = None, keep: list[str] | None = None) -> Event:
    if dice is None:
        raise Malformed(msg("A box_roll in a record needs the dice that the box rolled."))
    return _roll(game, dice, keep or [], final=False, by_box=True)


def throw_for_box(command: Command, chance: Random) -> Command:
    count = DICE - len(command.get("keep", []))
    return {**command, "dice": chance.choices(FACES, list(SIDES.values()), k=count)}


def _roll(game: Game, dice: list[str], keep: list[str], *, final: bool, by_box: bool) -> Event:
    _check_may_roll(game)
    turn = game.turn
    if keep and not turn.rolls:
        raise Refused(_FIRST_ROLL)
    if keep and in_order(keep) not in keepable(game, len(keep)):
        raise Refused(msg("The dice do not show {dice} to keep.", dice=dice_words(keep)))
    text = _roll_words(game.name, dice_words(dice), dice_words(keep), by_box=by_box)
    if game.roll_off:
        return _count_roll_off(game, game.roll_off, dice, text)
    turn.rolls += 1
    turn.dice, turn.maybe_kept, turn.draw, turn.by_box = keep + dice, [], None, by_box
    if final or turn.rolls == ROLLS:
        add_dice(game)
    if dice.count(dice[0]) < DICE:
        return Event(text)
    if final:
        turn.draw = "maybe"
        return Event(text)
    draw_explore_card(game)
    turn.draw = "triple"
    return Event(joined([text, msg("Three of a kind: draw an explore card.")]), "warn")


def _roll_words(player: str, dice: Message, kept: Message, *, by_box: bool) -> Message:
    if by_box and kept:
        return msg(
            "The box rolled for {player}: {dice}, keeping {kept}.",
            player=player,
            dice=dice,
            kept=kept,
        )
    if by_box:
        return msg("The box rolled for {player}: {dice}.", player=player, dice=dice)
    if kept:
        return msg("{player} rolled {dice}, keeping {kept}.", player=player, dice=dice, kept=kept)
    return msg("{player} rolled {dice}.", player=player, dice=dice)


def rethrow(game: Game, dice: list[str]) -> Event:
    """A throw that does not say which dice were kept. Later throws may make that plain."""
    _check_may_roll(game)
    turn = game.turn
    if not turn.rolls:
        raise Refused(_FIRST_ROLL)
    choices = keepable(game, DICE - len(dice))
    if len(choices) == 1:
        return roll(game, dice, choices[0])
    turn.rolls += 1
    turn.dice, turn.maybe_kept, turn.draw, turn.by_box = dice, choices, None, False
    return Event(msg("{player} threw again: {dice}.", player=game.name, dice=dice_words(dice)))


def keep(game: Game, dice: list[str], final: bool = False) -> Event:
    check_revealed(game)
    turn = game.turn
    if not turn.maybe_kept:
        raise Refused(msg("The box is not asking which dice were kept."))
    if in_order(dice) not in turn.maybe_kept:
        choices = joined(map(dice_words, turn.maybe_kept), "; ")
        raise Refused(msg("The dice kept must be one of these: {choices}.", choices=choices))
    turn.dice, turn.maybe_kept = dice + turn.dice, []
    if final or turn.rolls == ROLLS:
        add_dice(game)
    kept = dice_words(dice)
    return Event(
        msg(
            "{player} kept {kept}, and has {dice}.",
            player=game.name,
            kept=kept,
            dice=dice_words(turn.dice),
        )
    )


def bank(game: Game) -> Event:
    if game.turn.banked:
        raise Refused(msg("The dice are already in the supply."))
    _finish_rolling(game)
    return Event(msg("{player} took {dice}.", player=game.name, dice=dice_words(game.turn.dice)))


def start_acting(game: Game) -> None:
    """Every action comes after the roll, and ends it."""
    _finish_rolling(game)
    # Playing on says that a final triple was not thrown together, and any later card is a new one.
    game.turn.draw = None


def _finish_rolling(game: Game) -> None:
    check_playing(game)
    if not game.turn.rolls:
        raise Refused(msg("{player} must roll first.", player=game.name))
    if game.turn.maybe_kept:
        raise Refused(msg("Say which dice were kept first."))
    add_dice(game)


def add_dice(game: Game) -> None:
    for supply in SUPPLY_OF.values():
        setattr(game.hiker, supply, game.holding(supply))
    game.turn.banked = True


def draw_explore_card(game: Game) -> Card:
    game.explored += 1
    game.explore_card = Card("explore")
    return game.explore_card


def roll_off(game: Game) -> Event:
    check_revealed(game)
    if not may_roll_off(game):
        raise Refused(msg("There is one roll-off, before the first turn."))
    return begin_roll_off(game)


def begin_roll_off(game: Game) -> Event:
    game.roll_off, game.rolled_off = RollOff(game.living()), True
    game.active = game.roll_off.seats[0]
    return Event(msg("Roll-off: everyone throws once, and the most markers starts."))


def _count_roll_off(game: Game, contest: RollOff, dice: list[str], text: Message) -> Event:
    contest.markers.append(dice.count("marker"))
    if len(contest.markers) < len(contest.seats):
        game.active = contest.seats[len(contest.markers)]
        return Event(text)
    most = max(contest.markers)
    best = [seat for seat, n in zip(contest.seats, contest.markers, strict=True) if n == most]
    game.active = best[0]
    if len(best) > 1:
        game.roll_off = RollOff(best)
        players = all_of(game.names[seat] for seat in best)
        return Event(joined([text, msg("{players} tie, and roll again.", players=players)]), "warn")
    game.roll_off, game.first = None, game.active
    markers = amount(most, "markers")
    return Event(
        joined([text, msg("{player} starts, with {markers}.", player=game.name, markers=markers)]),
        "start",
    )


def repeats_counted_dice(game: Game, throw: Throw) -> bool:
    """Whether this is the tally that closes a reader's rolls, with nothing left to add."""
    if not throw.final or throw.after_roll is None:
        return False
    dice = in_order(faces_of(throw))
    if game.roll_off or (game.rolled_off and _before_first_roll(game)):
        return dice == in_order(faces_of(throw.after_roll))
    return game.turn.banked and dice == in_order(game.turn.dice)


def read_throw(game: Game, throw: Throw) -> Command:
    dice = faces_of(throw)
    turn = game.turn
    if throw.final and not turn.banked:
        # A reader that goes throw by throw may close with a tally of dice already seen.
        for kept in turn.maybe_kept:
            if in_order(kept + turn.dice) == in_order(dice):
                return {"type": "keep", "dice": list(kept), "final": True}
        if in_order(turn.dice) == in_order(dice):
            return {"type": "bank"}
    _check_may_roll(game)
    if throw.final:
        return {"type": "roll", "dice": dice, "final": True}
    if len(dice) == DICE:
        return {"type": "roll", "dice": dice}
    if not turn.rolls:
        raise Refused(_FIRST_ROLL)
    return {"type": "rethrow", "dice": dice}


def faces_of(throw: Throw) -> list[str]:
    """The dice thrown, if they are possible in any game of Trailhead."""
    faces = one_of(FACE_WORDS.values())
    if throw.named:
        raise Refused(msg("Trailhead's dice show {faces}, with no numbers.", faces=faces))
    for pip in throw.pips:
        if pip not in throw.pip_faces:
            raise Refused(
                msg("The settings give no symbol for a die that shows {pip}.", pip=quote(pip))
            )
    dice = list(throw.faces) or [throw.pip_faces[pip] for pip in throw.pips]
    for face in dice:
        if face not in FACES:
            raise Refused(
                msg("Trailhead's dice show {faces}, not {face}.", faces=faces, face=quote(face))
            )
    if throw.final and len(dice) != DICE:
        raise Refused(msg("A tally is of three dice, not {count}.", count=len(dice)))
    if not 1 <= len(dice) <= DICE:
        raise Refused(msg("A throw is of one to three dice, not {count}.", count=len(dice)))
    return dice
