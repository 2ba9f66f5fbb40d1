"""The roll that the game waits for, what came of the last, and rolls on the buttons."""

from functools import partial

from companion.core.messages import joined, msg, verbatim
from companion.games.tinners.panel.parts import (
    SHORT,
    GameScene,
    Reminder,
    arrows,
    draw_bar,
    last_roll,
)
from companion.games.tinners.panel.pips import draw_pip_buttons, with_pip_keys
from companion.games.tinners.panel.printed_map import doubt
from companion.games.tinners.panel.small_map import draw_map
from companion.games.tinners.rules.board import CUBES, MAX_PIPS
from companion.games.tinners.rules.dice import MAX_TOTAL, price_for
from companion.games.tinners.rules.words import CUBE_WORDS, pounds
from companion.panel import icons
from companion.panel.button_pictures import SIGNS
from companion.panel.canvas import Canvas
from companion.panel.fonts import LARGE, MEDIUM
from companion.panel.keys import Arrow, Key, Keys
from companion.panel.scene import ScreenContext

_DIE_BUTTONS: dict[Arrow, str] = {"left": "tin", "up": "copper", "right": "water"}
_BAR_S = 2.5
_PURPOSES = {
    "start": msg("Set-up roll"),
    "mine": msg("New mine roll"),
    "prospect": msg("Prospect roll"),
}


class _Roll(GameScene):
    def _box_rolls(self) -> Keys:
        roll = Key(partial(self.context.send, {"type": "roll"}), msg("box rolls"))
        return {"ok": roll} if self.game.board.faces else {}


class PriceRoll(_Roll):
    """The arrows set the total. Or each die takes one press, and the third enters the roll."""

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self._dialled = MAX_TOTAL // 2
        self._dice: list[int] = []

    @property
    def _total(self) -> int:
        return sum(self._dice) if self._dice else self._dialled

    def keys(self) -> Keys:
        keys: Keys = {
            "go": Key(self._enter, msg("enter roll")),
            **self._box_rolls(),
            **arrows(self._change, msg("total")),
        }
        if self._dice:
            keys["back"] = Key(self._dice.pop, msg("take back die"))
        return with_pip_keys(keys, self.context, self._take)

    def draw(self, canvas: Canvas) -> None:
        game = self.game
        ore = game.rolls[0][1]
        turn = canvas.text(128, 2, msg("Turn {turn}", turn=game.turn), align="right")
        canvas.fit(0, 0, 126 - turn, 12, msg("Roll for {ore}", ore=CUBE_WORDS[ore]))
        canvas.text(32, 13, msg("dice total"), align="center")
        if self._dice:
            to_come = ["?"] * (len(CUBES) - len(self._dice))
            canvas.text(32, 21, joined([*self._dice, *to_come], "+"), LARGE, align="center")
        else:
            canvas.text(32, 21, str(self._total), LARGE, align="center")
            canvas.bitmap(8, 25, icons.LEFT)
            canvas.bitmap(49, 25, icons.RIGHT)
        canvas.text(98, 13, msg("would give"), align="center")
        canvas.text(98, 21, pounds(price_for(game, ore, self._total)), LARGE, align="center")
        draw_pip_buttons(canvas, self.context, 38)
        draw_bar(canvas, last_roll(canvas, game))

    def _enter(self) -> None:
        total, self._dice = self._total, []
        self.context.send({"type": "roll", "total": total})

    def _take(self, pips: int) -> None:
        self._dice.append(pips)
        if len(self._dice) == len(CUBES):
            self._enter()

    def _change(self, by: int) -> None:
        self._dialled, self._dice = max(0, min(MAX_TOTAL, self._total + by)), []


class AreaRoll(_Roll):
    """Each die takes one press, and the third enters the roll. Or its arrow counts its pips."""

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self._since = context.now()
        self._clear()

    def keys(self) -> Keys:
        keys: Keys = {"lost": reminder.key} if (reminder := self._doubt()) else {}
        for button, die in _DIE_BUTTONS.items():
            keys[button] = Key(partial(self._add, die), verbatim("+1"))
        keys["go"] = Key(self._enter, msg("enter roll"))
        if self._taken or any(self._dice.values()):
            keys |= {"down": Key(self._clear, msg("clear")), "back": Key(self._clear)}
        if self._taken:
            keys["back"] = Key(self._take_back, msg("take back die"))
        return with_pip_keys(keys | self._box_rolls(), self.context, self._take)

    def draw(self, canvas: Canvas) -> None:
        game = self.game
        purpose, key = game.rolls[0]
        draw_map(canvas, game, (0, 0, 60, 38), [key])
        canvas.text(128, 0, _PURPOSES[purpose], align="right")
        canvas.fit(66, 7, 62, 12, game.called(key), align="right")
        for column, (button, die) in enumerate(_DIE_BUTTONS.items()):
            x, is_next = 62 + 22 * column, column == self._taken
            canvas.rect(x, 19, 22, 19, fill=True, ink=is_next)
            canvas.text(x + 3, 21, SIGNS[button], ink=not is_next)
            canvas.text(x + 12, 19, str(self._dice[die]), MEDIUM, ink=not is_next)
            canvas.text(x + 11, 30, SHORT[die], align="center", width=22, ink=not is_next)
        draw_pip_buttons(canvas, self.context, 39)
        reminder = self._doubt()
        lines = [line for line in (last_roll(canvas, game), reminder and reminder.words) if line]
        if lines:
            draw_bar(canvas, self.context.in_turn(lines, _BAR_S, self._since))

    def _doubt(self) -> Reminder | None:
        purpose, key = self.game.rolls[0]
        first_roll = purpose == "start" or not self.game.board.places[key].start
        return doubt(self.context, "cubes", [key]) if first_roll else None

    def _enter(self) -> None:
        dice = self._dice
        self._clear()
        self.context.send({"type": "roll", **dice})

    def _take(self, pips: int) -> None:
        self._dice[CUBES[self._taken]] = pips
        self._taken += 1
        if self._taken == len(CUBES):
            self._enter()

    def _take_back(self) -> None:
        self._taken -= 1
        self._dice[CUBES[self._taken]] = 0

    def _add(self, die: str) -> None:
        self._dice[die] = (self._dice[die] + 1) % (MAX_PIPS + 1)

    def _clear(self) -> None:
        self._dice, self._taken = dict.fromkeys(CUBES, 0), 0
