"""A game's log: its commands as they were stamped, and notes such as who took a seat."""

from dataclasses import dataclass

from companion.core.errors import Malformed
from companion.core.fields import Field, Int, Json, Text, normalize, quote
from companion.core.messages import Message, msg

LATEST_TIME = 253_402_300_799  # the end of the year 9999, past which no date can be written


class _Id(Text):
    """Text, or a number from a program that counts."""

    def read(self, value: object, name: str) -> str:
        return super().read(str(value) if type(value) is int else value, name)


ID = _Id(128)
SEQ = Int(0, 2**53)
# What may travel with any command, beside its own fields.
_ENVELOPE: dict[str, Field] = {
    "type": Text(40),
    "id": ID,
    "seq": SEQ,
    "source": Text(40),
    "remaining_ms": Int(0, 3_600_000),
    "at": Int(0, LATEST_TIME),
}


@dataclass(frozen=True, slots=True)
class Line:
    at: int  # seconds since 1970; only ever shown, since the wall clock can jump
    source: str  # box, phone, reader, table or record
    command: Json | None  # None in a note
    remaining_ms: int
    text: Message
    minor: bool = False

    def public(self) -> Json:
        """Never the command, which may tell of a secret."""
        return {"at": self.at, "source": self.source, "text": self.text}


def take_id(body: Json) -> str | None:
    sent_id = body.pop("id", None)
    return None if sent_id is None else ID.read(sent_id, "id")


def take_seq(body: Json) -> int | None:
    seq = body.pop("seq", None)
    return None if seq is None else SEQ.read(seq, "seq")


def open_envelope(sent: Json) -> tuple[Json, Json]:
    """The command itself, and what travelled with it."""
    command: Json = {}
    envelope: Json = {}
    for typed, value in sent.items():
        key = typed if typed in _ENVELOPE else normalize(typed)
        if key not in _ENVELOPE:
            command[typed] = value
        elif key in envelope:
            raise Malformed(msg("The field {key} is given twice.", key=quote(key)))
        elif value is not None:
            envelope[key] = _ENVELOPE[key].read(value, key)
    if "type" not in envelope:
        raise Malformed(msg('A command needs a type, as in {"type": "undo"}.'))
    return {"type": normalize(envelope.pop("type")), **command}, envelope
