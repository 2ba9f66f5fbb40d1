"""Enough Hebrew and Arabic layout for a name in a line: joined letters, in the order they show."""

import re
import unicodedata
from functools import cache

_LETTER = "[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_MARKS = "[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670]"  # vowels, which readers omit
_FORMS = {
    (False, False): "<isolated>",
    (False, True): "<initial>",
    (True, True): "<medial>",
    (True, False): "<final>",
}


def in_screen_order(words: str) -> str:
    if max(words, default="") < "\u0590":
        return words
    # Commas end a run, so that a list of players keeps its order.
    run = f"{_LETTER}+(?:[ '\\-]+{_LETTER}+)*…?"
    return re.sub(run, lambda found: _joined(found[0])[::-1], re.sub(_MARKS, "", words))


def _joined(run: str) -> str:
    shapes = _shapes()
    letters = []
    for before, letter, after in zip(" " + run, run, run[1:] + " ", strict=False):
        joins_before = ("<initial>", before) in shapes and ("<final>", letter) in shapes
        joins_after = ("<initial>", letter) in shapes and ("<final>", after) in shapes
        letters.append(shapes.get((_FORMS[joins_before, joins_after], letter), letter))
    return "".join(letters)


@cache
def _shapes() -> dict[tuple[str, str], str]:
    """Unicode lists each joined form of an Arabic letter as a character of its own."""
    shapes = {}
    for code in (*range(0xFB50, 0xFC00), *range(0xFE80, 0xFEF5)):
        parts = unicodedata.decomposition(chr(code)).split()
        if len(parts) == 2:
            shapes[parts[0], chr(int(parts[1], 16))] = chr(code)
    return shapes
