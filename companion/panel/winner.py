"""The picture at the end of a game."""

from companion.core.messages import all_of, msg
from companion.engine.view import GameView
from companion.panel import icons
from companion.panel.canvas import Canvas, break_lines
from companion.panel.fonts import SMALL


def draw_winner(canvas: Canvas, game: GameView) -> None:
    """Leaves the hint line free."""
    outcome = game.rules.outcome(game.state)
    assert outcome is not None
    names = all_of(game.state.names[seat] for seat in outcome.winners)
    reason = canvas.translate(outcome.caption or outcome.reason)
    lines = 3 if len(break_lines(reason, SMALL, 128)) > 2 else 2
    top = 55 - lines * SMALL.height
    canvas.bitmap(57, 0, icons.TROPHY, scale=2)
    canvas.fit(0, 15, 128, top - 15, names or msg("No winner"), align="center")
    canvas.wrap(0, top, 128, reason, lines=lines, align="center")
