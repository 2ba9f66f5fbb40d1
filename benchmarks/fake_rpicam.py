"""Stands in for rpicam-vid: it plays a folder of JPEGs to standard output, over and over."""

import sys
import time
from itertools import chain, cycle
from pathlib import Path

_RATE = 15


def film(folder: Path, scene: str) -> None:
    """A drawn tray, at the size and quality that the box asks of a Pi camera."""
    import cv2

    from companion.dice.camera.drawn.tray import Tray, pipped

    tray = Tray(pipped())
    tray.picture("123456")
    frames = tray.wait(2)
    if scene == "throws":
        frames = chain(tray.throw("246135"), tray.wait(0.6), tray.throw("665544"), tray.wait(0.6))
    folder.mkdir()
    for number, frame in enumerate(frames):
        picture = cv2.resize(frame, (1024, 768), interpolation=cv2.INTER_CUBIC)
        cv2.imwrite(str(folder / f"{number:04}.jpg"), picture, [cv2.IMWRITE_JPEG_QUALITY, 80])


def play(folder: Path) -> None:
    due = time.monotonic()
    for jpeg in cycle(file.read_bytes() for file in sorted(folder.iterdir())):
        due += 1 / _RATE
        time.sleep(max(0, due - time.monotonic()))
        sys.stdout.buffer.write(jpeg)
        sys.stdout.flush()


if __name__ == "__main__":
    play(Path(sys.argv[1]))
