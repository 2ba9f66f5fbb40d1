"""Judges a picture's light and focus. Each fault is a sentence that says how to mend it."""

import cv2
import numpy as np

from companion.core.messages import Message, msg
from companion.dice.camera.arrays import Array, Picture, shrunk
from companion.dice.camera.networks import CROP_WIDTHS
from companion.dice.camera.reading import Reading

_MAX_BLUR = 0.045  # of a die's width. Beyond it, the pips of a six run together.


def is_black(picture: Picture) -> bool:
    return bool(np.percentile(shrunk(picture, 160), 99.9) < 20)


def light_fault(picture: Picture) -> Message | None:
    """Put dice in the tray first, since an empty black or white tray looks badly lit."""
    if is_black(picture):
        return msg("The picture is black. Uncover the lens, or turn on a light.")
    small = shrunk(picture, 320)
    if np.percentile(small.max(2), 99.8) < 60:
        return msg("The tray is too dark. Add some light.")
    if (small.min(2) > 250).mean() > 0.25:
        return msg("The tray glares. Move the lamp to one side, or line the tray with felt.")
    return None


def focus_fault(picture: Picture, reading: Reading) -> Message | None:
    """Judged on the dice of that reading, since a bare tray has no edge to judge by."""
    if not reading.dice:
        return msg("No die is in sight. Put some dice in the tray, and check the focus.")
    if np.median([die.width for die in reading.dice]) < max(24, max(picture.shape) / 45):
        return msg("The dice look too small. Move the camera closer to the tray.")
    if np.median([blur(die.crop) for die in reading.dice]) > _MAX_BLUR:
        return msg("The dice are out of focus. Turn the lens, or move the camera further away.")
    return None


def blur(crop: Array) -> float:
    """The spread of a die's edges, as a share of its width.

    Blurring an edge by a known amount flattens it less, the more blurred it already is.
    """
    added = 1.5
    grey = cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY).astype(np.float32)
    sharp, soft = (
        np.percentile(np.hypot(*np.gradient(each)), 99) + 1e-3
        for each in (grey, cv2.GaussianBlur(grey, (0, 0), added))
    )
    return float(added / np.sqrt(max((sharp / soft) ** 2 - 1, 1e-3)) / (len(crop) / CROP_WIDTHS))
