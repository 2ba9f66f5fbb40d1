"""The roll that the game waits for, what came of the last, and rolls on the buttons."""

from functools import partial

from companion.core.messages import msg, verbatim
from companion.games.tinners.panel.parts import SHORT, GameScene, arrows, draw_last_roll
from companion.games.tinners.panel.small_map import draw_map
from companion.games.tinners.rules.board import CUBES, MAX_PIPS
from companion.games.tinners.rules.dice import MAX_TOTAL, price_for
from companion.games.tinners.rules.words import CUBE_WORDS, pounds
from companion.panel import icons
from companion.panel.canvas import Canvas
from companion.panel.fonts import HUGE, LARGE, MEDIUM
from companion.panel.keys import Arrow, Key, Keys
from companion.panel.scene import ScreenContext

_DIE_BUTTONS: dict[Arrow, str] = {"left": "tin", "up": "copper", "right": "water"}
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
    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self._total = MAX_TOTAL // 2

    def keys(self) -> Keys:
        enter = partial(self.context.send, {"type": "roll", "total": self._total})
        return {
            "go": Key(enter, msg("enter")),
            **self._box_rolls(),
            **arrows(self._change, msg("total")),
        }

    def draw(self, canvas: Canvas) -> None:
        game = self.game
        ore = game.rolls[0][1]
        canvas.text(0, 0, msg("Roll for {ore}", ore=CUBE_WORDS[ore]), MEDIUM)
        canvas.text(128, 2, msg("Turn {turn}", turn=game.turn), align="right")
        canvas.text(32, 14, msg("dice total"), align="center")
        canvas.text(32, 22, str(self._total), HUGE, align="center")
        canvas.bitmap(8, 30, icons.LEFT)
        canvas.bitmap(49, 30, icons.RIGHT)
        canvas.text(98, 14, msg("would give"), align="center")
        canvas.text(98, 22, pounds(price_for(game, ore, self._total)), HUGE, align="center")
        draw_last_roll(canvas, game)

    def _change(self, by: int) -> None:
        self._total = max(0, min(MAX_TOTAL, self._total + by))


class AreaRoll(_Roll):
    """Each die has a button, pressed once for each pip."""

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self._dice = dict.fromkeys(CUBES, 0)

    def keys(self) -> Keys:
        keys: Keys = {
            button: Key(partial(self._add, die), verbatim("+1"))
            for button, die in _DIE_BUTTONS.items()
        }
        keys["go"] = Key(partial(self.context.send, {"type": "roll", **self._dice}), msg("enter"))
        if any(self._dice.values()):
            keys |= {"down": Key(self._clear, msg("clear")), "back": Key(self._clear)}
        return keys | self._box_rolls()

    def draw(self, canvas: Canvas) -> None:
        game = self.game
        purpose, key = game.rolls[0]
        draw_map(canvas, game, (0, 0, 60, 47), [key])
        canvas.text(128, 0, _PURPOSES[purpose], align="right")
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
