"""The game record: JSON Lines, with the set-up first and then one command a line."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from companion.games.errors import GameError, Malformed, Refused
from companion.games.fields import Anything, Flag, Json, Shape, Whole, fold, quote
from companion.games.typed_text import as_utf8, decode_line, read_json
from companion.table.errors import TooLarge
from companion.table.libraries import shipped
from companion.table.log import ID, LATEST_TIME, Line, open_envelope
from companion.table.play import MOST_COMMANDS, Play, Setup, prepare
from companion.table.sitting import Sitting, is_game_id, reopen, to_json

FORMAT = 1
MOST_BYTES = 16 * 2**20
_LONGEST_LINE = 2**20
_FILLED_LINE = re.compile(rb"\S[^\n]*")
# What an exported record adds to the set-up. A typed one needs none of it.
_HEADER = Shape(
    {
        "format?": Whole(1, 10**6),
        "rules?": Whole(1, 10**6),
        "id?": ID,
        "started?": Whole(0, LATEST_TIME),
        "result?": Anything(),
        "snapshot?": Anything(),
        "replays?": Flag(),
    }
)


def write_record(sitting: Sitting) -> str:
    play = sitting.play
    game = play.rules.public(play.state)
    header = {
        **play.setup.as_json(),
        "format": FORMAT,
        "rules": sitting.rules_version,
        "id": sitting.id,
        "started": sitting.started,
        "result": {"over": game["over"], "winners": game["winners"]},
        "replays": sitting.base is None,
        "snapshot": play.state,
    }
    commands = (
        {**line.command, "source": line.source, "remaining_ms": line.remaining_ms, "at": line.at}
        for line in sitting.lines
        if line.command
    )
    return "".join(f"{to_json(entry)}\n" for entry in (header, *commands))


def read_record(data: bytes, now: int = 0) -> Sitting:
    """Plays a record whole, or raises with the line at fault. Undated lines happened `now`."""
    entries = _entries(data)
    number, line = entries[0]
    # What a record leaves to chance must fall the same way at every replay.
    chance = Random(0)
    with _at_line(number):
        header, setup = _read_header(read_json(_text(line, number), "The set-up"), chance)
        play = Play(setup)
    # In a typed record, `id` is that of the request, and two records may well share it.
    game_id = header.get("id", "") if "format" in header else ""
    if not is_game_id(game_id):
        game_id = f"g{hashlib.sha256(data).hexdigest()[:16]}"
    version = header.get("rules", play.rules.version)
    sitting = Sitting(game_id, play, version, header.get("started", now))
    may_differ = version != play.rules.version or not header.get("replays", True)
    try:
        _replay(sitting, entries[1:], chance)
    except GameError:
        if not (may_differ and "snapshot" in header):
            raise
        sitting.lines = [_unplayed(*entry, sitting.started) for entry in entries[1:]]
    if may_differ and "snapshot" in header:
        with _at_line(number):
            _open_snapshot(sitting, header["snapshot"])
    return sitting


def _entries(data: bytes) -> list[tuple[int, bytes]]:
    if len(data) > MOST_BYTES:
        raise TooLarge(f"A game record may be at most {MOST_BYTES // 2**20} MiB.")
    # Line by line, since the whole as text could take four times the file's size.
    data, number, counted_to = as_utf8(data, "The record"), 1, 0
    entries: list[tuple[int, bytes]] = []
    for lines, found in enumerate(_FILLED_LINE.finditer(data)):
        number += data.count(b"\n", counted_to, found.start())
        counted_to = found.start()
        if found.end() - found.start() > _LONGEST_LINE:
            raise TooLarge(f"line {number}: a line may be at most 1 MiB.")
        if lines > MOST_COMMANDS + 1:  # a full game may end by stopping its clock
            raise TooLarge(f"line {number}: a game holds at most {MOST_COMMANDS:,} commands.")
        if _text(found[0], number):
            entries.append((number, found[0]))
    if not entries:
        raise Malformed("line 1: the record is empty.")
    return entries


def _text(line: bytes, number: int) -> str:
    """Files that were joined have a byte-order mark in the middle."""
    return decode_line(line, number, "The record").lstrip("\ufeff").strip()


@contextmanager
def _at_line(number: int) -> Iterator[None]:
    try:
        yield
    except GameError as error:
        kind = TooLarge if isinstance(error, TooLarge) else Malformed
        raise kind(f"line {number}: {error}") from None


def _read_header(first: Json, chance: Random) -> tuple[Json, Setup]:
    extras = {key: first.pop(key) for key in list(first) if fold(key) in _HEADER.fields}
    header = _HEADER.read(extras, "The set-up")
    later = Malformed("This record is from a later version of the companion. Upgrade the box.")
    if header.get("format", FORMAT) > FORMAT:
        raise later
    setup = prepare(first, shipped, chance)
    if header.get("rules", 1) > Play(setup).rules.version:
        raise later
    return header, setup


def _replay(sitting: Sitting, entries: list[tuple[int, bytes]], chance: Random) -> None:
    play, ids = sitting.play, set()
    for number, line in entries:
        with _at_line(number):
            command, stamps = open_envelope(read_json(_text(line, number), "The command"))
            if "id" in stamps and stamps["id"] in ids:
                continue
            ids.add(stamps.get("id"))
            command = play.check(command, chance)
            remaining_ms = stamps.get("remaining_ms", play.remaining_ms)
            event = play.send(command, remaining_ms, in_place=True)
        at, source = stamps.get("at", sitting.touched), stamps.get("source", "record")
        sitting.add(Line(at, source, command, remaining_ms, event.text, event.minor))


def _unplayed(number: int, line: bytes, started: int) -> Line:
    with _at_line(number):
        command, stamps = open_envelope(read_json(_text(line, number), "The command"))
    at, source = stamps.get("at", started), stamps.get("source", "record")
    words = f"A move under older rules: {quote(command['type'])}."
    return Line(at, source, command, stamps.get("remaining_ms", 0), words)


def _open_snapshot(sitting: Sitting, saved: Json) -> None:
    try:
        play, sitting.base = reopen(sitting.play.setup, sitting.lines, saved)
    except Exception:  # a snapshot from a file can be wrong in any way
        raise Refused("The record's snapshot does not fit its game.") from None
    sitting.play = play
    sitting.ended = sitting.touched if play.over else None
