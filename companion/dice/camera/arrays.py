"""Names for the arrays that OpenCV takes and gives."""

from typing import Any

import cv2
from numpy.typing import NDArray

Array = NDArray[Any]
Picture = Array  # height x width x (blue, green, red), in bytes


def shrunk(picture: Array, long_side: int) -> Array:
    """No longer than that. Halving first is several times quicker than one large step."""
    height, width = picture.shape[:2]
    scale = long_side / max(height, width)
    if scale >= 1:
        return picture
    size = max(1, round(width * scale)), max(1, round(height * scale))
    while picture.shape[1] >= 2 * size[0] and picture.shape[0] >= 2 * size[1]:
        picture = cv2.resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2))
    return cv2.resize(picture, size)
