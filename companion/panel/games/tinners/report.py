"""What the last command did, beside a map of where."""

from companion.panel.canvas import Canvas, break_lines
from companion.panel.desk import Desk
from companion.panel.fonts import SMALL
from companion.panel.games.tinners.parts import GameScene, draw_header, game_on
from companion.panel.games.tinners.small_map import draw_map
from companion.panel.scene import Action, Key

_PAGE_S = 4.0
_BOTTOM = 56


def draw_report(canvas: Canvas, desk: Desk, top: int, since: float) -> None:
    """Words that do not fit take turns, a page at a time."""
    game, room = game_on(desk), (_BOTTOM - top) // SMALL.height
    left = 45 if game.changed else 0
    if left:
        draw_map(canvas, game, (0, (top + _BOTTOM) // 2 - 15, left - 1, 31), game.changed)
    lines = break_lines(desk.game.undoes or "", SMALL, 128 - left)
    pages, turned = -(-len(lines) // room), int((desk.now() - since) / _PAGE_S)
    first = turned % max(1, pages) * room
    for row, line in enumerate(lines[first : first + room]):
        canvas.text(left, top + SMALL.height * row, line)
    if pages > 1:
        desk.redraw_at(since + (turned + 1.001) * _PAGE_S)


class Report(GameScene):
    """For a turn's last action, whose changes the next step's screen has no room for."""

    def __init__(self, desk: Desk, go_on: Action) -> None:
        super().__init__(desk)
        self._since, self._go_on = desk.now(), go_on

    def keys(self) -> dict[str, Key]:
        return dict.fromkeys(("go", "ok"), Key(self._go_on, "go on"))

    def draw(self, canvas: Canvas) -> None:
        draw_header(canvas, self.game)
        canvas.line(0, 11, 127, 11)
        draw_report(canvas, self.desk, 16, self._since)
