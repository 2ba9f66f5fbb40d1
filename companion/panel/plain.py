"""The screens of a game that has only rules: its seats, and then a list of what it offers."""

from functools import partial
from typing import Any

from companion.core.messages import Message, joined, msg, verbatim
from companion.core.rules import Rules
from companion.engine.view import News
from companion.panel.canvas import WIDTH, Canvas
from companion.panel.clock import start_key
from companion.panel.clock_form import ClockForm
from companion.panel.fonts import SMALL
from companion.panel.keys import Item, Key, Keys
from companion.panel.scene import GameScreens, Scene, ScreenContext
from companion.panel.seats import Seats, SetUpForm
from companion.panel.widgets import Menu, draw_in_pages
from companion.panel.winner import draw_winner
from companion.registry import part_of, rules_for

_LEAP = 10  # how many offers up and down pass over


def screens_for(kind: str) -> GameScreens:
    """A game's own screens, or else plain ones."""
    if panel := part_of(kind, "panel"):
        screens: GameScreens = panel.SCREENS
        return screens
    return GameScreens(setup=partial(_set_up, rules_for(kind)), play=_Offers)


def _set_up(rules: Rules[Any], context: ScreenContext) -> Scene:
    seats = Seats(context, rules.kind, rules.seats)
    clock = ClockForm(seats.last_options, seats.names)
    clock_items = clock.items if "clock" in rules.options.fields else list
    begin = Key(lambda: context.new_game(rules.kind, seats.names(), clock.options()), msg("play"))
    return SetUpForm(context, rules.title, seats, clock_items, begin)


class _Offers(Scene):
    """Whose turn it is, what the game waits for, and one offer at a time."""

    menu_on_go = True

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self._chosen, self._since = 0, context.now()

    def keys(self) -> Keys:
        game, offers = self.context.game, self.context.game.playable()
        if game.rules.outcome(game.state):
            return {"start": Key(self.context.play_again, msg("again"))}
        keys: Keys = {"start": start_key(self.context)} if game.rules.turn(game.state) else {}
        if offers:
            command = offers[self._chosen % len(offers)].command
            keys["go"] = Key(partial(self.context.send, command), msg("choose"))
        if len(offers) > 1:
            keys["left"] = Key(partial(self._step, -1), msg("change"))
            keys["right"] = Key(partial(self._step, 1), msg("change"))
        if len(offers) > _LEAP:
            keys["up"] = Key(partial(self._step, -_LEAP), msg("skip {count}", count=_LEAP))
            keys["down"] = Key(partial(self._step, _LEAP), msg("skip {count}", count=_LEAP))
        return keys

    def hear(self, news: News) -> None:
        self._chosen, self._since = 0, self.context.now()

    def draw(self, canvas: Canvas) -> None:
        game, offers = self.context.game, self.context.game.playable()
        if game.rules.outcome(game.state):
            draw_winner(canvas, game)
            return
        right = WIDTH
        if game.rules.turn(game.state):
            seconds = str(self.context.seconds_left())
            right -= canvas.digits(right, 0, seconds, height=14, align="right") + 4
        if len(offers) > 1:
            place = f"{self._chosen % len(offers) + 1}/{len(offers)}"
            right -= canvas.text(right, 4, place, align="right") + 4
        seat = game.rules.active(game.state)
        canvas.fit(0, 0, right, 16, game.title if seat is None else game.state.names[seat])
        words = game.public()["waiting"]
        if offers:
            offer = offers[self._chosen % len(offers)]
            _draw_offer(canvas, offer.label)
            if not self.context.running and (action := game.help.action(offer.command["type"])):
                words = joined([words, action.does], "\n")
        draw_in_pages(canvas, self.context, (0, 15, WIDTH, 3), words, self._since)

    def menu(self) -> list[Item]:
        context = self.context
        scores = Menu(context, msg("Scores"), self._scores, Key(context.pop, msg("close")))
        return [Item(msg("Scores"), partial(context.push, scores))]

    def _scores(self) -> list[Item]:
        game = self.context.game
        scores = zip(game.state.names, game.rules.scores(game.state), strict=True)
        return [Item(verbatim(name), value=str(score)) for name, score in scores]

    def _step(self, by: int) -> None:
        self._chosen += by


def _draw_offer(canvas: Canvas, label: Message) -> None:
    canvas.rect(0, 39, WIDTH, 16, fill=True)
    if SMALL.width(canvas.translate(label)) <= WIDTH - 4:
        canvas.fit(2, 39, WIDTH - 4, 16, label, align="center", ink=False)
    else:
        canvas.wrap(2, 39, WIDTH - 4, label, lines=2, align="center", ink=False)
