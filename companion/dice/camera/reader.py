"""Reads the dice in a picture, and says which of them it is sure of."""

import math
import statistics
from dataclasses import dataclass
from pathlib import Path

from companion.core.errors import Refused
from companion.core.messages import msg
from companion.dice.camera.arrays import Picture
from companion.dice.camera.examples import Examples
from companion.dice.camera.networks import (
    MODELS,
    NOT_A_DIE,
    NOT_PIPS,
    Look,
    Networks,
    Place,
)
from companion.dice.camera.reading import Die, Reading
from companion.dice.camera.taught import Face, TaughtDice

_MAX_PLACES = 32
_WORTH_A_LOOK = 0.15  # the finder's score

# How far both networks believe in a die. One that is `_PLAIN` is never left out to meet a count,
# and one that is only `_POSSIBLE` is never brought in unless the count calls for it.
_PLAIN, _LIKELY, _POSSIBLE = 0.7, 0.45, 0.2
_SURE, _SURE_IN_EACH_VIEW = 0.9, 0.6  # the chance of a number of pips


@dataclass(frozen=True)
class _Sighting:
    place: Place
    crop: Picture
    look: Look
    belief: float
    guess: str | None
    sure: bool  # of its face, if it is a die at all


class Reader:
    """Of pips, until `use` names taught dice. Not to be shared between threads."""

    def __init__(self, models: Path = MODELS) -> None:
        self._networks = Networks(models)
        self._taught: TaughtDice | None = None

    def use(self, examples: Examples, name: str | None) -> None:
        """Those taught dice, or pips for None. Raises NotFound, as `read` does once they go."""
        taught = None if name is None else TaughtDice(examples, name, self._networks)
        if taught:
            taught.refresh()
        self._taught = taught

    def read(self, picture: Picture, count: int | None = None) -> Reading:
        """`count` is how many dice the whole tray should hold."""
        if self._taught:
            self._taught.refresh()
        sightings = self._sightings(picture, teaching=False)
        likely = sum(each.belief >= _LIKELY for each in sightings)
        plain = sum(each.belief >= _PLAIN for each in sightings)
        taken = likely if count is None else max(plain, count)
        chosen, left = sightings[:taken], sightings[taken:]
        # A die is in doubt if something that was left out is nearly as likely to be one.
        floor = left[0].belief + 0.2 if left else _POSSIBLE
        dice = [self._die(picture, each, each.belief >= min(floor, _PLAIN)) for each in chosen]
        counted = count is None or len(dice) == count
        sure = bool(dice) and counted and all(die.face is not None for die in dice)
        return Reading(tuple(sorted(dice, key=lambda die: die.x)), sure)

    def dice_to_teach(self, picture: Picture, at: tuple[float, float] | None = None) -> list[Die]:
        """All the dice in the picture, or the one at that pixel. Raises Refused for none."""
        sightings = self._sightings(picture, teaching=True)
        if at is None:
            chosen = [each for each in sightings if each.belief >= _LIKELY]
            if not chosen:
                raise Refused(msg("There is no die in the picture."))
        else:
            under = [each for each in sightings if _apart(each.place, *at) < 0.7]
            if not under:
                raise Refused(msg("There is no die at that point of the picture."))
            chosen = [min(under, key=lambda each: _apart(each.place, *at))]
        return [self._die(picture, each, True) for each in chosen]

    def _sightings(self, picture: Picture, teaching: bool) -> list[_Sighting]:
        """The likeliest first."""
        seen = []
        for found in self._networks.find(picture, _WORTH_A_LOOK, _MAX_PLACES):
            place, crop, look = self._networks.look_closely(picture, found)
            belief = place.score * (1 - float(look.chances[NOT_A_DIE]))
            if belief < _POSSIBLE:
                continue
            if self._taught:
                guess, sure = self._taught.identify(Face.of(crop, look))
            else:
                guess, sure = _pips(look)
            # A blank or a symbol has less to tell it from a screw or a counter than pips have,
            # unless it matches what was taught.
            if self._taught and sure:
                belief **= 0.6
            elif not teaching:
                belief *= 1 - 0.25 * float(look.chances[NOT_PIPS])
            seen.append(_Sighting(place, crop, look, belief, guess, sure))
        seen = [each for each in seen if not any(_explains(other, each) for other in seen)]
        seen.sort(key=lambda each: -each.belief)
        # The dice of one throw are of much the same size, and none lies within another.
        best = [each.place.width for each in seen if each.belief >= 0.85 * seen[0].belief]
        kept: list[_Sighting] = []
        for each in seen:
            place = each.place
            sized = 0.5 < place.width / statistics.median(best) < 2
            alone = not any(_overlap(place, other.place) for other in kept)
            if each.belief >= _POSSIBLE and sized and alone:
                kept.append(each)
        return kept

    def _die(self, picture: Picture, seen: _Sighting, believed: bool) -> Die:
        x, y, width = seen.place.x, seen.place.y, seen.place.width
        whole = min(x, y, picture.shape[1] - x, picture.shape[0] - y) > 0.3 * width
        face = seen.guess if seen.sure and believed and whole else None
        return Die(face, seen.guess, x, y, width, seen.crop)


def _pips(look: Look) -> tuple[str | None, bool]:
    pips = 1 + int(look.chances[1:NOT_PIPS].argmax())
    if look.chances[NOT_PIPS] > 0.9:
        return None, False
    return str(pips), bool(look.chances[pips] >= _SURE and look.least[pips] >= _SURE_IN_EACH_VIEW)


def _explains(real: _Sighting, false: _Sighting) -> bool:
    """A tray with dice in it can look like a die, and so can a ring or a large pip on a die."""
    if real.belief < _LIKELY:
        return False
    ratio = real.place.width / false.place.width
    if ratio < 1 / 3:
        within = _apart(false.place, real.place.x, real.place.y) < 0.55
        return within and real.belief > false.belief - 0.15
    centred = _apart(real.place, false.place.x, false.place.y) < 0.25
    return 1.4 < ratio < 3 and centred and false.look.chances[2:NOT_PIPS].sum() < 0.5


def _overlap(one: Place, other: Place) -> bool:
    return min(_apart(one, other.x, other.y), _apart(other, one.x, one.y)) < 0.55


def _apart(place: Place, x: float, y: float) -> float:
    """In widths of the die."""
    return math.dist((place.x, place.y), (x, y)) / place.width
