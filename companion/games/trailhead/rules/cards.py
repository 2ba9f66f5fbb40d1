"""Buying, using and discarding survival cards, and drawing and overriding explore cards."""

from dataclasses import replace

from companion.core.errors import Refused
from companion.core.fields import Json, listed
from companion.core.moves import Event
from companion.games.trailhead.rules import trail
from companion.games.trailhead.rules.dice import (
    add_dice,
    check_playing,
    draw_explore_card,
    start_acting,
)
from companion.games.trailhead.rules.effects import card_words, effect_words, give
from companion.games.trailhead.rules.known import identify, named
from companion.games.trailhead.rules.state import (
    OVERRIDE_COST,
    REFRESH_COST,
    SUPPLIES,
    Card,
    Effect,
    Game,
    amount,
)

_IF_GONE = "If it was used or discarded, first undo that."


def held(game: Game, seat: int, deck: str, name: str | None, card_id: int | None) -> Card:
    """The card with this id; or else that of this name, or one that was bought without a name."""
    hiker, holder = game.hikers[seat], game.names[seat]
    if card_id is not None:
        card = next((c for c in hiker.cards if c.id == card_id and c.deck == deck), None)
        if card is None or (name and card.name and not named([card], name)):
            raise Refused(f"{holder} does not hold that {deck} card. {_IF_GONE}")
        return card
    hand = (card for card in hiker.cards if card.deck == deck)
    card = named(hiker.hand(deck), name) if name else None
    if card := card or next((card for card in hand if card.name is None), None):
        return card
    if not (cards := hiker.hand(deck)):
        raise Refused(f"{holder} holds no {deck} card. {_IF_GONE}")
    if name:
        raise Refused(f"{holder} holds no {deck} card called {name}. {_IF_GONE}")
    return cards[0]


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


def with_effect(card: Card) -> str:
    words = effect_words(card.deck, card.effect)
    return card_words(card) + (f" ({words})" if words and words != card.name else "")


def buy(
    game: Game, deck: str, cost: int, name: str | None = None, effect: Json | None = None
) -> Event:
    start_acting(game)
    _spend(game, game.active, cost)
    card = Card(deck, cost=cost or None, id=game.next_card_id())  # a gift has no price to learn
    identify(game, card, name, effect)
    game.hiker.cards.append(card)
    return Event(f"{game.name} bought {with_effect(card)} for {amount(cost, 'compasses')}.")


def touched(game: Game, effect: Effect, chosen: int | None) -> list[int]:
    """The seats that a green card is for."""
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
    card: int | None = None,
) -> Event:
    start_acting(game)
    if name and named(game.hiker.hand("gold"), name) and not named(game.hiker.hand("green"), name):
        raise Refused(f"{name} is a gold card. It works on every turn, without being used.")
    played = held(game, game.active, "green", name, card)
    game.hiker.cards.remove(played)
    identify(game, played, name, effect)
    chosen = None if target is None else _living_seat(game, target)
    text = f"{game.name} used {with_effect(played)}"
    text += "." if chosen is None else f" on {game.names[chosen]}."
    if played.effect is None:
        return Event(text)
    _take_effect(game, played.effect, touched(game, played.effect, chosen), branch)
    if played.effect.who == "chosen" and chosen is None:
        return Event(f"{text} No player was chosen, so enter it as a correction.", "warn")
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
    return Event(f"{game.names[seat]} discarded {card_words(dropped)}.")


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
    identify(game, card, name, effect)
    return Event(f"{game.name} drew {with_effect(card)}. It holds for everyone.")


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
