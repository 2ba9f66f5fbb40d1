"""Finds the parts of a frame that changed, as the windows that cost the fewest bytes to send.

A controller's memory is 8 pages of 128 bytes. A byte is 8 pixels of one column, lowest bit on top.
"""

import re
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL.Image import Image

WIDTH, HEIGHT, PAGES = 128, 64, 8

Frame = list[bytes]


class Window(NamedTuple):
    """Pages from top up to bottom, and columns from left up to right."""

    top: int
    bottom: int
    left: int
    right: int

    def cut(self, frame: Frame) -> bytes:
        return b"".join(page[self.left : self.right] for page in frame[self.top : self.bottom])


def pack(image: "Image", upside_down: bool) -> Frame:
    from PIL.Image import Transpose

    if (image.mode, image.size) != ("1", (WIDTH, HEIGHT)):
        raise ValueError(f"A frame must be 128x64 in mode 1, not {image.size} in {image.mode}.")
    # A quarter turn makes each column a row of 8 bytes, the lowest page first.
    columns = image.transpose(Transpose.ROTATE_90 if upside_down else Transpose.ROTATE_270)
    packed = columns.tobytes()
    return [packed[PAGES - 1 - page :: PAGES] for page in range(PAGES)]


def changed_windows(old: Frame | None, new: Frame, overhead: int, tallest: int) -> list[Window]:
    """`overhead` is the bytes that starting a window takes, and `tallest` its most pages."""
    if old is None:
        return [Window(top, top + tallest, 0, WIDTH) for top in range(0, PAGES, tallest)]
    changes = [int.from_bytes(a) ^ int.from_bytes(b) for a, b in zip(old, new, strict=True)]
    # best[n] is the cheapest way to send the first n pages, as bands of pages.
    best: list[tuple[int, list[Window]]] = [(0, [])]
    for bottom in range(1, PAGES + 1):
        if not changes[bottom - 1]:
            best.append(best[-1])
            continue
        ways = []
        band = 0
        for top in reversed(range(max(0, bottom - tallest), bottom)):
            if not changes[top]:
                break
            band |= changes[top]
            cost, windows = best[top][0], list(best[top][1])
            for run in _runs(overhead // (bottom - top)).finditer(band.to_bytes(WIDTH)):
                window = _trimmed(changes, top, bottom, *run.span())
                cost += overhead + (window.bottom - window.top) * (window.right - window.left)
                windows.append(window)
            ways.append((cost, windows))
        best.append(min(ways))
    return best[-1][1]


@cache
def _runs(gap: int) -> re.Pattern[bytes]:
    """Changed columns, with the gaps between them that are cheaper to send than to skip."""
    return re.compile(rb"[^\0]+(?:\0{0,%d}[^\0]+)*" % gap)


def _trimmed(changes: list[int], top: int, bottom: int, left: int, right: int) -> Window:
    columns = (1 << 8 * (WIDTH - left)) - (1 << 8 * (WIDTH - right))
    while not changes[top] & columns:
        top += 1
    while not changes[bottom - 1] & columns:
        bottom -= 1
    return Window(top, bottom, left, right)
