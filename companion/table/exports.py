"""Finished games for other programs: a spreadsheet, and the BG Stats app."""

import csv
import io
import json
import time
from itertools import pairwise
from urllib.parse import quote

from companion.games.fields import Json, fold

_BG_STATS = "https://app.bgstatsapp.com/createPlay.html?data="
_LONGEST_THOUGHT_S = 3600


def as_csv(games: list[Json]) -> str:
    """A row for each player of each game. The byte-order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    sheet = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    sheet.writerow(["game_id", "game", "ended_utc", "player", "score", "rank", "won"])
    for game in games:
        for player in game["players"]:
            about = [_as_text(game["id"]), game["title"], _utc(game["ended"])]
            result = [player["score"], player["rank"], int(player["won"])]
            sheet.writerow([*about, _as_text(player["name"]), *result])
    return f"\ufeff{text.getvalue()}"


def bg_stats_link(game: Json) -> str:
    """The app is said to want every field, with no nulls."""
    play = {
        "sourceName": "Tabletop Companion",
        "sourcePlayId": game["id"],
        "playDate": _utc(game["ended"]),
        "durationMin": _minutes_played(game),
        "location": "",
        "board": "",
        "comments": game["result"],
        "game": {
            "name": game["title"],
            "sourceGameId": game["kind"],
            "bggId": 0,
            "highestWins": True,
            "noPoints": False,
        },
        "players": [
            {
                "name": player["name"],
                "sourcePlayerId": fold(player["name"]),
                "startPlayer": player["first"],
                "winner": player["won"],
                "score": player["score"],
                "rank": player["rank"],
                "role": "",
            }
            for player in game["players"]
        ],
    }
    return _BG_STATS + quote(json.dumps(play, separators=(",", ":")), safe="")


def _minutes_played(game: Json) -> int:
    """A week on the shelf is not play, and nor is a jump of the box's clock."""
    times = [game["started"], *(line["at"] for line in game["log"])]
    gaps = (later - earlier for earlier, later in pairwise(times))
    return round(sum(gap for gap in gaps if 0 < gap <= _LONGEST_THOUGHT_S) / 60)


def _as_text(cell: str) -> str:
    """A spreadsheet would run "=1+1", and turn "007" or "1/2" into a number or a date."""
    first = fold(cell)[:1]
    looks_like_a_value = (
        first in "=+-@.(£$€#'" or first.isdigit() or fold(cell) in ("true", "false")
    )
    return f"'{cell}" if looks_like_a_value else cell


def _utc(seconds: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(seconds))
