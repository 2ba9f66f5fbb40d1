"""The path game's screens. They are drawn from the public `game`, so none can give a path away.

What changes in a race is aligned to the OLED's pages of 8 rows, so that few pages are sent.
"""

from companion.core.fields import Json
from companion.core.messages import Message, msg, plural
from companion.games.path.panel import pictures
from companion.games.path.panel.grid import Grid, turned
from companion.games.path.rules.words import VERDICT_LABELS, label_of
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
    heading = msg("Last try!") if game["last_round"] else msg("Round {round}", round=game["round"])
    if time_up:
        canvas.rect(left, 0, width, 8, fill=True)
    words = msg("Time up! Next:") if time_up else heading
    canvas.text(left + width // 2, 0, words, SMALL, align="center", ink=not time_up)
    canvas.fit(left, 8, width, 24 if start else 32, player["name"], align="center")
    if start:
        canvas.fit(left, 31, width, 12, msg("Start on {space}", space=start), align="center")
    if game["guide"]:
        below = msg("Guide: {player}", player=game["guide"])
    else:
        below = msg("Best: {steps}", steps=player["best"])
    canvas.fit(left, 43 if start else 40, width, 12 if start else 16, below, align="center")


def draw_race(
    canvas: Canvas, game: Json, facing: int, seconds: int, aim: str, armed: Message
) -> None:
    if game["position"]:
        grid = Grid(canvas, active_player(game)["size"], _RACE_SPAN, facing)
        grid.path(game.get("trail", []), reached=0)
        grid.start(game["start"])
        grid.pawn(game["position"], aim)
    else:
        if game["direction"]:
            draw_arrow(canvas, 14, 8, 31, turned(game["direction"], -facing))
            canvas.fit(22, 48, 36, 16, msg("#{number}", number=game["steps"]))
        draw_arrow(canvas, 0, 48, 15, turned(aim, -facing))
    draw_countdown(canvas, seconds)
    if armed:
        _draw_word(canvas, pictures.ACTION, armed)
    elif game["verdict"] == "ok":
        _draw_word(canvas, pictures.OK, VERDICT_LABELS["ok"])
    elif game["verdict"] == "lost":
        _draw_word(canvas, pictures.LOST, VERDICT_LABELS["lost"], setback=True)
    elif game["verdict"] == "trap":
        picture = pictures.TRAPS.get(game["trap"], pictures.ANY_TRAP)
        word = label_of(game["trap"]) if game["trap"] else VERDICT_LABELS["trap"]
        _draw_word(canvas, picture, word, setback=True)


def draw_reminder(canvas: Canvas, game: Json) -> None:
    """What OK and LOST do, in the room that is free until the first step."""
    if game["judge"] == "human":
        canvas.wrap(0, 0, 64, msg("Guide:\nOK or LOST\n\nHold for\nexit or trap"))
    else:
        canvas.wrap(66, 48, 62, msg("Trap ahead?\nOK, then GO"), align="center")


def _draw_word(
    canvas: Canvas, picture: icons.Icon, word: Message, *, setback: bool = False
) -> None:
    """Under the countdown. A setback is dark on light, to be seen from the corner of an eye."""
    if setback:
        canvas.rect(61, 42, 67, 22, fill=True)
    canvas.bitmap(62, 45, picture, ink=not setback)
    canvas.fit(79, 41, 48, 24, canvas.translate(word).upper(), ink=not setback)


def draw_exit(canvas: Canvas, name: str) -> None:
    canvas.bitmap(10, 2, pictures.EXIT, scale=2)
    canvas.text(52, 3, msg("EXIT"), GIANT)
    canvas.fit(0, 38, 128, 16, msg("{player} escaped!", player=name), align="center")


def draw_exit_question(canvas: Canvas, name: str) -> None:
    canvas.rect(0, 0, 128, 8, fill=True)
    canvas.text(64, 0, msg("Time up!"), SMALL, align="center", ink=False)
    _draw_lines(canvas, 0, 9, 16, msg("Did {player}\nreach the exit?", player=name))
    canvas.fit(0, 42, 128, 12, msg("If so, hold OK"), align="center")


def draw_path(canvas: Canvas, player: Json, facing: int) -> None:
    """After the game: a player's path, and how far they got."""
    marks, width = player["card"].split(), 128 - _BESIDE_STILL
    grid = Grid(canvas, player["size"], _STILL_SPAN, facing, lines=False)
    grid.path(marks, player["best"])
    grid.fill(marks[0])
    steps, best = len(marks) - 1, player["best"]
    if player["escaped"]:
        words = plural("Escaped\n{count} step", "Escaped\n{count} steps", steps)
    else:
        words = plural("{best} of\n{count} step", "{best} of\n{count} steps", steps, best=best)
    canvas.fit(_BESIDE_STILL, 0, width, 24, player["name"], align="center")
    _draw_lines(canvas, _BESIDE_STILL, 25, 12, words)


def _draw_lines(canvas: Canvas, left: int, top: int, height: int, words: Message) -> None:
    """Each line of a message, centred in the largest font that fits it."""
    for row, line in enumerate(canvas.translate(words).splitlines()):
        canvas.fit(left, top + height * row, 128 - left, height, line, align="center")
