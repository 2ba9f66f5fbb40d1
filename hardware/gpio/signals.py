"""The green and red LEDs and the buzzer, and the short signals that they play together."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from companion.core.messages import Message
from hardware.gpio.pins import pin_fault
from hardware.scheduler import Cancellable, Scheduler


class _Step(NamedTuple):
    ms: int
    tone: int = 0
    green: bool = False
    red: bool = False


_green = partial(_Step, green=True)
_red = partial(_Step, red=True)
_both = partial(_Step, green=True, red=True)
_REST = _Step(0)

# Good news is green and rises; bad news is red and falls. Rhythm and light alone also tell them
# apart, for a buzzer with one pitch of its own and for a muted box.
SIGNALS: dict[str, tuple[_Step, ...]] = {
    "start": (_both(70, 1047), _Step(50), _both(70, 1047), _Step(50), _green(260, 2093)),
    "go": (_both(70, 1568), _both(130)),
    "ok": (_green(45, 2093), _green(55, 2637), _green(200)),
    "lost": (_red(140, 523), _red(260, 349), _red(300)),
    "trap": (_red(70, 1175), _red(40, 831), _Step(50)) * 3 + (_red(300),),
    "exit": (
        *(_green(80, 1047), _Step(20), _green(80, 1319), _Step(20), _green(80, 1568), _Step(20)),
        *(_green(300, 2093), _green(600)),
    ),
    "tick": (_red(30, 1760), _red(50)),
    "time_up": (_red(220, 440), _Step(70), _red(220, 440), _Step(70), _red(600, 330), _red(500)),
    "win": (
        *(_green(110, 1568), _Step(30), _red(110, 1568), _Step(30), _green(110, 1568), _Step(30)),
        *(_both(260, 2093), _green(130, 1760), _red(130, 2093), _both(480, 2637), _green(600)),
    ),
    "warn": (_both(120, 880), _Step(90), _both(120, 880)),
    "refuse": (_red(70, 262), _Step(50), _red(70, 262)),
    "undo": (_green(60, 1319), _Step(20), _red(90, 988)),
    "click": (_Step(12, 2349),),
    "ask": (_green(80, 1175), _Step(60), _green(140, 1568)),
}

# Each part by itself, for the self-test.
_ALONE = {
    "green": (_green(350), _Step(150)) * 2,
    "red": (_red(350), _Step(150)) * 2,
    "buzzer": (_Step(150, 1047), _Step(100), _Step(150, 2093)),
}
_RETRY_S = 0.05
# lgpio's thread wakes once a cycle even at duty 0, and nothing else can wake it for the next tone.
# So a silence keeps the last note's quick cycle while a race's next step may follow. Then it takes
# one about as slow as the lowest note's, and at last the pace at which the thread wakes with no
# pulses at all. Stopping them outright would save no more, and could leave the pin high.
READY_S, SILENT_HZ = 2.0, 250
ASLEEP_S, ASLEEP_HZ = 30.0, 50


class Signals:
    """`play` is for the scheduler's thread. `on_change(green, red, hertz)` follows the pins."""

    def __init__(
        self,
        green: int | None,
        red: int | None,
        buzzer: int | None,
        factory: Any,
        scheduler: Scheduler,
        on_change: Callable[[bool, bool, int], None],
    ) -> None:
        self.faults: dict[str, Message] = {}
        self._scheduler, self._on_change = scheduler, on_change
        self._lock = threading.RLock()
        self._pins = {"buzzer": buzzer, "green": green, "red": red}
        self._devices: dict[str, Any] = {}
        self._written: dict[str, int | None] = dict.fromkeys(self._pins, 0)  # None: not known
        self._step = _REST
        self._shown = (False, False, 0)
        self._next: Cancellable | None = None
        self._muted = self._closed = False
        self._asleep = True
        for name, pin in self._pins.items():
            if pin is not None:
                self._open(name, pin, factory)

    @property
    def muted(self) -> bool:
        return self._muted

    @muted.setter
    def muted(self, muted: bool) -> None:
        with self._lock:
            self._muted = muted
            self._write(self._step)
        self._tell()

    def play(self, name: str) -> None:
        """Replaces whatever was playing."""
        self._play(SIGNALS.get(name) or _ALONE[name])

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._write(_REST)
            while self._devices:
                with suppress(Exception):
                    self._devices.popitem()[1].close()
        self._tell()

    def _open(self, name: str, pin: int, factory: Any) -> None:
        from gpiozero import OutputDevice, PWMOutputDevice

        try:
            # TonalBuzzer would not do: its stop() can leave the pin high.
            buzzer = partial(PWMOutputDevice, frequency=ASLEEP_HZ)
            kind = buzzer if name == "buzzer" else OutputDevice
            self._devices[name] = kind(pin, pin_factory=factory)
        except Exception as error:  # each back end has errors of its own
            self.faults[name] = pin_fault(pin, error)

    def _play(self, steps: tuple[_Step, ...]) -> None:
        with self._lock:
            if self._closed:
                return
            self._write(steps[0] if steps else _REST)
            if self._next is not None:
                self._next.cancel()
            if steps or None in self._written.values():
                wait = steps[0].ms / 1000 if steps else _RETRY_S
                if self._asleep:  # a click could be over before the slow cycle is
                    wait, self._asleep = wait + 1 / ASLEEP_HZ, False
                rest = partial(self._play, steps[1:]) if steps else self._give_up
                self._next = self._scheduler.at(self._scheduler.now() + wait, rest)
            else:
                self._next = self._scheduler.at(self._scheduler.now() + READY_S, self._slow_down)
        self._tell()

    def _give_up(self) -> None:
        """A last try at switching off. A pin that still refuses is let go, ending its pulses."""
        with self._lock:
            self._write(_REST)
            for name in [name for name in self._devices if self._written[name] is None]:
                self._written[name] = 0
                with suppress(Exception):
                    self._devices.pop(name).close()
            self._slow_down()

    def _slow_down(self) -> None:
        self._set_silent_cycle(SILENT_HZ)
        self._next = self._scheduler.at(self._scheduler.now() + ASLEEP_S, self._fall_asleep)

    def _fall_asleep(self) -> None:
        self._set_silent_cycle(ASLEEP_HZ)
        self._asleep = True

    def _set_silent_cycle(self, hertz: int) -> None:
        # If this fails, the buzzer is still silent, and the next tone reports the fault.
        with self._lock, suppress(Exception):
            if buzzer := self._devices.get("buzzer"):
                buzzer.frequency = hertz

    def _write(self, step: _Step) -> None:
        self._step = step
        tone = 0 if self._muted else step.tone
        for name, value in (("buzzer", tone), ("green", step.green), ("red", step.red)):
            device = self._devices.get(name)
            if device is None or value == self._written[name]:
                continue
            try:
                if name == "buzzer" and value:
                    device.frequency = value
                    device.value = 0.5
                else:
                    device.value = value
            except Exception as error:
                self._written[name] = None
                self.faults[name] = pin_fault(self._pins[name] or 0, error)
            else:
                self._written[name] = value
                self.faults.pop(name, None)

    def _tell(self) -> None:
        step = self._step
        shown = (step.green, step.red, 0 if self._muted else step.tone)
        if shown != self._shown:
            self._shown = shown
            self._on_change(*shown)
