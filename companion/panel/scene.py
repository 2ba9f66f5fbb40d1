"""A scene is one screen, and what the buttons mean while it shows."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, get_args

from companion.core.messages import Words, verbatim
from companion.engine.view import News
from companion.panel.canvas import Canvas

if TYPE_CHECKING:
    from companion.panel.context import ScreenContext

Arrow = Literal["left", "up", "down", "right"]
Button = Literal[Arrow, "go", "ok", "lost", "start", "back", "knife", "bone", "nose", "jump", "kit"]
ARROWS: tuple[Arrow, ...] = get_args(Arrow)
BUTTONS: tuple[Button, ...] = get_args(Button)
NO_LABEL = verbatim("")
Action = Callable[[], object]


@dataclass(frozen=True)
class Key:
    """With no `hold` it acts as it goes down; with one, `tap` waits for the release.

    The labels are for the bottom line. A key with none works without being listed.
    """

    tap: Action | None = None
    label: Words = NO_LABEL
    hold: Action | None = None
    hold_label: Words = NO_LABEL
    hold_lasts: bool = False  # the hold counts even if the screen changes under the finger


Keys = dict[Button, Key]


@dataclass(frozen=True)
class Item:
    """A line of a menu: GO chooses it, and left and right change its value."""

    label: Words
    choose: Action | None = None
    value: str = ""  # a message, or a number or name as it is
    change: Callable[[int], object] | None = None  # given -1 or 1


class Scene(ABC):
    # Whether it stays open when a phone or the reader moves the game on.
    stays = False

    def __init__(self, context: ScreenContext) -> None:
        self.context = context

    @abstractmethod
    def keys(self) -> Keys:
        """Unless it is listed, BACK closes the scene or, in a game's own scene, undoes."""

    @abstractmethod
    def draw(self, canvas: Canvas) -> None:
        """The bottom 8 rows belong to the hint line, except in a race or with no labelled key."""

    def menu(self) -> list[Item]:
        """What a game's own scene adds to the box's menu."""
        return []

    def hear(self, news: News) -> None:  # noqa: B027
        """Told of each command, from anywhere, before the screen is redrawn."""

    def edge(self, button: Button, down: bool, at: float) -> bool:
        """Sees a real button's every edge first. True keeps it from meaning anything else."""
        return False


@dataclass(frozen=True)
class GameScreens:
    setup: Callable[[ScreenContext], Scene]
    play: Callable[[ScreenContext], Scene]  # made anew for each game put on the table
    # The label of a button on Home that begins this game with no players, and starts its clock.
    quick_start: Words | None = None
