"""Buying, using and correcting cards from the buttons."""

from dataclasses import replace
from functools import partial

from companion.core.messages import joined, msg, verbatim
from companion.core.moves import Offer
from companion.games.trailhead.panel.effect_form import ask_and_use, describe
from companion.games.trailhead.panel.form import Values, game_on
from companion.games.trailhead.rules.known import deck_of
from companion.games.trailhead.rules.offers import held_words, may_act
from companion.games.trailhead.rules.state import HAND_LIMITS, OVERRIDE_COST, Card
from companion.games.trailhead.rules.words import (
    amount,
    card_words,
)
from companion.panel.help import action_item
from companion.panel.keys import Item, Key, appended
from companion.panel.scene import ScreenContext
from companion.panel.widgets import Menu

PRICE_TITLES = {"green": msg("Green card's price"), "gold": msg("Gold card's price")}
_GIFTS = {"green": msg("Take a free green card"), "gold": msg("Take a free gold card")}
_GIFT_NOTE = msg("For a card that another card gives.")
_DESCRIBE_NOTE = msg("The box then applies it on every turn.")
_RENAME_NOTE = msg("It was taken for another card.")
_NOTES = {
    "discard": msg("It leaves the hand, unused."),
    "explore": msg("It takes the place of this one."),
    "bank": msg("No more throws: they join the supply."),
    "roll_off": msg("The most markers goes first."),
    "odds": msg("Which dice to keep, and the chances."),
}


def items(context: ScreenContext) -> list[Item]:
    game = game_on(context)
    uses = [_explained(context, "use", _use(context, offer)) for offer in context.offers("use")]
    buys = [
        _explained(context, f"buy_{offer.command['deck']}", _buy(context, offer))
        for offer in context.offers("buy")
    ]
    discards = [offer_item(context, offer) for offer in context.offers("discard")]
    markets = [
        _explained(context, "refresh", offer_item(context, offer))
        for offer in context.offers("refresh")
    ]
    golds = [
        Item(
            msg("Say what gold does"),
            partial(_describe_held, context, game.name, card),
            note=_DESCRIBE_NOTE,
        )
        for card in game.hiker.hand("gold")
        if card.effect is None
    ]
    if game.hiker.deck_over_limit():
        return [*discards, *uses, *buys, *markets, *golds]
    return [*uses, *buys, *markets, *golds, *discards]


def not_yet(context: ScreenContext) -> list[Item]:
    """The card actions that are not possible now, as greyed lines."""
    actions = map(context.game.help.action, ("buy_green", "buy_gold", "use", "refresh"))
    return [action_item(action, context.redraw) for action in actions if action and action.why_not]


def _explained(context: ScreenContext, action_id: str, item: Item) -> Item:
    action = context.game.help.action(action_id)
    return replace(item, note=action.does) if action and not item.note else item


def gifts(context: ScreenContext) -> list[Item]:
    """One card may give another. That is rare, so these belong at the end of the menu."""
    decks = HAND_LIMITS if may_act(game_on(context)) else ()
    return [Item(_GIFTS[deck], partial(take, context, deck, 0), note=_GIFT_NOTE) for deck in decks]


def offer_item(context: ScreenContext, offer: Offer) -> Item:
    """A known card's line says what it does."""
    price, kind = str(offer.command.get("cost", "")), offer.command["type"]
    note = offer.detail.get("text") or _NOTES.get(kind)
    return Item(offer.label, partial(context.submit, offer.command), price, note=note)


def _buy(context: ScreenContext, offer: Offer) -> Item:
    if "name" in offer.command:
        return offer_item(context, offer)
    deck, values = offer.command["deck"], Values(offer.command)

    def lines() -> list[Item]:
        return [values.line(msg("Compasses"), "cost", range(1, offer.detail["most"] + 1))]

    buy = Key(lambda: take(context, deck, values["cost"]), msg("buy"))
    return Item(
        offer.label,
        lambda: context.push(Menu(context, PRICE_TITLES[deck], lines, buy)),
    )


def take(context: ScreenContext, deck: str, cost: int) -> bool:
    # A gold card works from now on; a green one is described when it is used.
    bought = context.submit({"type": "buy", "deck": deck, "cost": cost})
    if bought and deck == "gold":
        game = game_on(context)
        _describe_held(context, game.name, game.hiker.cards[-1])
    return bought


def _use(context: ScreenContext, offer: Offer) -> Item:
    if offer.detail["text"]:
        return offer_item(context, offer)
    return Item(offer.label, partial(ask_and_use, context, offer.command))


def _describe_held(context: ScreenContext, holder: str, card: Card) -> None:
    describe(context, card, {"player": holder, "card": card.id})


def to_correct(context: ScreenContext) -> list[Item]:
    """Every card in a hand, and then those on sale."""
    game = game_on(context)
    held = [
        Item(
            joined([name, held_words(hiker, card)], ": "),
            partial(_describe_held, context, name, card),
        )
        for name, hiker in zip(game.names, game.hikers, strict=True)
        for card in hiker.cards
    ]
    on_sale = [
        Item(
            msg("On sale: {card}", card=card_words(card)),
            partial(describe, context, card, {"name": card.name, "on_sale": True}),
        )
        for card in game.known
        if card.deck in HAND_LIMITS
    ]
    return held + on_sale


def explore(context: ScreenContext) -> None:
    """The first card takes one press. With a card in force there is more that LOST can mean."""
    game = game_on(context)
    card = game.explore_card
    if card is None:
        context.send({"type": "explore"})
        return
    items = [
        offer_item(context, offer)
        for offer in (*context.offers("explore"), *context.offers("describe"))
    ]
    items.append(
        Item(msg("Say what it does"), partial(describe, context, card, {}), note=_DESCRIBE_NOTE)
    )
    for offer in context.offers("override"):
        line = Item(offer.label, partial(_override, context, offer))
        items.append(_explained(context, "override", line))
    if (override := context.game.help.action("override")) and override.why_not:
        items.append(action_item(override, context.redraw))
    if card.name:  # it may have been taken for another
        rename = {"type": "describe", "deck": "explore"}
        others = [
            Item(
                msg("It is {card}", card=card_words(other)),
                partial(context.submit, rename | {"new_name": other.name}),
                note=_RENAME_NOTE,
            )
            for other in deck_of(game, "explore")
            if other.name != card.name
        ]
        new = partial(describe, context, Card("explore"), {})
        items += appended([*others, Item(msg("It is a new card"), new, note=_RENAME_NOTE)])
    context.push(
        Menu(context, card_words(card) if card.name else msg("Explore card"), lambda: items)
    )


def _override(context: ScreenContext, offer: Offer) -> None:
    purses = offer.detail["compasses"]
    values = Values(dict.fromkeys(purses, 0) | offer.command["pay"])

    def lines() -> list[Item]:
        return [
            values.line(verbatim(name), name, range(min(purse, OVERRIDE_COST) + 1))
            for name, purse in purses.items()
            if purse
        ]

    pay = Key(lambda: context.submit({"type": "override", "pay": dict(values)}), msg("pay"))
    cost = amount(OVERRIDE_COST, "compasses")
    context.push(Menu(context, msg("Who pays {cost}?", cost=cost), lines, pay))
