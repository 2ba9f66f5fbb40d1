"""Everyone's figures, during the game and at its end."""

from collections.abc import Sequence

from companion.core.messages import Message, msg
from companion.games.tinners.panel.parts import GameScene, short_name
from companion.games.tinners.rules.board import TURNS
from companion.games.tinners.rules.ending import outcome, scores
from companion.games.tinners.rules.state import INVESTMENT_CUBES, Game
from companion.games.tinners.rules.words import pounds
from companion.panel.canvas import Canvas
from companion.panel.fonts import MEDIUM
from companion.panel.keys import Key, Keys
from companion.panel.scene import ScreenContext
from companion.panel.winner import draw_winner

# GO also invests, often several times running, and one too many would hide the result.
_TIME_TO_READ_S = 1.5


class Standings(GameScene):
    """The referee lists the order of play; score only puts the leader first."""

    stays = True

    def keys(self) -> Keys:
        return {"start": Key(self.context.pop, msg("close")), "go": Key(self.context.pop)}

    def draw(self, canvas: Canvas) -> None:
        game, points = self.game, scores(self.game)
        if result := outcome(game):
            _draw_points_by_turn(canvas, game, result.ranks)
            return
        columns: dict[Message, Sequence[str]]
        if game.refereed:
            title, seats = msg("Order"), game.order
            times = [
                msg("pass") if seat in game.passed else str(player.time)
                for seat, player in enumerate(game.players)
            ]
            columns = {
                msg("has"): [pounds(player.purse) for player in game.players],
                msg("time"): times,
            }
        else:
            title, seats = (
                msg("Turn {turn}", turn=game.turn),
                sorted(game.order, key=lambda s: (-points[s], s)),
            )
            columns = {
                msg("sold"): [pounds(game.worth(*player.sale)) for player in game.players],
                msg("cubes"): [str(INVESTMENT_CUBES - len(p.investments)) for p in game.players],
            }
        columns[msg("pts")] = [str(score) for score in points]
        canvas.text(0, 0, title)
        for row, seat in enumerate(seats):
            canvas.fit(0, 8 + 12 * row, 50, 12, game.names[seat])
        for right, (heading, cells) in zip((77, 107, 128), columns.items(), strict=True):
            canvas.text(right, 0, heading, align="right")
            for row, seat in enumerate(seats):
                canvas.text(right, 8 + 12 * row, cells[seat], MEDIUM, align="right")


class Result(GameScene):
    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self._shown_at = context.now()

    def keys(self) -> Keys:
        return {"go": Key(self._play_again, msg("play again"))}

    def _play_again(self) -> None:
        if self.context.press.at - self._shown_at >= _TIME_TO_READ_S:
            self.context.play_again()

    def draw(self, canvas: Canvas) -> None:
        draw_winner(canvas, self.context.game)


def _draw_points_by_turn(canvas: Canvas, game: Game, ranks: tuple[int, ...]) -> None:
    canvas.text(128, 0, msg("pts"), align="right")
    for turn in range(TURNS):
        canvas.text(48 + 19 * turn, 0, msg("T{turn}", turn=turn + 1), align="right")
    for row, seat in enumerate(sorted(game.order, key=ranks.__getitem__)):
        y, by_turn = 8 + 12 * row, game.points_by_turn(seat)
        canvas.fit(0, y, 32, 12, short_name(game.names[seat]))
        canvas.text(128, y, str(sum(by_turn)), MEDIUM, align="right")
        for turn, points in enumerate(by_turn):
            canvas.text(48 + 19 * turn, y + 2, str(points or "-"), align="right")
