"""Cards from the buttons. With no keyboard, a card described here is named after its effect."""

from collections.abc import Callable
from functools import partial

from companion.games.fields import Json
from companion.games.rules import Offer
from companion.games.trailhead.effects import MOST_CHANGE, MOST_FEE, effect_fields, effect_words
from companion.games.trailhead.offers import may_act
from companion.games.trailhead.state import (
    BRANCHES,
    HAND_LIMITS,
    MOST_MARKERS,
    MOVE_COST,
    OVERRIDE_COST,
    SUPPLIES,
    TILE_COSTS,
    Card,
    Effect,
    Game,
)
from companion.panel.desk import Desk
from companion.panel.games.trailhead.form import Values, game_on
from companion.panel.scene import Item, Key
from companion.panel.widgets import Menu

_CHANGES = range(-MOST_CHANGE, MOST_CHANGE + 1)
_WHO = {"self": "this player", "others": "the others", "all": "everyone"}
_LONGEST_NAME = 40


def items(desk: Desk) -> list[Item]:
    game = game_on(desk)
    uses = [_use(desk, offer) for offer in desk.offers("use")]
    buys = [_buy(desk, offer) for offer in desk.offers("buy")]
    discards = [_plain(desk, offer) for offer in desk.offers("discard")]
    markets = [_plain(desk, offer) for offer in desk.offers("refresh")]
    golds = [
        Item("Say what gold does", partial(_describe, desk, card))
        for card in game.hiker.hand("gold")
        if card.effect is None
    ]
    if game.hiker.too_many():
        return [*discards, *uses, *buys, *markets, *golds]
    return [*uses, *buys, *markets, *golds, *discards]


def gifts(desk: Desk) -> list[Item]:
    """One card may give another. That is rare, so these belong at the end of the menu."""
    decks = HAND_LIMITS if may_act(game_on(desk)) else ()
    return [Item(f"Take a free {deck} card", partial(_take, desk, deck, 0)) for deck in decks]


def _plain(desk: Desk, offer: Offer) -> Item:
    price = str(offer.command.get("cost", ""))
    return Item(offer.label, partial(desk.submit, offer.command), price)


def _buy(desk: Desk, offer: Offer) -> Item:
    if "name" in offer.command:
        return _plain(desk, offer)
    deck, values = offer.command["deck"], Values(offer.command)

    def lines() -> list[Item]:
        return [values.line("Compasses", "cost", range(1, offer.detail["most"] + 1))]

    buy = Key(lambda: _take(desk, deck, values["cost"]), "buy")
    return Item(offer.label, lambda: desk.push(Menu(desk, f"The {deck} card's price", lines, buy)))


def _take(desk: Desk, deck: str, cost: int) -> None:
    # A gold card works from now on; a green one is described when it is used.
    if desk.submit({"type": "buy", "deck": deck, "cost": cost}) and deck == "gold":
        _describe(desk, Card(deck))


def _use(desk: Desk, offer: Offer) -> Item:
    if offer.detail["text"]:
        return _plain(desk, offer)
    card = Card("green", offer.command.get("name"))
    form = partial(_ask_effect, desk, card, lambda fields: offer.command | fields, "use")
    return Item(offer.label, form)


def _describe(desk: Desk, card: Card) -> None:
    def command(fields: Json) -> Json:
        return {"type": "describe", "deck": card.deck, "name": card.name, "effect": {}, **fields}

    _ask_effect(desk, card, command, "done")


def _ask_effect(desk: Desk, card: Card, command: Callable[[Json], Json], label: str) -> None:
    game = game_on(desk)
    green = card.deck == "green"
    values = Values(dict.fromkeys((*SUPPLIES, "steps", "skip"), 0), who="self", branch="left")
    values.update({str(cost): cost for cost in TILE_COSTS}, move_cost=MOVE_COST)
    whom: list[str | int] = [*_WHO, *(seat for seat in game.living() if seat != game.active)]

    def lines() -> list[Item]:
        lines = [values.line(key.title(), key, _CHANGES, "{:+}".format) for key in SUPPLIES]
        if green:
            lines += [
                values.line("Tiles forward", "steps", _CHANGES, "{:+}".format),
                values.line("Turns to miss", "skip", range(MOST_CHANGE + 1)),
                values.line("For", "who", whom, lambda w: _WHO.get(w) or game.names[w]),
            ]
        if values["steps"] > 0 and game.variant == "two_trails":
            lines.append(values.line("At the fork", "branch", BRANCHES))
        fees = range(MOST_FEE + 1)
        lines += [values.line(f"{cost}-water tile", str(cost), fees) for cost in TILE_COSTS]
        return [*lines, values.line("A move costs", "move_cost", range(1, MOST_MARKERS + 2))]

    def done() -> None:
        fields: Json = {}
        effect = Effect(**{key: values[key] for key in (*SUPPLIES, "steps", "skip")})
        effect.who = values["who"] if values["who"] in _WHO else "chosen"
        if (pays := [values[str(cost)] for cost in TILE_COSTS]) != list(TILE_COSTS):
            effect.pays = pays
        if values["move_cost"] != MOVE_COST:
            effect.move_cost = values["move_cost"]
        if words := effect_words(card.deck, effect):
            fields = {"name": card.name or _name_for(game, words), "effect": effect_fields(effect)}
        if effect.who == "chosen":
            fields["target"] = game.names[values["who"]]
        if effect.steps > 0 and game.variant == "two_trails":
            fields["branch"] = values["branch"]
        desk.submit(command(fields))

    title = "What does it do?" if green else "Its effect each turn"
    desk.push(Menu(desk, title, lines, Key(done, label)))


def _name_for(game: Game, words: str) -> str:
    """Two long effects may begin alike, so a name that is cut short also gets a number."""
    if len(words) <= _LONGEST_NAME:
        return words
    number = f"… {len(game.known) + 1}"
    return words[: _LONGEST_NAME - len(number)] + number


def explore(desk: Desk) -> None:
    """The first card takes one press. With a card in force there is more that LOST can mean."""
    card = game_on(desk).explore_card
    if card is None:
        desk.send({"type": "explore"})
        return
    items = [_plain(desk, offer) for offer in (*desk.offers("explore"), *desk.offers("describe"))]
    # Once it has an effect, a new one means that it was taken for another card.
    blank = card if card.effect is None else Card("explore")
    items.append(Item("Say what it does", partial(_describe, desk, blank)))
    items += [Item(o.label, partial(_override, desk, o)) for o in desk.offers("override")]
    desk.push(Menu(desk, card.name or "Explore card", lambda: items))


def _override(desk: Desk, offer: Offer) -> None:
    purses = offer.detail["compasses"]
    values = Values(dict.fromkeys(purses, 0) | offer.command["pay"])

    def lines() -> list[Item]:
        return [
            values.line(name, name, range(min(purse, OVERRIDE_COST) + 1))
            for name, purse in purses.items()
            if purse
        ]

    pay = Key(lambda: desk.submit({"type": "override", "pay": dict(values)}), "pay")
    desk.push(Menu(desk, f"Who pays {OVERRIDE_COST} compasses?", lines, pay))
