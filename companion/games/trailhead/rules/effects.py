"""What a card can do: the fields that describe it, and its words."""

from companion.core.errors import Malformed
from companion.core.fields import Choice, Field, Int, Json, ListOf, Object
from companion.core.messages import Message, joined, msg, plural, verbatim
from companion.games.trailhead.rules.state import (
    MAX_MOVE_COST,
    SUPPLIES,
    TILE_COSTS,
    Card,
    Effect,
    EffectFields,
    Hiker,
)
from companion.games.trailhead.rules.words import (
    amount,
)

DECKS = ("green", "gold", "explore")
PRICE = Int(0, 20)
MAX_FEE = 9
MAX_CHANGE = 12

_CHANGE = Int(-MAX_CHANGE, MAX_CHANGE)
STANDING_FIELDS: dict[str, Field] = {
    **{f"{supply}?": _CHANGE for supply in SUPPLIES},
    "pays?": ListOf(Int(0, MAX_FEE), len(TILE_COSTS), len(TILE_COSTS)),
    "move_cost?": Int(1, MAX_MOVE_COST),
}
GREEN_FIELDS: dict[str, Field] = {
    **STANDING_FIELDS,
    "steps?": _CHANGE,
    "skip?": Int(0, MAX_CHANGE),
    "who?": Choice("self", "chosen", "others", "all"),
}
EFFECT = Object(GREEN_FIELDS)

_NOTHING = vars(Effect())


def check_effect(deck: str, effect: EffectFields) -> None:
    for key in effect:
        if deck != "green" and f"{key}?" not in STANDING_FIELDS:
            raise Malformed(msg("Only a green card's effect can have {key}.", key=key))


def effect_fields(effect: Effect) -> Json:
    return {key: value for key, value in vars(effect).items() if value != _NOTHING[key]}


def signed(change: int, supply: str) -> Message:
    return joined(["-" if change < 0 else "+", amount(abs(change), supply)], "")


def give(hiker: Hiker, amounts: dict[str, int]) -> list[Message]:
    """Adds to the supplies, taking no more than is there, and says what changed."""
    changes = []
    for supply, wanted in amounts.items():
        held = getattr(hiker, supply)
        if change := max(wanted, -held):
            setattr(hiker, supply, held + change)
            changes.append(signed(change, supply))
    return changes


def effect_words(deck: str, effect: Effect | None) -> Message:
    """Such as "+1 water a turn". Empty for a card that the box does nothing about."""
    if effect is None:
        return verbatim("")
    gains, costs = _gains(effect), _costs(effect)
    if deck != "green":
        return joined([gains and msg("{gains} a turn", gains=gains), costs], "; ")
    if effect.who == "self":
        costs = costs and msg("{costs} this turn", costs=costs)
    elif effect.who == "chosen":
        gains = gains and msg("A chosen player: {gains}", gains=gains)
        costs = costs and msg("A chosen player, for a turn: {costs}", costs=costs)
    elif effect.who == "others":
        gains = gains and msg("The others: {gains}", gains=gains)
        costs = costs and msg("The others, next turn: {costs}", costs=costs)
    else:
        gains = gains and msg("Everyone: {gains}", gains=gains)
        costs = costs and msg("Everyone, for a turn: {costs}", costs=costs)
    return joined([gains, costs], "; ")


def _gains(effect: Effect) -> Message:
    gains = [signed(n, supply) for supply in SUPPLIES if (n := getattr(effect, supply))]
    if effect.steps > 0:
        gains.append(plural("{count} tile forward", "{count} tiles forward", effect.steps))
    if effect.steps < 0:
        gains.append(plural("{count} tile back", "{count} tiles back", -effect.steps))
    if effect.skip:
        gains.append(plural("miss {count} turn", "miss {count} turns", effect.skip))
    return joined(gains, ", ")


def _costs(effect: Effect) -> Message:
    pays = effect.pays or TILE_COSTS
    costs = [
        msg("{water}-water tiles cost {fee}", water=water, fee=fee)
        for water, fee in zip(TILE_COSTS, pays, strict=True)
        if fee != water
    ]
    if len(costs) == len(TILE_COSTS):
        costs = [msg("tiles cost {fees}", fees=joined(pays, "/"))]
    if effect.move_cost:
        costs.append(msg("a move costs {markers}", markers=effect.move_cost))
    return joined(costs, ", ")


def show_card(card: Card) -> Json:
    return {
        **({"id": card.id} if card.id else {}),
        "deck": card.deck,
        "name": card.name,
        "cost": card.cost,
        "effect": None if card.effect is None else effect_fields(card.effect),
        "text": effect_words(card.deck, card.effect),
    }
