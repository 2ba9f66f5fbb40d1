"""Changes that the table may make at any time: to mend a slip, or to play any card by hand."""

from companion.core.errors import Refused
from companion.core.fields import counted
from companion.core.moves import Event
from companion.games.trailhead.rules import trail
from companion.games.trailhead.rules.effects import give
from companion.games.trailhead.rules.state import Game, Hiker, amount
from companion.games.trailhead.rules.turn import pass_dice, turn_up

MOST = 99  # of a supply or of missed turns, so that it fits the screens


def adjust(
    game: Game,
    player: str,
    tile: int = 0,
    branch: str | None = None,
    returning: bool | None = None,
    skip: int = 0,
    alive: bool | None = None,
    reason: str = "",
    **supplies: int,
) -> Event:
    seat = game.seat(player)
    hiker, name = game.hikers[seat], game.names[seat]
    for supply, change in supplies.items():
        held = getattr(hiker, supply)
        _check_sum(held, change, f"{name} has {amount(held, supply)}")
    _check_sum(hiker.skip, skip, f"{name} has {counted(hiker.skip, 'turn')} to miss")
    changes = give(hiker, supplies)
    if skip:
        hiker.skip += skip
        changes.append(f"{counted(hiker.skip, 'turn')} to miss")
    if tile or branch or returning is not None:
        _shift(game, hiker, tile, branch, returning)
        changes.append(f"now on {trail.tile_words(trail.tile_of(game, hiker))}")
    if returning is not None:
        changes.append("heading back" if trail.returning(game, hiker) else "heading for the mine")
    news = []
    if alive is not None and alive != hiker.alive:
        changes.append("back in the game" if alive else "out of the game")
        news = _set_alive(game, hiker, alive)
    text = f"{name}: {', '.join(changes) or 'no change'}" + (f" ({reason})." if reason else ".")
    return Event(" ".join([text, *news]))


def _check_sum(held: int, change: int, has: str) -> None:
    if held + change < 0:
        raise Refused(f"{has}, and that cannot fall below 0. First undo whatever used it up.")
    if change > 0 and held + change > MOST:
        raise Refused(f"{has}, and the box counts only to {MOST}.")


def _shift(game: Game, hiker: Hiker, tiles: int, branch: str | None, back: bool | None) -> None:
    if back is None:
        back = trail.returning(game, hiker)
    elif game.variant != "dutchman":
        raise Refused("This trail has no way back.")
    number = trail.tile_number(game, hiker) + tiles
    steps = len(trail.route(game, branch or hiker.branch)) - 1
    last = steps // 2 if game.variant == "dutchman" else steps
    if not 0 <= number <= last:
        raise Refused(f"The trail runs from tile 0 to tile {last}.")
    trail.place(game, hiker, steps - number if back else number, branch)


def _set_alive(game: Game, hiker: Hiker, alive: bool) -> list[str]:
    if game.roll_off:
        raise Refused("Finish the roll-off first, or undo it.")
    hiker.alive = alive
    if not game.living():
        raise Refused("Somebody must stay in the game. First bring another player back in.")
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
        raise Refused("Say which branch the tile is on: left or right.")
    wanted = (tile, branch if tile else None)
    found = next((t for t in game.tiles if (t.number, t.branch) == wanted), None)
    if found is None or found.trailhead:
        raise Refused("The trail has no such map tile.")
    if water is not None:
        return turn_up(game, found, water, found.mine if mine is None else mine, "now costs")
    found.water, found.mine = None, game.variant == "dutchman" and found is game.tiles[-1]
    return Event(f"{trail.tile_words(found).capitalize()} is face down.")
