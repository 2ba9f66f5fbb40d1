"""Opens pictures and videos, and says plainly what is wrong with one that will not do."""

import io
import math
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from companion.core.errors import Malformed, TooLarge
from companion.core.messages import msg
from companion.dice.camera.arrays import Picture
from companion.dice.camera.quality import is_black

MAX_MEGAPIXELS = 50
_FORMATS = ["JPEG", "PNG", "WEBP", "BMP", "GIF", "TIFF", "PPM"]


class NotAPicture(Malformed):
    """It may still be a video."""


def open_picture(path: Path) -> Picture:
    """The right way up, at its full size."""
    with path.open("rb") as file:
        return _decode(file, str(path), None)[0]


def open_small(source: Path | bytes, name: str, long_side: int = 1600) -> tuple[Picture, float]:
    """The right way up, and how many of the file's pixels each of its own stands for.

    A large picture is shrunk, to no less than `long_side`. A JPEG then takes little memory.
    """
    with source.open("rb") if isinstance(source, Path) else io.BytesIO(source) as file:
        return _decode(file, name, long_side)


def video_frames(path: Path) -> Iterator[tuple[Picture, float]]:
    """Each frame, with its time in seconds."""
    video = cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
    try:
        width, height = video.get(cv2.CAP_PROP_FRAME_WIDTH), video.get(cv2.CAP_PROP_FRAME_HEIGHT)
        if width * height > MAX_MEGAPIXELS * 1e6:
            raise _too_large(str(path))
        rate, promised = video.get(cv2.CAP_PROP_FPS), video.get(cv2.CAP_PROP_FRAME_COUNT)
        rate = rate if 0 < rate < math.inf else 30
        frames, time, lit = 0, -math.inf, False
        while (frame := video.read()[1]) is not None:
            stamp = video.get(cv2.CAP_PROP_POS_MSEC) / 1000
            time = stamp if stamp > time else time + 1 / rate
            frames, lit = frames + 1, lit or not is_black(frame)
            yield frame, time
    finally:
        video.release()
    if frames < 2:
        raise Malformed(msg("{file} is not a picture or a video, or is cut short.", file=str(path)))
    if promised / rate - time > 0.5 and frames < 0.9 * promised:
        raise _cut_short(str(path))
    if not lit:
        raise _black(str(path))


def _decode(file: BinaryIO, name: str, long_side: int | None) -> tuple[Picture, float]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of sizes that we refuse, and odd EXIF
            image: Image.Image = Image.open(file, formats=_FORMATS)
            if image.width * image.height > MAX_MEGAPIXELS * 1e6:
                raise _too_large(name)
            full = max(image.size)
            if long_side and (factor := full // long_side) > 1:
                image.draft("RGB", (max(1, image.width // factor), max(1, image.height // factor)))
            image = ImageOps.exif_transpose(image)  # Debian 12's Pillow cannot do it in place
            if image.mode.startswith("I"):  # 16 bits, which a plain conversion would clip
                image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
            image = image.convert("RGB")
    except UnidentifiedImageError:
        raise NotAPicture(msg("{file} is not a picture.", file=name)) from None
    except Image.DecompressionBombError:
        raise _too_large(name) from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise _cut_short(name) from None
    if long_side and (factor := max(image.size) // long_side) > 1:
        image = image.reduce(factor)
    picture = cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR)
    if is_black(picture):
        raise _black(name)
    return picture, full / max(image.size)


def _too_large(name: str) -> TooLarge:
    return TooLarge(msg("{file} is over {most} megapixels.", file=name, most=MAX_MEGAPIXELS))


def _cut_short(name: str) -> Malformed:
    return Malformed(msg("{file} is cut short or damaged.", file=name))


def _black(name: str) -> Malformed:
    return Malformed(msg("{file} is black. Uncover the lens, or turn on a light.", file=name))
