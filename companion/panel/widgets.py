"""Scenes that any part of the box can use."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from companion.core.messages import Message, joined, msg
from companion.panel import icons
from companion.panel.canvas import Canvas, break_lines
from companion.panel.fonts import MEDIUM, SMALL
from companion.panel.keys import NO_LABEL, Action, Item, Key, Keys
from companion.panel.overlays import draw_paragraph
from companion.panel.scene import Scene, ScreenContext

T = TypeVar("T")
_ROWS = 4
_ROW_HEIGHT = 12
_SMALL_ROW_HEIGHT = 10
_LINE_READ_S = 1.2


def stepped(choices: Sequence[T], current: T, by: int) -> T:
    """The next or the previous choice, going round."""
    return (
        choices[(choices.index(current) + by) % len(choices)] if current in choices else choices[0]
    )


def stepped_seconds(seconds: int, by: int) -> int:
    """To the next multiple of five that way, since a phone may have set any number."""
    fives = seconds // 5 if by > 0 else -(-seconds // 5)
    return max(min(5, seconds), min(600, (fives + by) * 5))


def yes_no(value: bool) -> Message:
    return msg("yes") if value else msg("no")


def choice(
    label: Message,
    choices: Sequence[Any],
    current: Any,
    take: Callable[[Any], object],
    words: Callable[[Any], str] = str,
) -> Item:
    """A line of a form. A run of numbers stops at its ends; other choices go round."""

    def change(by: int) -> None:
        if isinstance(choices, range):
            take(max(choices.start, min(choices[-1], current + by)))
        else:
            take(stepped(choices, current, by))

    return Item(label, None, words(current), change)


class Menu(Scene):
    """A list to choose from. With `done` it is a form, where GO finishes from any other line.

    Up and down pass over greyed lines, so these add no press. Left and right visit them.
    """

    def __init__(
        self,
        context: ScreenContext,
        title: Message,
        items: Callable[[], Sequence[Item]],
        done: Key | None = None,
    ) -> None:
        super().__init__(context)
        self._title, self._items, self._done = title, items, done
        self.cursor = 0
        self._visiting = False  # the cursor was put on a greyed line, to read why
        self._moved_at = context.now()
        self._adjusting = False  # on a box with no arrows, START is changing the chosen value

    def keys(self) -> Keys:
        items, item = self._current_items(), self.chosen()
        if self._adjusting and item.change:
            more, less = partial(item.change, 1), partial(item.change, -1)
            return {
                "start": Key(more, msg("next"), less, msg("previous")),
                "go": Key(partial(self._adjust, on=False), msg("done")),
            }
        go = Key(item.choose, item.verb or msg("choose")) if item.choose else self._done or Key()
        if item.why_not:
            go = Key(partial(self.context.refuse, item.why_not))
        keys: Keys = {"go": go, "ok": self._done or Key(go.tap)}
        if item.change:
            verb = item.change_verb or msg("change")
            keys["left"] = Key(partial(item.change, -1), verb)
            keys["right"] = Key(partial(item.change, 1), verb)
            if item.change_verb:  # less expected than OK's job, so its hint comes first
                keys["ok"] = keys.pop("ok")
            if not {"left", "right"} <= self.context.wired:
                adjust = partial(self._adjust, on=True)
                keys["go"] = replace(go, hold=adjust, hold_label=verb)
        if len(items) > 1:
            keys["up"] = Key(partial(self._move, -1), msg("move"))
            keys["down"] = Key(partial(self._move, 1), msg("move"))
        if not item.change and any(other.why_not for other in items):
            keys["left"] = Key(partial(self._move, -1, greyed=True), msg("why not"))
            keys["right"] = Key(partial(self._move, 1, greyed=True), msg("why not"))
        if not {"down", "back"} <= self.context.wired:
            move = keys.get("down", Key())
            keys["start"] = Key(move.tap, move.label, self.context.pop, msg("back"))
        return keys

    def draw(self, canvas: Canvas) -> None:
        items = self._current_items()
        explained = any(item.note or item.why_not for item in items)
        spreads = explained or _needs_two_rows(canvas, self.chosen())
        shown = _ROWS - spreads
        place = f"{self.cursor + 1}/{len(items)}" if len(items) > shown else ""
        canvas.text(0, 0, self._title, SMALL, width=126 - SMALL.width(place))
        canvas.text(128, 0, place, SMALL, align="right")
        first, y = max(0, min(self.cursor - shown + 2, len(items) - shown)), 8
        for number, item in enumerate(items[first : first + shown], first):
            if explained:
                y += self._draw_explained(canvas, y, item, chosen=number == self.cursor)
                continue
            if number == self.cursor and spreads:
                _draw_long_item(canvas, y, item)
                y += _ROW_HEIGHT
            else:
                _draw_item(canvas, y, item, chosen=number == self.cursor)
            y += _ROW_HEIGHT

    def _draw_explained(self, canvas: Canvas, y: int, item: Item, *, chosen: bool) -> int:
        """Returns the height taken, which for the chosen line includes two rows of its note."""
        if item.why_not:
            if chosen:
                canvas.rect(0, y, 128, _ROW_HEIGHT)
            canvas.text(2, y + 1 + chosen, item.label, width=114)
            canvas.bitmap(119, y + 1 + chosen, icons.LOCK)
        elif chosen:
            _draw_item(canvas, y, item, chosen=True)
        else:
            taken = canvas.text(126, y + 1, item.value, align="right", width=90)
            canvas.text(2, y + 1, item.label, width=124 - (taken and taken + 3))
        if not chosen:
            return _SMALL_ROW_HEIGHT
        in_full = item.label if _needs_two_rows(canvas, item) else ""
        words = joined([in_full, item.why_not or "", item.note or ""], "\n")
        draw_in_pages(canvas, self.context, (6, y + _ROW_HEIGHT, 122, 2), words, self._moved_at)
        canvas.line(2, y + _ROW_HEIGHT, 2, y + _ROW_HEIGHT + 2 * SMALL.height - 2)
        return _ROW_HEIGHT + 2 * SMALL.height

    def chosen(self) -> Item:
        items = self._current_items()
        return items[self.cursor] if items else Item(NO_LABEL)

    def _current_items(self) -> Sequence[Item]:
        items = self._items()
        if "up" in self.context.wired:  # with START alone, the last lines are far away
            items = sorted(items, key=lambda item: item.appended)
        self.cursor = max(0, min(self.cursor, len(items) - 1))
        if items and items[self.cursor].why_not and not self._visiting:
            self.cursor = self._next(items, 1, greyed=False)
        return items

    def _adjust(self, *, on: bool) -> None:
        self._adjusting = on

    def _move(self, by: int, *, greyed: bool = False) -> None:
        self.cursor = self._next(self._current_items(), by, greyed=greyed)
        self._visiting, self._moved_at = greyed, self.context.now()

    def _next(self, items: Sequence[Item], by: int, *, greyed: bool) -> int:
        places = [(self.cursor + by * steps) % len(items) for steps in range(1, len(items) + 1)]
        if by < 0 and not greyed:
            places = [n for n in places if n <= self.cursor or not items[n].appended]
        return next((n for n in places if bool(items[n].why_not) == greyed), self.cursor)


def _room_for_label(canvas: Canvas, item: Item) -> int:
    return 124 - (min(90, SMALL.width(canvas.translate(item.value))) + 3 if item.value else 0)


def _needs_two_rows(canvas: Canvas, item: Item) -> bool:
    """Long lines may differ only at the end, as in "Use Held in Place on Bo"."""
    value = _chosen_value(canvas, item)
    room = 124 - (SMALL.width(value) + 3 if value else 0)
    return SMALL.width(canvas.translate(item.label)) > room or SMALL.width(value) > 90


def _chosen_value(canvas: Canvas, item: Item) -> str:
    value = canvas.translate(item.value)
    return f"<{value}>" if item.change else value


def _draw_long_item(canvas: Canvas, y: int, item: Item) -> None:
    canvas.rect(0, y, 128, 2 * _ROW_HEIGHT, fill=True)
    room = _room_for_label(canvas, item)
    if item.change or room < 60:  # the value goes under the label
        lines = min(2, len(break_lines(canvas.translate(item.label), SMALL, 124)))
        top = y + 4 * (2 - lines)
        canvas.wrap(2, top, 124, item.label, lines=lines, ink=False)
        value = _chosen_value(canvas, item)
        canvas.text(126, top + 8 * lines, value, align="right", width=124, ink=False)
        return
    lines = min(3, len(break_lines(canvas.translate(item.label), SMALL, room)))
    canvas.text(126, y + 8, item.value, align="right", width=90, ink=False)
    canvas.wrap(2, y + _ROW_HEIGHT - 4 * lines, room, item.label, lines=lines, ink=False)


def _draw_item(canvas: Canvas, y: int, item: Item, *, chosen: bool) -> None:
    label, value = canvas.translate(item.label), canvas.translate(item.value)
    if chosen and item.change:
        value = f"<{value}>"
    fits = MEDIUM.width(f"{label} {value}".strip()) <= 124
    font, top = (MEDIUM, y) if fits else (SMALL, y + 2)
    if chosen:
        canvas.rect(0, y, 128, _ROW_HEIGHT, fill=True)
    taken = canvas.text(126, top, value, font, align="right", width=90, ink=not chosen)
    canvas.text(2, top, label, font, width=124 - (taken and taken + 3), ink=not chosen)


class MessageScreen(Scene):
    """A heading, a few lines, and GO to go on."""

    def __init__(
        self, context: ScreenContext, title: Message, words: Message, go: Key | None = None
    ) -> None:
        super().__init__(context)
        self._title, self._words, self._go = title, words, go

    def keys(self) -> Keys:
        return {
            "go": self._go or Key(self.context.pop, msg("close")),
            self.context.no: Key(self.context.pop, msg("no") if self._go else msg("close")),
        }

    def draw(self, canvas: Canvas) -> None:
        canvas.fit(0, 0, 128, 16, self._title, align="center")
        draw_paragraph(canvas, 0, 16, 128, 40, self._words)


def pages_of(words: str, width: int, rows: int) -> list[list[str]]:
    """Translated words as pages of small lines. There is always one."""
    lines = break_lines(words, SMALL, width)
    return [lines[start : start + rows] for start in range(0, len(lines), rows)] or [[]]


def draw_in_pages(
    canvas: Canvas, context: ScreenContext, box: tuple[int, int, int, int], words: str, since: float
) -> None:
    """Small words in a box of x, y, width and lines. What does not fit shows in its turn."""
    x, y, width, rows = box
    pages = pages_of(canvas.translate(words), width, rows)
    for row, line in enumerate(context.in_turn(pages, _LINE_READ_S * min(rows, 4), since)):
        canvas.text(x, y + row * SMALL.height, line, width=width)


def confirm(
    context: ScreenContext, title: Message, words: Message, label: Message, action: Action
) -> None:
    """Asks first. The question has closed by the time `action` runs."""

    def agreed() -> None:
        context.pop()
        action()

    context.push(MessageScreen(context, title, words, Key(agreed, label)))
