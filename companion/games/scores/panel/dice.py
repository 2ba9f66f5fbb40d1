"""Five dice: entering them by hand, and choosing the line that they go on."""

from collections.abc import Sequence
from functools import partial

from companion.core.messages import msg
from companion.games.scores.panel.cells import Cell, pad_on
from companion.games.scores.rules.dice import again_due, lying, would_give
from companion.games.scores.rules.patterns import DICE
from companion.panel.button_pictures import SIGNS
from companion.panel.canvas import WIDTH, Canvas
from companion.panel.fonts import MEDIUM, SMALL
from companion.panel.keys import ACTION_BUTTONS, Button, Item, Key, Keys
from companion.panel.scene import Scene, ScreenContext
from companion.panel.widgets import Menu

FACE_BUTTONS: tuple[Button, ...] = (*ACTION_BUTTONS, "lost")
# Which of a face's nine places have a pip. An unknown die has none.
_PIPS = ("", "4", "26", "246", "0268", "02468", "023568")
_ROWS, _ROW_HEIGHT, _TOP = 4, 11, 12


def _draw_die(canvas: Canvas, x: int, y: int, pips: int, dot: int) -> None:
    """`dot` is the width of a pip."""
    size, step = 6 * dot - 2, dot + dot // 2
    canvas.rect(x, y, size, size, fill=bool(pips))
    edge = (size - 2 * step - dot) // 2
    for place in map(int, _PIPS[pips]):
        left, top = x + edge + place % 3 * step, y + edge + place // 3 * step
        canvas.rect(left, top, dot, dot, fill=True, ink=False)


class DiceEntry(Scene):
    """A button for each face, or the arrows. A reader's roll closes it."""

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self._pips, self._place = list(lying(pad_on(context))) or [0] * DICE, 0

    def keys(self) -> Keys:
        whole = all(self._pips)
        step = Key(partial(self._move, 1), msg("next die"))
        go = Key(self._roll, msg("done")) if whole else step
        keys: Keys = {
            "go": go,
            "ok": Key(go.tap),
            "up": Key(partial(self._turn, 1), msg("turn")),
            "down": Key(partial(self._turn, -1), msg("turn")),
            "left": Key(partial(self._move, -1), msg("die")),
            "right": Key(step.tap, msg("die")),
            "back": Key(self.context.pop, msg("cancel")),
        }
        if self.context.few_buttons:
            keys["start"] = Key(keys["up"].tap, msg("turn"), self.context.pop, msg("cancel"))
            keys["go"] = Key(go.tap, go.label, step.tap, step.label) if whole else go
        faces = enumerate(FACE_BUTTONS, 1)
        return keys | {button: Key(partial(self._set, pips)) for pips, button in faces}

    def draw(self, canvas: Canvas) -> None:
        pad = pad_on(self.context)
        canvas.fit(0, 0, WIDTH, 16, msg("Dice for {player}", player=pad.names[pad.up]))
        for place, pips in enumerate(self._pips):
            _draw_die(canvas, 3 + 25 * place, 18, pips, 4)
        canvas.rect(3 + 25 * self._place, 42, 22, 2, fill=True)
        if self.context.wired.issuperset(FACE_BUTTONS):
            for pips, button in enumerate(FACE_BUTTONS):
                canvas.text(4 + 21 * pips, 47, f"{SIGNS[button]}{pips + 1}")

    def _set(self, pips: int) -> None:
        self._pips[self._place] = pips
        self._move(1)

    def _turn(self, by: int) -> None:
        pips = self._pips[self._place]
        self._pips[self._place] = (pips + by - 1) % 6 + 1 if pips or by > 0 else 6

    def _move(self, by: int) -> None:
        self._place = (self._place + by) % DICE

    def _roll(self) -> None:
        self.context.submit({"type": "roll", "dice": list(self._pips)})


class Throw(Menu):
    """The dice with what each open line would give, most first, or the dice that may be kept."""

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context, msg("Dice"), self._lines)

    def keys(self) -> Keys:
        keys = super().keys()
        change = Key(self._change_dice, msg("dice"))
        if "start" in keys:  # there is nothing to go back to
            keys["start"] = Key(keys["start"].tap, keys["start"].label)
        return keys | {"left": change, "right": change}

    def draw(self, canvas: Canvas) -> None:
        pad, items = pad_on(self.context), self._current_items()
        pips = pad.dice.pips
        for place, face in enumerate([0] * (DICE - len(pips)) + pips):
            _draw_die(canvas, 70 + 12 * place, 0, face, 2)
        due = again_due(pad)
        taken = canvas.text(68, 2, f"+{due}", align="right") if due else 0
        canvas.fit(0, 0, 67 - taken, 12, pad.names[pad.up])
        first = max(0, min(self.cursor - _ROWS + 2, len(items) - _ROWS))
        for number, item in enumerate(items[first : first + _ROWS], first):
            _draw_line(canvas, _TOP + (number - first) * _ROW_HEIGHT, item, number == self.cursor)
        bar = _ROWS * _ROW_HEIGHT
        if len(items) > _ROWS:
            top = _TOP + bar * first // len(items)
            canvas.rect(WIDTH - 2, top, 2, bar * _ROWS // len(items), fill=True)

    def _lines(self) -> Sequence[Item]:
        context, pad = self.context, pad_on(self.context)
        lines = [
            Item(offer.label, partial(context.send, offer.command))
            for offer in context.offers("roll")
        ]
        take = msg("take")
        for row, points in sorted(would_give(pad).items(), key=lambda line: -line[1]):
            action = partial(self._take, row, points)
            lines.append(Item(pad.row_name(row), action, str(points), verb=take))
        return [*lines, Item(msg("Other dice"), self._change_dice)]

    def _take(self, row: int, points: int) -> None:
        context, pad = self.context, pad_on(self.context)
        if (due := again_due(pad)) and not context.send(Cell(pad.up).write(pad, due)):
            return
        context.send(Cell(pad.up, row).write(pad, points))

    def _change_dice(self) -> None:
        self.context.push(DiceEntry(self.context))


def _draw_line(canvas: Canvas, y: int, item: Item, lit: bool) -> None:
    if lit:
        canvas.rect(0, y, WIDTH - 3, _ROW_HEIGHT, fill=True)
    room = WIDTH - 10 - canvas.text(WIDTH - 5, y, item.value, MEDIUM, align="right", ink=not lit)
    font = MEDIUM if MEDIUM.width(canvas.translate(item.label)) <= room else SMALL
    canvas.text(2, y + 2 * (font is SMALL), item.label, font, width=room, ink=not lit)
