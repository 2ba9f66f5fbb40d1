"""What the buttons mean in a path game, and which of its screens shows."""

from functools import partial

from companion.core.fields import Json
from companion.core.messages import msg
from companion.core.moves import Cue
from companion.engine.view import News
from companion.games.path.panel import screens
from companion.games.path.panel.corrections import correction_items
from companion.games.path.panel.grid import turned
from companion.games.path.rules.cards import ANY_ACTION, DIRECTIONS, beside, place
from companion.games.path.rules.limits import GUARD_MS, LATE_EXIT_MS
from companion.games.path.rules.state import PathState, Verdict
from companion.panel.canvas import Canvas
from companion.panel.clock import draw_paused, end_turn_items, start_key
from companion.panel.keys import ACTION_BUTTONS, ARROWS, NO_LABEL, Arrow, Item, Key, Keys
from companion.panel.scene import Scene, ScreenContext
from companion.panel.widgets import stepped
from companion.panel.winner import draw_winner

_TURN_END_S = 2.0  # how long EXIT or "Time up" shows


class PlayScene(Scene):
    menu_on_go = True

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self._aim: str | None = None  # on the board; None until the player has chosen
        self._armed: str | None = None
        self._guard_until = 0.0
        self._ending: Cue = ""  # the cue that has just ended a turn
        self._ending_until = 0.0
        self._page = 0  # after the game: the winner, then each path

    def keys(self) -> Keys:
        state = self._state
        keys: Keys = {}
        if not state.over:
            keys["start"] = start_key(self.context)
        elif not (self._just_ended("exit") or self._asks_about_exit()):
            keys = self._after_keys()
        if self.context.running:
            keys["go"] = Key(self._step)
        if not state.over and not self.context.game.paused:
            keys |= {arrow: Key(partial(self._point, arrow)) for arrow in ARROWS}
        if state.human:
            keys |= self._guide_keys(state)
        elif self.context.running:
            keys["ok"] = Key(self._arm_next)
            keys |= {action: Key(partial(self._arm, action)) for action in ACTION_BUTTONS}
        return keys

    def menu(self) -> list[Item]:
        again = [Item(msg("Play again"), self.context.play_again)] if self._state.over else []
        return end_turn_items(self.context) + again + correction_items(self.context, self._state)

    def hear(self, news: News) -> None:
        now, command = self.context.now(), news.command or {}
        if command["type"] == "rename":
            return
        self._armed, self._page = None, 0
        self._aim = command.get("direction", self._aim) if self._state.racing else None
        self._guard_until = now + GUARD_MS / 1000 if news.cue in ("lost", "trap") else 0
        self._ending = news.cue if news.cue in ("exit", "time_up") else ""
        self._ending_until = now + (
            _TURN_END_S if self._late_seat() is None else LATE_EXIT_MS / 1000
        )

    def draw(self, canvas: Canvas) -> None:
        context, state = self.context, self._state
        game, facing = context.game.public(), context.preferences.facing
        self._follow_ending()
        if context.running:
            armed = self._armed
            screens.draw_race(canvas, game, facing, context.seconds_left(), self._heading(), armed)
            if not (state.steps or armed) and "ok" in context.wired:
                screens.draw_reminder(canvas, game)
        elif context.game.paused:
            draw_paused(canvas, context.seconds_left(), game["active"])
        elif self._page:
            screens.draw_path(canvas, self._shown_paths()[self._page - 1], game["remedies"], facing)
        elif self._ending == "exit":
            screens.draw_exit(canvas, game)
        elif self._asks_about_exit():
            screens.draw_exit_question(canvas, state.names[self._late_seat() or 0])
        elif state.over and all(player.animal for player in state.players):
            screens.draw_winning_animals(canvas, game)
        elif state.over:
            draw_winner(canvas, context.game)
        else:
            screens.draw_next_turn(canvas, game, facing, time_up=bool(self._ending))

    @property
    def _state(self) -> PathState:
        state = self.context.game.state
        assert isinstance(state, PathState)
        return state

    def _late_seat(self) -> int | None:
        return self._state.late_exit if "ok" in self.context.wired else None

    def _asks_about_exit(self) -> bool:
        return self._just_ended("time_up") and self._late_seat() is not None

    def _just_ended(self, cue: Cue) -> bool:
        return self._ending == cue and self.context.now() < self._ending_until

    def _follow_ending(self) -> None:
        """Clears the end of a turn in time. The winner's fanfare follows that turn's signal."""
        if self._ending and self.context.now() < self._ending_until:
            self.context.redraw_at(self._ending_until)
        elif self._ending:
            self._ending = ""
            if self._state.over:
                self.context.signal("win")

    def _point(self, arrow: Arrow) -> None:
        self._aim = turned(arrow, self.context.preferences.facing)

    def _heading(self) -> str:
        """Until it is turned, the arrow points from the start towards the middle of the board."""
        start, size = self._state.start, self._state.player.size
        if self._aim or start is None:
            return self._aim or turned("up", self.context.preferences.facing)

        def from_middle(direction: str) -> float:
            there = beside(start, direction, size)
            return sum((n - (size - 1) / 2) ** 2 for n in place(there)) if there else size**2

        return min(DIRECTIONS, key=from_middle)

    def _step(self) -> None:
        if self.context.press.at >= self._guard_until:
            self.context.send({"type": "step", "direction": self._heading(), "action": self._armed})

    def _arm(self, action: str) -> None:
        self._armed = action
        self.context.signal("click")

    def _arm_next(self) -> None:
        """At a strict table OK goes through the actions, for a box without their own buttons."""
        state = self._state
        self._arm(stepped(state.actions, self._armed or "", 1) if state.strict else ANY_ACTION)

    def _guide_keys(self, state: PathState) -> Keys:
        def verdict(result: Verdict, trap: str | None = None) -> partial[bool]:
            return partial(self.context.send, {"type": "verdict", "result": result, "trap": trap})

        if state.late_exit is not None:
            name = state.names[state.late_exit]
            label = NO_LABEL if self._asks_about_exit() else msg("if {player} escaped", player=name)
            return {"ok": Key(hold=verdict("exit"), hold_label=label)}
        if not state.racing or state.step is None:
            return {}
        keys: Keys = {
            "ok": Key(verdict("ok"), hold=verdict("exit"), hold_lasts=True),
            "lost": Key(verdict("lost"), hold=verdict("trap")),
        }
        for button in ACTION_BUTTONS:
            if traps := [trap for trap, action in state.traps.items() if action == button]:
                keys[button] = Key(verdict("trap", traps[0]))
        if state.step.verdict and self.context.running:
            keys["back"] = Key(partial(self.context.send, {"type": "undo"}))
        return keys

    def _shown_paths(self) -> list[Json]:
        players = self.context.game.public()["players"]
        return [player for player in players if player["card"]]

    def _after_keys(self) -> Keys:
        """GO does nothing here, since the last player may still be pressing it."""
        keys: Keys = {"start": Key(self.context.play_again, msg("again"))}
        if pages := len(self._shown_paths()):
            keys["left"] = Key(partial(self._turn_page, -1, pages), msg("paths"))
            keys["right"] = Key(partial(self._turn_page, 1, pages), msg("paths"))
        return keys

    def _turn_page(self, by: int, paths: int) -> None:
        self._page = (self._page + by) % (paths + 1)
