"""A folder of labelled photographs.

`labels.csv` has `file,faces`, with the top faces apart by spaces. `boxes.csv`, which training and
taught dice need, has `file,face,cx,cy,w,h` in pixels. The dice have pips unless the folder's name
has "numerals" or "symbols" in it.
"""

import csv
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class LabelledDie:
    face: str
    x: float
    y: float
    width: float
    colour: str


@dataclass(frozen=True)
class Photograph:
    file: Path  # or a video of one throw
    faces: list[str]
    dice: list[LabelledDie]
    pipped: bool


def photographs(folder: Path) -> list[Photograph]:
    dice: dict[str, list[LabelledDie]] = {}
    for row in _rows(folder / "boxes.csv") if (folder / "boxes.csv").exists() else []:
        x, y, wide, tall = (float(row[name]) for name in ("cx", "cy", "w", "h"))
        die = LabelledDie(row["face"], x, y, (wide + tall) / 2, row.get("colour", ""))
        dice.setdefault(row["file"], []).append(die)
    pipped = not any(word in folder.resolve().name.lower() for word in ("numerals", "symbols"))
    return [
        Photograph(folder / row["file"], row["faces"].split(), dice.get(row["file"], []), pipped)
        for row in _rows(folder / "labels.csv")
    ]


def set_name(folder: Path) -> str:
    """`NAME` and `NAME-more` show the same dice, so they are left out of training together."""
    return folder.resolve().name.removesuffix("-more")


def _rows(file: Path) -> list[dict[str, str]]:
    with file.open(encoding="utf-8-sig", newline="") as lines:
        return [
            {name.strip().lower(): (cell or "").strip() for name, cell in row.items() if name}
            for row in csv.DictReader(lines)
        ]
