"""Taught dice: three examples a face, and then each face left untaught in turn."""

import math
import random
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from benchmarks.dice_photos import Photograph
from benchmarks.figures import Row
from companion.core.errors import Refused
from companion.dice.camera.arrays import Picture
from companion.dice.camera.drawn import tray
from companion.dice.camera.examples import Examples
from companion.dice.camera.files import open_picture
from companion.dice.camera.reader import Reader

_Shot = tuple[Picture, list[tuple[str, float, float, float]]]  # each die's face, x, y and width


def photograph_rows(name: str, photos: list[Photograph], reader: Reader) -> list[Row]:
    """For a set with no pips, or one whose dice are labelled with their colours."""
    if not any(die.colour or not photo.pipped for photo in photos for die in photo.dice):
        return []
    shots = [
        (
            open_picture(photo.file),
            [(f"{d.colour}={d.face}".lstrip("="), d.x, d.y, d.width) for d in photo.dice],
        )
        for photo in photos
    ]
    return _rows(name, shots, reader)


def drawn_rows(reader: Reader) -> list[Row]:
    kits = {
        "drawn symbols": tray.with_symbols(["a", "b", "c", "d", "e", "f"]),
        "drawn colours": tray.coloured({"a": tray.WHITE, "b": tray.ORANGE, "c": tray.BLUE}),
    }
    return [row for name, kit in kits.items() for row in _rows(name, [*_drawn(kit)], reader)]


def _drawn(kit: tray.Kit) -> Iterator[_Shot]:
    drawn, faces = tray.Tray(kit, 100), list(kit) * 12
    random.Random(0).shuffle(faces)
    for start in range(0, len(faces), 3):
        picture = drawn.picture(faces[start : start + 3])
        yield picture, [(die.face, die.x, die.y, 55) for die in drawn.dice]


def _rows(name: str, shots: list[_Shot], reader: Reader) -> list[Row]:
    random.Random(0).shuffle(shots)
    crops: dict[str, list[Picture]] = {}
    tests: list[tuple[_Shot, int]] = []
    for picture, dice in shots:
        rest = []
        for face, x, y, width in dice:
            if len(crops.setdefault(face, [])) < 3:
                with suppress(Refused):
                    crops[face].append(reader.dice_to_teach(picture, (x, y))[0].crop)
                    continue
            rest.append((face, x, y, width))
        tests += [((picture, rest), len(dice))] if rest else []

    taught, untaught = Counter[str](), Counter[str]()
    for left_out in [None, *crops]:
        with tempfile.TemporaryDirectory() as folder:
            examples = Examples(Path(folder))
            for face in crops.keys() - {left_out}:
                for crop in crops[face]:
                    examples.add("dice", face, crop)
            reader.use(examples, "dice")
            for (picture, dice), count in tests:
                if asked := [die for die in dice if left_out in (None, die[0])]:
                    seen = reader.read(picture, count).dice
                for face, x, y, width in asked:
                    near = (
                        die.face for die in seen if math.dist((x, y), (die.x, die.y)) < width / 2
                    )
                    read = next(near, None)
                    verdict = (
                        "unsure" if read is None else "right" if read == face.lower() else "wrong"
                    )
                    (untaught if left_out else taught)[verdict] += 1
            reader.use(examples, None)
    if not (total := taught.total()):
        return []
    right, wrong, accepted = (
        n / total for n in (taught["right"], taught["wrong"], untaught["wrong"])
    )
    return [
        Row(
            f"{name}: {total} taught dice",
            f"{taught['right']} right ({right:.1%}), {taught['wrong']} wrong ({wrong:.1%})",
            "",
            "≥ 95% right, ≤ 1% wrong",
            right >= 0.95 and wrong <= 0.01,
        ),
        Row(
            f"{name}: {total} untaught faces",
            f"{untaught['wrong']} accepted ({accepted:.1%})",
            "",
            "≤ 3%",
            accepted <= 0.03,
        ),
    ]
