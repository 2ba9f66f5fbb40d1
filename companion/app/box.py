"""The one place that wires the box's parts together."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from companion.core.listeners import Listeners
from companion.engine.engine import Engine
from companion.engine.join_info import JoinInfo
from companion.engine.loop import Loop
from companion.panel.panel import Panel
from companion.panel.virtual_panel import VirtualPanel
from companion.settings import Settings
from companion.storage.store import Store
from hardware.gpio.buttons import Buttons
from hardware.gpio.signals import Signals
from hardware.network.manager import AnyNetwork
from hardware.oled.display import Oled
from hardware.reader.driver import Status


@dataclass(frozen=True)
class Parts:
    """All that differs between a Pi, the simulator and a test."""

    loop: Loop
    oled: Oled | None
    pins: Any  # a gpiozero pin factory, or None if the pins could not be opened
    network: Callable[[Callable[[], None]], AnyNetwork]  # given what to call on a change
    shut_down: Callable[[], object]
    in_background: Callable[[Callable[[], Any]], Future[Any]]
    chance: Random
    wall_clock: Callable[[], float]
    simulated: bool = True
    no_pins: str | None = None  # why not, and the cure


class Box:
    """Made and closed while the loop is not running, or on its thread. It starts no thread."""

    def __init__(self, settings: Settings, folder: Path, parts: Parts) -> None:
        loop = self.loop = parts.loop
        self.oled = parts.oled
        self.store = Store(folder, loop.now)
        self.engine = Engine(loop, self.store, parts.chance, parts.wall_clock)
        self.approvals = self.engine.approvals
        self.network = parts.network(lambda: loop.soon(self.panel.hotspot.network_changed))
        web = settings.web
        self.join_info = JoinInfo(self.engine.preferences, self.network, web.host, web.port)
        self.reader_status: Callable[[], Status | None] = lambda: None

        def self_test() -> None:
            from companion.tools.doctor.in_service import open_self_test  # not needed to start

            context, view, reader = self.panel.context, self.engine.view, self.reader_status()
            open_self_test(
                context, view, settings, folder, self.buttons, self.signals, reader, parts.simulated
            )

        has_pins = parts.pins is not None
        green, red, buzzer = (
            pin if has_pins else None for pin in (settings.green, settings.red, settings.buzzer)
        )
        lights = Listeners[[bool, bool, int]]()
        self.signals: Signals = Signals(green, red, buzzer, parts.pins, loop, lights)
        if self.oled:
            self.oled.add_status_listener(
                lambda status: loop.soon(lambda: self.engine.health.set_device("oled", status))
            )
            self.engine.health.set_device("oled", self.oled.status)
        self.buttons: Buttons = Buttons(
            settings.buttons if has_pins else {},
            parts.pins,
            loop,
            lambda *edge: self.panel.edge(*edge),
            settings.bounce_ms / 1000,
        )
        self.panel: Panel = Panel(
            loop,
            self.engine,
            self.store,
            self.approvals,
            self.join_info,
            self.oled,
            self.signals,
            frozenset(settings.buttons),
            parts.shut_down,
            parts.in_background,
            self.network,
            self_test,
            has_buttons=bool(self.buttons.pins),
        )
        self.virtual_panel = VirtualPanel(self.panel)
        lights.add(self.virtual_panel.set_lights)
        if parts.no_pins:
            self.engine.health.notice("pins", f"No buttons, LEDs or buzzer. {parts.no_pins}")
        for name, fault in (self.buttons.faults | self.signals.faults).items():
            self.engine.health.notice(
                f"pin {name}",
                f"{name.upper()} does not work. {fault}. "
                "Free that pin, or choose another under [pins] in settings.toml.",
            )

    def close(self) -> None:
        """Silence comes first, since saving may be slow."""
        self.signals.close()
        self.buttons.close()
        if self.oled:
            self.oled.close()
        self.engine.table.close()
        self.store.close()
