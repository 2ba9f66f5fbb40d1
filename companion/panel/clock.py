"""The clock's picture and its button, for any game with a race."""

from functools import partial

from companion.core.messages import msg
from companion.panel import icons
from companion.panel.canvas import Canvas
from companion.panel.fonts import HUGE, LARGE
from companion.panel.keys import Item, Key
from companion.panel.scene import ScreenContext


def start_key(context: ScreenContext) -> Key:
    if context.running:
        return Key(hold=partial(context.send, {"type": "pause"}))
    kind = "resume" if context.game.paused else "start"
    return Key(
        partial(context.send, {"type": kind}),
        msg("resume") if context.game.paused else msg("begin"),
    )


def end_turn_items(context: ScreenContext) -> list[Item]:
    def end_turn() -> None:
        context.close_all()
        context.send({"type": "time_up"})

    return [Item(msg("End this turn"), end_turn)] if context.offers("time_up") else []


def draw_countdown(canvas: Canvas, seconds: int, height: int = 40) -> None:
    """In the right half, from the top. Only two figures fit, so a long turn starts in minutes."""
    minutes, rest = divmod(seconds, 60)
    if seconds < 100:
        canvas.digits(122, 0, f"{seconds:2}", height=height, align="right")
    elif minutes >= 10:
        canvas.fit(64, 0, 64, height, f"{minutes}:{rest:02}", align="right")
    else:
        canvas.digits(92, 0, str(minutes), height=height, align="right")
        canvas.text(92, height - 20, f":{rest:02}", HUGE)


def draw_paused(canvas: Canvas, seconds: int, name: str) -> None:
    canvas.bitmap(20, 0, icons.PAUSE, scale=3)
    canvas.text(30, 24, msg("Paused"), LARGE, align="center")
    draw_countdown(canvas, seconds)
    canvas.fit(0, 40, 128, 16, name, align="center")
