"""Builds the whole box from its settings and a platform. Nothing else wires its parts together."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion.app.phone_page import PhonePage
from companion.app.platform import Platform
from companion.core.listeners import Listeners
from companion.core.messages import msg
from companion.dice.link import DiceLink
from companion.engine.engine import Engine
from companion.engine.join_info import JoinInfo
from companion.engine.view import View
from companion.panel.panel import Panel
from companion.panel.virtual_panel import VirtualPanel
from companion.settings import Settings
from companion.storage.language_note import note_language, noted_language
from companion.storage.store import Store
from hardware.gpio.button_check import button_label
from hardware.gpio.buttons import Buttons
from hardware.gpio.signals import Signals

if TYPE_CHECKING:
    from companion.dice.camera_link.link import CameraLink
_OUTPUTS = {"green": msg("GREEN"), "red": msg("RED"), "buzzer": msg("BUZZER")}


class Box:
    """No thread runs until `start`, so a simulation can step the parts by hand."""

    def __init__(self, settings: Settings, folder: Path, platform: Platform) -> None:
        self._settings, self._folder, self._platform = settings, folder, platform
        loop = self.loop = platform.loop
        self.oled = platform.oled
        self.store = Store(folder, loop.now)
        engine = self.engine = Engine(loop, self.store, platform.chance, platform.system_clock)
        self.approvals = engine.approvals
        self.network = platform.network(lambda: loop.soon(self.panel.hotspot.network_changed))
        web, dice, pins = settings.web, settings.dice, platform.pins
        self.join_info = JoinInfo(engine.preferences, self.network, web.host, web.port)

        lights = Listeners[[bool, bool, int]]()
        green, red, buzzer = (
            pin if pins else None for pin in (settings.green, settings.red, settings.buzzer)
        )
        self.signals = Signals(green, red, buzzer, pins, loop, lights)
        self.buttons = Buttons(
            settings.buttons if pins else {}, pins, loop, self._edge, settings.bounce_ms / 1000
        )
        if self.oled:
            report = partial(engine.health.set_device, "oled")
            self.oled.add_status_listener(lambda status: loop.soon(partial(report, status)))
            report(self.oled.status)

        self.camera = engine.camera = self._open_camera()
        self.panel: Panel = Panel(
            loop,
            engine,
            self.store,
            self.approvals,
            self.join_info,
            self.oled,
            self.signals,
            frozenset(settings.buttons),
            platform.shut_down,
            platform.in_background,
            self.network,
            self._open_self_test,
            has_buttons=bool(self.buttons.pins),
        )
        self.virtual_panel = VirtualPanel(self.panel)
        lights.add(self.virtual_panel.set_lights)
        ports = platform.serial_ports
        self.dice = DiceLink(engine, dice.port, dice.pips, find_ports=ports) if ports else None
        self.page = PhonePage(engine, self.join_info, self.virtual_panel, web, platform.listen)
        self._report_pin_faults()
        self._noted_language = noted_language(folder)
        self._note_language(engine.view)
        engine.publisher.on_view.add(self._note_language)

    def start(self) -> None:
        """The page is last, since the web stack is slow to load and the buttons must not wait."""
        for part in (
            self.store,
            self.oled,
            self.loop,
            self.network,
            self.dice,
            self.camera,
            self.page,
        ):
            if part:
                part.start()

    def close(self) -> None:
        """Silence comes first, since saving may be slow."""
        self.signals.close()
        self.page.stop()
        self.loop.stop()
        self.buttons.close()
        if self.oled:
            self.oled.close()
        self.engine.table.close()
        self.store.close()
        if self.dice:
            self.dice.close()
        if self.camera:
            self.camera.close()
        self.network.close()
        self.page.wait()

    def _open_camera(self) -> "CameraLink | None":
        if not (camera := self._platform.camera):
            return None
        from companion.dice.camera_link.link import CameraLink  # most boxes have no use for it

        pips, in_background = self._settings.dice.pips, self._platform.in_background
        return CameraLink(self.engine, camera, self._folder, pips, in_background)

    def _note_language(self, view: View) -> None:
        if (code := view.preferences.language) != self._noted_language:
            self._noted_language = code
            self._platform.in_background(partial(note_language, self._folder, code))

    def _edge(self, button: str, down: bool, at: float) -> None:
        self.panel.edge(button, down, at)

    def _report_pin_faults(self) -> None:
        notice = self.engine.health.notice
        if fault := self._platform.pins_fault:
            notice("pins", msg("No buttons, LEDs or buzzer. {fault}", fault=fault))
        for name, fault in (self.buttons.faults | self.signals.faults).items():
            text = msg(
                "{part} does not work. {fault}. "
                "Free that pin, or choose another under [pins] in settings.toml.",
                part=_OUTPUTS.get(name) or button_label(name),
                fault=fault,
            )
            notice(f"pin {name}", text)

    def _open_self_test(self) -> None:
        from companion.diagnostics.self_test import open_self_test  # not needed to start

        open_self_test(
            self.panel.context,
            self.engine.view,
            self._settings,
            self._folder,
            self.buttons,
            self.signals,
            self.dice.status if self.dice else None,
            self._platform.simulated,
        )
