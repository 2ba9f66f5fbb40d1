"""Games to and from database rows. A `save_` function returns a job for `Store.write`."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any, Literal

from companion.core.errors import NotFound
from companion.core.messages import msg
from companion.session.commands import Setup
from companion.session.game_session import (
    MAX_LINES,
    Base,
    GameSession,
    NeedsUpgrade,
    needs_upgrade,
    reopen,
    replay,
    to_json,
    to_utf8_json,
)
from companion.session.log import LATEST_TIME, Line
from companion.storage import memory_table, results, schema, summaries, templates
from companion.storage.results import Played, Result
from companion.storage.schema import Damaged, DamagedGame, is_damage
from companion.storage.summaries import Summary

Job = Callable[[sqlite3.Connection], object]
# The part of a damaged game that it is read without.
Without = Literal["", "index", "log", "snapshot"]
_LINE_COLUMNS = "at, source, command, remaining_ms, text, minor"
_INSERT_LINE = "INSERT OR REPLACE INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?, CAST(? AS TEXT))"
_FIRST_COLUMNS = "id, kind, started, setup"
_CHANGING_COLUMNS = "rules, touched, ended, summary, seats, snapshot, base"
# States travel as UTF-8, since one emoji makes a whole str take four bytes a character.
_CHANGING_VALUES = "?, ?, ?, ?, ?, CAST(? AS TEXT), CAST(? AS TEXT)"
_INSERT_GAME = (
    f"INSERT INTO games ({_FIRST_COLUMNS}, {_CHANGING_COLUMNS}, position)"
    f" VALUES (?, ?, ?, ?, {_CHANGING_VALUES}, ?)"
)


def save_lines(session: GameSession, first: int) -> Job:
    game_id, lines = session.id, session.lines[first:]
    return lambda db: db.executemany(
        _INSERT_LINE, ((game_id, n, *_columns(line)) for n, line in enumerate(lines, first))
    )


def _columns(line: Line) -> tuple[object, ...]:
    command, template = line.command and to_json(line.command), templates.dump(line.text)
    return line.at, line.source, command, line.remaining_ms, line.text, line.minor, template


def save_game(session: GameSession) -> Job:
    """All but its lines."""
    game_id, setup, rules, state = (
        session.id,
        session.play.setup,
        session.play.rules,
        session.play.state,
    )
    touched, ended, seats, base = session.touched, session.ended, dict(session.seats), session.base
    version, position = session.rules_version, session.position
    large, used_ms = session.play.is_large, session.play.used_ms

    def job(db: sqlite3.Connection) -> None:
        shown = summaries.summary(rules, state, used_ms)
        changing = (
            version,
            touched,
            ended,
            summaries.dump(shown) if rules.kept else "",  # no summary, no place in the history
            to_json(seats),
            to_utf8_json(state, large=large),
            base and to_utf8_json(base, large=large),
            _top_position(db, game_id, touched) if position is None else position,
        )
        if not db.execute(
            f"UPDATE games SET ({_CHANGING_COLUMNS}, position) = ({_CHANGING_VALUES}, ?)"
            " WHERE id = ?",
            (*changing, game_id),
        ).rowcount:
            first = (game_id, setup.kind, session.started, to_json(setup.as_json()))
            db.execute(_INSERT_GAME, (*first, *changing))
        _count(db, game_id, setup.kind, None if ended is None else shown)

    return job


def save_whole(session: GameSession) -> Job:
    steps = (delete_game(session.id), save_lines(session, 0), save_game(session))
    return lambda db: [step(db) for step in steps]


def delete_game(game_id: str) -> Job:
    def job(db: sqlite3.Connection) -> None:
        db.execute("DELETE FROM games WHERE id = ?", (game_id,))
        db.execute("DELETE FROM log WHERE game = ?", (game_id,))
        _count(db, game_id, "", None)

    return job


def save_memory(key: str, value: object) -> Job:
    return lambda db: db.execute(
        "INSERT OR REPLACE INTO memory VALUES (?, ?)", (key, to_json(value))
    )


def save_receipt(receipt_id: str, refusal: str | None) -> Job:
    return lambda db: db.execute(
        "INSERT OR IGNORE INTO receipts VALUES (?, ?)", (receipt_id, refusal)
    )


def _top_position(db: sqlite3.Connection, game_id: str, touched: int) -> int:
    """Its date where that will do, so that an imported game can be placed by its own."""
    order = schema.position(db)
    top = db.execute(
        f"SELECT {order} FROM games WHERE id != ? ORDER BY {order} DESC LIMIT 1", (game_id,)
    ).fetchone()
    return max(touched, top[0] + 1) if top and _is_position(top[0]) else touched


def _count(db: sqlite3.Connection, game_id: str, kind: str, shown: Summary | None) -> None:
    """Sets a game's results. One that is not finished has none."""
    played, players = Played(kind), shown["players"] if shown else []
    if shown:
        title = str(shown["title"]) if shown["own_title"] else ""
        played = Played(kind, title, shown["wins"] or "")
    ranked = [Result(p["name"], p["won"], p["score"], p["rank"] or 1) for p in players]
    if stale := results.replace(db, game_id, played, ranked):
        results.total(db, memory_table.merges(db), stale)


def total_afresh(db: sqlite3.Connection) -> None:
    """A job, for when the merged names may have changed."""
    results.total_afresh(db, memory_table.merges(db))


def count_as_listed(db: sqlite3.Connection, game_id: str) -> None:
    """Sets the results of a game that needs a later version, and so cannot be opened."""
    query = "SELECT kind, rules, ended, summary FROM games WHERE id = ?"
    kind, version, ended, text = db.execute(query, (game_id,)).fetchone()
    _count(db, game_id, kind, None if ended is None else summaries.load(kind, version, text))


def redate_game(game_id: str, first_line: int, seconds: int) -> Job:
    """For one that is not on the table. It may have been deleted since."""

    def job(db: sqlite3.Connection) -> None:
        with suppress(NotFound, NeedsUpgrade):
            session = fetch_game(db, game_id)()
            session.redate(first_line, seconds)
            save_whole(session)(db)

    return job


def copy_game(source: sqlite3.Connection, game_id: str, without: Without = "") -> Job:
    """A game's rows as they are, for one that needs a later version."""
    game = source.execute(
        f"SELECT {_FIRST_COLUMNS}, {_CHANGING_COLUMNS}, {schema.position(source)}"
        f" FROM games {'NOT INDEXED' * (without == 'index')} WHERE id = ?",
        (game_id,),
    ).fetchone()
    columns = f"game, n, {_LINE_COLUMNS}, {schema.template(source)}"
    lines = source.execute(
        f"SELECT {columns} FROM log WHERE game = ?",
        (game_id,),
    ).fetchall()

    def job(db: sqlite3.Connection) -> None:
        delete_game(game_id)(db)
        db.execute(_INSERT_GAME, game)
        db.executemany(_INSERT_LINE, lines)
        count_as_listed(db, game_id)

    return job


def check_history(db: sqlite3.Connection) -> None:
    """Reads all that the history lists. SQLite's own check does not look inside a value."""
    for game_id, kind, shown, version, *times in db.execute(
        "SELECT id, kind, summary, rules, started, touched, coalesce(ended, 0) FROM games"
    ):
        if not (_all_text(game_id, kind) and _all_times(version, *times)):
            raise Damaged(msg("a game's entry cannot be read"))
        if shown:
            summaries.load(kind, version, shown)
    for query in (
        "SELECT player, kind, title, best_is, name, plays, wins, best FROM totals",
        "SELECT player, kind, title, best_is, name, won, score, rank FROM results",
    ):
        for row in db.execute(query):
            if not (_all_text(*row[:5]) and all(type(figure) is int for figure in row[5:])):
                raise Damaged(msg("the players' totals cannot be read"))


def _is_position(value: object) -> bool:
    return type(value) is int and 0 <= value < 2**53


def _all_text(*values: object) -> bool:
    return all(type(value) is str for value in values)


def _all_times(*values: object) -> bool:
    return all(type(value) is int and 0 <= value <= LATEST_TIME for value in values)


def fetch_game(
    db: sqlite3.Connection, game_id: str, without: Without = ""
) -> Callable[[], GameSession]:
    """Reads a game's rows. Call the result once to replay them, with the database free again.

    A damaged game may still open `without` its "index", its "log" or its "snapshot". One that a
    later release saved raises NeedsUpgrade, and is no damage.
    """
    log, snapshot, scan = without != "log", without != "snapshot", without == "index"
    try:
        row = db.execute(
            f"SELECT kind, rules, started, touched, ended, {schema.position(db)}, seats,"
            f" {'CAST(snapshot AS BLOB)' if snapshot else 'NULL'}, base, setup"
            f" FROM games {'NOT INDEXED' * scan} WHERE id = ?",
            (game_id,),
        ).fetchone()
        logged = db.execute(
            f"SELECT {_LINE_COLUMNS}, {schema.template(db)} FROM log WHERE game = ?"
            " ORDER BY n LIMIT ?",
            (game_id, 2 * MAX_LINES if log else 0),
        ).fetchall()
    except sqlite3.DatabaseError as error:
        raise DamagedGame(game_id, error) if is_damage(error) else error from None
    if row is None:
        raise NotFound(msg("There is no such game. It may have been deleted."))

    def open_game() -> GameSession:
        kind, version, started, touched, ended, position, seated, saved, based, asked = row
        try:
            if not (_all_times(version, started, touched, ended or 0) and _is_position(position)):
                raise ValueError("its dates are garbled")
            body = json.loads(asked)
            # A kind that is garbled, and not just unknown, differs from the set-up's.
            if body["game"] == kind and needs_upgrade(kind, version):
                raise NeedsUpgrade
            lines, seats = _lines(logged), dict(json.loads(seated))
            setup = Setup(body["game"], body["players"], body["options"])
            base = Base(**json.loads(based)) if based and log else None
            if snapshot:
                play, base = reopen(setup, lines, json.loads(saved.decode()), base)
            else:
                play = replay(setup, lines, base)
            if not all(seat in range(len(play.state.names)) for seat in seats.values()):
                raise ValueError("its seats are garbled")
        except NeedsUpgrade:
            raise
        except Exception as error:  # garbled rows can be wrong in any way
            raise DamagedGame(game_id, error) from None
        return GameSession(
            game_id, play, version, started, lines, seats, base, ended, touched, position
        )

    return open_game


def _lines(logged: list[Any]) -> list[Line]:
    """Empties `logged` as it goes, so that a long game is not in memory twice."""
    # A long log is mostly the same few lines, such as "Ann took a step.", so they share a message.
    lines, load = [], lru_cache(64)(templates.Loader().load)
    logged.reverse()
    while logged:
        at, source, sent, ms, text, minor, template = logged.pop()
        command = None if sent is None else json.loads(sent)
        kind = "" if command is None else command["type"]
        if not (_all_text(source, text, kind) and _all_times(at, ms)):
            raise ValueError("a line of its log is garbled")
        lines.append(Line(at, source, command, ms, load(template, text), bool(minor)))
    return lines
