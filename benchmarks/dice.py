"""./run bench dice FOLDER...: how well the camera reader reads labelled photographs and videos."""

import argparse
import platform
import sys
import time
from collections import Counter
from pathlib import Path

import cv2

from benchmarks import dice_taught, dice_watching
from benchmarks.dice_blobs import count_blobs
from benchmarks.dice_photos import Photograph, photographs, set_name
from benchmarks.figures import Row, as_table, median, ms, percentile
from companion.dice.camera.files import NotAPicture, open_picture
from companion.dice.camera.networks import MODELS
from companion.dice.camera.reader import Reader

_LEARNT_FROM = (MODELS / "learnt-from.txt").read_text("utf-8").split()
_STEEP = {"penlington"}  # sets whose only target is to be seldom wrong


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="./run bench dice", description=__doc__)
    parser.add_argument("folders", type=Path, nargs="*", metavar="FOLDER")
    parser.add_argument(
        "--models", type=Path, metavar="WORK", help="the folder of `training --leave-out`"
    )
    parser.add_argument("--throws", type=int, default=200, help="how many to draw (default: 200)")
    args = parser.parse_args(argv)
    if missing := [folder for folder in args.folders if not (folder / "labels.csv").is_file()]:
        parser.error(f"{missing[0]} has no labels.csv")
    cv2.setNumThreads(1)
    sets: dict[str, list[Photograph]] = {}
    for folder in args.folders:
        sets.setdefault(set_name(folder), []).extend(photographs(folder))
    rows: list[Row] = []
    for name, photos in sets.items():
        print(f"Measuring {name} ...", file=sys.stderr)
        if name not in _LEARNT_FROM:
            rows += _set_rows(name, photos, Reader())
        elif args.models and (fold := args.models / f"without-{name}" / "faces.onnx").exists():
            rows += _set_rows(name, photos, Reader(fold.parent))
        elif args.models:
            rows += _set_rows(f"{name} (drawn scenes only)", photos, Reader(args.models / "drawn"))
        else:
            seen = _set_rows(f"{name} (SEEN IN TRAINING)", photos, Reader())
            rows += [Row(row.what, row.measured, row.baseline, "", None) for row in seen]
    if args.throws:
        print("Measuring drawn throws ...", file=sys.stderr)
        rows += dice_taught.drawn_rows(Reader()) + dice_watching.drawn_rows(args.throws)
    print(f"{platform.machine()}, one thread, OpenCV {cv2.__version__}\n\n{as_table(rows)}")
    return int(any(row.met is False for row in rows))


def _set_rows(name: str, photos: list[Photograph], reader: Reader) -> list[Row]:
    told, untold, blobs = Counter[str](), Counter[str](), Counter[str]()
    rows, times = [], []
    for photo in photos:
        if len(photo.faces) > 12:
            continue
        try:
            picture = open_picture(photo.file)
        except NotAPicture:
            rows.append(dice_watching.video_row(name, photo, reader))
            continue
        start = time.process_time()
        reading = reader.read(picture, len(photo.faces))
        times.append(time.process_time() - start)
        if len(photo.faces) <= 6:
            told[_verdict(photo, reading.faces, reading.sure)] += 1
            reading = reader.read(picture)
            untold[_verdict(photo, reading.faces, reading.sure)] += 1
            counted = count_blobs(picture, len(photo.faces))
            blobs[_verdict(photo, [*counted], len(counted) == len(photo.faces))] += 1
    if total := told.total():
        right, wrong = told["right"] / total, told["wrong"] / total
        if not photos[0].pipped:
            what, target, met = "faces that are not pips, read as pips", "", None
        elif name in _STEEP:
            what, target, met = "steep or blurred throws", "≤ 2% wrong", wrong <= 0.02
        else:
            what, target = "throws", "≥ 92% right, ≤ 1% wrong"
            met = right >= 0.92 and wrong <= 0.01
        rows.append(Row(f"{name}: {total} {what}", _shares(told), _shares(blobs), target, met))
        rows.append(Row(f"{name}: the same, with no count", _shares(untold), "", "", None))
    if times:
        slow = percentile(times, 95)
        measured = f"{ms(median(times))} median, {ms(slow)} at the 95th percentile"
        rows.append(Row(f"{name}: one reading", measured, "", "≤ 150 ms", slow <= 0.15))
    return rows + dice_taught.photograph_rows(name, photos, reader)


def _verdict(photo: Photograph, faces: list[str | None], sure: bool) -> str:
    if not sure:
        return "unsure"
    return "right" if photo.pipped and Counter(faces) == Counter(photo.faces) else "wrong"


def _shares(verdicts: Counter[str]) -> str:
    return ", ".join(
        f"{verdicts[each]} {each} ({verdicts[each] / verdicts.total():.1%})"
        for each in ("right", "unsure", "wrong")
    )
