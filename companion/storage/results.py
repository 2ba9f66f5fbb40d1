"""The `results` and `totals` tables: wins and scores, keyed by a player's normalized name."""

import sqlite3
from collections.abc import Iterable

from companion.core.fields import normalize

Result = tuple[str, int, int]  # a name, whether it won, and its score


def set_results(db: sqlite3.Connection, game_id: str, kind: str, results: list[Result]) -> None:
    """Totals are kept ready, so that the history opens as fast after years as on day one."""
    before = db.execute(
        "SELECT player, kind, name FROM results WHERE game = ?", (game_id,)
    ).fetchall()
    if not before and not results:
        return
    rows = [(game_id, player, kind, *result) for player, result in _by_player(results).items()]
    db.execute("DELETE FROM results WHERE game = ?", (game_id,))
    db.executemany("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?)", rows)
    for player, played, name in [*before, *(row[1:4] for row in rows)]:
        db.execute("DELETE FROM totals WHERE player = ? AND kind = ?", (player, played))
        db.execute(
            "INSERT INTO totals SELECT player, kind, ?, count(*), sum(won), max(score)"
            " FROM results WHERE player = ? AND kind = ? GROUP BY player",
            (name, player, played),
        )


def _by_player(results: Iterable[Result]) -> dict[str, Result]:
    """O'Neil and O’Neil in one game are one play of one player, with the better result."""
    players: dict[str, Result] = {}
    for name, won, score in results:
        first_name, also_won, other_score = players.get(normalize(name), (name, won, score))
        players[normalize(name)] = (first_name, max(won, also_won), max(score, other_score))
    return players


def renormalize_names(db: sqlite3.Connection) -> None:
    """For a migration after `normalize` has changed. Raises TypeError at a garbled row."""
    found = db.execute("SELECT game, kind, player, name FROM results").fetchall()
    if not all(type(value) is str for row in found for value in row):
        raise TypeError("a name is not text")
    stale = {game: kind for game, kind, player, name in found if player != normalize(name)}
    for game_id, kind in stale.items():
        results = db.execute("SELECT name, won, score FROM results WHERE game = ?", (game_id,))
        set_results(db, game_id, kind, results.fetchall())
