"""The five action buttons: cards and supplies in a few presses, with no menu."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.core.messages import Message, msg, verbatim
from companion.core.moves import Command, Offer
from companion.games.trailhead.panel import cards
from companion.games.trailhead.panel.effect_form import ask_and_use, use_as
from companion.games.trailhead.panel.form import game_on
from companion.games.trailhead.panel.pictures import CENTRES, FACE_ICONS, THREE_BUTTONS, draw_costs
from companion.games.trailhead.rules.effects import MAX_CHANGE
from companion.games.trailhead.rules.offers import may_act
from companion.games.trailhead.rules.state import SUPPLIES, Effect
from companion.panel import icons
from companion.panel.canvas import Canvas
from companion.panel.fonts import MEDIUM, SMALL
from companion.panel.keys import NO_LABEL, Item, Key, Keys
from companion.panel.scene import Scene, ScreenContext
from companion.panel.widgets import Menu

_TAPPED_PRICES, _HELD_PRICES = (1, 2, 3), (4, 5, 6)


def keys(context: ScreenContext, more: Key) -> Keys:
    """`more` is the down arrow's key. Held, it stands in for KIT on a box that has none."""
    game, found = game_on(context), Keys()
    if may_act(game) and game.holding("compasses"):
        green = partial(context.push, _Price(context, "green"))
        found["kit"] = Key(green, msg("buy green"))
        found["bone"] = Key(partial(context.push, _Price(context, "gold")), msg("buy gold"))
        if "kit" not in context.wired:
            found["down"] = replace(more, hold=green, hold_label=msg("buy green"))
    if uses := context.offers("use"):
        found["knife"] = Key(partial(_choose_card, context, uses), msg("use card"))
    found["jump"] = Key(partial(_change_supplies, context), msg("supplies"))
    for offer in context.offers("odds"):
        label = msg("hide odds") if game.odds else msg("odds")
        found["nose"] = Key(partial(context.send, offer.command), label)
    return found


class _Price(Scene):
    def __init__(self, context: ScreenContext, deck: str) -> None:
        super().__init__(context)
        self._deck = deck

    def keys(self) -> Keys:
        dear = game_on(self.context).holding("compasses") >= _HELD_PRICES[0]
        return {
            button: Key(
                partial(self._buy, tapped),
                msg("buy"),
                partial(self._buy, held),
                msg("4, 5, 6") if dear else NO_LABEL,
            )
            for button, tapped, held in zip(
                THREE_BUTTONS, _TAPPED_PRICES, _HELD_PRICES, strict=True
            )
        } | {"back": Key(self.context.pop, msg("back"))}

    def _buy(self, cost: int) -> None:
        if cards.take(self.context, self._deck, cost) and self._deck == "green":
            bought = game_on(self.context).hiker.cards[-1]
            _use_new(self.context, {"type": "use", "card": bought.id})

    def draw(self, canvas: Canvas) -> None:
        _draw_title(canvas, cards.PRICE_TITLES[self._deck])
        purse = game_on(self.context).holding("compasses")
        draw_costs(canvas, [price for price in _TAPPED_PRICES if price <= purse], "compass")


class _Amounts(Scene):
    """So many of each supply, on the buttons that stand for them on the dice."""

    def __init__(
        self, context: ScreenContext, title: Message, finish: Callable[[dict[str, int]], Keys]
    ) -> None:
        super().__init__(context)
        self._title, self._finish = title, finish
        self._amounts = dict.fromkeys(SUPPLIES, 0)

    def keys(self) -> Keys:
        return self._finish(self._amounts) | {
            button: Key(
                partial(self._add, supply, 1),
                verbatim("+1"),
                partial(self._add, supply, -1),
                verbatim("-1"),
            )
            for button, supply in zip(THREE_BUTTONS, SUPPLIES, strict=True)
        }

    def _add(self, supply: str, by: int) -> None:
        self._amounts[supply] = max(-MAX_CHANGE, min(MAX_CHANGE, self._amounts[supply] + by))
        self.context.signal("click")

    def draw(self, canvas: Canvas) -> None:
        _draw_title(canvas, self._title)
        columns = zip(CENTRES, THREE_BUTTONS, FACE_ICONS.values(), SUPPLIES, strict=True)
        for centre, button, icon, supply in columns:
            amount = self._amounts[supply]
            canvas.rect(centre - 18, 14, 37, 31, fill=bool(amount))
            canvas.bitmap(centre - 6, 17, icon, scale=2, ink=not amount)
            figure = verbatim(f"{amount:+}" if amount else 0)
            canvas.text(centre + 1, 32, figure, MEDIUM, align="center", ink=not amount)
            canvas.bitmap(centre - 3, 47, icons.ARROWS[button])


def _draw_title(canvas: Canvas, title: Message) -> None:
    font = MEDIUM if MEDIUM.width(canvas.translate(title)) <= 128 else SMALL
    canvas.text(64, 0, title, font, align="center", width=128)


def _use_new(context: ScreenContext, command: Command) -> None:
    def finish(amounts: dict[str, int]) -> Keys:
        effect = Effect(amounts["markers"], amounts["compasses"], amounts["water"])
        use = partial(use_as, context, command, effect)
        return {
            "go": Key(use, msg("use")),
            "ok": Key(use),
            "back": Key(context.close_all, msg("keep it")),
            "down": Key(partial(ask_and_use, context, command, effect), msg("other effects")),
        }

    context.push(_Amounts(context, msg("The card gives"), finish))


def _choose_card(context: ScreenContext, uses: list[Offer]) -> None:
    items = [
        cards.offer_item(context, offer)
        if offer.detail["text"]
        else Item(offer.label, partial(_use_new, context, offer.command))
        for offer in uses
    ]
    context.push(Menu(context, msg("Which card?"), lambda: items))


def _change_supplies(context: ScreenContext) -> None:
    player = game_on(context).name

    def finish(amounts: dict[str, int]) -> Keys:
        changes = {supply: amount for supply, amount in amounts.items() if amount}
        adjust = partial(context.submit, {"type": "adjust", "player": player, **changes})
        done = adjust if changes else context.pop
        return {
            "go": Key(done, msg("done")),
            "ok": Key(done),
            "back": Key(context.pop, msg("back")),
        }

    context.push(_Amounts(context, msg("{player} gets", player=player), finish))
