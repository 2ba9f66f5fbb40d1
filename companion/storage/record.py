"""Exports and replays a game record: JSON Lines, the set-up and then one command a line."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from companion.core.errors import GameError, Malformed, Refused, TooLarge
from companion.core.fields import Anything, Flag, Int, Json, Object, normalize, quote
from companion.core.messages import msg
from companion.core.parsing import read_json
from companion.session.commands import CommandHistory, Setup, prepare
from companion.session.game_session import (
    Base,
    GameSession,
    is_game_id,
    is_play,
    needs_upgrade,
    reopen,
    to_json,
)
from companion.session.log import ID, LATEST_TIME, Line, open_envelope
from companion.storage import templates
from companion.storage.libraries import shipped
from companion.storage.record_file import Entry, filled_lines, typed_id

# The latest. Raise it when an earlier release would misread a record, its snapshot included.
FORMAT = 2
# What an exported record adds to the set-up. A typed one needs none of it.
_HEADER = Object(
    {
        "format?": Int(1, 10**6),
        "rules?": Int(1, 10**6),
        "id?": ID,
        "started?": Int(0, LATEST_TIME),
        "result?": Anything(),
        "snapshot?": Anything(),
        "replays?": Flag(),
    }
)


def write_record(session: GameSession) -> str:
    play = session.play
    game = play.rules.public(play.state)
    header = {
        **play.setup.as_json(),
        "format": _format_needed(session),
        "rules": session.rules_version,
        "id": session.id,
        "started": session.started,
        "result": {"over": game["over"], "winners": game["winners"]},
        "replays": session.base is None,
        "snapshot": play.state,
    }
    commands = (
        {**line.command, "source": line.source, "remaining_ms": line.remaining_ms, "at": line.at}
        for line in session.lines
        if line.command
    )
    return "".join(f"{to_json(entry)}\n" for entry in (header, *commands))


def _format_needed(session: GameSession) -> int:
    """The lowest that holds the game, so that a box that is not upgraded can import it too."""
    play, commands = session.play, (line.command for line in session.lines if line.command)
    replays = session.base is None
    return 1 if replays and play.rules.fits_format_1(play.setup.options, commands) else FORMAT


def read_record(data: bytes, now: int = 0) -> GameSession:
    """Plays a record whole, or raises with the line at fault. Undated lines happened `now`."""
    entries = filled_lines(data)
    number, line = entries[0]
    # What a record leaves to chance must fall the same way at every replay.
    chance = Random(0)
    with _at_line(number):
        header, setup = _read_header(read_json(line.decode(), msg("The set-up")), chance)
        play = CommandHistory(setup)
    # In a typed record, `id` is that of the request, and two records may well share it.
    game_id = header.get("id", "") if "format" in header else ""
    version = header.get("rules", play.rules.version)
    session = GameSession(game_id, play, version, header.get("started", now))
    may_differ = _may_differ(header, entries[1:], play.rules.version)
    if not may_differ:
        header.pop("snapshot", None)  # it takes as much memory as the state that is replayed
    try:
        _replay(session, entries[1:], chance)
    except GameError:
        if not may_differ:
            raise
        session.lines = [_unplayed(play, *entry, session.started) for entry in entries[1:]]
        session.last_played = next((x.at for x in reversed(session.lines) if is_play(x)), None)
    if may_differ:
        with _at_line(number):
            _open_snapshot(session, header["snapshot"])
    if not is_game_id(game_id):
        session.id = typed_id(entries)
    # It takes its place in the history by its date, unless that is the moment of this import.
    session.position = None if session.touched == now else session.touched
    return session


@contextmanager
def _at_line(number: int) -> Iterator[None]:
    try:
        yield
    except GameError as error:
        kind = TooLarge if isinstance(error, TooLarge) else Malformed
        raise kind(msg("line {line}: {reason}", line=number, reason=error.message)) from None


def _read_header(first: Json, chance: Random) -> tuple[Json, Setup]:
    extras = {key: first.pop(key) for key in list(first) if normalize(key) in _HEADER.fields}
    header = _HEADER.read(extras, msg("The set-up"))
    later = Malformed(msg("This record is from a later version of the companion. Upgrade the box."))
    if header.get("format", FORMAT) > FORMAT:
        raise later
    kind = first.get("game")
    if "format" in header and isinstance(kind, str) and needs_upgrade(normalize(kind), 1):
        raise later  # an export, so this is a game that a later release added and not a slip
    setup = prepare(first, shipped, chance)
    if needs_upgrade(setup.kind, header.get("rules", 1)):
        raise later
    return header, setup


def _replay(session: GameSession, entries: list[Entry], chance: Random) -> None:
    play, ids, loader = session.play, set(), templates.Loader()
    for number, line in entries:
        with _at_line(number):
            command, stamps = open_envelope(read_json(line.decode(), msg("The command")))
            if "id" in stamps and stamps["id"] in ids:
                continue
            ids.add(stamps.get("id"))
            command = play.check(command, chance)
            remaining_ms = stamps.get("remaining_ms", play.remaining_ms)
            event = play.send(command, remaining_ms, in_place=True)
        at, source = stamps.get("at", session.touched), stamps.get("source", "record")
        session.add(Line(at, source, command, remaining_ms, loader.keep(event.text), event.minor))


def _may_differ(header: Json, entries: list[Entry], rules_version: int) -> bool:
    """Whether the commands may not lead to the snapshot, which then wins."""
    if "snapshot" not in header or not header.get("replays", True):
        return "snapshot" in header
    if not all(b'"at"' in line for _, line in entries):
        return False  # a line has been typed in since, which the snapshot knows nothing of
    return bool(header.get("rules", rules_version) != rules_version)


def _unplayed(play: CommandHistory, number: int, line: bytes, started: int) -> Line:
    with _at_line(number):
        command, stamps = open_envelope(read_json(line.decode(), msg("The command")))
        command = play.check(command)  # every released command keeps its shape, and junk has none
    at, source = stamps.get("at", started), stamps.get("source", "record")
    words = msg("A move under older rules: {move}.", move=quote(command["type"]))
    return Line(at, source, command, stamps.get("remaining_ms", 0), words)


def _open_snapshot(session: GameSession, saved: Json) -> None:
    try:
        play, base = reopen(session.play.setup, session.lines, saved)
    except Exception:  # a snapshot from a file can be wrong in any way
        raise Refused(msg("The record's snapshot does not fit its game.")) from None
    # Only what the state took from it is kept, since the rest may be any amount of junk.
    session.play, session.base = play, base and Base(json.loads(to_json(play.state)), base.lines)
    session.ended = session.touched if play.over else None
