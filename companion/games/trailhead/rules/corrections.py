"""Commands that are legal at any time, to correct a mistake or to play a card by hand."""

from typing import TypedDict, Unpack, cast

from companion.core.errors import Refused
from companion.core.messages import Message, joined, msg, plural
from companion.core.moves import Event
from companion.games.trailhead.rules import trail
from companion.games.trailhead.rules.effects import give
from companion.games.trailhead.rules.state import Game, Hiker
from companion.games.trailhead.rules.turn import pass_dice, tile_event
from companion.games.trailhead.rules.words import (
    amount,
    tile_title,
    tile_words,
)

MAX_AMOUNT = 99  # of a supply or of missed turns, so that it fits the screens
LONGEST_REASON = 200


class _Supplies(TypedDict, total=False):
    markers: int
    compasses: int
    water: int


def adjust(
    game: Game,
    player: str,
    tile: int = 0,
    branch: str | None = None,
    returning: bool | None = None,
    skip: int = 0,
    alive: bool | None = None,
    reason: str = "",
    **amounts: Unpack[_Supplies],  # not named, since the log lists them in the order of the command
) -> Event:
    seat, supplies = game.seat(player), cast(dict[str, int], amounts)
    hiker, player = game.hikers[seat], game.names[seat]
    for supply, change in supplies.items():
        held = getattr(hiker, supply)
        _check_sum(player, held, change, amount(held, supply))
    _check_sum(player, hiker.skip, skip, _turns_to_miss(hiker.skip))
    changes = give(hiker, supplies)
    if skip:
        hiker.skip += skip
        changes.append(_turns_to_miss(hiker.skip))
    if tile or branch or returning is not None:
        _shift(game, hiker, tile, branch, returning)
        changes.append(msg("now on {tile}", tile=tile_words(trail.tile_of(game, hiker))))
    if returning is not None:
        back = trail.returning(game, hiker)
        changes.append(msg("heading back") if back else msg("heading for the mine"))
    news = []
    if alive is not None and alive != hiker.alive:
        changes.append(msg("back in the game") if alive else msg("out of the game"))
        news = _set_alive(game, hiker, alive)
    summary = joined(changes, ", ") or msg("no change")
    if reason:
        text = msg("{player}: {summary} ({reason}).", player=player, summary=summary, reason=reason)
    else:
        text = msg("{player}: {summary}.", player=player, summary=summary)
    return Event(joined([text, *news]))


def _turns_to_miss(count: int) -> Message:
    return plural("{count} turn to miss", "{count} turns to miss", count)


def _check_sum(player: str, held: int, change: int, holding: Message) -> None:
    if held + change < 0:
        raise Refused(
            msg(
                "{player} has {holding}, and that cannot fall below 0. First undo whatever "
                "used it up.",
                player=player,
                holding=holding,
            )
        )
    if change > 0 and held + change > MAX_AMOUNT:
        raise Refused(
            msg(
                "{player} has {holding}, and the box counts only to {max_amount}.",
                player=player,
                holding=holding,
                max_amount=MAX_AMOUNT,
            )
        )


def _shift(game: Game, hiker: Hiker, tiles: int, branch: str | None, back: bool | None) -> None:
    if back is None:
        back = trail.returning(game, hiker)
    elif game.variant != "dutchman":
        raise Refused(msg("This trail has no way back."))
    number = trail.tile_number(game, hiker) + tiles
    steps = len(trail.route(game, branch or hiker.branch)) - 1
    last = steps // 2 if game.variant == "dutchman" else steps
    if not 0 <= number <= last:
        raise Refused(msg("The trail runs from tile 0 to tile {last}.", last=last))
    trail.place(game, hiker, steps - number if back else number, branch)


def _set_alive(game: Game, hiker: Hiker, alive: bool) -> list[Message]:
    if game.roll_off:
        raise Refused(msg("Finish the roll-off first, or undo it."))
    hiker.alive = alive
    if not game.living():
        raise Refused(msg("Somebody must stay in the game. First bring another player back in."))
    if game.passing_from is not None:  # the game goes on after all, so the next turn must start
        game.active, game.passing_from = game.passing_from, None
        return pass_dice(game)
    return [] if game.hiker.alive else pass_dice(game)


def set_tile(
    game: Game,
    tile: int,
    branch: str | None = None,
    water: int | None = None,
    mine: bool | None = None,
) -> Event:
    """With no `water`, the tile is face down again, as when a card swaps it for a new one."""
    if game.variant == "two_trails" and tile and not branch:
        raise Refused(msg("Say which branch the tile is on: left or right."))
    wanted = (tile, branch if tile else None)
    found = next((t for t in game.tiles if (t.number, t.branch) == wanted), None)
    if found is None or found.trailhead:
        raise Refused(msg("The trail has no such map tile."))
    if water is not None:
        found.water, found.mine = water, found.mine if mine is None else mine
        return tile_event(
            game, found, msg("{tile} now costs {water} water.", tile=tile_title(found), water=water)
        )
    found.water, found.mine = None, game.variant == "dutchman" and found is game.tiles[-1]
    return Event(msg("{tile} is face down.", tile=tile_title(found)))
