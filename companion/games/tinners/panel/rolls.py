"""The roll that the game waits for, what came of the last, and rolls on the buttons."""

from functools import partial

from companion.games.tinners.panel.parts import SHORT, GameScene, arrows, draw_last_roll
from companion.games.tinners.panel.small_map import draw_map
from companion.games.tinners.rules.board import CUBES, MAX_PIPS
from companion.games.tinners.rules.dice import MAX_TOTAL, price_for
from companion.panel import icons
from companion.panel.canvas import Canvas
from companion.panel.context import ScreenContext
from companion.panel.fonts import HUGE, LARGE, MEDIUM
from companion.panel.scene import Key, Keys

_DIE_BUTTONS = dict(zip(("left", "up", "right"), CUBES, strict=True))
_PURPOSES = {"start": "Set-up", "mine": "New mine", "prospect": "Prospect"}


class _Roll(GameScene):
    def _box_rolls(self) -> Keys:
        roll = Key(partial(self.context.send, {"type": "roll"}), "box rolls")
        return {"ok": roll} if self.game.board.faces else {}


class PriceRoll(_Roll):
    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self._total = MAX_TOTAL // 2

    def keys(self) -> Keys:
        enter = partial(self.context.send, {"type": "roll", "total": self._total})
        return {"go": Key(enter, "enter"), **self._box_rolls(), **arrows(self._change, "total")}

    def draw(self, canvas: Canvas) -> None:
        game = self.game
        ore = game.rolls[0][1]
        canvas.text(0, 0, f"Roll for {ore}", MEDIUM)
        canvas.text(128, 2, f"Turn {game.turn}", align="right")
        canvas.text(32, 14, "dice total", align="center")
        canvas.text(32, 22, str(self._total), HUGE, align="center")
        canvas.bitmap(8, 30, icons.LEFT)
        canvas.bitmap(49, 30, icons.RIGHT)
        canvas.text(98, 14, "would give", align="center")
        canvas.text(98, 22, f"£{price_for(game, ore, self._total)}", HUGE, align="center")
        draw_last_roll(canvas, game)

    def _change(self, by: int) -> None:
        self._total = max(0, min(MAX_TOTAL, self._total + by))


class AreaRoll(_Roll):
    """Each die has a button, pressed once for each pip."""

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self._dice = dict.fromkeys(CUBES, 0)

    def keys(self) -> Keys:
        keys = {button: Key(partial(self._add, die), "+1") for button, die in _DIE_BUTTONS.items()}
        keys["go"] = Key(partial(self.context.send, {"type": "roll", **self._dice}), "enter")
        if any(self._dice.values()):
            keys |= {"down": Key(self._clear, "clear"), "back": Key(self._clear)}
        return keys | self._box_rolls()

    def draw(self, canvas: Canvas) -> None:
        game = self.game
        purpose, key = game.rolls[0]
        draw_map(canvas, game, (0, 0, 60, 47), [key])
        canvas.text(128, 0, f"{_PURPOSES[purpose]} roll", align="right")
        canvas.fit(66, 8, 62, 12, game.called(key), align="right")
        for column, (button, die) in enumerate(_DIE_BUTTONS.items()):
            x = 62 + 23 * column
            canvas.bitmap(x + 1, 26, icons.ARROWS[button])
            canvas.text(x + 10, 22, str(self._dice[die]), LARGE)
            canvas.text(x + 3, 38, SHORT[die])
        draw_last_roll(canvas, game)

    def _add(self, die: str) -> None:
        self._dice[die] = (self._dice[die] + 1) % (MAX_PIPS + 1)

    def _clear(self) -> None:
        self._dice = dict.fromkeys(CUBES, 0)
