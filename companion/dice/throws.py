"""What a reader's faces mean to the games."""

import re
from collections.abc import Mapping

from companion.core.dice import Throw
from companion.games.tinners.rules.board import CUBES
from companion.games.trailhead.rules.state import FACES
from hardware.reader.protocol import Dropped, Message, Roll

_NAMED = re.compile(r"([a-z]+)=([0-9]+)")


def to_throw(roll: Roll, pip_faces: Mapping[int, str]) -> Throw:
    """Faces of mixed kinds, or a die named twice, stay as words, for the game to refuse."""
    if roll.faces and all(face.isdigit() for face in roll.faces):
        return Throw(roll.final, pips=tuple(map(int, roll.faces)), pip_faces=pip_faces)
    named = {pair[1]: int(pair[2]) for face in roll.faces if (pair := _NAMED.fullmatch(face))}
    if named and len(named) == len(roll.faces):
        return Throw(roll.final, named=named)
    return Throw(roll.final, faces=roll.faces)


def filter_noise(message: Message) -> Message:
    """Drops what only looks like a roll, so that "sensor is ready" is not refused aloud."""
    if not isinstance(message, Roll):
        return message
    if message.id is not None:
        # Or "ROLL marker water" would count as one die.
        return Dropped("the id is missing") if message.id.lower() in FACES else message
    throw = to_throw(message, {})
    if throw.pips or set(throw.named) == set(CUBES):
        return message
    if throw.faces and set(throw.faces) <= set(FACES):
        return message
    return Dropped("not three faces of any game's dice")
