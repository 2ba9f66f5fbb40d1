"""The box's buttons, what one does on a screen, and a line of a menu."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Literal, get_args

from companion.core.messages import Message, verbatim

Arrow = Literal["left", "up", "down", "right"]
Button = Literal[Arrow, "go", "ok", "lost", "start", "back", "knife", "bone", "nose", "jump", "kit"]
ARROWS: tuple[Arrow, ...] = get_args(Arrow)
BUTTONS: tuple[Button, ...] = get_args(Button)
ACTION_BUTTONS: tuple[Button, ...] = ("knife", "bone", "nose", "jump", "kit")  # optional
NO_LABEL = verbatim("")
Action = Callable[[], object]


@dataclass(frozen=True)
class Key:
    """With no `hold` it acts as it goes down; with one, `tap` waits for the release.

    The labels are for the bottom line. A key with none works without being listed.
    """

    tap: Action | None = None
    label: Message = NO_LABEL
    hold: Action | None = None
    hold_label: Message = NO_LABEL
    hold_lasts: bool = False  # the hold counts even if the screen changes under the finger
    acts_on: int | None = None  # if given, only a change in this, and no other command, renews it
    repeats: bool = False  # it goes on counting what the same button began on the screen before


Keys = dict[Button, Key]


@dataclass(frozen=True)
class Item:
    """A line of a menu: GO chooses it, and left and right change its value."""

    label: Message
    choose: Action | None = None
    value: str = ""  # a message, or a number or name as it is
    change: Callable[[int], object] | None = None  # given -1 or 1
    verb: Message | None = None  # what the hint line calls `choose`
    change_verb: Message | None = None  # and what it calls `change`
    note: Message | None = None  # what it does, shown under the chosen line
    why_not: Message | None = None  # greys the line, and up and down pass over it
    appended: bool = False  # see `appended`


def appended(items: Iterable[Item]) -> list[Item]:
    """Lines that join a released menu, in which people and programs count their presses.

    They are listed last, and up from the first line passes over them.
    """
    return [replace(item, appended=True) for item in items]
