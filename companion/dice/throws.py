"""What a reader's faces mean to the games."""

import re
from collections.abc import Mapping

from companion.core.dice import Throw
from companion.dice.declared import all_dice, all_symbols, symbols_for_pips
from hardware.reader.protocol import Dropped, Message, Roll

_NAMED = re.compile(r"([a-z]+)=([0-9]+)")


def to_throw(roll: Roll, pip_faces: Mapping[int, str]) -> Throw:
    """Faces of mixed kinds, or a die named twice, stay as words, for the game to refuse."""
    if roll.faces and all(face.isdigit() for face in roll.faces):
        pips = tuple(map(int, roll.faces))
        return Throw(roll.final, pips=pips, pip_faces=symbols_for_pips(pip_faces))
    named = {pair[1]: int(pair[2]) for face in roll.faces if (pair := _NAMED.fullmatch(face))}
    if named and len(named) == len(roll.faces):
        return Throw(roll.final, named=named)
    return Throw(roll.final, faces=roll.faces)


def filter_noise(message: Message) -> Message:
    """Drops what only looks like a roll, so that "sensor is ready" is not refused aloud."""
    if not isinstance(message, Roll):
        return message
    if message.id is not None:
        # Or a ROLL of two symbols with no id would count as one die.
        return Dropped("the id is missing") if message.id.lower() in all_symbols() else message
    throw = to_throw(message, {})
    if throw.pips or any(dice.names and set(throw.named) == set(dice.names) for dice in all_dice()):
        return message
    if throw.faces and any(set(throw.faces) <= set(dice.symbols) for dice in all_dice()):
        return message
    return Dropped("not three faces of any game's dice")
