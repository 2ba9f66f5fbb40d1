"""The first picture, shown while everything else loads."""

from companion.panel.canvas import Canvas
from companion.panel.fonts import SMALL


def splash(words: str = "Starting...") -> Canvas:
    canvas = Canvas()
    canvas.fit(0, 6, 128, 24, "Game night", align="center")
    canvas.wrap(0, 32, 128, words, SMALL, lines=4, align="center")
    return canvas
