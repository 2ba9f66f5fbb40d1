"""Buying, using and discarding survival cards, and drawing and overriding explore cards."""

from dataclasses import replace

from companion.core.errors import Refused
from companion.core.messages import Message, all_of, joined, msg
from companion.core.moves import Event
from companion.games.trailhead.rules import trail
from companion.games.trailhead.rules.dice import (
    add_dice,
    check_playing,
    draw_explore_card,
    start_acting,
)
from companion.games.trailhead.rules.effects import effect_words, give
from companion.games.trailhead.rules.known import identify, named
from companion.games.trailhead.rules.state import (
    OVERRIDE_COST,
    REFRESH_COST,
    SUPPLIES,
    Card,
    Effect,
    EffectFields,
    Game,
)
from companion.games.trailhead.rules.words import (
    DECK_WORDS,
    amount,
    card_words,
)


def _not_held(why: Message) -> Refused:
    return Refused(joined([why, msg("If it was used or discarded, first undo that.")]))


def held(game: Game, seat: int, deck: str, name: str | None, card_id: int | None) -> Card:
    """The card with this id; or else that of this name, or one that was bought without a name."""
    hiker, holder = game.hikers[seat], game.names[seat]
    if card_id is not None:
        card = next((c for c in hiker.cards if c.id == card_id and c.deck == deck), None)
        if card is None or (name and card.name and not named([card], name)):
            raise _not_held(
                msg(
                    "{player} does not hold that {deck} card.", player=holder, deck=DECK_WORDS[deck]
                )
            )
        return card
    hand = (card for card in hiker.cards if card.deck == deck)
    card = named(hiker.hand(deck), name) if name else None
    if card := card or next((card for card in hand if card.name is None), None):
        return card
    if not (cards := hiker.hand(deck)):
        raise _not_held(msg("{player} holds no {deck} card.", player=holder, deck=DECK_WORDS[deck]))
    if name:
        raise _not_held(
            msg(
                "{player} holds no {deck} card called {name}.",
                player=holder,
                deck=DECK_WORDS[deck],
                name=name,
            )
        )
    return cards[0]


def _spend(game: Game, seat: int, compasses: int) -> None:
    hiker = game.hikers[seat]
    if hiker.compasses < compasses:
        cost, has = amount(compasses, "compasses"), hiker.compasses
        raise Refused(
            msg(
                "That takes {cost}, and {player} has {has}.",
                cost=cost,
                player=game.names[seat],
                has=has,
            )
        )
    hiker.compasses -= compasses


def _living_seat(game: Game, name: str) -> int:
    seat = game.seat(name)
    if not game.hikers[seat].alive:
        raise Refused(msg("{player} is out.", player=game.names[seat]))
    return seat


def with_effect(card: Card) -> Message:
    effect = effect_words(card.deck, card.effect)
    if effect and effect != card.name:
        return msg("{card} ({effect})", card=card_words(card), effect=effect)
    return card_words(card)


def buy(
    game: Game, deck: str, cost: int, name: str | None = None, effect: EffectFields | None = None
) -> Event:
    start_acting(game)
    _spend(game, game.active, cost)
    card = Card(deck, cost=cost or None, id=game.next_card_id())  # a gift has no price to learn
    identify(game, card, name, effect)
    game.hiker.cards.append(card)
    return Event(
        msg(
            "{player} bought {card} for {compasses}.",
            player=game.name,
            card=with_effect(card),
            compasses=amount(cost, "compasses"),
        )
    )


def affected_seats(game: Game, effect: Effect, chosen: int | None) -> list[int]:
    """The seats that a green card is for."""
    if effect.who == "self":
        return [game.active]
    if effect.who == "chosen":
        return [] if chosen is None else [chosen]
    return [seat for seat in game.living() if effect.who == "all" or seat != game.active]


def use(
    game: Game,
    name: str | None = None,
    effect: EffectFields | None = None,
    target: str | None = None,
    branch: str | None = None,
    card: int | None = None,
) -> Event:
    start_acting(game)
    if name and named(game.hiker.hand("gold"), name) and not named(game.hiker.hand("green"), name):
        raise Refused(
            msg("{name} is a gold card. It works on every turn, without being used.", name=name)
        )
    played = held(game, game.active, "green", name, card)
    game.hiker.cards.remove(played)
    identify(game, played, name, effect)
    chosen = None if target is None else _living_seat(game, target)
    if chosen is None:
        text = msg("{player} used {card}.", player=game.name, card=with_effect(played))
    else:
        target = game.names[chosen]
        text = msg(
            "{player} used {card} on {target}.",
            player=game.name,
            card=with_effect(played),
            target=target,
        )
    if played.effect is None:
        return Event(text)
    _take_effect(game, played.effect, affected_seats(game, played.effect, chosen), branch)
    if played.effect.who == "chosen" and chosen is None:
        warning = msg("No player was chosen, so enter it as a correction.")
        return Event(joined([text, warning]), "warn")
    return Event(text)


def _take_effect(game: Game, effect: Effect, seats: list[int], branch: str | None) -> None:
    """Its costs hold for the user's turn now, and for anyone else's next."""
    mine = game.active in seats
    game.turn.used.append(effect if mine else replace(effect, pays=None, move_cost=None))
    for seat in seats:
        hiker = game.hikers[seat]
        give(hiker, {supply: getattr(effect, supply) for supply in SUPPLIES})
        hiker.skip += effect.skip
        if seat != game.active and effect.changes_costs:
            hiker.next_turn.append(effect)
        way = branch if trail.at_fork(game, hiker) else None
        trail.place(game, hiker, hiker.step + effect.steps, way)


def discard(
    game: Game,
    deck: str,
    name: str | None = None,
    target: str | None = None,
    card: int | None = None,
) -> Event:
    start_acting(game)
    seat = game.active if target is None else _living_seat(game, target)
    dropped = held(game, seat, deck, name, card)
    game.hikers[seat].cards.remove(dropped)
    return Event(
        msg("{player} discarded {card}.", player=game.names[seat], card=card_words(dropped))
    )


def refresh(game: Game, deck: str) -> Event:
    start_acting(game)
    _spend(game, game.active, REFRESH_COST)
    cost = amount(REFRESH_COST, "compasses")
    if deck == "green":
        return Event(
            msg("{player} paid {cost} to change both green cards.", player=game.name, cost=cost)
        )
    return Event(msg("{player} paid {cost} to change the gold card.", player=game.name, cost=cost))


def explore(game: Game, name: str | None = None, effect: EffectFields | None = None) -> Event:
    check_playing(game)
    counted_already = game.turn.draw == "triple" or (game.turn.draw == "override" and name)
    card = game.explore_card if counted_already and game.explore_card else draw_explore_card(game)
    game.turn.draw = None
    identify(game, card, name, effect)
    return Event(
        msg(
            "{player} drew {card}. It holds for everyone.", player=game.name, card=with_effect(card)
        )
    )


def override(game: Game, pay: dict[str, int]) -> Event:
    check_playing(game)
    if game.explore_card is None:
        raise Refused(msg("No explore card is in force."))
    if (total := sum(pay.values())) != OVERRIDE_COST:
        cost = amount(OVERRIDE_COST, "compasses")
        raise Refused(msg("An override costs {cost} in all, not {total}.", cost=cost, total=total))
    for name in pay:
        game.seat(name)  # refuses a stranger, even one whose share is nothing
    shares = {_living_seat(game, name): share for name, share in pay.items() if share}
    # It is no action, so the player may roll on, unless it takes the compasses on the dice.
    if game.hiker.compasses < shares.get(game.active, 0) <= game.holding("compasses"):
        add_dice(game)
    for seat, share in shares.items():
        _spend(game, seat, share)
    card = game.explore_card.name or msg("the explore card")
    draw_explore_card(game)
    game.turn.draw = "override"
    payments = all_of(
        msg("{player} paid {share}", player=game.names[seat], share=share)
        for seat, share in shares.items()
    )
    return Event(msg("{payments} to override {card}. Draw the next.", payments=payments, card=card))
