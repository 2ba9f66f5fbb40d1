"""The doctor's checks for the box's own menu, made on the parts that the box already holds."""

from collections.abc import Mapping
from pathlib import Path

from companion.doctor.checks import check_system
from companion.doctor.machine import Machine
from companion.doctor.parts import judge_pins, judge_reader, working_outputs
from companion.panel.desk import Desk
from companion.panel.self_test import Checkup, SelfTest
from companion.settings import OPTIONAL_BUTTONS, Settings
from hardware.button_check import ButtonCheck
from hardware.buttons import Buttons
from hardware.findings import Finding
from hardware.output_check import questions
from hardware.reader import Status


def open_self_test(
    desk: Desk,
    machine: Machine,
    settings: Settings,
    data_dir: Path,
    buttons: Buttons,
    output_faults: Mapping[str, str],
    reader: Status,
) -> None:
    faults = {**buttons.faults, **output_faults}

    def check() -> list[Finding]:
        named = bool(settings.dice.port)
        expected = named or bool(list(machine.find_ports()))
        return [
            *check_system(machine, settings, data_dir),
            *judge_pins(faults),
            judge_reader(reader, expected=expected, named=named),
        ]

    asks = ButtonCheck(buttons, settings.buttons, OPTIONAL_BUTTONS, settings.bounce_ms, desk.now())
    outputs = questions(working_outputs(settings, faults), settings.oled.enabled)
    desk.push(SelfTest(desk, Checkup(asks, outputs, check)))
