"""What a card can do: the fields that describe it, and its words."""

from companion.core.errors import Malformed
from companion.core.fields import Choice, Field, Int, Json, ListOf, Object, counted
from companion.games.trailhead.rules.state import (
    MAX_MARKERS,
    SUPPLIES,
    TILE_COSTS,
    Card,
    Effect,
    Hiker,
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
    "move_cost?": Int(1, MAX_MARKERS + 1),
}
GREEN_FIELDS: dict[str, Field] = {
    **STANDING_FIELDS,
    "steps?": _CHANGE,
    "skip?": Int(0, MAX_CHANGE),
    "who?": Choice("self", "chosen", "others", "all"),
}
EFFECT = Object(GREEN_FIELDS)

_WHO = {"self": "", "chosen": "A chosen player: ", "others": "The others: ", "all": "Everyone: "}
_WHOSE_COSTS = {
    "self": "{} this turn",
    "chosen": "A chosen player, for a turn: {}",
    "others": "The others, next turn: {}",
    "all": "Everyone, for a turn: {}",
}
_NOTHING = vars(Effect())


def check_effect(deck: str, effect: Json) -> None:
    for key in effect:
        if deck != "green" and f"{key}?" not in STANDING_FIELDS:
            raise Malformed(f"Only a green card's effect can have {key}.")


def effect_fields(effect: Effect) -> Json:
    return {key: value for key, value in vars(effect).items() if value != _NOTHING[key]}


def signed(change: int, supply: str) -> str:
    return f"{'-' if change < 0 else '+'}{amount(abs(change), supply)}"


def give(hiker: Hiker, amounts: dict[str, int]) -> list[str]:
    """Adds to the supplies, taking no more than is there, and says what changed."""
    changes = []
    for supply, wanted in amounts.items():
        held = getattr(hiker, supply)
        if change := max(wanted, -held):
            setattr(hiker, supply, held + change)
            changes.append(signed(change, supply))
    return changes


def effect_words(deck: str, effect: Effect | None) -> str:
    """Such as "+1 water a turn". Empty for a card that the box does nothing about."""
    if effect is None:
        return ""
    amounts = [signed(n, supply) for supply in SUPPLIES if (n := getattr(effect, supply))]
    if effect.steps:
        way = "forward" if effect.steps > 0 else "back"
        amounts.append(f"{counted(abs(effect.steps), 'tile')} {way}")
    if effect.skip:
        amounts.append(f"miss {counted(effect.skip, 'turn')}")
    costs = [
        f"{water}-water tiles cost {pay}"
        for water, pay in zip(TILE_COSTS, effect.pays or TILE_COSTS, strict=True)
        if pay != water
    ]
    if len(costs) == len(TILE_COSTS):
        costs = [f"tiles cost {'/'.join(map(str, effect.pays or []))}"]
    if effect.move_cost:
        costs.append(f"a move costs {effect.move_cost}")
    green = deck == "green"
    parts = []
    if amounts:
        parts.append(_WHO[effect.who] + ", ".join(amounts) + ("" if green else " a turn"))
    if costs:
        parts.append((_WHOSE_COSTS[effect.who] if green else "{}").format(", ".join(costs)))
    return "; ".join(parts)


def card_words(card: Card) -> str:
    return card.name or f"{'an' if card.deck == 'explore' else 'a'} {card.deck} card"


def show_card(card: Card) -> Json:
    return {
        **({"id": card.id} if card.id else {}),
        "deck": card.deck,
        "name": card.name,
        "cost": card.cost,
        "effect": None if card.effect is None else effect_fields(card.effect),
        "text": effect_words(card.deck, card.effect),
    }
