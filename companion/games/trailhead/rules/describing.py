"""The `describe` command, which sets or corrects a card's name, effect or price."""

from companion.core.errors import Malformed, Refused
from companion.core.messages import Message, joined, msg
from companion.core.moves import Command, Event
from companion.games.trailhead.rules import known
from companion.games.trailhead.rules.cards import held, with_effect
from companion.games.trailhead.rules.effects import effect_words
from companion.games.trailhead.rules.state import Card, Effect, EffectFields, Game
from companion.games.trailhead.rules.words import (
    DECK_WORDS,
    amount,
)


def check(command: Command) -> None:
    if not command.keys() & {"name", "new_name", "effect", "cost"}:
        raise Malformed(msg("describe needs a name or an effect, or a cost."))
    if command.get("on_sale") and "name" not in command:
        raise Malformed(msg("A card on sale is described by its name."))
    if command["deck"] == "explore" and "cost" in command:
        raise Malformed(msg("An explore card has no cost."))


def describe(
    game: Game,
    deck: str,
    player: str | None = None,
    name: str | None = None,
    new_name: str | None = None,
    effect: EffectFields | None = None,
    cost: int | None = None,
    card: int | None = None,
    on_sale: bool = False,
) -> Event:
    """Names a card in a hand, in force or on sale, or says what it does or cost."""
    if on_sale:
        return _describe_on_sale(game, deck, name or "", new_name, effect, cost)
    seat = game.active if player is None or deck == "explore" else game.seat(player)
    subject = _in_force(game) if deck == "explore" else held(game, seat, deck, name, card)
    news = []
    entry = known.entry_for(game, deck, subject.name)
    if new_name and entry and known.is_mistyped(game, entry, new_name):
        news.append(msg("The name {name} is forgotten.", name=entry.name or ""))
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
    return Event(joined([_description(subject, game.names[seat]), *news]))


def _description(card: Card, holder: str) -> Message:
    deck = card.deck
    if card.name and deck == "explore":
        return msg("The explore card is {card}.", card=with_effect(card))
    if card.name:
        return msg(
            "{player}'s {deck} card is {card}.",
            player=holder,
            deck=DECK_WORDS[deck],
            card=with_effect(card),
        )
    effect = effect_words(deck, card.effect) or msg("no effect")
    if deck == "explore":
        return msg("The explore card: {effect}.", effect=effect)
    return msg(
        "{player}'s {deck} card: {effect}.", player=holder, deck=DECK_WORDS[deck], effect=effect
    )


def _in_force(game: Game) -> Card:
    if game.explore_card is None:
        raise Refused(msg("No explore card is in force."))
    if game.turn.draw != "maybe":
        game.turn.draw = None
    return game.explore_card


def _reprice(game: Game, seat: int, card: Card, cost: int) -> Message:
    """The holder pays the difference, or gets it back."""
    hiker, holder = game.hikers[seat], game.names[seat]
    extra = cost - (card.cost or 0)
    if extra > hiker.compasses:
        raise Refused(
            msg(
                "That price takes {extra} more, and {player} has {compasses}. First undo a "
                "purchase, or correct that.",
                extra=extra,
                player=holder,
                compasses=amount(hiker.compasses, "compasses"),
            )
        )
    hiker.compasses -= extra
    entry = known.entry_for(game, card.deck, card.name)
    # Only a price that was learned from this purchase is as wrong as it was.
    if entry and (entry.cost is None or (entry.named_once and entry.cost == card.cost)):
        entry.cost = cost or None
    card.cost = cost or None
    return msg(
        "It cost {cost}, so {player} has {compasses}.",
        cost=cost,
        player=holder,
        compasses=amount(hiker.compasses, "compasses"),
    )


def _describe_on_sale(
    game: Game,
    deck: str,
    name: str,
    new_name: str | None,
    effect: EffectFields | None,
    cost: int | None,
) -> Event:
    entry = known.entry_for(game, deck, name)
    if entry is None:
        raise Refused(
            msg("The box knows no {deck} card called {name}.", deck=DECK_WORDS[deck], name=name)
        )
    if new_name:
        entry = known.rename(game, entry, new_name)
    if effect is not None:
        known.set_effect(game, entry, Effect(**effect))
    if cost is not None:
        entry.cost = cost
    if entry.cost is None:
        return Event(
            msg("The {deck} card is {card}.", deck=DECK_WORDS[deck], card=with_effect(entry))
        )
    return Event(
        msg(
            "{card} is on sale for {compasses}.",
            card=with_effect(entry),
            compasses=amount(entry.cost, "compasses"),
        )
    )
