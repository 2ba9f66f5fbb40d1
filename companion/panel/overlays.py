"""What is drawn over a scene: a toast, a centred paragraph, and the warning in a race."""

from companion.panel.canvas import Canvas, break_lines
from companion.panel.fonts import MEDIUM, SMALL


def draw_toast(canvas: Canvas, words: str) -> None:
    canvas.rect(0, 0, 128, 56, fill=True, ink=False)
    canvas.rect(0, 0, 128, 56)
    draw_paragraph(canvas, 4, 4, 120, 48, words)


def draw_paragraph(canvas: Canvas, x: int, y: int, width: int, height: int, words: str) -> None:
    """Centred in its box, in the larger font if all of it fits."""
    words = canvas.translate(words)
    fits = len(break_lines(words, MEDIUM, width)) * MEDIUM.height <= height
    font = MEDIUM if fits else SMALL
    lines = min(len(break_lines(words, font, width)), height // font.height)
    top = y + (height - lines * font.height) // 2
    canvas.wrap(x, top, width, words, font, lines=lines, align="center")


def draw_race_warning(canvas: Canvas) -> None:
    """All the room that a race can spare for a notice."""
    canvas.rect(121, 0, 7, 8, fill=True)
    canvas.text(122, 0, "!", SMALL, ink=False)
