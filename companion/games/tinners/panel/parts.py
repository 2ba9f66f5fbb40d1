"""What several of the game's screens share."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from companion.core.fields import Json
from companion.games.tinners.rules.state import Game
from companion.panel.canvas import Canvas
from companion.panel.context import ScreenContext
from companion.panel.fonts import SMALL
from companion.panel.scene import Item, Key, Keys, Scene
from companion.panel.widgets import Menu, choice

SHORT = {"tin": "tin", "copper": "cop", "water": "wat"}
_STEPS = {
    "setup": "Set-up",
    "prices": "Prices",
    "actions": "Actions",
    "invest": "Invest",
    "prospect": "Prospect",
    "over": "End",
}


def game_on(context: ScreenContext) -> Game:
    game = context.game.state
    assert isinstance(game, Game)
    return game


class GameScene(Scene):
    @property
    def game(self) -> Game:
        return game_on(self.context)


@dataclass
class Dial:
    """A line of a form."""

    label: str
    choices: Sequence[Any]
    value: Any
    show: Callable[[Any], str] = str

    def item(self) -> Item:
        take = partial(setattr, self, "value")
        return choice(self.label, self.choices, self.value, take, self.show)


def form(
    context: ScreenContext,
    title: str,
    dials: Sequence[Dial],
    label: str,
    command: Callable[[], Json],
    below: Callable[[], Sequence[Item]] = tuple,
) -> Menu:
    done = Key(lambda: context.submit(command()), label)
    return Menu(context, title, lambda: [*(dial.item() for dial in dials), *below()], done)


def arrows(step: Callable[[int], object], label: str, *, upright: int = 1) -> Keys:
    """Left and right step by one; down and up by `upright`."""
    return {
        "left": Key(partial(step, -1), label),
        "right": Key(partial(step, 1), label),
        "up": Key(partial(step, upright)),
        "down": Key(partial(step, -upright)),
    }


def pounds(amount: int) -> str:
    return f"£{amount}"


def tag(name: str) -> str:
    """Cut short, the seats of a game set up on the box would all read "Play"."""
    return re.sub(r"^Player (\d)$", r"P\1", name)


def cubes_in(game: Game, key: str) -> str:
    return " ".join(f"{short}{getattr(game.areas[key], cube)}" for cube, short in SHORT.items())


def draw_header(canvas: Canvas, game: Game) -> None:
    stale = game.unpriced()
    prices = [f"{SHORT[ore]}£{price}" for ore, price in game.prices.items() if ore not in stale]
    step = _STEPS["invest" if game.phase == "prices" and not game.refereed else game.phase]
    canvas.text(0, 0, f"T{game.turn} {step}")
    canvas.text(128, 0, " ".join(prices), align="right")


def draw_last_roll(canvas: Canvas, game: Game) -> bool:
    """What came of the roll just made, on the line above the hints."""
    if game.rolled is None:
        return False
    purpose, subject = game.rolled
    if purpose == "price":
        what, result = f"{subject.title()} is", f"£{game.prices[subject]}"
    else:
        what, result = game.called(subject), cubes_in(game, subject)
    canvas.rect(0, 47, 128, 9, fill=True)
    what = SMALL.cut(what, 122 - SMALL.width(result))
    canvas.text(64, 48, f"{what} {result}", align="center", ink=False)
    return True
