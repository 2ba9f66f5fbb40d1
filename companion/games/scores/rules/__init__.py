"""The score pad's rules."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import asdict
from random import Random
from typing import Any, ClassVar

from companion.core.dice import Awaited, Dice, Throw
from companion.core.fields import NAME, Flag, Json, Object, quote
from companion.core.help import Help
from companion.core.messages import Message, all_of, from_data, msg
from companion.core.moves import Command, Offer
from companion.core.rules import RENAME, Outcome, Rules, Wins
from companion.core.turn_clock import CLOCK, SWITCHES
from companion.games.scores.rules import dice, moves
from companion.games.scores.rules.course import course
from companion.games.scores.rules.help import CARDBOARD, help_for
from companion.games.scores.rules.library import SheetLibrary, Sheets
from companion.games.scores.rules.patterns import DICE, PATTERNS
from companion.games.scores.rules.sheet import (
    ENDS_AT,
    ENTRY,
    MAX_LINES,
    MAX_NOTE,
    OVERRIDES,
    POINTS,
    ROUNDS,
    overridden,
    sheet_from,
)
from companion.games.scores.rules.state import Pad, Row

_MOVES = {**moves.MOVES, **dice.MOVES, "rename": RENAME}
_DICE = Dice(
    DICE, lambda throw: msg("Ordinary dice: {dice}", dice=dice.in_words(dice.pips_of(throw)))
)
_WRITE_NOTHING = ("pass", "roll", "rethrow", *SWITCHES)
_LIMITS = {
    "points": POINTS.limits(),
    "ends_at": ENDS_AT.limits(),
    "rounds": ROUNDS.limits(),
    "lines": MAX_LINES,
    "note": MAX_NOTE,
    "dice": DICE,
    "patterns": PATTERNS,
}


class ScoresRules(Rules[Pad]):
    kind, title, seats, state_type = "scores", msg("Score pad"), (1, moves.MAX_PLAYERS), Pad
    # `copy` is the sheet as it was when the game began. With `refresh` it is only a fallback.
    options = Object(
        {"sheet?": NAME, **OVERRIDES, "copy?": ENTRY, "refresh?": Flag(), "clock?": CLOCK}
    )
    clock_alone: ClassVar[Json | None] = {"title": "Turn clock", "way": "result"}
    moves, dice, limits, library = _MOVES, _DICE, _LIMITS, SheetLibrary()
    cardboard = CARDBOARD

    def prepare(
        self, names: list[str], options: Json, library: Callable[[], Any], chance: Random
    ) -> Json:
        prepared = {key: value for key, value in options.items() if key != "refresh"}
        if "sheet" in options and ("copy" not in options or options.get("refresh")):
            sheets: Sheets = library()
            if "copy" not in options or sheets.name_of(options["sheet"]):
                prepared["copy"] = sheets.entry(options["sheet"])
        overridden(prepared.get("copy", {}), prepared)
        return prepared

    def begin(self, names: list[str], options: Json) -> Pad:
        sheet = sheet_from(overridden(options.get("copy", {}), options))
        rows: list[Row] = [[None] * len(names) for _ in sheet.lines]
        return Pad(names, sheet, deepcopy(options), rows, [[] for _ in names])

    def again(self, state: Pad) -> Json:
        return deepcopy(state.options) | ({"refresh": True} if "sheet" in state.options else {})

    def again_title(self, options: Json) -> Message:
        title = options.get("title") or options.get("copy", {}).get("title")
        return from_data(title) if title else self.title

    def check(self, command: Command) -> Command:
        """Bad points are reported under the name of their cell."""
        player, line = command.get("player"), command.get("line")
        if command["type"] in ("add", "amend", "set") and player and "points" in command:
            cell = msg("The points for {player}", player=quote(player))
            if isinstance(line, str):
                cell = msg("{cell} on the line {line}", cell=cell, line=quote(line))
            elif line is not None:
                cell = msg("{cell} in round {line}", cell=cell, line=quote(line))
            POINTS.read(command["points"], cell)
        return super().check(command)

    def independent(self, command: Command, earlier: Command) -> bool:
        cell, other = moves.cell_of(command), moves.cell_of(earlier)
        return cell is not None and (cell != other if other else earlier["type"] in _WRITE_NOTHING)

    def title_of(self, state: Pad) -> Message:
        return from_data(state.sheet.title) if state.sheet.title else self.title

    def wins(self, state: Pad) -> Wins | None:
        return None if state.sheet.way == "result" and not any(state.totals()) else state.sheet.wins

    def active(self, state: Pad) -> int | None:
        return None if state.over else state.up

    def turn_number(self, state: Pad) -> int:
        """A turn of dice fills one line, also for a player who is left to throw alone."""
        return sum(row[state.up] is not None for row in state.rows) if state.sheet.has_dice else 0

    def scores(self, state: Pad) -> list[int]:
        return state.totals()

    def outcome(self, state: Pad) -> Outcome | None:
        if not state.over:
            return None
        return Outcome(tuple(moves.winners_of(state)), state.ranks(), moves.result(state))

    def stage(self, state: Pad) -> Message:
        if state.sheet.lines and not state.sheet.has_dice:
            return state.row_name(min(state.open_row, len(state.rows) - 1))
        if state.sheet.lines:
            filled = min(sum(row[seat] is not None for row in state.rows) for seat in state.seats)
            return msg("Round {number}", number=min(filled + 1, len(state.rows)))
        if state.rows or state.sheet.way == "rounds":
            return state.row_name(max(0, len(state.rows) - 1) if state.over else state.open_row)
        if state.sheet.way == "result":
            return super().stage(state)
        return msg("Turn {number}", number=max(1, *map(len, state.added)))

    def course(self, state: Pad) -> list[tuple[Message, list[int]]] | None:
        return None if state.sheet.has_dice else course(state)

    def waiting(self, state: Pad) -> Message:
        player, row = state.names[state.up], state.open_row
        if state.dice.maybe_kept:
            return msg("Which dice did {player} keep?", player=player)
        if state.dice.pips:
            return msg("{player} chooses a line, or throws again.", player=player)
        if state.sheet.has_dice:
            return msg("{player} throws the dice.", player=player)
        if state.sheet.lines:
            return msg("Fill in the sheet.")
        if row < len(state.rows):
            missing = (state.names[seat] for seat in state.seats if state.rows[row][seat] is None)
            return msg(
                "Round {number} waits for {players}.", number=row + 1, players=all_of(missing)
            )
        if state.sheet.way == "rounds":
            return msg("Enter round {number}.", number=row + 1)
        if state.sheet.way == "result":
            return msg("Say who won, once the game is over.")
        return msg("Add points as they are scored.")

    def help(self, state: Pad) -> Help:
        return help_for(state, self.waiting(state))

    def offers(self, state: Pad) -> list[Offer]:
        """Points that are typed cannot be listed, so only those that dice give are offered."""
        if state.over:
            return []
        player, offers = state.names[state.up], []
        if due := dice.again_due(state):
            add = {"type": "add", "player": player, "points": due}
            offers.append(Offer(add, msg("Add {points} for the repeat", points=due)))
        for row, points in dice.would_give(state).items():
            line = state.sheet.lines[row].name
            take = {"type": "set", "player": player, "line": line, "points": points}
            offers.append(Offer(take, msg("{line}: {points}", line=from_data(line), points=points)))
        for kept in state.dice.maybe_kept:
            roll = {"type": "roll", "dice": kept + state.dice.pips}
            offers.append(Offer(roll, msg("Kept {dice}", dice=dice.in_words(kept)), {"kept": kept}))
        offers.append(Offer({"type": "pass"}, msg("Next player")))
        return [*offers, Offer({"type": "finish"}, msg("End the game"))]

    def show(self, state: Pad) -> Json:
        return {
            "title": self.title_of(state),
            "round": 0 if state.sheet.lines else len(state.whole_rows),
            "sheet": asdict(state.sheet),
            "dice": list(state.dice.pips),
            "finished": state.finished,
        }

    def show_player(self, state: Pad, seat: int) -> Json:
        return {
            "rank": state.ranks()[seat],
            "cells": [row[seat] for row in state.rows],
            "added": list(state.added[seat]),
            "bonuses": [
                {"towards": state.towards(bonus, seat), "points": state.bonus(bonus, seat)}
                for bonus in state.sheet.bonuses
            ],
        }

    def dice_in(self, state: Pad) -> Dice | None:
        return self.dice if state.sheet.has_dice else None

    def awaited(self, state: Pad) -> Awaited | None:
        return dice.awaited(state)

    def read_throw(self, state: Pad, throw: Throw) -> Command | None:
        return dice.read_throw(state, throw)
