"""The two small networks, which `training/` makes: one finds dice, and one looks at each."""

import math
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from companion.dice.camera.arrays import Array, Picture, shrunk

MODELS = Path(__file__).with_name("models")

STRIDE = 8  # the finder answers once for each square of this many pixels
BASE_WIDTH = 24  # it knows dice from about 13 to 44 pixels wide, so it is shown several sizes
_LONG_SIDES = (640, 320, 160, 80)

CROP, CROP_WIDTHS = 64, 1.7  # a die's crop: its side in pixels, and in widths of the die
VIEW, VIEW_WIDTHS = 40, 1.3  # the part of it that the second network is shown
NOT_A_DIE, NOT_PIPS, CLASSES = 0, 7, 8  # classes 1 to 6 are pips
OUTLINE = 8  # the numbers after the classes: five for the top face, and three for the whole die

# Each die is shown mirrored, turned and zoomed. A doubtful one then gets differing answers.
_VIEWS = [(1, 0.0, 1.0), (-1, 0.25, 0.92), (1, -0.3, 1.08), (-1, -0.1, 1.02)]
_ASTRAY = 0.07  # widths of a die: about the spread of the crops that the network learnt from
_NO_DIE, _CONVINCED = 0.8, 0.5  # the second network's chance against a die, and the finder's score
_STEP_BACK = 1.25


@dataclass(frozen=True)
class Place:
    """Where a die may be. Its width is the mean of its upright box's two sides."""

    x: float
    y: float
    width: float
    score: float = 1


@dataclass(frozen=True)
class Look:
    chances: Array  # of each class, over all the views
    least: Array  # the lowest chance of each class in any view
    top: Array  # 2 x 3: from the top face, -1 to 1 each way but at any angle, to the crop's pixels
    off: Array  # how far right and down the die lies from the crop's middle, in its widths
    wider: float  # than the crop was cut for

    def corrected(self, place: Place) -> Place:
        """Where the die really is, if the crop was cut at `place`."""
        x, y = (place.x, place.y) + self.off * place.width
        return Place(float(x), float(y), place.width * self.wider, place.score)


class Networks:
    """Not to be shared between threads."""

    def __init__(self, folder: Path = MODELS) -> None:
        self._finder = cv2.dnn.readNetFromONNX(str(folder / "finder.onnx"))
        self._faces = cv2.dnn.readNetFromONNX(str(folder / "faces.onnx"))

    def find(self, picture: Picture, least: float, most: int) -> list[Place]:
        """The likeliest places, best first."""
        height, width = picture.shape[:2]
        rows, level = [], picture
        for long_side in _LONG_SIDES:
            if long_side >= 2 * max(height, width):
                continue
            level = shrunk(level, long_side)
            self._finder.setInput(as_input(level[None]))
            logit, right, below, size = self._finder.forward()[0]
            score = 1 / (1 + np.exp(-np.clip(logit, -30, 30)))
            row, column = at = np.nonzero(score > least)
            scale = max(height, width) / max(level.shape[:2])
            x = ((column + right[at]) * STRIDE + 0.5) * scale - 0.5
            y = ((row + below[at]) * STRIDE + 0.5) * scale - 0.5
            rows.append(np.stack([x, y, np.exp(size[at]) * BASE_WIDTH * scale, score[at]], 1))
        return _merged(np.vstack(rows), most) if rows else []

    def look_closely(self, picture: Picture, place: Place) -> tuple[Place, Picture, Look]:
        """Cuts the crop again if the die is not in its middle, as when one side was found."""
        look = self.look(crop := crop_of(picture, place))
        if look.chances[NOT_A_DIE] > _NO_DIE and place.score > _CONVINCED:
            # A large symbol makes a die seem smaller, and a crop that lacks its edges shows no die.
            place = replace(place, width=place.width * _STEP_BACK)
            look = self.look(crop := crop_of(picture, place))
        for _ in range(2):
            astray = max(math.hypot(*look.off), abs(math.log(look.wider)))
            if astray < _ASTRAY or look.chances[NOT_A_DIE] > _NO_DIE:
                break
            place = look.corrected(place)
            look = self.look(crop := crop_of(picture, place))
        return place, crop, look

    def look(self, crop: Picture) -> Look:
        turns = [view_turn(*view) for view in _VIEWS]
        self._faces.setInput(as_input(np.stack([view_of(crop, turn) for turn in turns])))
        answers = self._faces.forward()
        scores = answers[:, :CLASSES]
        chances, least = _chances(scores.mean(0)), _chances(scores).min(0)
        tops = []
        for turn, (x, y, wide, tall, skew) in zip(turns, answers[:, CLASSES:-3], strict=True):
            shape = turn @ np.array([[wide + 1, skew], [skew, tall + 1]]) @ turn.T
            shape *= VIEW / 4 / np.sqrt(abs(np.linalg.det(turn)))
            tops.append(np.column_stack([shape, turn @ (x, y) * VIEW / 4 + (CROP - 1) / 2]))
        boxes = answers[:, -3:]
        off = np.einsum("nij,nj->i", turns, boxes[:, :2]) / len(turns) * VIEW / 4
        wider = np.exp(boxes[:, 2].mean() + np.log([zoom for *_, zoom in _VIEWS]).mean())
        top = np.mean(tops, 0)
        return Look(chances, least, top, off * CROP_WIDTHS / CROP, float(wider))


def as_input(pictures: Array) -> Array:
    return np.asarray(pictures.transpose(0, 3, 1, 2).astype(np.float32, "C") / 64 - 2)


def crop_of(picture: Picture, place: Place) -> Picture:
    side = max(2, round(place.width * CROP_WIDTHS))
    height, width = picture.shape[:2]
    centre = min(max(place.x, 0), width - 1), min(max(place.y, 0), height - 1)
    patch = cv2.getRectSubPix(picture, (side, side), centre)
    method = cv2.INTER_AREA if side > CROP else cv2.INTER_CUBIC
    return cv2.resize(patch, (CROP, CROP), interpolation=method)


def view_turn(mirror: int, angle: float, zoom: float) -> Array:
    """From a view's pixels to its crop's, each counted from the middle."""
    cos, sin = np.cos(angle), np.sin(angle)
    scale = zoom * (CROP / CROP_WIDTHS) / (VIEW / VIEW_WIDTHS)
    return np.asarray(np.array([[cos * mirror, -sin], [sin * mirror, cos]]) * scale)


def view_of(crop: Picture, turn: Array, shift: Array | float = 0) -> Picture:
    """Made grey on average and stretched in contrast, so that all dice look alike in any light."""
    origin = (CROP - 1) / 2 + shift - turn.sum(1) * (VIEW - 1) / 2
    view = cv2.warpAffine(
        crop,
        np.column_stack([turn, origin]),
        (VIEW, VIEW),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    mean, spread = cv2.meanStdDev(view[VIEW // 5 : -VIEW // 5, VIEW // 5 : -VIEW // 5])
    gain = 42 / (math.hypot(*spread.flat) / math.sqrt(3) + 8)
    return cv2.transform(view, np.hstack([np.eye(3) * gain, 128 - gain * mean]))


def _chances(scores: Array) -> Array:
    odds = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))


def _merged(rows: Array, most: int) -> list[Place]:
    """Several squares answer for one die. The best of them speaks, with their mean place."""
    rows = rows[np.argsort(-rows[:, 3])]
    places: list[Place] = []
    while len(rows) and len(places) < most:
        x, y, width, score = rows[0]
        apart = np.hypot(rows[:, 0] - x, rows[:, 1] - y) / width
        same = rows[(apart < 0.3) & (abs(np.log(rows[:, 2] / width)) < 0.4)]
        mean = np.average(same[:, :3], 0, same[:, 3] ** 2)
        places.append(Place(float(mean[0]), float(mean[1]), float(mean[2]), float(score)))
        rows = rows[(apart > 0.55) | (rows[:, 2] < width / 1.8)]  # a tray can look like a die
    return places
