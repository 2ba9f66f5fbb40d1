"""The picture at the end of a game."""

from companion.core.fields import listed
from companion.engine.view import GameView
from companion.panel import icons
from companion.panel.canvas import Canvas, break_lines
from companion.panel.fonts import SMALL


def draw_winner(canvas: Canvas, game: GameView) -> None:
    """Leaves the hint line free."""
    outcome = game.rules.outcome(game.state)
    assert outcome is not None
    names = listed(game.state.names[seat] for seat in outcome.winners)
    reason = outcome.reason.removeprefix(f"{names} ")  # the large names begin the sentence
    lines = 3 if len(break_lines(reason, SMALL, 128)) > 2 else 2
    top = 55 - lines * SMALL.height
    canvas.bitmap(57, 0, icons.TROPHY, scale=2)
    canvas.fit(0, 15, 128, top - 15, names or "No winner", align="center")
    canvas.wrap(0, top, 128, reason, lines=lines, align="center")
