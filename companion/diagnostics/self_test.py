"""Opens the Self-test of the box's menu, on the pins and the reader that the box has open."""

from collections.abc import Iterator
from pathlib import Path

from companion.core.messages import msg
from companion.diagnostics.checks import check_system
from companion.diagnostics.machine import Machine
from companion.diagnostics.parts import pin_findings, reader_finding, working_outputs
from companion.engine.view import View
from companion.panel.scene import ScreenContext
from companion.panel.self_test import Checkup, SelfTest
from companion.settings import OPTIONAL_BUTTONS, Settings
from hardware.findings import Finding
from hardware.gpio.button_check import ButtonCheck
from hardware.gpio.buttons import Buttons
from hardware.gpio.output_check import questions
from hardware.gpio.signals import Signals
from hardware.reader.driver import Status


def open_self_test(
    context: ScreenContext,
    view: View,
    settings: Settings,
    data_dir: Path,
    buttons: Buttons,
    signals: Signals,
    reader: Status | None,
    simulated: bool,
) -> None:
    machine = Machine(model=None, find_ports=list) if simulated else Machine()
    faults, no_pins = buttons.faults | signals.faults, view.notices.get("pins")

    def check() -> Iterator[Finding]:
        yield from check_system(machine, settings, data_dir)
        if no_pins:
            yield Finding(msg("gpio"), "failed", no_pins, msg("Then restart the box."))
        else:
            yield from pin_findings(faults)
        if reader is not None:
            yield reader_finding(machine, settings.dice.port, reader)

    asks = ButtonCheck(buttons, OPTIONAL_BUTTONS, settings.bounce_ms, context.now())
    outputs = {} if no_pins else working_outputs(settings, faults)
    checkup = Checkup(asks, questions(outputs, view.devices["oled"] == "ok"), lambda: list(check()))
    context.push(SelfTest(context, checkup))
