"""Asks for each button in turn, and tells which are dead, stuck, swapped or bouncing.

It has no clock of its own. Pass it every edge, and call `tick` at `due`.
"""

from collections.abc import Collection
from dataclasses import dataclass, field

from companion.core.messages import Message, msg
from hardware.findings import NO_WORDS, Finding, State
from hardware.gpio.buttons import Buttons
from hardware.gpio.pins import pin_name

_LET_GO_S = 2.0
_WAIT_S = 8.0
_STUCK_S = 4.0
_QUIET_S = 0.25  # after a release, for the contact to show whether it bounces
_QUICKEST_FINGER_S = 0.05  # a shorter gap between two presses is the contact's doing
_MAX_BOUNCE_MS = 40
# Directions are translated. Every other button goes by the name on the box's lid.
_ARROW_NAMES = {"up": msg("up"), "down": msg("down"), "left": msg("left"), "right": msg("right")}
_ARROW_LABELS = {"up": msg("UP"), "down": msg("DOWN"), "left": msg("LEFT"), "right": msg("RIGHT")}


@dataclass
class _Press:
    name: str
    released_at: float | None = None
    gap: float = 0.0  # the longest bounce that was taken for a release
    also: set[str] = field(default_factory=set)


def button_label(name: str) -> str:
    return _ARROW_LABELS.get(name, name.upper())


def _part(name: str) -> Message:
    return msg("button {name}", name=_ARROW_NAMES.get(name, name))


def stuck(name: str, pin: int) -> Finding:
    return Finding(
        _part(name),
        "failed",
        msg("{button} is stuck down.", button=button_label(name)),
        msg(
            "Free it, or look for a short from {pin} to ground. On a four-legged switch, "
            "use opposite corners; on a microswitch, COM and NO.",
            pin=pin_name(pin),
        ),
    )


class ButtonCheck:
    """Pressing a button that has already been tested skips the one that is asked for."""

    def __init__(
        self, buttons: Buttons, optional: Collection[str], bounce_ms: int, now: float
    ) -> None:
        self._buttons, self._pins = buttons, buttons.pins
        self._optional, self._bounce_ms = optional, bounce_ms
        self._to_ask = list(buttons.pins)
        self._heard: set[str] = set()
        self._stuck: set[str] = set()
        self._press: _Press | None = None
        self.findings: list[Finding] = []
        self.asking: str | None = None  # None at first, while all buttons are being let go
        self.due: float | None = now + _LET_GO_S  # None once it has finished
        if not buttons.held():
            self._begin(now)

    @property
    def pressed(self) -> bool:
        return self._press is not None

    def edge(self, name: str, down: bool, at: float) -> None:
        press = self._press
        if self.due is None or name in self._stuck or name not in self._pins:
            return
        if self.asking is None:
            if not self._buttons.held():
                self.due = at + _QUIET_S
        elif press is None:
            if down:
                self._press, self.due = _Press(name), at + _STUCK_S
        elif name != press.name:
            if down and press.released_at is None:
                press.also.add(name)
            elif down:  # a quick hand is already on the next one
                self._go_on(at)
                self.edge(name, down, at)
        elif not down:
            press.released_at, self.due = at, at + _QUIET_S
            press.gap = max(press.gap, self._buttons.longest_gap(name))
        elif press.released_at is not None:
            if at - press.released_at < _QUICKEST_FINGER_S:
                press.gap = max(press.gap, at - press.released_at)
            press.released_at, self.due = None, at + _STUCK_S

    def tick(self, now: float) -> None:
        if self.due is not None and now >= self.due:
            self._go_on(now)

    def _go_on(self, now: float) -> None:
        if self.asking is None:
            self._begin(now)
        else:
            self.findings.append(self._judge(self.asking, self._press))
            self._ask_next(now)

    def _begin(self, now: float) -> None:
        self._stuck = self._buttons.held()
        self.findings += [stuck(name, self._pins[name]) for name in sorted(self._stuck)]
        self._ask_next(now)

    def _ask_next(self, now: float) -> None:
        if press := self._press:
            self._heard.add(press.name)
            if press.released_at is None:
                self._stuck.add(press.name)
        self._press = None
        self._to_ask = [name for name in self._to_ask if name not in self._stuck]
        self.asking = self._to_ask.pop(0) if self._to_ask else None
        self.due = now + _WAIT_S if self.asking else None

    def _judge(self, name: str, press: _Press | None) -> Finding:
        label, pin = button_label(name), self._pins[name]

        def found(state: State, detail: Message, fix: Message = NO_WORDS) -> Finding:
            return Finding(_part(name), state, detail, fix)

        if press is not None and press.released_at is None:
            return stuck(press.name, self._pins[press.name])
        if press is None or (press.name in self._heard and press.name != name):
            return found(
                "skipped" if name in self._optional else "failed",
                msg("No press of {button} was seen.", button=label),
                msg(
                    "Check its wires to {pin} and to ground. If it is not fitted, write "
                    "{key} = false under [pins].",
                    pin=pin_name(pin),
                    key=name,
                ),
            )
        if press.also:
            other = min(press.also)
            one, two = (pin_name(self._pins[button]) for button in (press.name, other))
            return found(
                "failed",
                msg(
                    "{pressed} and {other} went down together.",
                    pressed=button_label(press.name),
                    other=button_label(other),
                ),
                msg("Look for a short between {pin} and {other_pin}.", pin=one, other_pin=two),
            )
        if press.name != name:
            actual = self._pins[press.name]
            return found(
                "failed",
                msg(
                    "{button} is swapped: it acts as {pressed}.",
                    button=label,
                    pressed=button_label(press.name),
                ),
                msg(
                    "Move its wire from {wrong_pin} to {pin}. Or write {key} = {gpio} "
                    "under [pins], and give {other_key} another GPIO.",
                    wrong_pin=pin_name(actual),
                    pin=pin_name(pin),
                    key=name,
                    gpio=actual,
                    other_key=press.name,
                ),
            )
        gap_ms = round(press.gap * 1000)
        if gap_ms < self._bounce_ms * 2 / 3:
            return found("ok", msg("{button} works.", button=label))
        wanted = max(gap_ms, self._bounce_ms) + 5
        twice = press.gap >= self._bounce_ms / 1000
        return found(
            "failed" if twice else "warning",
            msg("{button} bounces for {ms} ms, and counted twice.", button=label, ms=gap_ms)
            if twice
            else msg("{button} bounces for {ms} ms, and may count twice.", button=label, ms=gap_ms),
            msg("Set bounce_ms = {ms}, or replace the switch.", ms=wanted)
            if wanted <= _MAX_BOUNCE_MS
            else msg("Replace the switch."),
        )
