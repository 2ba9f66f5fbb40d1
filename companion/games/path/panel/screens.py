"""The path game's pictures. They are drawn from the public `game`, so none can give a path away.

What changes in a race keeps to the OLED's own rows of 8 pixels, so that little has to be sent.
"""

from companion.core.fields import Json, counted
from companion.games.path.panel import pictures
from companion.games.path.panel.grid import Grid, turned
from companion.panel import icons
from companion.panel.arrow import draw_arrow
from companion.panel.canvas import Canvas
from companion.panel.clock import draw_countdown
from companion.panel.fonts import GIANT, SMALL

_RACE_SPAN = 60
_STILL_SPAN = 48  # leaves room for the hint line
_BESIDE_STILL = 53


def active_player(game: Json) -> Json:
    player: Json = next(p for p in game["players"] if p["name"] == game["active"])
    return player


def draw_next_turn(canvas: Canvas, game: Json, facing: int, *, time_up: bool) -> None:
    player, left = active_player(game), 0
    if start := game["start"]:
        grid, left = Grid(canvas, player["size"], _STILL_SPAN, facing), _BESIDE_STILL
        grid.path(game.get("trail", []), reached=0)
        grid.fill(start)
    width = 128 - left
    heading = "Last try!" if game["last_round"] else f"Round {game['round']}"
    if time_up:
        canvas.rect(left, 0, width, 8, fill=True)
    words = "Time up! Next:" if time_up else heading
    canvas.text(left + width // 2, 0, words, SMALL, align="center", ink=not time_up)
    canvas.fit(left, 8, width, 24 if start else 32, player["name"], align="center")
    if start:
        canvas.fit(left, 31, width, 12, f"Start on {start}", align="center")
    below = f"Guide: {game['guide']}" if game["guide"] else f"Best: {player['best']}"
    canvas.fit(left, 43 if start else 40, width, 12 if start else 16, below, align="center")


def draw_race(
    canvas: Canvas, game: Json, facing: int, seconds: int, aim: str, armed: str | None
) -> None:
    if game["position"]:
        grid = Grid(canvas, active_player(game)["size"], _RACE_SPAN, facing)
        grid.path(game.get("trail", []), reached=0)
        grid.start(game["start"])
        grid.pawn(game["position"], aim)
    else:
        if game["direction"]:
            draw_arrow(canvas, 14, 8, 31, turned(game["direction"], -facing))
            canvas.fit(22, 48, 36, 16, f"#{game['steps']}")
        draw_arrow(canvas, 0, 48, 15, turned(aim, -facing))
    draw_countdown(canvas, seconds)
    if armed:
        _draw_word(canvas, pictures.ACTION, armed)
    elif game["verdict"] == "ok":
        _draw_word(canvas, pictures.OK, "ok")
    elif game["verdict"] == "lost":
        _draw_word(canvas, pictures.LOST, "lost", setback=True)
    elif game["verdict"] == "trap":
        picture = pictures.TRAPS.get(game["trap"], pictures.ANY_TRAP)
        _draw_word(canvas, picture, game["trap"] or "trap", setback=True)


def draw_reminder(canvas: Canvas, game: Json) -> None:
    """What OK and LOST do, in the room that is free until the first step."""
    if game["judge"] == "human":
        canvas.wrap(0, 0, 64, "Guide:\nOK or LOST\n\nHold for\nexit or trap")
    else:
        canvas.wrap(66, 48, 62, "Trap ahead?\nOK, then GO", align="center")


def _draw_word(canvas: Canvas, picture: icons.Icon, word: str, *, setback: bool = False) -> None:
    """Under the countdown. A setback is dark on light, to be seen from the corner of an eye."""
    if setback:
        canvas.rect(61, 42, 67, 22, fill=True)
    canvas.bitmap(62, 45, picture, ink=not setback)
    canvas.fit(79, 41, 48, 24, word.upper(), ink=not setback)


def draw_exit(canvas: Canvas, name: str) -> None:
    canvas.bitmap(10, 2, pictures.EXIT, scale=2)
    canvas.text(52, 3, "EXIT", GIANT)
    canvas.fit(0, 38, 128, 16, f"{name} escaped!", align="center")


def draw_exit_question(canvas: Canvas, name: str) -> None:
    canvas.rect(0, 0, 128, 8, fill=True)
    canvas.text(64, 0, "Time up!", SMALL, align="center", ink=False)
    canvas.fit(0, 9, 128, 16, f"Did {name}", align="center")
    canvas.fit(0, 25, 128, 16, "reach the exit?", align="center")
    canvas.fit(0, 42, 128, 12, "If so, hold OK", align="center")


def draw_path(canvas: Canvas, player: Json, facing: int) -> None:
    """After the game: a player's path, and how far they got."""
    marks, width = player["card"].split(), 128 - _BESIDE_STILL
    grid = Grid(canvas, player["size"], _STILL_SPAN, facing, lines=False)
    grid.path(marks, player["best"])
    grid.fill(marks[0])
    steps = counted(len(marks) - 1, "step")
    lines = ("Escaped", steps) if player["escaped"] else (f"{player['best']} of", steps)
    canvas.fit(_BESIDE_STILL, 0, width, 24, player["name"], align="center")
    for row, line in enumerate(lines):
        canvas.fit(_BESIDE_STILL, 25 + 12 * row, width, 12, line, align="center")
