"""Queries on past games. They read the database, so never call them on the engine's thread."""

import sqlite3
from collections.abc import Iterator
from concurrent.futures import wait
from contextlib import closing, suppress
from itertools import islice, starmap
from typing import Any, TypedDict

from companion.core.errors import Refused
from companion.core.fields import Json
from companion.core.messages import Message, msg
from companion.session.commands import CommandHistory
from companion.session.game_session import GameSession, needs_upgrade
from companion.storage import memory_table, rows, schema, summaries, totals
from companion.storage.store import Store
from companion.storage.summaries import Summary

PAGE = 20
LONGEST_BREAK_S = 6 * 3600  # a longer one parts one evening from the next
_MAX_TONIGHT, _MAX_TOTALS = 50, 200
_GAME = "SELECT id, kind, rules, started, touched, ended, summary FROM games"


class _About(TypedDict):
    id: str
    kind: str
    over: bool
    needs_upgrade: bool
    started: int
    touched: int
    ended: int | None


class Entry(_About, Summary):
    """A game as the history lists it."""


class Stage(TypedDict):
    stage: Message
    scores: list[int]


class Detail(Entry):
    game: Json
    log: list[Json]
    course: list[Stage]


def load(store: Store, game_id: str) -> GameSession:
    with store.reading() as db:
        open_game = rows.fetch_game(db, game_id)
    try:
        return open_game()
    except sqlite3.DatabaseError as error:
        store.report(error)
        raise


def has(store: Store, *game_ids: str) -> bool:
    """Whether any of these games is on the box."""
    with store.reading() as db:
        query = "SELECT 1 FROM games WHERE id = ?"
        return any(db.execute(query, (game_id,)).fetchone() for game_id in game_ids)


def wait_for_saving(store: Store) -> None:
    """Before a game is played on or copied, since one that lacks its last moves would lose them."""
    saving = store.caught_up()
    for timeout in store.timeouts(saving):
        wait([saving], timeout)
    if not saving.done():
        raise Refused(msg("The box is behind with saving. Try again in a moment."))


def up_to_date(store: Store) -> Store:
    """Once it has the game that has just ended, or else as it is, if the disk is behind."""
    with suppress(Refused):
        wait_for_saving(store)
    return store


def overview(store: Store, now: float, skip: int = 0) -> Json:
    """For the API: a page of games, newest first, with all totals and tonight's standings."""
    with store.reading() as db:
        games = list(islice(newest_first(db, skip), PAGE + 1))
        everyone, tonight = totals.load(db)[:_MAX_TOTALS], _tonight(db, now)
    return {
        "games": games[:PAGE],
        "more": len(games) > PAGE,
        "totals": [
            {"name": t.name, "kind": t.kind, "plays": t.plays, "wins": t.wins, "best": t.best or 0}
            | ({"title": t.title} if t.title else {})
            for t in everyone
        ],
        "tonight": tonight,
    }


def newest_first(db: sqlite3.Connection, skip: int) -> Iterator[Entry]:
    """Each is read only when it is asked for."""
    query = f"{_GAME} WHERE summary != '' {_order(db)} LIMIT -1 OFFSET ?"
    with closing(db.execute(query, (skip,))) as found:
        yield from starmap(_entry, found)


def shelved(store: Store) -> list[Entry]:
    with store.reading() as db:
        query = f"{_GAME} WHERE ended IS NULL AND summary != '' {_order(db)} LIMIT {PAGE}"
        return [_entry(*row) for row in db.execute(query)]


def finished(store: Store) -> list[Entry]:
    with store.reading() as db:
        found = db.execute(f"{_GAME} WHERE ended IS NOT NULL {_order(db)}").fetchall()
    return [_entry(*row) for row in reversed(found)]


def entry(session: GameSession) -> Entry:
    play = session.play
    times = session.started, session.touched, session.ended
    about = _about(session.id, play.rules.kind, session.rules_version, *times)
    return {**about, **summaries.summary(play.rules, play.state, play.used_ms)}


def detail(session: GameSession) -> Detail:
    play = session.play
    return {
        **entry(session),
        "game": play.rules.public(play.state),
        "log": [line.public() for line in session.lines if not line.minor],
        "course": [] if session.base else _course(session),
    }


def _order(db: sqlite3.Connection) -> str:
    return f"ORDER BY {schema.position(db)} DESC, rowid DESC"


def _entry(game_id: str, kind: str, rules: int, *columns: Any) -> Entry:
    """From a row of `_GAME`."""
    about = _about(game_id, kind, rules, *columns[:-1])
    return {**about, **summaries.load(kind, rules, columns[-1])}


def _about(
    game_id: str, kind: str, rules: int, started: int, touched: int, ended: int | None
) -> _About:
    return {
        "id": game_id,
        "kind": kind,
        "over": ended is not None,
        "needs_upgrade": needs_upgrade(kind, rules),
        "started": started,
        "touched": touched,
        "ended": ended,
    }


def _tonight(db: sqlite3.Connection, now: float) -> list[Json]:
    """For the API, so unnamed seats included."""
    standings: dict[str, Json] = {}
    later, merges = now, memory_table.merges(db)
    query = "SELECT id, started, ended FROM games WHERE ended <= ? ORDER BY ended DESC LIMIT ?"
    for game_id, started, ended in db.execute(query, (now + LONGEST_BREAK_S, _MAX_TONIGHT)):
        if later - ended > LONGEST_BREAK_S:
            break
        later = max(started, ended - LONGEST_BREAK_S)
        found = db.execute("SELECT name, won FROM results WHERE game = ? ORDER BY won", (game_id,))
        for key, (name, won) in {merges.key(row[0]): row for row in found}.items():
            standing = standings.setdefault(key, {"name": merges.name(name), "plays": 0, "wins": 0})
            standing["plays"] += 1
            standing["wins"] += won
    return sorted(standings.values(), key=lambda s: (-s["wins"], s["plays"], s["name"]))


def _course(session: GameSession) -> list[Stage]:
    """Everyone's score at the end of each stage, with whatever was undone left out."""
    if (own := session.play.rules.course(session.play.state)) is not None:
        return [{"stage": stage, "scores": scores} for stage, scores in own]
    play = CommandHistory(session.play.setup)
    points: list[tuple[Message, list[int]]] = []
    undone = []
    for line in session.lines:
        if not line.command:
            continue
        stage, kind = play.rules.stage(play.state), line.command["type"]
        if play.over and points:
            stage = points[-1][0]  # a correction belongs to the last stage
        depth = play.depth
        play.send(play.check(line.command), line.remaining_ms, in_place=True)
        if kind == "undo":
            undone.append(points.pop())
        elif kind == "redo":
            points.append(undone.pop())
        elif play.depth > depth:
            points.append((stage, list(play.rules.scores(play.state))))
    return [{"stage": stage, "scores": scores} for stage, scores in dict(points).items()]
