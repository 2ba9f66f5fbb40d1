"""What the last command did, beside a map of where."""

import re

from companion.core.messages import msg
from companion.games.tinners.panel.parts import GameScene, draw_header, game_on
from companion.games.tinners.panel.small_map import draw_map
from companion.panel.canvas import Canvas, break_lines
from companion.panel.fonts import SMALL
from companion.panel.keys import Action, Key, Keys
from companion.panel.scene import ScreenContext
from companion.panel.widgets import pages_of

_PAGE_S = 4.0
_BOTTOM = 56


def draw_report(canvas: Canvas, context: ScreenContext, top: int, since: float) -> None:
    """The last command's text. If it does not fit, it is shown a numbered page at a time."""
    game, room = game_on(context), (_BOTTOM - top) // SMALL.height
    words, left = canvas.translate(context.game.undoes or ""), 0
    if game.changed:
        left = 43
        draw_map(canvas, game, (0, _BOTTOM - 31, left - 1, 31), game.changed)
    elif len(break_lines(words, SMALL, 128)) > room:
        left = 20  # for the page's number
    pages, turned = _pages(words, 128 - left, room), int((context.now() - since) / _PAGE_S)
    number = turned % len(pages)
    for row, line in enumerate(pages[number]):
        canvas.text(left, top + SMALL.height * row, line)
    if len(pages) > 1:
        canvas.text(0, top, f"{number + 1}/{len(pages)}")
        context.redraw_at(since + (turned + 1.001) * _PAGE_S)


def _pages(words: str, width: int, room: int) -> list[list[str]]:
    """A page ends with a sentence, unless the sentence is longer than a page."""
    passages: list[str] = []
    words = re.sub(r",? (?=[+-]\d \S+ \()", "\n", words)  # a line for each kind of cube
    for sentence in re.split(r"(?<=\.) ", words):
        if passages and len(break_lines(f"{passages[-1]}\n{sentence}", SMALL, width)) <= room:
            passages[-1] += f"\n{sentence}"
        else:
            passages.append(sentence)
    return [page for passage in passages for page in pages_of(passage, width, room)]


class Report(GameScene):
    """For a turn's last action, whose changes the next step's screen has no room for."""

    def __init__(self, context: ScreenContext, go_on: Action) -> None:
        super().__init__(context)
        self._since, self._go_on = context.now(), go_on

    def keys(self) -> Keys:
        go_on = Key(self._go_on, msg("go on"))
        return {"go": go_on, "ok": go_on}

    def draw(self, canvas: Canvas) -> None:
        draw_header(canvas, self.game)
        canvas.line(0, 11, 127, 11)
        draw_report(canvas, self.context, 16, self._since)
