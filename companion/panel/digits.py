"""Bold digits of any height, for the countdown.

They share their strokes, so that little of the picture changes from one second to the next.
"""

from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

# Strokes: top, middle, bottom, and the upper and lower halves of the left and right sides.
# Corners are rounded where the digit curves: tl is top left, mr is middle right, and so on.
_SHAPES = {
    "0": ("top bottom ul ll ur lr", "tl tr bl br"),
    "1": ("stem flag bottom", ""),
    "2": ("top middle bottom ur ll", "tl tr ml_above mr_below"),
    "3": ("top tongue bottom ur lr", "tl tr bl br"),
    "4": ("middle ul ur lr", "ml_below"),
    "5": ("top middle bottom ul lr", "mr_above bl br"),
    "6": ("top middle bottom ul ll lr", "tl mr_above bl br"),
    "7": ("top slope", ""),
    "8": ("top middle bottom ul ll ur lr", "tl tr bl br waist"),
    "9": ("top middle bottom ul ur lr", "tl tr ml_below bl br"),
    "-": ("middle", ""),
    "+": ("middle cross", ""),
    " ": ("", ""),
}


def _measures(height: int) -> tuple[int, int, int]:
    """A digit's width, its stroke's, and the gap after it."""
    return (
        min(26, height * 3 // 5),
        max(2, min(7, round(height / 6.5))),
        max(1, min(4, height // 10)),
    )


def digits_width(text: str, height: int) -> int:
    width, stroke, gap = _measures(height)
    if unknown := set(text) - {*_SHAPES, ":"}:
        raise ValueError(f"There is no large digit for {sorted(unknown)}.")
    return max(0, sum((stroke if c == ":" else width) + gap for c in text) - gap)


@lru_cache(maxsize=64)
def digit_image(character: str, height: int) -> "Image":
    """One character, with the gap that follows it."""
    from PIL import Image, ImageDraw

    width, stroke, gap = _measures(height)
    image = Image.new("1", ((stroke if character == ":" else width) + gap, height))
    if character == ":":
        for y in (height // 4, height - height // 4 - stroke):
            image.paste(255, (0, y, stroke, y + stroke))
        return image
    right, centre = width - stroke, (width - stroke) // 2
    above = (height - stroke) // 2
    below = above + stroke
    boxes = {
        "top": (0, 0, width, stroke),
        "middle": (0, above, width, below),
        "tongue": (width // 4, above, width, below),
        "bottom": (0, height - stroke, width, height),
        "ul": (0, 0, stroke, below),
        "ll": (0, above, stroke, height),
        "ur": (right, 0, width, below),
        "lr": (right, above, width, height),
        "stem": (centre, 0, centre + stroke, height),
        "flag": (width // 12, 0, centre, stroke),
        "cross": (centre, above - centre, centre + stroke, below + centre),
    }
    corners = {  # a corner's pixel, and the way into the digit from there
        "tl": [(0, 0, 1, 1)],
        "tr": [(width - 1, 0, -1, 1)],
        "bl": [(0, height - 1, 1, -1)],
        "br": [(width - 1, height - 1, -1, -1)],
        "ml_above": [(0, above, 1, 1)],
        "ml_below": [(0, below - 1, 1, -1)],
        "mr_above": [(width - 1, above, -1, 1)],
        "mr_below": [(width - 1, below - 1, -1, -1)],
        "waist": [
            (x, height // 2, dx, dy) for x, dx in ((0, 1), (width - 1, -1)) for dy in (1, -1)
        ],
    }
    draw = ImageDraw.Draw(image)
    strokes, rounded = (names.split() for names in _SHAPES[character])
    for name in strokes:
        if name == "slope":
            foot = width // 4
            top = [(right - 1, stroke), (width - 1, stroke)]
            draw.polygon([*top, (foot + stroke, height - 1), (foot, height - 1)], fill=255)
        else:
            image.paste(255, boxes[name])
    cut = stroke // 2 - 1
    for name in rounded:
        for x, y, dx, dy in corners[name]:
            draw.polygon([(x, y), (x + dx * cut, y), (x, y + dy * cut)], fill=0)
    return image
