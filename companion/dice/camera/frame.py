"""One picture from a source. A camera's stays a JPEG until somebody needs its pixels."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.dice.camera.arrays import Picture, shrunk


@dataclass(frozen=True)
class Frame:
    time: float  # in seconds, on the source's own clock
    data: bytes | Picture

    def full(self) -> Picture | None:
        """None if it was garbled on its way."""
        return self._decoded(cv2.IMREAD_COLOR)

    def rough(self) -> Picture | None:
        """Perhaps smaller, and several times cheaper."""
        return self._decoded(cv2.IMREAD_REDUCED_COLOR_4)

    def _decoded(self, how: int) -> Picture | None:
        if not isinstance(self.data, bytes):
            return self.data
        return cv2.imdecode(np.frombuffer(self.data, np.uint8), how) if self.data else None


def as_jpeg(picture: Picture) -> bytes:
    return cv2.imencode(".jpg", shrunk(picture, 960), [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()
