"""The box's help: "What can I do now?", and the list for setting up the cardboard."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from companion.core.help import ActionHelp
from companion.core.messages import Message, joined, msg
from companion.core.rules import Rules
from companion.panel import icons
from companion.panel.canvas import WIDTH, Canvas
from companion.panel.fonts import SMALL
from companion.panel.keys import Action, Item, Key, Keys
from companion.panel.scene import Scene, ScreenContext
from companion.panel.widgets import pages_of

NOW = msg("What can I do now?")
SETTING_UP = msg("Setting up the table")
_ROWS = 5


def action_item(action: ActionHelp, choose: Action, value: str = "") -> Item:
    """A menu's line for an action, which is greyed while it is not possible."""
    return Item(action.name, choose, value, note=action.does, why_not=action.why_not)


def open_help(context: ScreenContext) -> None:
    help = context.game.help
    topics = [_Topic(NOW, help.step), *map(_action_topic, help.actions)]
    context.push(_Pages(context, topics))


def open_cardboard(context: ScreenContext, rules: Rules[Any]) -> None:
    context.push(_Pages(context, [_Topic(SETTING_UP, step) for step in rules.cardboard]))


def cardboard_items(context: ScreenContext, rules: Rules[Any]) -> list[Item]:
    return [Item(SETTING_UP, partial(open_cardboard, context, rules))] if rules.cardboard else []


def menu_items(context: ScreenContext) -> list[Item]:
    return [Item(NOW, partial(open_help, context)), *cardboard_items(context, context.game.rules)]


@dataclass(frozen=True)
class _Topic:
    heading: Message
    words: Message
    greyed: bool = False


def _action_topic(action: ActionHelp) -> _Topic:
    if action.why_not is None:
        return _Topic(action.name, action.does)
    return _Topic(action.name, joined([action.does, action.why_not], "\n"), greyed=True)


class _Pages(Scene):
    """Each topic begins a page. The reader turns them, so that nobody has to read in a hurry."""

    def __init__(self, context: ScreenContext, topics: Sequence[_Topic]) -> None:
        super().__init__(context)
        self._topics, self._page = topics, 0
        self._pages = self._broken(Canvas())

    def keys(self) -> Keys:
        close = Key(self.context.pop, msg("close"))
        onward, backward = partial(self._turn, 1), partial(self._turn, -1)
        last = self._page == len(self._pages) - 1
        go = close if last else Key(onward, msg("next"))
        return {
            "go": go,
            self.context.no: close,
            "ok": Key(go.tap),
            "left": Key(backward),
            "up": Key(backward),
            "right": Key(onward),
            "down": Key(onward),
        }

    def draw(self, canvas: Canvas) -> None:
        self._pages = self._broken(canvas)
        self._turn(0)
        topic, lines = self._pages[self._page]
        ink, left = topic.greyed, 2
        canvas.rect(0, 0, WIDTH, 12, fill=not topic.greyed)
        if topic.greyed:
            canvas.bitmap(left, 2, icons.LOCK)
            left += 10
        place = f"{self._page + 1}/{len(self._pages)}" if len(self._pages) > 1 else ""
        taken = canvas.text(126, 2, place, align="right", ink=ink)
        canvas.text(left, 2, topic.heading, width=124 - left - taken, ink=ink)
        for row, line in enumerate(lines):
            canvas.text(0, 14 + row * SMALL.height, line)

    def _broken(self, canvas: Canvas) -> list[tuple[_Topic, list[str]]]:
        return [
            (topic, lines)
            for topic in self._topics
            for lines in pages_of(canvas.translate(topic.words), WIDTH, _ROWS)
        ]

    def _turn(self, by: int) -> None:
        self._page = max(0, min(self._page + by, len(self._pages) - 1))
