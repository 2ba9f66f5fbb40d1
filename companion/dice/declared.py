"""The dice that the games declare. Asking loads every game's rules."""

from collections.abc import Mapping

from companion.core.dice import Dice
from companion.registry import KINDS, rules_for


def all_dice() -> list[Dice]:
    return [dice for kind in KINDS if (dice := rules_for(kind).dice)]


def all_symbols() -> list[str]:
    return list(dict.fromkeys(symbol for dice in all_dice() for symbol in dice.symbols))


def symbols_for_pips(chosen: Mapping[int, str]) -> dict[int, str]:
    """The settings' choices, over the defaults of the first game that has any."""
    return {**next((dice.pips for dice in all_dice() if dice.pips), {}), **chosen}
