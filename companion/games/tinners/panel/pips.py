"""A die in one press: five buttons stand for 0 to 4 pips."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.core.messages import joined, msg
from companion.panel.button_pictures import SIGNS
from companion.panel.canvas import Canvas
from companion.panel.keys import ACTION_BUTTONS, ARROWS, Button, Key, Keys
from companion.panel.scene import ScreenContext

PIP_BUTTONS = ACTION_BUTTONS
HELD_PIP_BUTTONS: tuple[Button, ...] = (*ARROWS, "go")  # on a box without those


def with_pip_keys(keys: Keys, context: ScreenContext, take: Callable[[int], object]) -> Keys:
    """They have no labels, since `draw_pip_buttons` shows them all the time."""
    if context.wired.issuperset(PIP_BUTTONS):
        return keys | {button: Key(partial(take, pips)) for pips, button in enumerate(PIP_BUTTONS)}
    return keys | {
        button: replace(keys.get(button, Key()), hold=partial(take, pips))
        for pips, button in enumerate(HELD_PIP_BUTTONS)
    }


def draw_pip_buttons(canvas: Canvas, context: ScreenContext, y: int) -> None:
    if context.wired.issuperset(PIP_BUTTONS):
        for pips, button in enumerate(PIP_BUTTONS):
            canvas.text(4 + 26 * pips, y, SIGNS[button])
            canvas.text(14 + 26 * pips, y, str(pips))
    else:
        buttons = joined(f"{SIGNS[button]}{pips}" for pips, button in enumerate(HELD_PIP_BUTTONS))
        canvas.text(64, y, msg("hold {buttons}", buttons=buttons), align="center")
