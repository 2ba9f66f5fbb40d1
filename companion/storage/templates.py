"""A message's template as JSON, stored beside its English text so that it can be translated later.

The text is what counts. A template that is missing, garbled or too large is no damage: the message
then reads as its text, in English.
"""

import json
from contextlib import suppress
from typing import Any

from companion.core.messages import Message, from_stored, to_stored, verbatim

_LONGEST_JSON = 64 * 1024
_DEEPEST = 12
_LOG_BYTES = 12 * 2**20  # for one game's templates, which is several thousand lines
_BYTES_PER_MESSAGE = 350  # about what one takes in memory, apart from its wording


def dump(text: str) -> str | None:
    """None for text that has no wording of ours, such as a line that the first release saved."""
    match stored := to_stored(text):
        case str() | ["{0}", {"0": str()}]:
            return None
    return json.dumps(stored, ensure_ascii=False, separators=(",", ":"), default=str)


class Loader:
    """Loads templates until they would take more than `room` bytes of memory between them."""

    def __init__(self, room: int = _LOG_BYTES) -> None:
        self._room = room

    def load(self, template: object, text: str) -> Message:
        if isinstance(template, str | bytes) and len(template) <= _LONGEST_JSON:
            with suppress(ValueError, TypeError, AttributeError, RecursionError):
                stored = json.loads(template)
                if (size := _size(stored, _DEEPEST)) <= self._room:
                    self._room -= size
                    if (message := from_stored(stored)) == text:
                        _check_encodes(stored)
                        return message
        return verbatim(text)

    def keep(self, message: Message) -> Message:
        """The same limit for a message that a replay has just made."""
        self._room -= _size(to_stored(message), 2 * _DEEPEST)
        return message if self._room >= 0 else verbatim(str(message))


def _size(stored: Any, depth: int) -> int:
    """Measured before it is built, since nested templates that repeat an argument multiply."""
    if not isinstance(stored, list):
        return 4 * len(str(stored))
    if not depth:
        raise ValueError("nested too deeply")
    template, arguments, *plural = stored
    wording = "".join([template, *plural])
    return (
        _BYTES_PER_MESSAGE
        + 4 * len(wording)
        + sum(
            max(1, wording.count(f"{{{name}}}")) * _size(value, depth - 1) + 50
            for name, value in arguments.items()
        )
    )


def _check_encodes(stored: object) -> None:
    """JSON can spell a lone surrogate, with which the game could not be saved again."""
    json.dumps(stored, ensure_ascii=False).encode()
