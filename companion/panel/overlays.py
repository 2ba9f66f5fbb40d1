"""What the panel draws over any scene: the hint line, and a remark."""

from companion.core.messages import msg
from companion.panel.canvas import Canvas, break_lines
from companion.panel.fonts import MEDIUM, SMALL
from companion.panel.scene import Keys

_SYMBOLS = {"left": "←", "up": "↑", "down": "↓", "right": "→"}
_GAP = "  "


def hint_pages(canvas: Canvas, keys: Keys, wired: frozenset[str]) -> list[str]:
    """What the buttons do, in as few lines as fit. Buttons with one label share it: "←→ change"."""
    by_label: dict[str, list[str]] = {}
    holds = []
    for button, key in keys.items():
        name = _SYMBOLS.get(button, button.upper())
        if button in wired and key.label:
            by_label.setdefault(canvas.translate(key.label), []).append(name)
        if button in wired and key.hold_label:
            hint = msg("hold {button} {action}", button=name, action=key.hold_label)
            holds.append(canvas.translate(hint))
    taps = [
        f"{('' if all(len(name) == 1 for name in names) else '/').join(names)} {label}"
        for label, names in by_label.items()
    ]
    pages: list[str] = []
    for words in taps + holds:
        if pages and SMALL.width(pages[-1] + _GAP + words) <= 128:
            pages[-1] += _GAP + words
        else:
            pages.append(words)
    return pages


def draw_bottom_line(canvas: Canvas, words: str, *, urgent: bool = False) -> None:
    canvas.rect(0, 56, 128, 8, fill=True, ink=urgent)
    canvas.text(64, 56, words, SMALL, align="center", width=128, ink=not urgent)


def draw_remark(canvas: Canvas, words: str) -> None:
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
