"""What a line of a player's ledger was for: as data for the state, and as a message.

Saved games hold these messages in English too, so a change of wording changes how they replay.
"""

from functools import lru_cache
from typing import Literal

from companion.core.messages import Message, msg
from companion.games.tinners.rules.words import ore_words

# Tuples, since a snapshot holds one for every line. An area is given by its name at the time.
Payment = (
    tuple[Literal["start", "pasties", "adjust", "set_prices", "unsell", "uninvest", "overflow"]]
    | tuple[Literal["sell", "set_sale"], int, int]  # tin, copper
    | tuple[Literal["mine"], str, int, int]  # area, tin, copper
    | tuple[Literal["build_mine"], str]  # area
    | tuple[Literal["invest"], int]  # points
)

_LABELS = {
    "start": msg("Starting money"),
    "pasties": msg("Pasties"),
    "adjust": msg("Correction"),
    "set_prices": msg("Sale at the corrected price"),
    "unsell": msg("Sale taken back"),
    "uninvest": msg("Investment taken back"),
    "overflow": msg("Further entries"),
}


@lru_cache(maxsize=512)  # every command publishes every ledger afresh
def describe(payment: Payment) -> Message:
    match payment:
        case ("sell", int(tin), int(copper)):
            return msg("Sold {ores}", ores=ore_words(tin, copper))
        case ("set_sale", int(tin), int(copper)):
            return msg("Sale corrected to {ores}", ores=ore_words(tin, copper))
        case ("mine", str(area), int(tin), int(copper)):
            return msg("Mined {ores} in {area}", ores=ore_words(tin, copper), area=area)
        case ("build_mine", str(area)):
            return msg("Mine in {area}", area=area)
        case ("invest", int(points)):
            return msg("Invested for {points} points", points=points)
    return _LABELS[payment[0]]
