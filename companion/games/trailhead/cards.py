"""Buying, using and discarding survival cards, and drawing and overriding explore cards."""

from dataclasses import replace

from companion.games.errors import Refused
from companion.games.fields import Json, fold, listed
from companion.games.rules import Event
from companion.games.trailhead import trail
from companion.games.trailhead.dice import add_dice, check_playing, draw_explore_card, start_acting
from companion.games.trailhead.effects import card_words, effect_words, give
from companion.games.trailhead.library import MOST_CARDS
from companion.games.trailhead.state import (
    OVERRIDE_COST,
    REFRESH_COST,
    SUPPLIES,
    Card,
    Effect,
    Game,
    amount,
)


def _named(cards: list[Card], name: str) -> Card | None:
    wanted = fold(name)
    return next((card for card in cards if card.name and fold(card.name) == wanted), None)


def _identify(game: Game, card: Card, name: str | None, effect: Json | None) -> None:
    """Fills a card in from what was said and what is known, and remembers whatever is new."""
    deck = [known for known in game.known if known.deck == card.deck]
    known = _named(deck, name or card.name or "")
    if known and name and card.name is None:
        card.name, card.effect = known.name, known.effect or card.effect
    elif card.name is None:
        card.name = name
    if effect is not None:
        card.effect = Effect(**effect)
    if effect is not None and card.name:
        _teach_copies(game, card)
    if known is None:
        if card.name and len(deck) < MOST_CARDS:
            game.learned = replace(card)
            game.known.append(game.learned)
        return
    if effect is not None and known.effect != card.effect:
        known.effect, game.learned = card.effect, known
    if known.cost is None and card.cost is not None:  # a discount leaves a known price alone
        known.cost, game.learned = card.cost, known


def _teach_copies(game: Game, card: Card) -> None:
    """A deck may hold several of one card, and those in other hands do the same thing."""
    for hiker in game.hikers:
        for copy in hiker.hand(card.deck):
            if card.name and _named([copy], card.name):
                copy.effect = card.effect


def _held(game: Game, seat: int, deck: str, name: str | None) -> Card:
    """The card of this name, or else one that was bought without a name."""
    hand, holder = game.hikers[seat].hand(deck), game.names[seat]
    if not hand:
        raise Refused(f"{holder} holds no {deck} card.")
    nameless = next((card for card in hand if card.name is None), None)
    card = (_named(hand, name) or nameless) if name else (nameless or hand[0])
    if card is None:
        raise Refused(f"{holder} holds no {deck} card called {name}.")
    return card


def _spend(game: Game, seat: int, compasses: int) -> None:
    hiker = game.hikers[seat]
    if hiker.compasses < compasses:
        needed = amount(compasses, "compasses")
        raise Refused(f"That takes {needed}, and {game.names[seat]} has {hiker.compasses}.")
    hiker.compasses -= compasses


def _living_seat(game: Game, name: str) -> int:
    seat = game.seat(name)
    if not game.hikers[seat].alive:
        raise Refused(f"{game.names[seat]} is out.")
    return seat


def _with_effect(card: Card) -> str:
    words = effect_words(card.deck, card.effect)
    return card_words(card) + (f" ({words})" if words and words != card.name else "")


def buy(
    game: Game, deck: str, cost: int, name: str | None = None, effect: Json | None = None
) -> Event:
    start_acting(game)
    _spend(game, game.active, cost)
    card = Card(deck, cost=cost or None)  # a gift says nothing of the printed price
    _identify(game, card, name, effect)
    game.hiker.cards.append(card)
    return Event(f"{game.name} bought {_with_effect(card)} for {amount(cost, 'compasses')}.")


def touched(game: Game, effect: Effect, chosen: int | None) -> list[int]:
    """The seats that a green card's amounts are for."""
    if effect.who == "self":
        return [game.active]
    if effect.who == "chosen":
        return [] if chosen is None else [chosen]
    return [seat for seat in game.living() if effect.who == "all" or seat != game.active]


def use(
    game: Game,
    name: str | None = None,
    effect: Json | None = None,
    target: str | None = None,
    branch: str | None = None,
) -> Event:
    start_acting(game)
    gold, green = game.hiker.hand("gold"), game.hiker.hand("green")
    if name and _named(gold, name) and not _named(green, name):
        raise Refused(f"{name} is a gold card. It works on every turn, without being used.")
    card = _held(game, game.active, "green", name)
    game.hiker.cards.remove(card)
    _identify(game, card, name, effect)
    chosen = None if target is None else _living_seat(game, target)
    text = f"{game.name} used {_with_effect(card)}"
    text += "." if chosen is None else f" on {game.names[chosen]}."
    if card.effect is None:
        return Event(text)
    game.turn.used.append(card.effect)
    for seat in touched(game, card.effect, chosen):
        hiker = game.hikers[seat]
        give(hiker, {supply: getattr(card.effect, supply) for supply in SUPPLIES})
        hiker.skip += card.effect.skip
        way = branch if trail.at_fork(game, hiker) else None
        trail.place(game, hiker, hiker.step + card.effect.steps, way)
    if card.effect.who == "chosen" and chosen is None:
        return Event(f"{text} No player was chosen, so enter it as a correction.", "warn")
    return Event(text)


def discard(game: Game, deck: str, name: str | None = None, target: str | None = None) -> Event:
    start_acting(game)
    seat = game.active if target is None else _living_seat(game, target)
    card = _held(game, seat, deck, name)
    game.hikers[seat].cards.remove(card)
    return Event(f"{game.names[seat]} discarded {card_words(card)}.")


def refresh(game: Game, deck: str) -> Event:
    start_acting(game)
    _spend(game, game.active, REFRESH_COST)
    cards = "both green cards" if deck == "green" else "the gold card"
    return Event(f"{game.name} paid {amount(REFRESH_COST, 'compasses')} to change {cards}.")


def explore(game: Game, name: str | None = None, effect: Json | None = None) -> Event:
    check_playing(game)
    counted_already = game.turn.draw == "triple" or (game.turn.draw == "override" and name)
    card = game.explore_card if counted_already and game.explore_card else draw_explore_card(game)
    game.turn.draw = None
    _identify(game, card, name, effect)
    return Event(f"{game.name} drew {_with_effect(card)}. It holds for everyone.")


def override(game: Game, pay: dict[str, int]) -> Event:
    check_playing(game)
    if game.explore_card is None:
        raise Refused("No explore card is in force.")
    if (total := sum(pay.values())) != OVERRIDE_COST:
        raise Refused(f"An override costs {OVERRIDE_COST} compasses in all, not {total}.")
    for name in pay:
        game.seat(name)  # refuses a stranger, even one whose share is nothing
    shares = {_living_seat(game, name): share for name, share in pay.items() if share}
    # It is no action, so the player may roll on, unless it takes the compasses on the dice.
    if game.hiker.compasses < shares.get(game.active, 0) <= game.holding("compasses"):
        add_dice(game)
    for seat, share in shares.items():
        _spend(game, seat, share)
    before = game.explore_card.name or "the explore card"
    draw_explore_card(game)
    game.turn.draw = "override"
    payers = listed(f"{game.names[seat]} paid {share}" for seat, share in shares.items())
    return Event(f"{payers} to override {before}. Draw the next.")


def describe(
    game: Game,
    deck: str,
    player: str | None = None,
    name: str | None = None,
    new_name: str | None = None,
    effect: Json | None = None,
) -> Event:
    """Names a card in a hand or in force, or says what it does."""
    if deck == "explore":
        if game.explore_card is None:
            raise Refused("No explore card is in force.")
        name = new_name or name
        if name and game.explore_card.name and not _named([game.explore_card], name):
            game.explore_card = Card("explore")  # it was taken for another card
        card, whose = game.explore_card, "The"
        if game.turn.draw != "maybe":
            game.turn.draw = None
    else:
        seat = game.active if player is None else game.seat(player)
        card, whose = _held(game, seat, deck, name), f"{game.names[seat]}'s"
        if new_name:
            card.name, name = None, new_name
    _identify(game, card, name, effect)
    if card.name:
        return Event(f"{whose} {deck} card is {_with_effect(card)}.")
    return Event(f"{whose} {deck} card: {effect_words(deck, card.effect) or 'no effect'}.")
