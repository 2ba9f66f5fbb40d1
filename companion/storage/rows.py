"""Games to and from database rows. A `save_` function returns a job for `Store.write`."""

import json
import sqlite3
from collections.abc import Callable
from typing import Any

from companion.core.errors import NotFound
from companion.core.fields import Json
from companion.core.messages import msg
from companion.core.rules import Rules, State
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
)
from companion.session.log import LATEST_TIME, Line
from companion.storage import schema
from companion.storage.results import Result, set_results
from companion.storage.schema import Damaged, DamagedGame, is_damage

Job = Callable[[sqlite3.Connection], object]
_SHOWN = {"title", "score_name", "result", "players"}
_SHOWN_EACH = {"name", "score", "rank", "won", "first"}
_FIRST_COLUMNS = "id, kind, started, setup"
_CHANGING_COLUMNS = "rules, touched, ended, summary, seats, snapshot, base"
_INSERT_GAME = (
    f"INSERT INTO games ({_FIRST_COLUMNS}, {_CHANGING_COLUMNS}, position)"
    " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
)


def summary(rules: Rules[Any], state: State) -> Json:
    """What the history shows of a game, without opening it."""
    outcome, scores = rules.outcome(state), rules.scores(state)
    return {
        "title": rules.title,
        "score_name": rules.score_name,
        "result": outcome.reason if outcome else rules.stage(state),
        "players": [
            {
                "name": name,
                "score": scores[seat],
                "rank": outcome.ranks[seat] if outcome else None,
                "won": outcome is not None and seat in outcome.winners,
                "first": seat == rules.first_seat(state),
            }
            for seat, name in enumerate(state.names)
        ],
    }


def save_lines(session: GameSession, first: int) -> Job:
    game_id, lines = session.id, session.lines[first:]
    return lambda db: db.executemany(
        "INSERT OR REPLACE INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (
                game_id,
                n,
                x.at,
                x.source,
                x.command and to_json(x.command),
                x.remaining_ms,
                x.text,
                x.minor,
            )
            for n, x in enumerate(lines, first)
        ),
    )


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

    def job(db: sqlite3.Connection) -> None:
        shown = summary(rules, state)
        changing = (
            version,
            touched,
            ended,
            to_json(shown) if rules.kept else "",  # no summary, no place in the history
            to_json(seats),
            to_json(state),
            base and to_json(base),
            _top_position(db, game_id, touched) if position is None else position,
        )
        if not db.execute(
            f"UPDATE games SET ({_CHANGING_COLUMNS}, position) = (?, ?, ?, ?, ?, ?, ?, ?)"
            " WHERE id = ?",
            (*changing, game_id),
        ).rowcount:
            first = (game_id, setup.kind, session.started, to_json(setup.as_json()))
            db.execute(_INSERT_GAME, (*first, *changing))
        set_results(db, game_id, setup.kind, [] if ended is None else _results(shown))

    return job


def save_whole(session: GameSession) -> Job:
    steps = (delete_game(session.id), save_lines(session, 0), save_game(session))
    return lambda db: [step(db) for step in steps]


def delete_game(game_id: str) -> Job:
    def job(db: sqlite3.Connection) -> None:
        db.execute("DELETE FROM games WHERE id = ?", (game_id,))
        db.execute("DELETE FROM log WHERE game = ?", (game_id,))
        set_results(db, game_id, "", [])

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


def _results(shown: Json) -> list[Result]:
    return [(player["name"], player["won"], player["score"]) for player in shown["players"]]


def count_as_listed(db: sqlite3.Connection, game_id: str) -> None:
    """Sets the results of a game that needs a later version, and so cannot be opened."""
    query = "SELECT kind, ended, summary FROM games WHERE id = ?"
    kind, ended, text = db.execute(query, (game_id,)).fetchone()
    set_results(db, game_id, kind, [] if ended is None else _results(later_summary(kind, text)))


def copy_game(source: sqlite3.Connection, game_id: str, without: str = "") -> Job:
    """A game's rows as they are, for one that needs a later version."""
    game = source.execute(
        f"SELECT {_FIRST_COLUMNS}, {_CHANGING_COLUMNS}, {schema.position(source)}"
        f" FROM games {'NOT INDEXED' * (without == 'index')} WHERE id = ?",
        (game_id,),
    ).fetchone()
    lines = source.execute("SELECT * FROM log WHERE game = ?", (game_id,)).fetchall()

    def job(db: sqlite3.Connection) -> None:
        delete_game(game_id)(db)
        db.execute(_INSERT_GAME, game)
        db.executemany("INSERT OR REPLACE INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?)", lines)
        count_as_listed(db, game_id)

    return job


def later_summary(kind: str, text: str) -> Json:
    """As much as this version can read of a later one's."""
    try:
        return read_summary(text)
    except Damaged:
        return {"title": kind, "score_name": "", "result": "", "players": []}


def read_summary(text: str) -> Json:
    try:
        shown: Json = json.loads(text)
        if shown.keys() >= _SHOWN and all(map(_is_result, shown["players"])):
            return {key: value for key, value in shown.items() if key in _SHOWN}
    except (ValueError, TypeError, AttributeError, RecursionError):
        pass
    raise Damaged(msg("a game's result cannot be read"))


def _is_result(player: Json) -> bool:
    return (
        player.keys() >= _SHOWN_EACH
        and (type(player["name"]), type(player["won"]), type(player["score"])) == (str, bool, int)
        and abs(player["score"]) < 2**53
    )


def check_history(db: sqlite3.Connection) -> None:
    """Reads all that the history lists. SQLite's own check does not look inside a value."""
    for game_id, kind, shown, version, *times in db.execute(
        "SELECT id, kind, summary, rules, started, touched, coalesce(ended, 0) FROM games"
    ):
        if not (_all_text(game_id, kind) and _all_times(version, *times)):
            raise Damaged(msg("a game's entry cannot be read"))
        if shown and not needs_upgrade(kind, version):
            read_summary(shown)
    for query in (
        "SELECT player, kind, name, plays, wins, best FROM totals",
        "SELECT player, kind, name, won, score FROM results",
    ):
        for row in db.execute(query):
            if not (_all_text(*row[:3]) and all(type(figure) is int for figure in row[3:])):
                raise Damaged(msg("the players' totals cannot be read"))


def _is_position(value: object) -> bool:
    return type(value) is int and 0 <= value < 2**53


def _all_text(*values: object) -> bool:
    return all(type(value) is str for value in values)


def _all_times(*values: object) -> bool:
    return all(type(value) is int and 0 <= value <= LATEST_TIME for value in values)


def fetch_game(
    db: sqlite3.Connection, game_id: str, without: str = ""
) -> Callable[[], GameSession]:
    """Reads a game's rows. The function returned replays them, with the database free again.

    A damaged game may still open `without` its "index", its "log" or its "snapshot". One that a
    later release saved raises NeedsUpgrade, and is no damage.
    """
    log, snapshot, scan = without != "log", without != "snapshot", without == "index"
    try:
        row = db.execute(
            f"SELECT kind, rules, started, touched, ended, {schema.position(db)}, seats,"
            f" {'snapshot' if snapshot else 'NULL'}, base, setup"
            f" FROM games {'NOT INDEXED' * scan} WHERE id = ?",
            (game_id,),
        ).fetchone()
        logged = db.execute(
            "SELECT at, source, command, remaining_ms, text, minor FROM log WHERE game = ?"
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
            lines, seats = [_line(*columns) for columns in logged], dict(json.loads(seated))
            setup = Setup(body["game"], body["players"], body["options"])
            base = Base(**json.loads(based)) if based and log else None
            if snapshot:
                play, base = reopen(setup, lines, json.loads(saved), base)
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


def _line(at: int, source: str, sent: str | None, ms: int, text: str, minor: int) -> Line:
    command = None if sent is None else json.loads(sent)
    kind = "" if command is None else command["type"]
    if not (type(source) is type(text) is type(kind) is str and _all_times(at, ms)):
        raise ValueError("a line of its log is garbled")
    return Line(at, source, command, ms, text, bool(minor))
