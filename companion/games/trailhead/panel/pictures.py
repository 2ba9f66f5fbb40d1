"""The parts of Trailhead's screens."""

from collections.abc import Collection, Mapping, Sequence

from companion.core.messages import Message, joined, msg, plural, verbatim
from companion.games.trailhead.rules import trail
from companion.games.trailhead.rules.odds import odds, percent
from companion.games.trailhead.rules.state import (
    DICE,
    SIDES,
    SUPPLY_OF,
    TILE_COSTS,
    Game,
    RollOff,
    Tile,
)
from companion.games.trailhead.rules.words import (
    tile_words,
)
from companion.panel import icons
from companion.panel.canvas import Canvas
from companion.panel.fonts import MEDIUM, SMALL
from companion.panel.keys import Arrow, Button

FACE_ICONS = {
    "marker": (  # a flag
        ".##....",
        ".####..",
        ".######",
        ".####..",
        ".#.....",
        ".#.....",
        "###....",
    ),
    "compass": (  # a compass rose
        "...#...",
        "...#...",
        "..#.#..",
        "##.#.##",
        "..#.#..",
        "...#...",
        "...#...",
    ),
    "water": (
        "...#...",
        "..###..",
        "..###..",
        ".#####.",
        ".#.###.",
        ".#####.",
        "..###..",
    ),
}
# The same three buttons stand for the faces of a die and for the costs of a tile.
THREE_BUTTONS: tuple[Arrow, ...] = ("left", "up", "right")
CENTRES = (20, 64, 108)  # of what is drawn over each
CHOICE_BUTTONS: tuple[Button, ...] = (*THREE_BUTTONS, "down", "go")
_COLUMNS = (75, 92, 109, 127)  # right edges in the table of supplies


def draw_everyone(canvas: Canvas, game: Game, heading: Message) -> None:
    """Each player's supplies and moves to go, with the active one lit."""
    canvas.text(0, 0, heading, width=66)
    for right, icon in zip(_COLUMNS, (*FACE_ICONS.values(), icons.TROPHY), strict=True):
        canvas.bitmap(right - 7, 0, icon)
    rows: dict[int, Sequence[int | str]] = {
        seat: (hiker.markers, hiker.compasses, hiker.water, trail.to_go(game, hiker))
        if hiker.alive
        else (msg("out"),)
        for seat, hiker in enumerate(game.hikers)
    }
    _draw_rows(canvas, game, rows)


def draw_roll_off(canvas: Canvas, game: Game, contest: RollOff) -> None:
    canvas.text(0, 0, msg("Roll to see who starts"))
    canvas.bitmap(_COLUMNS[-1] - 7, 0, FACE_ICONS["marker"])
    _draw_rows(canvas, game, {seat: ("-" if n is None else n,) for seat, n in contest.results()})


def _draw_rows(canvas: Canvas, game: Game, rows: Mapping[int, Sequence[int | str]]) -> None:
    """A row for each seat given, with its figures in the last columns."""
    height = min(15, 47 // len(rows))
    font = MEDIUM if height >= MEDIUM.height - 1 else SMALL
    for row, (seat, figures) in enumerate(rows.items()):
        top, ink = 9 + row * height, seat != game.active
        y = top + (height - font.height + 1) // 2
        if not ink:
            canvas.rect(0, top, 128, height, fill=True)
        name = game.names[seat] + "*" * bool(game.hikers[seat].skip)
        canvas.text(2, y, name, font, width=61, ink=ink)
        for right, figure in zip(_COLUMNS[-len(figures) :], figures, strict=True):
            canvas.text(right, y, verbatim(figure), font, align="right", ink=ink)


def draw_player(canvas: Canvas, game: Game) -> None:
    """The top half: whose turn it is, and their supplies with the dice as they lie."""
    to_go = plural("{count} to go", "{count} to go", trail.to_go(game, game.hiker))
    taken = canvas.text(128, 2, to_go, align="right")
    canvas.text(0, 0, game.name, MEDIUM, width=124 - taken)
    for column, (face, supply) in enumerate(SUPPLY_OF.items()):
        canvas.bitmap(column * 44, 14, FACE_ICONS[face], scale=2)
        canvas.digits(column * 44 + 17, 13, str(game.holding(supply)), height=17)


def draw_dice(
    canvas: Canvas, dice: Sequence[str], lit: Collection[int] = (), scale: int = 2
) -> int:
    """Three dice, blank where none is given. Returns the x at which words may follow."""
    size = 7 * scale + 4 + scale - 1
    for place in range(DICE):
        x = place * (size + 1)
        canvas.rect(x, 35, size, size, fill=place in lit)
        if place < len(dice):
            icon, inset = FACE_ICONS[dice[place]], (size - 7 * scale) // 2
            canvas.bitmap(x + inset, 35 + inset, icon, scale=scale, ink=place not in lit)
    return DICE * (size + 1) + 3


def draw_beside_dice(
    canvas: Canvas, x: int, lines: Sequence[Message], *, urgent: bool = False
) -> None:
    if urgent:
        canvas.rect(x - 2, 35, 130 - x, 19, fill=True)
    for number, line in enumerate(canvas.translate(joined(lines, "\n")).splitlines()):
        canvas.text(x, 36 + 9 * number, line, ink=not urgent)


def draw_legend(canvas: Canvas, x: int) -> None:
    """Which arrow enters which face."""
    for column, (button, icon) in enumerate(zip(THREE_BUTTONS, FACE_ICONS.values(), strict=True)):
        canvas.bitmap(x + column * 22, 46, icons.ARROWS[button])
        canvas.bitmap(x + column * 22 + 9, 46, icon)


def draw_odds(canvas: Canvas, game: Game, x: int) -> None:
    plans = odds(game)
    assert plans is not None
    rows = (
        (msg("Live {percent}%", percent=percent(plans[0].survive)), plans[0].keep),
        (msg("Move {percent}%", percent=percent(plans[1].move)), plans[1].keep),
    )
    for row, (chance, keep) in enumerate(rows):
        y = 31 + row * 8
        if game.turn.banked:
            canvas.text(x, y, chance)
        elif len(keep) in (0, DICE):
            canvas.text(x, y, joined([chance, msg("keep all") if keep else msg("roll all")]))
        else:
            end = x + canvas.text(x, y, joined([chance, msg("keep")])) + 2
            for place, face in enumerate(keep):
                canvas.bitmap(end + place * 8, y, FACE_ICONS[face])
    canvas.text(0, 47, msg("assumes {sides} sides a die", sides=joined(SIDES.values(), "/")))


def draw_kept_choices(canvas: Canvas, game: Game) -> None:
    canvas.text(64, 0, msg("Which were kept?"), MEDIUM, align="center")
    choices = game.turn.maybe_kept
    for place, (button, kept) in enumerate(zip(CHOICE_BUTTONS, choices, strict=False)):
        x, y = place % 3 * 44, (23 if len(choices) <= 3 else 15) + place // 3 * 21
        canvas.rect(x, y, 40, 18)
        if button == "go":
            canvas.text(x + 2, y + 5, "GO")
        else:
            canvas.bitmap(x + 3, y + 5, icons.ARROWS[button])
        scale = 2 if len(kept) == 1 else 1
        for count, face in enumerate(kept):
            canvas.bitmap(x + 17 + count * 10, y + 8 - 3 * scale, FACE_ICONS[face], scale=scale)


def draw_reveal(canvas: Canvas, tile: Tile, mine: bool) -> None:
    heading = (
        msg("The mine costs?") if mine or tile.mine else msg("Reveal {tile}", tile=tile_words(tile))
    )
    canvas.text(64, 0, heading, MEDIUM, align="center")
    draw_costs(canvas, TILE_COSTS, "water")


def draw_costs(canvas: Canvas, costs: Sequence[int], face: str) -> None:
    """Up to three, each over its button."""
    for centre, button, cost in zip(CENTRES, THREE_BUTTONS, costs, strict=False):
        canvas.rect(centre - 18, 14, 37, 31)
        canvas.digits(centre + 1, 17, str(cost), height=16, align="center")
        for count in range(cost):
            canvas.bitmap(centre + 1 - 4 * cost + 8 * count, 35, FACE_ICONS[face])
        canvas.bitmap(centre - 3, 47, icons.ARROWS[button])
