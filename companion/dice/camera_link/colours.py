"""Tells named dice apart by their colours, before any of their faces has been taught."""

import math
from collections.abc import Mapping, Sequence

from companion.dice.camera.port import Colour

# A die is a known one if it is this near to its colour, and clearly nearer than to any other's.
_NEAR, _LEAD = 1.5, 0.4
_ALIKE = 0.8  # two dice that differ less than this would be mixed up


def lookalike(colour: Colour, known: Mapping[str, Colour]) -> str | None:
    return next((name for name in known if _difference(colour, known[name]) < _ALIKE), None)


def names_by_colour(colours: Sequence[Colour], known: Mapping[str, Colour]) -> list[str] | None:
    """A different name for each die, or None if any is in doubt."""
    names = []
    for colour in colours:
        (least, name), *others = sorted((_difference(colour, known[n]), n) for n in known)
        if least > _NEAR or name in names or any(other - least < _LEAD for other, _ in others):
            return None
        names.append(name)
    return names


def _difference(one: Colour, other: Colour) -> float:
    """Brightness counts for little, since it changes across the tray."""
    brighter = math.log((max(one) + 25) / (max(other) + 25))
    return math.hypot(math.dist(_hue(one), _hue(other)) / 0.22, brighter / 1.1)


def _hue(colour: Colour) -> list[float]:
    lifted = [level + 12 for level in colour]  # black has no hue of its own
    return [level / math.hypot(*lifted) for level in lifted]
