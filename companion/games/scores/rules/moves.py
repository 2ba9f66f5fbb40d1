"""Writing on the pad, passing the turn, and finishing."""

from collections.abc import Callable
from functools import wraps

from companion.core.errors import Malformed, Refused, TooLarge
from companion.core.fields import NAME, Field, Int, Json, ListOf, MapOf, normalize, quote
from companion.core.messages import Message, all_of, joined, msg, plural
from companion.core.moves import Command, Event, Move
from companion.games.scores.rules.dice import ALL_FIVE, again_due, lying
from companion.games.scores.rules.sheet import POINTS, ROUNDS
from companion.games.scores.rules.state import Dice, Pad

MAX_PLAYERS = 12
MAX_ADDS = 2_000  # for each player
MAX_TOTAL = 999_999_999
_OVER = msg("The game is over.")
_ONLY_CORRECTIONS = joined([_OVER, msg("You can still change a score that is written.")])


class _LineOrRound(Field):
    def read(self, value: object, name: str) -> int | str:
        return (NAME if isinstance(value, str) else ROUNDS).read(value, name)

    def schema(self) -> Json:
        return {"anyOf": [NAME.schema(), ROUNDS.schema()]}


def winners_of(pad: Pad) -> list[int]:
    if pad.winners is not None:
        return pad.winners
    return [seat for seat, rank in enumerate(pad.ranks()) if rank == 1]


def result(pad: Pad) -> Message:
    winners = winners_of(pad)
    names = all_of(pad.names[seat] for seat in winners)
    if not winners:
        return msg("Nobody won.")
    if pad.winners is not None or not any(pad.totals()):
        return plural("{players} won.", "{players} won together.", len(winners), players=names)
    return plural(
        "{players} won with {total}.",
        "{players} share the win with {total}.",
        len(winners),
        players=names,
        total=pad.totals()[winners[0]],
    )


def _scoring(write: Callable[..., Message]) -> Callable[..., Event]:
    """A move that changes points, and says so if that ends or reopens the game."""

    @wraps(write)
    def play(pad: Pad, **fields: object) -> Event:
        before = winners_of(pad) if pad.over else None
        text = write(pad, **fields)
        if max(map(abs, pad.totals())) > MAX_TOTAL:
            raise TooLarge(msg("A total may have at most nine digits."))
        if not pad.over:
            pad.winners = None
            return Event(text if before is None else joined([text, msg("The game goes on.")]))
        if winners_of(pad) == before:
            return Event(text)
        return Event(joined([text, result(pad)]), "win")

    return play


@_scoring
def _add(pad: Pad, player: str, points: int) -> Message:
    seat = pad.seat(player)
    # Taking points off is a correction, and so is a bonus that a full sheet still lacks.
    if pad.over and points >= 0 and not pad.sheet.lines:
        raise Refused(_ONLY_CORRECTIONS)
    if len(pad.added[seat]) >= MAX_ADDS:
        raise TooLarge(msg("A player's tally holds at most {limit} scores.", limit=MAX_ADDS))
    if seat == pad.up and points and points == again_due(pad):
        pad.dice.again_added = True
    pad.added[seat].append(points)
    return msg(
        "{player} scored {points}, and has {total}.",
        player=pad.names[seat],
        points=points,
        total=pad.totals()[seat],
    )


@_scoring
def _amend(pad: Pad, player: str, entry: int, points: int) -> Message:
    seat = pad.seat(player)
    added, name = pad.added[seat], pad.names[seat]
    if entry > len(added):
        raise Refused(msg("{player}'s tally has no entry {entry}.", player=name, entry=entry))
    before, added[entry - 1] = added[entry - 1], points
    return msg("{player}'s {before} is now {points}.", player=name, before=before, points=points)


def _begin_round(pad: Pad) -> None:
    if pad.over:
        raise Refused(_ONLY_CORRECTIONS)
    if len(pad.rows) >= (last := pad.sheet.rounds or ROUNDS.maximum):
        raise Refused(msg("Round {number} is the last.", number=last))
    pad.rows.append([None] * len(pad.names))


@_scoring
def _round(pad: Pad, points: dict[str, int]) -> Message:
    """It completes a round that has been begun cell by cell."""
    if pad.sheet.lines:
        raise Refused(msg("This sheet has lines, and no rounds."))
    given = {pad.seat(name): each for name, each in points.items()}
    if len(given) < len(points):
        raise Malformed(msg("The round names a player twice."))
    if (row := pad.open_row) == len(pad.rows):
        _begin_round(pad)
    cells = [given.get(seat, pad.rows[row][seat] or 0) for seat in pad.seats]
    pad.rows[row] = [*cells]
    each = (
        msg("{player} {points}", player=name, points=cell)
        for name, cell in zip(pad.names, cells, strict=True)
    )
    return msg("Round {number}: {points}.", number=row + 1, points=joined(each, ", "))


def _row(pad: Pad, line: int | str) -> int:
    """It may be that of the next round, which has not been begun."""
    if lines := pad.sheet.lines:
        if (row := pad.sheet.row_of(str(line))) is None:
            raise Refused(
                msg(
                    "The sheet has no line {line}. It has {lines}.",
                    line=quote(line),
                    lines=all_of(each.name for each in lines),
                )
            )
        return row
    if isinstance(line, str):
        raise Refused(msg("The sheet has no line {line}. Give a round's number.", line=quote(line)))
    if line > len(pad.rows) + 1:
        raise Refused(
            msg(
                "There is no round {line} yet. The next is {next}.",
                line=line,
                next=len(pad.rows) + 1,
            )
        )
    return line - 1


@_scoring
def _set(
    pad: Pad, player: str, line: int | str, points: int, dice: list[int] | None = None
) -> Message:
    """With `dice`, it counts only while the player still has those."""
    seat, row = pad.seat(player), _row(pad, line)
    if dice and (seat != pad.up or sorted(dice) != lying(pad)):
        raise Refused(msg("Those dice have been taken, or thrown again."))
    if row == len(pad.rows):
        _begin_round(pad)
    before, pad.rows[row][seat] = pad.rows[row][seat], points
    name, line = pad.names[seat], pad.row_name(row)
    if before is not None:
        return msg(
            "{player}, {line}: {points} in place of {before}.",
            player=name,
            line=line,
            points=points,
            before=before,
        )
    if pad.sheet.has_dice and seat == pad.up:
        _end_turn(pad)
    return msg("{player}, {line}: {points}.", player=name, line=line, points=points)


def _end_turn(pad: Pad) -> None:
    """In a game of dice a turn fills one line, and a player whose column is full has no more."""
    pad.last_scored, pad.dice = lying(pad), Dice()
    later = [(pad.up + step + 1) % len(pad.names) for step in pad.seats]
    pad.up = next((seat for seat in later if any(row[seat] is None for row in pad.rows)), pad.up)


@_scoring
def _clear(pad: Pad, player: str, line: int | str) -> Message:
    seat, row = pad.seat(player), _row(pad, line)
    name, line = pad.names[seat], pad.row_name(row)
    if row == len(pad.rows) or pad.rows[row][seat] is None:
        raise Refused(msg("{player}, {line}: that cell is empty.", player=name, line=line))
    pad.rows[row][seat] = None
    while not pad.sheet.lines and pad.rows and set(pad.rows[-1]) == {None}:
        pad.rows.pop()
    return msg("{player}, {line}: rubbed out.", player=name, line=line)


def _pass(pad: Pad, to: str | None = None) -> Event:
    """With `to`, the turn was that player's all along, so the dice stay."""
    if to is None:
        pad.up, pad.dice = (pad.up + 1) % len(pad.names), Dice()
    else:
        pad.up, pad.dice.again_added = pad.seat(to), False
    return Event(msg("It is {player}'s turn.", player=pad.names[pad.up]), "go", minor=True)


def _finish(pad: Pad, winners: list[str] | None = None) -> Event:
    named = None if winners is None else sorted({pad.seat(name) for name in winners})
    if pad.over and named == pad.winners:
        raise Refused(_OVER)
    # Settling a tie does not stop a correction from reopening the game.
    pad.finished, pad.winners = pad.finished or not pad.at_its_end, named
    return Event(result(pad), "win" if winners_of(pad) else "lost")


def _reopen(pad: Pad) -> Event:
    if not pad.over:
        raise Refused(msg("The game is not over."))
    if pad.at_its_end:
        raise Refused(msg("The scores have ended this game. Change one to go on."))
    pad.finished, pad.winners = False, None
    return Event(msg("The game goes on."))


def cell_of(command: Command) -> tuple[str, str, str] | None:
    """The one cell that a command writes. Each player's next `add` is a cell too."""
    if command["type"] not in ("add", "amend", "set", "clear"):
        return None
    line, entry = command.get("line", ""), command.get("entry", "")
    return normalize(str(command.get("player"))), normalize(str(line)), str(entry)


_CELL = {"player": NAME, "line": _LineOrRound()}
MOVES = {
    "add": Move(_add, {"player": NAME, "points": POINTS}, after_end=True),
    "amend": Move(
        _amend, {"player": NAME, "entry": Int(1, MAX_ADDS), "points": POINTS}, after_end=True
    ),
    "round": Move(_round, {"points": MapOf(POINTS, MAX_PLAYERS)}),
    "set": Move(_set, {**_CELL, "points": POINTS, "dice?": ALL_FIVE}, after_end=True),
    "clear": Move(_clear, _CELL, after_end=True),
    "pass": Move(_pass, {"to?": NAME}, hands_over=True),
    "finish": Move(_finish, {"winners?": ListOf(NAME, 0, MAX_PLAYERS)}, after_end=True),
    "reopen": Move(_reopen, after_end=True),
}
