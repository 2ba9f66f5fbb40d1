"""Checks of the parts that only one program can hold: the pins and the dice reader."""

import time
from collections.abc import Iterator, Mapping

from companion.core.messages import Message, msg
from companion.diagnostics.machine import STOP_THE_BOX, Machine
from companion.settings import Settings
from hardware.findings import NO_WORDS, Finding, State
from hardware.reader.driver import Reader, Status

_LISTEN_S = 5.0  # a board that resets as its port opens, and then the wait for its HELLO


def working_outputs(settings: Settings, faults: Mapping[str, Message]) -> dict[str, int]:
    pins = {"green": settings.green, "red": settings.red, "buzzer": settings.buzzer}
    return {name: pin for name, pin in pins.items() if pin is not None and name not in faults}


def pin_findings(faults: Mapping[str, Message]) -> Iterator[Finding]:
    for name, fault in faults.items():
        yield Finding(
            msg("pins"),
            "failed",
            msg("The pin for {key} cannot be used ({fault}).", key=name, fault=fault),
            msg(
                "Stop the program that has it (`{command}` names it; for the box, "
                "`{other_command}`), turn off 1-Wire or SPI1, or choose another pin under "
                "[pins].",
                command="gpioinfo",
                other_command=STOP_THE_BOX,
            ),
        )
    if not faults:
        yield Finding(msg("pins"), "ok", msg("Every pin in the settings could be opened."))


def check_reader(machine: Machine, port: str | None) -> Iterator[Finding]:
    seen = [Status("absent", NO_WORDS)]
    reader = Reader(port, lambda line: None, seen.append, find_ports=machine.find_ports)
    deadline = time.monotonic() + _LISTEN_S
    try:
        reader.step()
        waiting = port or list(machine.find_ports())
        while waiting and seen[-1].state == "absent" and time.monotonic() < deadline:
            reader.step(wait=True)
    finally:
        reader.close()
    yield reader_finding(machine, port, seen[-1])


def reader_finding(machine: Machine, port: str | None, status: Status) -> Finding:
    state, detail = status.state, status.detail
    if state == "ok":
        return Finding(msg("dice reader"), "ok", detail)
    if state == "absent" and not port and not list(machine.find_ports()):
        return Finding(msg("dice reader"), "skipped", msg("None is plugged in. It is optional."))
    verdict: State = "failed" if port or state == "failed" else "warning"  # it may be no reader
    fix = msg(
        "Use a USB cable that carries data. With the box stopped, `{command}` shows "
        "what the reader sends. One that never says HELLO must be named: port under "
        "[dice].",
        command="companion dice",
    )
    return Finding(msg("dice reader"), verdict, detail, fix)
