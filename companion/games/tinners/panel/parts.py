"""What several of the game's screens share."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from companion.core.messages import Message, joined, msg, msg_in
from companion.core.moves import Command
from companion.games.tinners.rules.state import Game
from companion.games.tinners.rules.words import CUBE_LABELS
from companion.panel.canvas import Canvas
from companion.panel.fonts import SMALL
from companion.panel.keys import Item, Key, Keys
from companion.panel.scene import Scene, ScreenContext
from companion.panel.widgets import Menu, choice

SHORT = {"tin": msg_in("short", "tin"), "copper": msg("cop"), "water": msg("wat")}
_STEPS = {
    "setup": msg("Set-up"),
    "prices": msg("Prices"),
    "actions": msg("Actions"),
    "invest": msg("Invest"),
    "prospect": msg("Prospect"),
    "over": msg("End"),
}


def game_on(context: ScreenContext) -> Game:
    game = context.game.state
    assert isinstance(game, Game)
    return game


class GameScene(Scene):
    @property
    def game(self) -> Game:
        return game_on(self.context)


@dataclass(frozen=True)
class Reminder:
    """A line above the hints, which offers LOST a job on a screen where it has none."""

    words: Message
    key: Key


@dataclass
class Dial:
    """A line of a form, whose value the arrows step through its choices."""

    label: Message
    choices: Sequence[Any]
    value: Any
    show: Callable[[Any], str] = str
    appended: bool = False

    def item(self) -> Item:
        take = partial(setattr, self, "value")
        line = choice(self.label, self.choices, self.value, take, self.show)
        return replace(line, appended=self.appended)


def form(
    context: ScreenContext,
    title: Message,
    dials: Sequence[Dial],
    label: Message,
    command: Callable[[], Command],
    below: Callable[[], Sequence[Item]] = tuple,
) -> Menu:
    done = Key(lambda: context.submit(command()), label)
    return Menu(context, title, lambda: [*(dial.item() for dial in dials), *below()], done)


def arrows(step: Callable[[int], object], label: Message, *, upright: int = 1) -> Keys:
    """Left and right step by one; down and up by `upright`."""
    return {
        "left": Key(partial(step, -1), label),
        "right": Key(partial(step, 1), label),
        "up": Key(partial(step, upright)),
        "down": Key(partial(step, -upright)),
    }


def short_name(name: str) -> str:
    """Cut short, the seats of a game set up on the box would all read "Play"."""
    return re.sub(r"^Player (\d)$", r"P\1", name)


def cubes_in(game: Game, key: str) -> Message:
    area = game.areas[key]
    return msg(
        "tin{tin} cop{copper} wat{water}", tin=area.tin, copper=area.copper, water=area.water
    )


def draw_header(canvas: Canvas, game: Game) -> None:
    stale = game.unpriced()
    prices = [
        msg("{ore}£{price}", ore=SHORT[ore], price=price)
        for ore, price in game.prices.items()
        if price and ore not in stale
    ]
    step = _STEPS["invest" if game.phase == "prices" and not game.refereed else game.phase]
    canvas.text(0, 0, msg("T{turn} {step}", turn=game.turn, step=step))
    canvas.text(128, 0, joined(prices), align="right")


def last_roll(canvas: Canvas, game: Game) -> Message | None:
    """What came of the roll just made."""
    if game.rolled is None:
        return None
    purpose, subject = game.rolled
    if purpose == "price":
        return msg("{ore} is £{price}", ore=CUBE_LABELS[subject], price=game.prices[subject] or 0)
    cubes = cubes_in(game, subject)
    room = 122 - SMALL.width(canvas.translate(cubes))
    return joined([SMALL.cut(game.called(subject), room), cubes])


def draw_bar(canvas: Canvas, line: Message | None) -> None:
    """The line above the hints."""
    if line:
        canvas.rect(0, 47, 128, 9, fill=True)
        canvas.text(64, 48, line, align="center", width=128, ink=False)
