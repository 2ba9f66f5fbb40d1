"""Dice as tiles with their faces in words, as large as their number and their names allow."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.panel.canvas import WIDTH, Canvas, break_lines
from companion.panel.fonts import HUGE, LARGE, MEDIUM, SMALL, Font

_MAX_COLUMNS = 6
_BORDER = 4  # a tile's frame and the gap within it, on both sides together


@dataclass(frozen=True)
class Tile:
    label: str
    doubtful: bool = False
    kept: bool = False  # it was not thrown, so it has no frame
    may_become: tuple[str, ...] = ()  # room is left for these, so that a change moves no tile


def draw_dice(
    canvas: Canvas, top: int, height: int, tiles: Sequence[Tile], lit: int | None = None
) -> bool:
    """Returns whether the lit tile's label had to be cut."""
    if not tiles:
        return False
    labels = [canvas.translate(tile.label) for tile in tiles]
    marks = ["?" * tile.doubtful for tile in tiles]
    possible = [
        canvas.translate(label) + ("?" if tile.may_become else mark)
        for tile, mark in zip(tiles, marks, strict=True)
        for label in tile.may_become or [tile.label]
    ]
    columns, font = _layout(len(tiles), possible, height)
    rows = -(-len(tiles) // columns)
    width, tall = (WIDTH + 1) // columns - 1, (height + 1) // rows - 1
    cut = False
    for place, tile in enumerate(tiles):
        x, y = place % columns * (width + 1), top + place // columns * (tall + 1)
        if place == lit or (tall > font.height and not tile.kept):
            canvas.rect(x, y, width, tall, fill=place == lit)
        own = font if font.width(labels[place] + marks[place]) <= width - _BORDER else SMALL
        lines = _whole_lines(labels[place] + marks[place], own, width, tall)
        cut |= place == lit and not lines
        if not lines:
            room = width - _BORDER - own.width(marks[place])
            lines = [own.cut(labels[place], room) + marks[place]]
        middle, y = x + (width + 1) // 2, y + (tall - len(lines) * own.height + 1) // 2
        for row, line in enumerate(lines):
            canvas.text(middle, y + row * own.height, line, own, align="center", ink=place != lit)
    return cut


def _whole_lines(label: str, font: Font, width: int, height: int) -> list[str]:
    """A label broken between its words, or no lines if a tile of that size cannot hold it."""
    lines = break_lines(label, font, width - _BORDER)
    fits = len(lines) <= max(1, height // font.height) and " ".join(lines) == label
    return (lines or [""]) if fits else []


def _layout(count: int, labels: Sequence[str], height: int) -> tuple[int, Font]:
    """The columns, and the largest font in which no label is cut. Or else the widest tiles."""

    def tall(columns: int) -> int:
        return (height + 1) // -(-count // columns) - 1

    # Fewest rows first, so that the dice read from left to right as they lie; then even rows.
    shapes = [n for n in (-(-count // (row + 1)) for row in range(count)) if n <= _MAX_COLUMNS]
    for font in (HUGE, LARGE, MEDIUM, SMALL):
        widest = max(map(font.width, labels)) + _BORDER
        for columns in shapes:
            fits = tall(columns) >= font.height and (WIDTH + 1) // columns - 1 >= widest
            if fits and all(map(font.is_legible, labels)):
                return columns, font
    for columns in shapes:
        size = (WIDTH + 1) // columns - 1, tall(columns)
        if size[1] >= SMALL.height and all(_whole_lines(label, SMALL, *size) for label in labels):
            return columns, SMALL
    return min((n for n in shapes if tall(n) > SMALL.height), default=_MAX_COLUMNS), SMALL
