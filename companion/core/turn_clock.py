"""The turn clock: the option that sets it up, and the account of each player's time.

Unlike a race, it lies outside a game's rules, which only say who is active.
"""

from dataclasses import dataclass, replace
from typing import Literal, Self, get_args

from companion.core.errors import Malformed
from companion.core.fields import Choice, Field, Int, Json, MapOf, Object, check_distinct
from companion.core.messages import msg
from companion.core.rules import State

Mode = Literal["turn", "bank", "up"]
SWITCHES = ("start", "pause", "resume")  # the commands that work the clock and nothing else
SECONDS = Int(1, 4 * 3600)
INCREMENT = Int(0, 3600)
DEFAULT_SECONDS: dict[Mode, int] = {"turn": 60, "bank": 600}
# What the set-up forms step through.
_MINUTES = (*range(2, 11), 12, *range(15, 61, 5), 75, 90, 120, 150, 180, 240)
SECONDS_STEPS = (5, 10, 15, 20, 30, 45, 60, 90, *(60 * minutes for minutes in _MINUTES))
INCREMENT_STEPS = (0, 1, 2, 3, 5, 10, 15, 20, 30, 45, 60, 90, 120)


class _OwnSeconds(Field):
    """A number, or `{"seconds": n}` as a race's handicap is written."""

    _LONG_FORM = Object({"seconds": SECONDS})

    def read(self, value: object, name: str) -> int:
        if isinstance(value, dict):
            value = self._LONG_FORM.read(value, name)["seconds"]
        return SECONDS.read(value, name)

    def schema(self) -> Json:
        return {"anyOf": [SECONDS.schema(), self._LONG_FORM.schema()]}


# A game takes a turn clock by listing this among its options, as "clock?".
CLOCK = Object(
    {
        "mode": Choice(*get_args(Mode)),
        "seconds?": SECONDS,
        "increment?": INCREMENT,
        "each?": MapOf(_OwnSeconds(), 12),
    }
)


def prepare_clock(asked: Json, names: list[str]) -> Json:
    """The option with its defaults written in, and its names spelt as the players' are."""
    mode = asked["mode"]
    if mode != "bank" and asked.get("increment"):
        raise Malformed(msg("Only a clock in the mode bank has an increment."))
    if mode == "up":
        if "seconds" in asked or asked.get("each"):
            raise Malformed(msg("A clock in the mode up only counts, so it takes no seconds."))
        return {"mode": mode}
    each = asked.get("each", {})
    named = [names[State(names).seat(name)] for name in each]
    check_distinct(named, "each")
    clock = {"mode": mode, "seconds": asked.get("seconds", DEFAULT_SECONDS[mode])}
    if mode == "bank":
        clock["increment"] = asked.get("increment", 0)
    return (clock | {"each": dict(zip(named, each.values(), strict=True))}) if each else clock


@dataclass(frozen=True, slots=True)
class Times:
    """Everyone's time at one moment. Tuples are by seat."""

    mode: Mode
    allowed_ms: tuple[int, ...]  # for a turn, or for the game with the increments so far
    increment_ms: int
    used_ms: tuple[int, ...]
    seat: int | None  # whose time it is
    turn: int = 0  # rises with each turn
    turn_used_ms: int = 0

    @classmethod
    def opening(cls, clock: Json, names: list[str], seat: int | None) -> Self:
        """From a prepared option."""
        each, seconds = clock.get("each", {}), clock.get("seconds", 0)
        allowed = tuple(1000 * each.get(name, seconds) for name in names)
        return cls(
            clock["mode"], allowed, 1000 * clock.get("increment", 0), (0,) * len(names), seat
        )

    @property
    def total_ms(self) -> int:
        return sum(self.used_ms)

    def left_ms(self, seat: int) -> int | None:
        """Below zero once it has run out, and None with no limit."""
        if self.mode == "up":
            return None
        if self.mode == "bank":
            return self.allowed_ms[seat] - self.used_ms[seat]
        return self.allowed_ms[seat] - (self.turn_used_ms if seat == self.seat else 0)

    @property
    def turn_left_ms(self) -> int | None:
        return None if self.seat is None else self.left_ms(self.seat)

    @property
    def turn_ms(self) -> int:
        """What the active player had as the turn began."""
        left = self.turn_left_ms
        return 0 if left is None else max(0, left + self.turn_used_ms)

    def after(self, ms: int) -> Self:
        """Once the clock has run for that long."""
        if self.seat is None or ms <= 0:
            return self
        used = _added(self.used_ms, self.seat, ms)
        return replace(self, used_ms=used, turn_used_ms=self.turn_used_ms + ms)

    def passed_to(self, seat: int | None, *, earns_increment: bool) -> Self:
        allowed = self.allowed_ms
        if earns_increment and self.seat is not None and self.increment_ms:
            allowed = _added(allowed, self.seat, self.increment_ms)
        return replace(self, allowed_ms=allowed, seat=seat, turn=self.turn + 1, turn_used_ms=0)

    def back_to(self, other: Self, *, recharge: bool) -> Self:
        """For an undo or a redo: the turn and the increments as they are in `other`.

        The time since then stays with those who spent it. With `recharge` it all goes to the
        player whose turn it is in `other`.
        """
        if recharge:
            return other.after(self.total_ms - other.total_ms)
        return self if other.turn == self.turn else replace(other, used_ms=self.used_ms)


def _added(values: tuple[int, ...], seat: int, more: int) -> tuple[int, ...]:
    return (*values[:seat], values[seat] + more, *values[seat + 1 :])
