"""Reads the bundled bitmap fonts, a block of 256 characters at a time. See fonts/README.md."""

import os
import struct
import zlib
from functools import lru_cache

_FOLDER = os.path.join(os.path.dirname(__file__), "fonts")

# A glyph is its columns, left to right. A column is whole bytes, with the top pixel highest.
Glyph = bytes


def stride(height: int) -> int:
    """Bytes to a column."""
    return (height + 7) // 8


def find_glyph(height: int, character: str) -> Glyph | None:
    number, code = divmod(ord(character), 256)
    block = _block(height, number)
    at = 0
    while at < len(block):
        end = at + 2 + block[at + 1] * stride(height)
        if block[at] == code:
            return block[at + 2 : end]
        at = end
    return None


def resized(glyph: Glyph, height: int, new_height: int) -> Glyph:
    from PIL import Image

    width = len(glyph) // stride(height)
    size = (new_height, max(1, width * new_height // height))
    image = Image.frombytes("1", (height, width), glyph).convert("L")
    # Thin strokes would vanish if half of a shrunken pixel had to be lit.
    return image.resize(size, Image.Resampling.BOX).point(lambda v: 255 * (v > 90), "1").tobytes()


@lru_cache(maxsize=16)
def _block(height: int, number: int) -> bytes:
    with open(os.path.join(_FOLDER, f"{height}.glyphs"), "rb") as file:
        (count,) = struct.unpack(">H", file.read(2))
        for block, start, size in struct.iter_unpack(">HIH", file.read(8 * count)):
            if block == number:
                file.seek(start)
                return zlib.decompress(file.read(size))
    return b""
