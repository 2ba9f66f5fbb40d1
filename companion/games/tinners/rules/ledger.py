"""What a line of a player's ledger was for: as data for the state, and as a message."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from companion.core.messages import Message, msg
from companion.games.tinners.rules.words import ore_words

PaymentKind = Literal[
    "start", "build_mine", "mine", "pasties", "sell", "invest", "adjust", "set_prices", "set_sale",
    "unsell", "uninvest", "overflow",
]  # fmt: skip

# Saved games hold these in English too, so a change of wording changes how they replay.
_TEMPLATES: dict[PaymentKind, Message] = {
    "start": msg("Starting money"),
    "build_mine": msg("Mine in {area}"),
    "mine": msg("Mined {ores} in {area}"),
    "pasties": msg("Pasties"),
    "sell": msg("Sold {ores}"),
    "invest": msg("Invested for {points} points"),
    "adjust": msg("Correction"),
    "set_prices": msg("Sale at the corrected price"),
    "set_sale": msg("Sale corrected to {ores}"),
    "unsell": msg("Sale taken back"),
    "uninvest": msg("Investment taken back"),
    "overflow": msg("Further entries"),
}


@dataclass(frozen=True)
class Payment:
    kind: PaymentKind
    area: str = ""  # its name at the time
    ore: tuple[int, int] = (0, 0)  # tin and copper
    points: int = 0


@lru_cache(maxsize=512)  # every command publishes every ledger afresh
def describe(payment: Payment) -> Message:
    arguments = {"area": payment.area, "ores": ore_words(*payment.ore)}
    return Message(_TEMPLATES[payment.kind].template, {**arguments, "points": payment.points})
