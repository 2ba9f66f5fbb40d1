"""The OLED's five fonts. Each has something to show for any character."""

import unicodedata
from functools import lru_cache

from companion.panel.button_pictures import SMALL_GLYPHS
from companion.panel.glyphs import Glyph, find_glyph, resized, stride
from companion.panel.right_to_left import in_screen_order

_FULLEST = 16  # the height at which nearly every character has a glyph
_ELLIPSIS = "…"
_LONGEST = 160  # characters: more than a line can show, even with marks on every letter


class Font:
    def __init__(self, pitch: int, height: int) -> None:
        self.pitch, self.height = pitch, height

    def __repr__(self) -> str:
        return f"Font({self.pitch}, {self.height})"

    def width(self, words: str) -> int:
        if words.isascii():
            return len(words) * self.pitch
        return len(self.columns(words)) // stride(self.height)

    def cut(self, words: str, width: int) -> str:
        """As much as fits, ending in an ellipsis if that is not all."""
        if len(words) <= _LONGEST and self.width(words) <= width:
            return words
        if width < self.pitch:
            return ""
        kept = self.start_of(words, width - self.pitch)
        return kept.rstrip() + _ELLIPSIS

    def start_of(self, words: str, width: int) -> str:
        """The longest beginning that fits."""
        least, most = 0, min(len(words), _LONGEST)
        while least < most:
            middle = (least + most + 1) // 2
            if self.width(words[:middle]) <= width:
                least = middle
            else:
                most = middle - 1
        return words[:least]

    def is_legible(self, words: str) -> bool:
        """False if a character had to be shrunk from a larger font."""
        return (
            words.isascii()
            or self.height >= _FULLEST
            or all(
                c.isspace() or _drawn(self.height, c) or _is_mark(c) or _is_unseen(c)
                for c in _tidy(words)
            )
        )

    def columns(self, words: str) -> bytes:
        """The line as one wide glyph."""
        glyphs: list[Glyph] = []
        for character in _tidy(words):
            if _is_mark(character):
                if glyphs and (mark := _drawn(self.height, character)):
                    size = max(len(mark), len(glyphs[-1]))
                    glyphs[-1] = (int.from_bytes(glyphs[-1]) | int.from_bytes(mark)).to_bytes(size)
            elif not _is_unseen(character):
                glyphs.append(_glyph(self.height, character))
        return b"".join(glyphs)


SMALL = Font(5, 8)
MEDIUM = Font(6, 12)
LARGE = Font(8, 16)
HUGE = Font(12, 24)
GIANT = Font(16, 32)


def _tidy(words: str) -> str:
    return words if words.isascii() else in_screen_order(unicodedata.normalize("NFC", words))


def _is_mark(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Me") and not _is_unseen(character)


def _is_unseen(character: str) -> bool:
    """Joiners and the like, and what chooses an emoji's style or skin tone."""
    return (
        unicodedata.category(character) == "Cf"
        or "\ufe00" <= character <= "\ufe0f"
        or "\U0001f3fb" <= character <= "\U0001f3ff"
    )


@lru_cache(maxsize=1024)
def _drawn(height: int, character: str) -> Glyph | None:
    """A glyph that was drawn for this height, or for a smaller one."""
    if height == SMALL.height and character in SMALL_GLYPHS:
        return SMALL_GLYPHS[character]
    glyph = find_glyph(height, character)
    if glyph is None and height > _FULLEST:
        for smaller in (height // 2, _FULLEST):
            if source := find_glyph(smaller, character):
                return resized(source, smaller, height)
    return glyph


@lru_cache(maxsize=1024)
def _glyph(height: int, character: str) -> Glyph:
    if character.isspace() or unicodedata.category(character) == "Cc":
        character = " "
    if glyph := _drawn(height, character):
        return glyph
    plain = [c for c in unicodedata.normalize("NFKD", character) if not _is_mark(c)]
    if plain and all(c.isascii() for c in plain):
        return b"".join(_glyph(height, c) for c in plain)
    if glyph := find_glyph(_FULLEST, character):
        return resized(glyph, _FULLEST, height)
    return _glyph(height, "?")
