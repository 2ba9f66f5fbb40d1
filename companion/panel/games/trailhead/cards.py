"""Buying, using and correcting cards from the buttons."""

from functools import partial

from companion.games.rules import Offer
from companion.games.trailhead.known import deck_of
from companion.games.trailhead.offers import held_words, may_act
from companion.games.trailhead.state import HAND_LIMITS, OVERRIDE_COST, Card
from companion.panel.desk import Desk
from companion.panel.games.trailhead.effect_form import ask_and_use, describe
from companion.panel.games.trailhead.form import Values, game_on
from companion.panel.scene import Item, Key
from companion.panel.widgets import Menu


def items(desk: Desk) -> list[Item]:
    game = game_on(desk)
    uses = [_use(desk, offer) for offer in desk.offers("use")]
    buys = [_buy(desk, offer) for offer in desk.offers("buy")]
    discards = [_plain(desk, offer) for offer in desk.offers("discard")]
    markets = [_plain(desk, offer) for offer in desk.offers("refresh")]
    golds = [
        Item("Say what gold does", partial(_describe_held, desk, game.name, card))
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
        game = game_on(desk)
        _describe_held(desk, game.name, game.hiker.cards[-1])


def _use(desk: Desk, offer: Offer) -> Item:
    if offer.detail["text"]:
        return _plain(desk, offer)
    return Item(offer.label, partial(ask_and_use, desk, offer.command))


def _describe_held(desk: Desk, holder: str, card: Card) -> None:
    describe(desk, card, {"player": holder, "card": card.id})


def to_correct(desk: Desk) -> list[Item]:
    """Every card in a hand, and then those on sale."""
    game = game_on(desk)
    held = [
        Item(f"{name}: {held_words(hiker, card)}", partial(_describe_held, desk, name, card))
        for name, hiker in zip(game.names, game.hikers, strict=True)
        for card in hiker.cards
    ]
    on_sale = [
        Item(
            f"On sale: {card.name}",
            partial(describe, desk, card, {"name": card.name, "on_sale": True}),
        )
        for card in game.known
        if card.deck in HAND_LIMITS
    ]
    return held + on_sale


def explore(desk: Desk) -> None:
    """The first card takes one press. With a card in force there is more that LOST can mean."""
    game = game_on(desk)
    card = game.explore_card
    if card is None:
        desk.send({"type": "explore"})
        return
    items = [_plain(desk, offer) for offer in (*desk.offers("explore"), *desk.offers("describe"))]
    items.append(Item("Say what it does", partial(describe, desk, card, {})))
    items += [Item(o.label, partial(_override, desk, o)) for o in desk.offers("override")]
    if card.name:  # it may have been taken for another
        mend = {"type": "describe", "deck": "explore"}
        items += [
            Item(f"It is {other.name}", partial(desk.submit, mend | {"new_name": other.name}))
            for other in deck_of(game, "explore")
            if other.name != card.name
        ]
        items.append(Item("It is a new card", partial(describe, desk, Card("explore"), {})))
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
