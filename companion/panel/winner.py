"""The picture at the end of a game."""

from companion.games.fields import listed
from companion.panel import icons
from companion.panel.canvas import Canvas
from companion.table.view import GameView


def draw_winner(canvas: Canvas, game: GameView) -> None:
    """Leaves the hint line free."""
    outcome = game.rules.outcome(game.state)
    assert outcome is not None
    names = listed(game.state.names[seat] for seat in outcome.winners)
    canvas.bitmap(57, 0, icons.TROPHY, scale=2)
    canvas.fit(0, 15, 128, 24, names or "No winner", align="center")
    canvas.wrap(0, 39, 128, outcome.reason, lines=2, align="center")
