"""A QR code on the OLED."""

from functools import lru_cache

from companion.panel.canvas import Canvas

SIDE = 64


def draw_qr(canvas: Canvas, text: str) -> None:
    """Dark on a lit square at the left, as scanners expect."""
    rows = _modules(text)
    scale = max(1, (SIDE - 4) // len(rows))
    margin = (SIDE - scale * len(rows)) // 2
    canvas.rect(0, 0, SIDE, SIDE, fill=True)
    canvas.bitmap(margin, margin, rows, scale=scale, ink=False)


@lru_cache(maxsize=4)
def _modules(text: str) -> tuple[str, ...]:
    import segno  # slow to load, and seldom needed

    code = segno.make_qr(text, error="l")
    return tuple("".join("#" if dark else "." for dark in row) for row in code.matrix)
