"""`companion see` and `companion teach`."""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from companion.core.errors import GameError, Refused
from companion.core.messages import joined, msg, plural
from companion.dice.camera.examples import Examples, tidy

# FFmpeg and OpenCV would add their own words to ours about a file that is no video.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
try:
    import cv2

    from companion.dice.camera.files import NotAPicture, open_small, video_frames
    from companion.dice.camera.reader import Reader
    from companion.dice.camera.reading import Die, Reading
    from companion.dice.camera.watcher import Watcher
except ModuleNotFoundError as error:
    if error.name not in ("cv2", "numpy"):
        raise
    raise Refused(
        msg("Reading pictures needs the extra `camera`. Install it with: pip install '.[camera]'")
    ) from None


def see(files: list[Path], count: int | None, dice: str | None, data: Path, as_json: bool) -> int:
    """A bad file does not keep the others from being read."""
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    reader = Reader()
    reader.use(Examples(data), dice)
    failed = False
    for file in files:
        try:
            for reading, scale in _readings(reader, file, count):
                line = _json(file, reading, scale) if as_json else _words(file, reading, count)
                print(line, flush=True)
        except GameError as error:
            failed = True
            print(error, file=sys.stderr)
        except OSError as error:
            if error.filename is None:  # of the output, then
                raise
            failed = True
            print(f"{file}: {error.strerror}.", file=sys.stderr)
    return int(failed)


def teach(name: str, face: str, file: Path, at: tuple[float, float] | None, data: Path) -> None:
    name, face, examples = tidy(name), tidy(face), Examples(data)
    picture, scale = open_small(file, str(file))
    for die in Reader().dice_to_teach(picture, at and (at[0] / scale, at[1] / scale)):
        examples.add(name, face, die.crop)
    print(
        plural(
            "The face {face} of {name} has {count} example.",
            "The face {face} of {name} has {count} examples.",
            sum(example.face == face for example in examples.of(name)),
            face=face,
            name=name,
        )
    )


def _readings(reader: Reader, file: Path, count: int | None) -> Iterator[tuple[Reading, float]]:
    try:
        picture, scale = open_small(file, str(file))
    except NotAPicture:
        throws = 0
        for throw in Watcher(reader, count).watch(video_frames(file)):
            throws += 1
            yield throw.reading, 1
        if not throws:
            print(msg("{file} shows no throw.", file=str(file)), file=sys.stderr)
    else:
        yield reader.read(picture, count), scale


def _json(file: Path, reading: Reading, scale: float) -> str:
    dice = [
        {"face": die.face, "x": round(die.x * scale), "y": round(die.y * scale)}
        for die in reading.dice
    ]
    return json.dumps({"file": str(file), "sure": reading.sure, "dice": dice})


def _words(file: Path, reading: Reading, count: int | None) -> str:
    name, faces = str(file), joined(map(_face, reading.dice))
    if not reading.dice:
        return msg("{file}: no dice", file=name)
    if count not in (None, len(reading.dice)):
        return msg("{file}: {faces} (unsure: expected {n})", file=name, faces=faces, n=count or 0)
    return (
        f"{name}: {faces}"
        if reading.sure
        else msg("{file}: {faces} (unsure)", file=name, faces=faces)
    )


def _face(die: Die) -> str:
    return die.face or f"{die.guess or ''}?"
