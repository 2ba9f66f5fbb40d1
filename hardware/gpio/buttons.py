"""Push buttons wired to ground. One press is one down and one up, however it bounces.

A press counts from its first edge, so debouncing never delays it. Only the release waits, until
the contact has stayed open for the bounce time.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from companion.core.messages import Message
from hardware.gpio.pins import pin_fault
from hardware.scheduler import Cancellable, Scheduler

# lgpio reports a level once it has lasted this long, which keeps out electrical spikes.
_SPIKE_S = 0.001

OnEdge = Callable[[str, bool, float], None]


class Buttons:
    """`on_edge(name, is_down, when)` runs on the scheduler's thread."""

    def __init__(
        self,
        pins: Mapping[str, int],
        factory: Any,
        scheduler: Scheduler,
        on_edge: OnEdge,
        bounce_s: float,
    ) -> None:
        self.faults: dict[str, Message] = {}
        self.pins: dict[str, int] = {}  # of those that work
        self._buttons: dict[str, _Button] = {}
        for name, pin in pins.items():
            button = _Button(scheduler, partial(on_edge, name), bounce_s)
            try:
                button.open(pin, factory)
            except Exception as error:  # each back end has errors of its own
                button.close()
                self.faults[name] = pin_fault(pin, error)
            else:
                self._buttons[name], self.pins[name] = button, pin

    def held(self) -> set[str]:
        """The buttons whose contacts are closed now, counted as a press or not."""
        return {name for name, button in self._buttons.items() if button.contact}

    def longest_gap(self, name: str) -> float:
        """The longest that the contact bounced open during the button's latest press."""
        return self._buttons[name].longest_gap

    def close(self) -> None:
        for button in self._buttons.values():
            button.close()


class _Button:
    def __init__(
        self, scheduler: Scheduler, on_edge: Callable[[bool, float], None], bounce_s: float
    ) -> None:
        self._scheduler, self._on_edge, self._bounce_s = scheduler, on_edge, bounce_s
        self._device: Any = None
        self._delay = 0.0
        self._pressed = False  # a down has been reported, and its up has not
        self._opened_at = 0.0
        self._settling: Cancellable | None = None
        self.contact = False
        self.longest_gap = 0.0

    def open(self, pin: int, factory: Any) -> None:
        from gpiozero import InputDevice  # Button would poll for holds, on a thread of its own

        self._device = InputDevice(pin, pull_up=True, pin_factory=factory)
        # RPi.GPIO's filter drops edges instead of delaying them, and would lose releases.
        if type(factory).__name__ == "LGPIOFactory":
            self._device.pin.bounce = self._delay = _SPIKE_S
        self._device.pin.edges = "both"
        self.contact = self._device.is_active
        self._device.pin.when_changed = self._changed

    def close(self) -> None:
        device, self._device = self._device, None
        if device is not None:
            with suppress(Exception):
                device.pin.when_changed = None
            with suppress(Exception):
                device.close()

    def _changed(self, _ticks: float, level: int) -> None:
        """On the back end's one thread, where an exception would end every button."""
        self._scheduler.soon(partial(self._edge, not level, self._scheduler.now() - self._delay))

    def _edge(self, contact: bool, when: float) -> None:
        if contact == self.contact or self._device is None:
            return
        self.contact = contact
        if not contact:
            self._opened_at = when
            self._settling = self._scheduler.at(when + self._delay + self._bounce_s, self._release)
            return
        if self._settling is not None:
            self._settling.cancel()
            self._settling = None
            if when - self._opened_at < self._bounce_s:
                self.longest_gap = max(self.longest_gap, when - self._opened_at)
                return
        try:
            self._release()  # still owed if the scheduler was busy between two quick presses
        finally:
            self._pressed, self.longest_gap = True, 0.0
            self._on_edge(True, when)

    def _release(self) -> None:
        self._settling = None
        if self._pressed and self._device is not None:
            self._pressed = False
            self._on_edge(False, self._opened_at)
