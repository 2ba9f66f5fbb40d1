"""The first picture, shown while everything else loads, and the last if that fails."""

from pathlib import Path

from companion.panel.canvas import Canvas
from companion.panel.fonts import SMALL


def splash() -> Canvas:
    canvas = Canvas()
    canvas.fit(0, 6, 128, 24, "Game night", align="center")
    canvas.text(64, 32, "Starting...", SMALL, align="center")
    return canvas


def cannot_start(error: Exception, culprit: Path) -> Canvas:
    """The file or folder at fault goes by its short name, to leave room for the reason."""
    canvas = Canvas()
    canvas.rect(0, 0, 128, 8, fill=True)
    canvas.text(64, 0, "Cannot start", SMALL, align="center", ink=False)
    canvas.wrap(0, 8, 128, str(error).replace(str(culprit), culprit.name), SMALL)
    return canvas
