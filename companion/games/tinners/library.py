"""The board file, which a table can correct and give its dice's faces."""

from dataclasses import asdict
from typing import Any

from companion.games.errors import Malformed
from companion.games.fields import NAME, Json, Shape, quote
from companion.games.library import Library, editable, key_in
from companion.games.tinners.board import (
    BOARD,
    FACES,
    FACTS,
    Board,
    board_fields,
    correct_place,
    find_place,
    read_board,
    read_places,
)
from companion.games.tinners.state import Game
from companion.games.typed_text import read_toml

_AREA_CHANGE = Shape({"area": NAME, **FACTS})
_FACES_CHANGE = Shape({"faces": Shape(FACES)})


class BoardFile(Library[Board]):
    file = "tinners-board.toml"

    def read(self, text: str) -> Board:
        return read_board(self._fields(text))

    def show(self, contents: Board) -> Json:
        return {"faces": None, **board_fields(contents)}

    def edit(self, text: str, change: Json) -> str:
        fields = self._fields(text)
        document = editable(text)
        if "faces" in change:
            document[key_in(document, "faces")] = _FACES_CHANGE.read(change, "change")["faces"]
        else:
            tables = document[key_in(document, "areas")]
            _edit_area(tables, fields["areas"], _AREA_CHANGE.read(change, "change"))
        edited: str = document.as_string()
        self.read(edited)
        return edited

    def learn(self, before: Game, after: Game, command: Json) -> list[Json]:
        given = {k: value for k, value in command.items() if k not in ("type", "reason", "player")}
        if command["type"] == "set_faces":
            return [{"faces": given}]
        if command["type"] == "set_area" and after.board.edition:
            return [given]
        return []

    def _fields(self, text: str) -> Json:
        fields = BOARD.read(read_toml(text, self.file), "board")
        # No edition would mark it as one game's own board, whose corrections are not kept.
        return {**fields, "edition": fields.get("edition") or "unnamed"}


def _edit_area(tables: Any, areas: list[Json], change: Json) -> None:
    """Writes only what differs, so that the rest stays as the table typed it."""
    places = read_places(areas)
    typed = change.pop("area")
    key = find_place(places, typed)
    if key is None:
        raise Malformed(f"The board has no area {quote(typed)}.")
    before = [asdict(place) for place in places.values()]
    correct_place(places, key, change)
    for area, old in zip(areas, before, strict=True):
        if "name" in change and key in old["neighbours"]:
            old["neighbours"] = area["neighbours"]  # as typed, which may be by the old name
    for table, old, place in zip(tables, before, places.values(), strict=True):
        for fact, value in asdict(place).items():
            if value == old[fact]:
                continue
            if fact in ("unconfirmed", "note") and not value:
                del table[key_in(table, fact)]
            else:
                table[key_in(table, fact)] = value
