"""Games as database rows. A `save_` function takes what it needs now, and returns a job."""

import json
import sqlite3
from collections.abc import Callable
from typing import Any

from companion.games.fields import Json, fold
from companion.games.rules import Rules, State
from companion.table.errors import NotFound
from companion.table.log import LATEST_TIME, Line
from companion.table.play import Setup
from companion.table.schema import Damaged, DamagedGame, is_damage
from companion.table.sitting import MOST_LINES, Base, Sitting, reopen, replay, to_json

Job = Callable[[sqlite3.Connection], object]
_SHOWN = {"title", "score_name", "result", "players"}
_SHOWN_EACH = {"name", "score", "rank", "won", "first"}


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


def save_lines(sitting: Sitting, first: int) -> Job:
    game_id, lines = sitting.id, sitting.lines[first:]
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


def save_game(sitting: Sitting) -> Job:
    """All but its lines."""
    game_id, setup, rules, state = (
        sitting.id,
        sitting.play.setup,
        sitting.play.rules,
        sitting.play.state,
    )
    touched, ended, seats, base = sitting.touched, sitting.ended, dict(sitting.seats), sitting.base

    def job(db: sqlite3.Connection) -> None:
        shown = summary(rules, state)
        changing = (
            touched,
            ended,
            to_json(shown) if rules.kept else "",  # no summary, no place in the history
            to_json(seats),
            to_json(state),
            base and to_json(base),
        )
        if not db.execute(
            "UPDATE games SET touched = ?, ended = ?, summary = ?, seats = ?, snapshot = ?,"
            " base = ? WHERE id = ?",
            (*changing, game_id),
        ).rowcount:
            first = (game_id, setup.kind, sitting.rules_version, sitting.started)
            db.execute(
                "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (*first, *changing, to_json(setup.as_json())),
            )
        _set_results(db, game_id, setup.kind, [] if ended is None else shown["players"])

    return job


def save_whole(sitting: Sitting) -> Job:
    steps = (delete_game(sitting.id), save_lines(sitting, 0), save_game(sitting))
    return lambda db: [step(db) for step in steps]


def delete_game(game_id: str) -> Job:
    def job(db: sqlite3.Connection) -> None:
        db.execute("DELETE FROM games WHERE id = ?", (game_id,))
        db.execute("DELETE FROM log WHERE game = ?", (game_id,))
        _set_results(db, game_id, "", [])

    return job


def save_memory(key: str, value: object) -> Job:
    return lambda db: db.execute(
        "INSERT OR REPLACE INTO memory VALUES (?, ?)", (key, to_json(value))
    )


def save_receipt(receipt_id: str, refusal: str | None) -> Job:
    return lambda db: db.execute(
        "INSERT OR IGNORE INTO receipts VALUES (?, ?)", (receipt_id, refusal)
    )


def _set_results(db: sqlite3.Connection, game_id: str, kind: str, players: list[Json]) -> None:
    """Totals are kept ready, so that the history opens as fast after years as on day one."""
    before = db.execute(
        "SELECT player, kind, name FROM results WHERE game = ?", (game_id,)
    ).fetchall()
    if not before and not players:
        return
    rows = [(game_id, fold(p["name"]), kind, p["name"], p["won"], p["score"]) for p in players]
    db.execute("DELETE FROM results WHERE game = ?", (game_id,))
    db.executemany("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?)", rows)
    for player, played, name in [*before, *(row[1:4] for row in rows)]:
        db.execute("DELETE FROM totals WHERE player = ? AND kind = ?", (player, played))
        db.execute(
            "INSERT INTO totals SELECT player, kind, ?, count(*), sum(won), max(score)"
            " FROM results WHERE player = ? AND kind = ? GROUP BY player",
            (name, player, played),
        )


def read_summary(text: str) -> Json:
    try:
        shown: Json = json.loads(text)
        if shown.keys() == _SHOWN and all(p.keys() == _SHOWN_EACH for p in shown["players"]):
            return shown
    except (ValueError, TypeError, AttributeError, RecursionError):
        pass
    raise Damaged("a game's result cannot be read")


def check_history(db: sqlite3.Connection) -> None:
    """Reads all that the history lists. SQLite's own check does not look inside a value."""
    for *words, shown, started, touched, ended in db.execute(
        "SELECT id, kind, summary, started, touched, coalesce(ended, 0) FROM games"
    ):
        if shown:
            read_summary(shown)
        if not (_all_text(*words) and _all_times(started, touched, ended)):
            raise Damaged("a game's entry cannot be read")
    for query in (
        "SELECT player, kind, name, plays, wins, best FROM totals",
        "SELECT player, kind, name, won, score FROM results",
    ):
        for row in db.execute(query):
            if not (_all_text(*row[:3]) and all(type(figure) is int for figure in row[3:])):
                raise Damaged("the players' totals cannot be read")


def _all_text(*values: object) -> bool:
    return all(type(value) is str for value in values)


def _all_times(*values: object) -> bool:
    return all(type(value) is int and 0 <= value <= LATEST_TIME for value in values)


def fetch_game(db: sqlite3.Connection, game_id: str, without: str = "") -> Callable[[], Sitting]:
    """Reads a game's rows. The function returned replays them, with the database free again.

    A damaged game may still open `without` its "index", its "log" or its "snapshot".
    """
    log, snapshot, scan = without != "log", without != "snapshot", without == "index"
    try:
        row = db.execute(
            f"SELECT rules, started, ended, seats, {'snapshot' if snapshot else 'NULL'}, base,"
            f" setup FROM games {'NOT INDEXED' * scan} WHERE id = ?",
            (game_id,),
        ).fetchone()
        logged = db.execute(
            "SELECT at, source, command, remaining_ms, text, minor FROM log WHERE game = ?"
            " ORDER BY n LIMIT ?",
            (game_id, 2 * MOST_LINES if log else 0),
        ).fetchall()
    except sqlite3.DatabaseError as error:
        raise DamagedGame(game_id, error) if is_damage(error) else error from None
    if row is None:
        raise NotFound("There is no such game. It may have been deleted.")

    def open_game() -> Sitting:
        version, started, ended, seated, saved, based, asked = row
        try:
            lines = [_line(*columns) for columns in logged]
            body, seats = json.loads(asked), dict(json.loads(seated))
            setup = Setup(body["game"], body["players"], body["options"])
            base = Base(**json.loads(based)) if based and log else None
            if snapshot:
                play, base = reopen(setup, lines, json.loads(saved), base)
            else:
                play = replay(setup, lines, base)
            if not _all_times(version, started, ended or 0):
                raise ValueError("its dates are garbled")
            if not all(seat in range(len(play.state.names)) for seat in seats.values()):
                raise ValueError("its seats are garbled")
        except Exception as error:  # garbled rows can be wrong in any way
            raise DamagedGame(game_id, error) from None
        return Sitting(game_id, play, version, started, lines, seats, base, ended)

    return open_game


def _line(at: int, source: str, sent: str | None, ms: int, text: str, minor: int) -> Line:
    command = None if sent is None else json.loads(sent)
    kind = "" if command is None else command["type"]
    if not (type(source) is type(text) is type(kind) is str and _all_times(at, ms)):
        raise ValueError("a line of its log is garbled")
    return Line(at, source, command, ms, text, bool(minor))
