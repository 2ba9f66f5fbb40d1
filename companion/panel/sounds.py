"""The buzzer and LEDs: the cues, and the ticks of a turn's last seconds."""

from companion.engine.loop import Loop
from companion.panel.scene import ScreenContext
from hardware.gpio.signals import Signals

_LAST_SECONDS = 5
_TICK_YIELDS_S = 0.3  # a tick would cut short a verdict as new as this


class Sounds:
    def __init__(self, loop: Loop, signals: Signals) -> None:
        self._loop, self._signals = loop, signals
        self._cued_at = self._ticked = 0.0

    def play(self, cue: str) -> None:
        self._signals.play(cue)
        self._cued_at = self._loop.now()

    def count_down(self, context: ScreenContext) -> None:
        """Call at each redraw while the clock runs. It asks for another as the second changes."""
        deadline, seconds = context.game.deadline, context.seconds_left()
        if deadline is None or not seconds:
            return
        next_second = deadline - seconds + 1
        context.redraw_at(next_second)
        if seconds <= _LAST_SECONDS and next_second != self._ticked:
            self._ticked = next_second
            if self._loop.now() - self._cued_at >= _TICK_YIELDS_S:
                self._signals.play("tick")
