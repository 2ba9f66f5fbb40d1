"""Saying what a card is, and putting its name, effect or price right."""

from companion.core.errors import Malformed, Refused
from companion.core.fields import Json
from companion.core.moves import Event
from companion.games.trailhead.rules import known
from companion.games.trailhead.rules.cards import held, with_effect
from companion.games.trailhead.rules.effects import effect_words
from companion.games.trailhead.rules.state import Card, Effect, Game, amount


def check(command: Json) -> None:
    if not command.keys() & {"name", "new_name", "effect", "cost"}:
        raise Malformed("describe needs a name or an effect, or a cost.")
    if command.get("on_sale") and "name" not in command:
        raise Malformed("A card on sale is described by its name.")
    if command["deck"] == "explore" and "cost" in command:
        raise Malformed("An explore card has no cost.")


def describe(
    game: Game,
    deck: str,
    player: str | None = None,
    name: str | None = None,
    new_name: str | None = None,
    effect: Json | None = None,
    cost: int | None = None,
    card: int | None = None,
    on_sale: bool = False,
) -> Event:
    """Names a card in a hand, in force or on sale, or says what it does or cost."""
    if on_sale:
        return _describe_on_sale(game, deck, name, new_name, effect, cost)
    seat = game.active if player is None or deck == "explore" else game.seat(player)
    subject = _in_force(game) if deck == "explore" else held(game, seat, deck, name, card)
    news = []
    entry = known.entry_for(game, deck, subject.name)
    if new_name and entry and known.is_mistyped(game, entry, new_name):
        news.append(f"The name {entry.name} is forgotten.")
        name = known.rename(game, entry, new_name).name
    elif deck == "explore":
        name = new_name or name
        if name and subject.name and not known.named([subject], name):
            subject = game.explore_card = Card("explore")  # it was taken for another card
    elif new_name:
        subject.name, name = None, new_name
    known.identify(game, subject, name, effect)
    if cost is not None and cost != (subject.cost or 0):
        news.append(_reprice(game, seat, subject, cost))
    whose = "The" if deck == "explore" else f"{game.names[seat]}'s"
    if subject.name:
        text = f"{whose} {deck} card is {with_effect(subject)}."
    else:
        text = f"{whose} {deck} card: {effect_words(deck, subject.effect) or 'no effect'}."
    return Event(" ".join([text, *news]))


def _in_force(game: Game) -> Card:
    if game.explore_card is None:
        raise Refused("No explore card is in force.")
    if game.turn.draw != "maybe":
        game.turn.draw = None
    return game.explore_card


def _reprice(game: Game, seat: int, card: Card, cost: int) -> str:
    """The holder pays the difference, or gets it back."""
    hiker, holder = game.hikers[seat], game.names[seat]
    extra = cost - (card.cost or 0)
    if extra > hiker.compasses:
        raise Refused(
            f"That price takes {extra} more, and {holder} has "
            f"{amount(hiker.compasses, 'compasses')}. First undo a purchase, or correct that."
        )
    hiker.compasses -= extra
    entry = known.entry_for(game, card.deck, card.name)
    # Only a price that was learned from this purchase is as wrong as it was.
    if entry and (entry.cost is None or (entry.named_once and entry.cost == card.cost)):
        entry.cost = cost or None
    card.cost = cost or None
    return f"It cost {cost}, so {holder} has {amount(hiker.compasses, 'compasses')}."


def _describe_on_sale(
    game: Game,
    deck: str,
    name: str | None,
    new_name: str | None,
    effect: Json | None,
    cost: int | None,
) -> Event:
    entry = known.entry_for(game, deck, name)
    if entry is None:
        raise Refused(f"The box knows no {deck} card called {name}.")
    if new_name:
        entry = known.rename(game, entry, new_name)
    if effect is not None:
        known.teach(game, entry, Effect(**effect))
    if cost is not None:
        entry.cost = cost
    if entry.cost is None:
        return Event(f"The {deck} card is {with_effect(entry)}.")
    return Event(f"{with_effect(entry)} is on sale for {amount(entry.cost, 'compasses')}.")
