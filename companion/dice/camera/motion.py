"""Compares small copies of frames, to tell what moved and whether it was a hand."""

import cv2
import numpy as np

from companion.dice.camera.arrays import Array, Picture, shrunk

LONG_SIDE = 160
_CHANGE = 22  # levels of one colour: above a cheap camera's noise at this size
_TINT = 0.13  # how far the colours' ratios change where skin covers wood, and under no shadow
_DARK = 16.0  # levels added to both sides of a ratio, since near black it is all noise
_STIR = 3  # changed pixels that make a movement


def thumbnail(frame: Picture) -> Picture:
    """Four pixels a side are enough to average the noise, however large the frame is."""
    scale = 2 * LONG_SIDE / max(frame.shape[:2])
    size = max(8, round(frame.shape[1] * scale)), max(8, round(frame.shape[0] * scale))
    return cv2.blur(shrunk(cv2.resize(frame, size), LONG_SIDE), (2, 2))


def changes(before: Picture, after: Picture) -> Array:
    """1 where they differ by more than the light's strength and colour explain."""
    apart = _apart(before, after)
    if cv2.countNonZero(apart) > apart.size // 50:
        apart = min(apart, _apart(*_in_one_light(before, after)), key=cv2.countNonZero)
    return apart


def tinted(before: Picture, after: Picture) -> Array:
    """1 where the hue differs. A hand as bright as the tray shows in this, and a shadow does not.

    It is too noisy to tell a movement by, but not to outline something large.
    """
    one, other = (cv2.blur(each, (3, 3)) + _DARK for each in _in_one_light(before, after))
    blue, green, red = cv2.split(np.log(one / other))
    spread = cv2.max(cv2.max(blue, green), red) - cv2.min(cv2.min(blue, green), red)
    return np.asarray(spread > _TINT, np.uint8)


def is_movement(changed: Array) -> bool:
    return cv2.countNonZero(changed) >= _STIR


def hands(changed: Array, die_width: float, least_at_edge: float = 2.5) -> Array:
    """1 over the changes that are too large for dice, or that reach in from the frame's edge.

    `least_at_edge` is an area, in dice.
    """
    joined = cv2.morphologyEx(changed, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    _, labels, parts, _ = cv2.connectedComponentsWithStats(joined)
    left, top, wide, tall, area = parts.T
    height, width = changed.shape
    at_edge = (left == 0) | (top == 0) | (left + wide == width) | (top + tall == height)
    is_hand = area > np.where(at_edge, least_at_edge, 14) * die_width**2
    is_hand[0] = False
    return np.asarray(is_hand[labels], np.uint8)


def grown(mask: Array, by: float) -> Array:
    return cv2.dilate(mask, np.ones((2 * round(by) + 1,) * 2, np.uint8))


def alike(one: Array, other: Array) -> bool:
    """Whether two patches show the same thing in the same place, in any light."""
    if min(one.std(), other.std()) < 1:
        return False
    return bool(cv2.matchTemplate(one, other, cv2.TM_CCOEFF_NORMED).max() > 0.88)


def _in_one_light(one: Picture, other: Picture) -> tuple[Picture, Picture]:
    """The brighter is dimmed, and what it had burnt out is levelled in the other too."""
    gain = np.median((other[::5, ::5] + 4.0) / (one[::5, ::5] + 4.0), (0, 1))
    if not 0.25 < gain.min() <= gain.max() < 4:
        return one, other
    dim, bright = (one, other) if gain.mean() > 1 else (other, one)
    dimming = np.diag(1 / gain if gain.mean() > 1 else gain)
    white = cv2.transform(bright * 0 + 255, dimming)
    return np.minimum(dim, white), np.asarray(cv2.transform(bright, dimming), np.uint8)


def _apart(one: Picture, other: Picture) -> Array:
    blue, green, red = cv2.split(cv2.absdiff(one, other))
    return cv2.threshold(cv2.max(cv2.max(blue, green), red), _CHANGE, 1, cv2.THRESH_BINARY)[1]
