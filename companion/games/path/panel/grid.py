"""The board on the OLED, turned so that it lies the same way as the one on the table."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from companion.games.path.rules.cards import DIRECTIONS, beside, place
from companion.panel import icons
from companion.panel.arrow import draw_arrow
from companion.panel.button_pictures import PICTURES
from companion.panel.canvas import Canvas
from companion.panel.keys import ACTION_BUTTONS

_CLOCKWISE = list(DIRECTIONS)


def turned(direction: str, degrees: int) -> str:
    """The box's `facing` turns a button into a board direction, and its negative turns it back."""
    return _CLOCKWISE[(_CLOCKWISE.index(direction) + degrees // 90) % 4]


def action_picture(action: str) -> icons.Icon | None:
    """As on its button. An action that the table made up has none."""
    return next((PICTURES[button] for button in ACTION_BUTTONS if button == action), None)


class Grid:
    """At the top left. `span` is a multiple of 12, which both boards divide."""

    def __init__(
        self, canvas: Canvas, size: int, span: int, facing: int, *, lines: bool = True
    ) -> None:
        self._canvas, self._size, self._facing = canvas, size, facing
        self._pitch = span // size
        self._traps: set[str] = set()  # the spaces on which one is drawn
        canvas.rect(0, 0, span + 1, span + 1)
        inner = range(self._pitch, span, self._pitch)
        for at in inner:
            if lines:
                canvas.line(at, 0, at, span)
                canvas.line(0, at, span, at)
            else:
                for across in inner:
                    canvas.rect(across, at, 1, 1)

    def fill(self, space: str) -> None:
        self._square(space, 1, fill=True)

    def start(self, space: str) -> None:
        self._square(space, self._pitch // 4, fill=False)

    def pawn(self, space: str, aim: str) -> None:
        """The arrow lies on the space that it points to or, at the edge or a trap, on the pawn."""
        self.fill(space)
        target = beside(space, aim, self._size)
        if target in self._traps:
            target = None
        if target:
            self._square(target, 1, fill=True, ink=False)
        side = 7 if self._pitch < 12 else 11
        x, y = self._corner_within(target or space, side)
        draw_arrow(self._canvas, x, y, side, turned(aim, -self._facing), ink=target is not None)

    def path(self, marks: Sequence[str], remedies: Mapping[str, str], reached: int = 0) -> None:
        """A line through the spaces, thick for its first `reached` steps.

        A trap is marked by the picture of what beats it.
        """
        centres = [self._corner_within(mark, 1) for mark in marks]
        for number, ((x1, y1), (x2, y2)) in enumerate(pairwise(centres)):
            pad = int(number < reached)
            left, top = min(x1, x2) - pad, min(y1, y2) - pad
            width, height = abs(x2 - x1) + 1 + 2 * pad, abs(y2 - y1) + 1 + 2 * pad
            self._canvas.rect(left, top, width, height, fill=True)
        for mark in marks:
            space, _, trap = mark.partition(":")
            if trap:
                picture = action_picture(remedies[trap]) or icons.WARNING
                scale = (self._pitch - 1) // len(picture)
                self._traps.add(space)
                self._square(space, 1, fill=True, ink=False)
                corner = self._corner_within(space, scale * len(picture))
                self._canvas.bitmap(*corner, picture, scale=scale)

    def _corner(self, space: str) -> tuple[int, int]:
        column, row = place(space)
        for _ in range(self._facing // 90):
            column, row = row, self._size - 1 - column
        return column * self._pitch, row * self._pitch

    def _corner_within(self, space: str, side: int) -> tuple[int, int]:
        """Of a square in the middle of the space."""
        (x, y), inset = self._corner(space), (self._pitch + 1 - side) // 2
        return x + inset, y + inset

    def _square(self, space: str, inset: int, *, fill: bool, ink: bool = True) -> None:
        (x, y), side = self._corner(space), self._pitch + 1 - 2 * inset
        self._canvas.rect(x + inset, y + inset, side, side, fill=fill, ink=ink)
