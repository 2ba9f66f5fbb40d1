"""The dice camera as the panel and the phones know it: what they show, and what they may ask."""

from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Literal, Protocol

from companion.core.messages import Message

CameraStatus = Literal["starting", "ok", "absent", "failed"]
TeachingStage = Literal["aim", "show", "try"]
# "next" leaves the aiming, "skip" passes over a face, and only "finish" keeps what was taught.
TeachingAction = Literal["next", "skip", "back", "finish", "cancel"]
NOT_THROWN = "-"  # the answer for a die that was kept, or that is no die


@dataclass(frozen=True)
class Face:
    word: str  # as a reader sends it: "marker", "tin=2". Or NOT_THROWN.
    label: Message


@dataclass(frozen=True)
class Place:
    """A die's centre and width, as shares of the picture: `y` of its height, the rest its width."""

    x: float
    y: float
    width: float


@dataclass(frozen=True)
class ShownDie:
    face: Face | None  # the best guess, unless it is like no face
    sure: bool
    thrown: bool = True  # or else it lay there before
    place: Place | None = None  # None for a die that is expected, but was not seen
    choices: tuple[Face, ...] = ()  # in a question, what it may be changed to


@dataclass(frozen=True)
class Sight:
    """The latest throw, with every die in the tray."""

    id: str  # for `CameraControl.picture`
    dice: tuple[ShownDie, ...]
    text: Message  # the faces in words, or what was wrong
    counted: bool = False


@dataclass(frozen=True)
class Question:
    """A throw that counts only once somebody agrees. A die with no `face` must be given one."""

    id: str  # the same as its sight's
    text: Message  # why it is asked
    dice: tuple[ShownDie, ...]


@dataclass(frozen=True)
class Teaching:
    step: int  # changes with each step, so that a second tap does not take a second one
    name: str
    title: Message
    stage: TeachingStage
    text: Message  # what to do, in a sentence or two
    brief: Message  # the same in a few words, for the OLED
    actions: tuple[TeachingAction, ...]  # those that are allowed, the likeliest first
    advice: Message | None = None  # on the light, the focus, or what was just shown
    faces: tuple[Face, ...] = ()  # to show at this step
    done: int = 0  # steps of showing that are behind, of `steps`
    steps: int = 0
    shown: int = 0  # times that this step's face was seen, of `wanted`
    wanted: int = 0
    dice: tuple[ShownDie, ...] = ()  # in the live picture, or in the throw that was tried


@dataclass(frozen=True)
class DiceSet:
    """Dice that a game declares, or that have been taught, or both."""

    name: str
    title: Message
    faces: tuple[Face, ...]  # those taught, or else those declared
    examples: int  # none, until they are taught
    of_game: bool


@dataclass(frozen=True)
class CameraView:
    status: CameraStatus
    text: Message  # the status in a sentence
    tray: bool = False  # it is the virtual box's tray, and no camera
    awaiting: bool = False  # a throw would count in the game on the table
    sight: Sight | None = None
    question: Question | None = None
    teaching: Teaching | None = None
    dice_sets: tuple[DiceSet, ...] = ()


class CameraControl(Protocol):
    """`Engine.camera`. Each call is for the engine's thread, so other threads go through
    `Engine.submit`, and raises a GameError if it is refused. `picture` is for any thread.
    """

    def answer(self, question: str, faces: Sequence[str] | None = None) -> None:
        """Counts the throw, with a word for each of the question's dice. None agrees to them."""

    def dismiss(self, question: str) -> None:
        """It was no throw."""

    def teach(self, name: str, faces: Sequence[str] = ()) -> None:
        """Begins teaching. Only dice that no game declares need their `faces`, and only once."""

    def teaching_act(self, action: TeachingAction, step: int | None = None) -> None:
        """Refused if `step` is given and has passed."""

    def forget(self, name: str) -> None:
        """Removes taught dice."""

    def dice_changed(self) -> None:
        """Taught dice were changed from outside, as by restoring a backup."""

    def throw_in_tray(self, faces: Sequence[str] = (), keep: Sequence[int] = ()) -> None:
        """Draws a throw of those faces, or else of what suits the game or the teaching step.

        `keep` has the positions in `CameraView.sight` of the dice that stay where they lie.
        """

    def read_photograph(self, data: bytes) -> Future[None]:
        """Takes it for a throw in the virtual tray. The future fails if it is no picture."""

    def picture(self, sight: str | None = None) -> Future[bytes]:
        """A JPEG of that throw, or else the live one. The future fails with a GameError."""
