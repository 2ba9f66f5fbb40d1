"""Tells which taught face a die shows, by laying its top face over each example's."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import cv2
import numpy as np

from companion.dice.camera.arrays import Array, Picture
from companion.dice.camera.examples import Example, Examples
from companion.dice.camera.networks import CROP, Look, Networks

_SIDE, _REACH = 32, 1.0  # a flattened face: its pixels, and halves of the face from its middle
_ANGLES = np.arange(40) * np.pi / 20
_NEWEST = 12  # examples of each face. Older ones stay on disk, so that undo brings them back.
_FAINTEST = 0.13  # a mark that stands out less than this from its face is no mark

# A face is accepted when it differs this little from an example, and clearly less than from any
# other face's. Up to `_ALIKE` it is still offered as a guess.
_SAME, _LEAD, _ALIKE = 0.8, 0.25, 2.0

_RADIUS = np.hypot(*(np.mgrid[:_SIDE, :_SIDE] - (_SIDE - 1) / 2)) * 2 * _REACH / _SIDE
_WEIGHT = np.clip((0.92 - _RADIUS) / 0.14, 0, 1).astype(np.float32)  # the edges only glint
_INSIDE = _WEIGHT > 0.3
# Light that falls unevenly across a face is a sum of these, and is no difference.
_SLOPES = np.linalg.qr(
    (np.stack([_RADIUS * 0 + 1, *np.mgrid[:_SIDE, :_SIDE]]) * _WEIGHT).reshape(3, -1).T
)[0]
_MIDDLE = _RADIUS < 0.78
_RIM = (_RADIUS > 0.55) & (_RADIUS < 0.88)


@dataclass(frozen=True)
class Face:
    """A die's top face, as if seen from straight above."""

    crop: Array
    top: Array
    body: Array  # its colour where there is no mark
    contrast: float  # of its marks against that, in the picture's own levels
    veins: float  # the share of that contrast that the body's own marbling has

    @classmethod
    def of(cls, crop: Picture, look: Look) -> "Face":
        smooth = cv2.GaussianBlur(crop.astype(np.float32), (0, 0), 0.8)
        flat = _flattened(smooth, look.top, 0)
        body = np.median(flat[_RIM], 0)
        marks = np.linalg.norm(flat[_MIDDLE] - body, axis=1)
        grain, contrast = np.percentile(marks, (35, 97.5)).tolist()
        return cls(smooth, look.top, body, contrast, min(2 * grain / (contrast + 1e-6), 0.35))

    @cached_property
    def upright(self) -> Array:
        return self.ink(0)

    def ink(self, angle: float, fit: Array | None = None) -> Array:
        """How each point differs from the body: about 1 in a mark, and 0 all over a blank."""
        scale = max(self.contrast, 2 * _FAINTEST * (float(np.linalg.norm(self.body)) + 60))
        ink = _flattened(self.crop, self.top, angle, fit) - self.body
        strength = np.sqrt(np.einsum("ijk,ijk->ij", ink, ink))[..., None] + 1e-6
        marked = np.maximum(1 - self.veins * self.contrast / strength, 0)
        return np.asarray(ink * (marked / (scale * (1 - self.veins))))


class TaughtDice:
    """Follows the data folder: each `refresh` takes in what was taught or removed since."""

    def __init__(self, examples: Examples, name: str, networks: Networks) -> None:
        self._examples, self.name, self._networks = examples, name, networks
        self._faces: dict[Example, Face] = {}
        self._leeway = 1.0  # in colour

    def refresh(self) -> None:
        newest: dict[str, list[Example]] = {}
        for example in self._examples.require(self.name):
            newest.setdefault(example.face, []).append(example)
        before = self._faces.keys()
        self._faces = {
            example: face
            for examples in newest.values()
            for example in examples[-_NEWEST:]
            if (face := self._faces.get(example) or self._load(example))
        }
        if self._faces.keys() != before:
            self._leeway = _colour_leeway(self._faces)

    def identify(self, face: Face) -> tuple[str | None, bool]:
        """The likeliest of the taught faces, and whether it is beyond doubt."""
        ranked = self.differences(face)
        if not ranked or ranked[0][0] > _ALIKE:
            return None, False
        least, name = ranked[0]
        return name, least <= _SAME and all(other - least >= _LEAD for other, _ in ranked[1:])

    def differences(self, face: Face) -> list[tuple[float, str]]:
        """From the few likeliest faces, least first."""
        turned = np.stack([face.ink(angle) for angle in _ANGLES])
        rough = cv2.blur(turned.reshape(-1, _SIDE, 3), (3, 3)).reshape(turned.shape)[:, _INSIDE]
        tries = []
        for example, known in self._faces.items():
            colour = _colour_difference(face.body, known.body) / self._leeway
            if colour <= _ALIKE:
                ink = known.upright
                errors = np.square(rough - cv2.blur(ink, (3, 3))[_INSIDE]).mean((1, 2))
                for angle in _dips(errors):
                    tries.append(
                        (errors[angle] + colour**2 / 100, example.face, angle, ink, colour)
                    )
        tries.sort(key=lambda each: float(each[0]))
        found: dict[str, list[float]] = {}
        for _, name, angle, ink, colour in tries:
            if len(found.get(name, [])) < 3 and (name in found or len(found) < 3):
                fitted = face.ink(_ANGLES[angle], _fit(ink, turned[angle]))
                found.setdefault(name, []).append(max(_ink_difference(ink, fitted), colour))
        return sorted((min(values), name) for name, values in found.items())

    def _load(self, example: Example) -> Face | None:
        with suppress(FileNotFoundError, cv2.error):  # just removed, or emptied by a bad card
            data = np.fromfile(self._examples.file(example), np.uint8)
            crop = cv2.imdecode(data, cv2.IMREAD_COLOR)
            if crop is not None and crop.shape == (CROP, CROP, 3):
                return Face.of(crop, self._networks.look(crop))
        return None


def _flattened(crop: Array, top: Array, angle: float, fit: Array | None = None) -> Array:
    cos, sin = np.array([np.cos(angle), np.sin(angle)]) * 2 * _REACH / _SIDE
    middle = (_SIDE - 1) / 2
    turn = [[cos, -sin, (sin - cos) * middle], [sin, cos, -(sin + cos) * middle], [0, 0, 1]]
    warp = top @ turn if fit is None else top @ turn @ np.vstack([fit, (0, 0, 1)])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(crop, warp, (_SIDE, _SIDE), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def _dips(errors: Array) -> list[int]:
    """The two best angles that are not neighbours: a shape may nearly match itself upside down."""
    dips = np.flatnonzero((errors <= np.roll(errors, 1)) & (errors <= np.roll(errors, -1)))
    return [int(angle) for angle in dips[np.argsort(errors[dips])[:2]]]


def _fit(known: Array, seen: Array) -> Array | None:
    """The small shift and stretch that lay one on the other, if there are any."""
    stop = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 2e-3
    known, seen = (np.linalg.norm(ink, axis=2) * _WEIGHT for ink in (known, seen))
    for motion in (cv2.MOTION_AFFINE, cv2.MOTION_TRANSLATION):
        with suppress(cv2.error):  # which is how it says that it found none
            _, fit = cv2.findTransformECC(known, seen, np.eye(2, 3, dtype=np.float32), motion, stop)
            stretch = np.linalg.svd(fit[:, :2], compute_uv=False)
            shift = fit @ (_SIDE / 2, _SIDE / 2, 1) - _SIDE / 2
            if abs(np.log(stretch + 1e-6)).max() < 0.2 and np.linalg.norm(shift) < _SIDE / 7:
                return fit
    return None


def _ink_difference(known: Array, seen: Array) -> float:
    """By the worst pip-sized spot, since one more pip hardly changes a face as a whole."""
    # What is darker than the body under pale marks is mostly shade, and the reverse is glare.
    middles = np.vstack([known[_MIDDLE], seen[_MIDDLE]])
    mark = np.square(middles).sum(1) @ middles
    known, seen = (np.where((ink @ mark)[..., None] < 0, ink * 0.4, ink) for ink in (known, seen))
    apart = (known - seen) * _WEIGHT[..., None]
    apart -= (_SLOPES @ (_SLOPES.T @ apart.reshape(-1, 3))).reshape(apart.shape)
    apart = cv2.GaussianBlur(apart, (0, 0), 1.5)
    return float(np.linalg.norm(apart, axis=2).max() / 0.4)


def _colour_leeway(faces: dict[Example, Face]) -> float:
    """The examples of one face show how far this camera and this light change a colour."""
    apart = [
        _colour_difference(faces[one].body, faces[other].body)
        for one, other in combinations(faces, 2)
        if one.face == other.face
    ]
    return max(1, 2 * float(np.percentile(apart or [0], 80)))


def _colour_difference(one: Array, other: Array) -> float:
    """Brightness counts for little, since it changes with the lamp and across the tray."""
    hues = [(colour + 12) / np.linalg.norm(colour + 12) for colour in (one, other)]
    brighter = np.log((one.max() + 25) / (other.max() + 25))
    return float(np.hypot(np.linalg.norm(hues[0] - hues[1]) / 0.22, brighter / 1.1))
