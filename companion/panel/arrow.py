"""The direction card."""

from companion.panel.canvas import Canvas


def draw_arrow(canvas: Canvas, x: int, y: int, side: int, to: str, *, ink: bool = True) -> None:
    """Fills a square whose side is odd, so that the arrow has a point."""
    half = side // 2
    shaft = max(1, half * 2 // 5)
    right_half = [(half, 0), (shaft, 0), (shaft, half)]
    outline = [(0, -half), *right_half, *((-a, b) for a, b in reversed(right_half))]
    for _ in range(("up", "right", "down", "left").index(to)):
        outline = [(-b, a) for a, b in outline]
    canvas.polygon(((x + half + a, y + half + b) for a, b in outline), ink=ink)
