"""Games as database rows. A `save_` function takes what it needs now, and returns a job."""

import json
import sqlite3
from collections.abc import Callable
from typing import Any

from companion.games.errors import GameError
from companion.games.fields import Json, fold
from companion.games.rules import Rules, State
from companion.table.errors import NotFound
from companion.table.log import Line
from companion.table.play import Setup
from companion.table.schema import Damaged
from companion.table.sitting import Base, Sitting, reopen, to_json

Job = Callable[[sqlite3.Connection], object]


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


def load_memory(db: sqlite3.Connection) -> Json:
    try:
        return {key: json.loads(value) for key, value in db.execute("SELECT * FROM memory")}
    except (ValueError, TypeError) as error:
        raise Damaged(f"its settings cannot be read: {error}") from None


def fetch_game(db: sqlite3.Connection, game_id: str) -> Callable[[], Sitting]:
    """Reads a game's rows. The function returned replays them, with the database free again."""
    row = db.execute(
        "SELECT rules, started, ended, seats, snapshot, base, setup FROM games WHERE id = ?",
        (game_id,),
    ).fetchone()
    if row is None:
        raise NotFound("There is no such game. It may have been deleted.")
    logged = db.execute(
        "SELECT at, source, command, remaining_ms, text, minor FROM log WHERE game = ? ORDER BY n",
        (game_id,),
    ).fetchall()

    def open_game() -> Sitting:
        version, started, ended, seats, saved, based, asked = row
        try:
            lines = [
                Line(at, source, command and json.loads(command), ms, text, bool(minor))
                for at, source, command, ms, text, minor in logged
            ]
            body = json.loads(asked)
            setup = Setup(body["game"], body["players"], body["options"])
            play, base = reopen(
                setup, lines, json.loads(saved), based and Base(**json.loads(based))
            )
            return Sitting(
                game_id, play, version, started, lines, dict(json.loads(seats)), base, ended
            )
        except (ValueError, TypeError, LookupError, ImportError, GameError) as error:
            raise Damaged(f"a saved game cannot be read: {error}") from None

    return open_game
