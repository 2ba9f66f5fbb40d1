"""`companion doctor`: runs every check, and prints the findings as text or as JSON."""

import json
import os
import platform
import sys
import textwrap
from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import asdict, replace
from importlib import metadata
from pathlib import Path

from companion.core.errors import Malformed
from companion.core.messages import msg
from companion.diagnostics.camera import check_camera
from companion.diagnostics.checks import catch_errors, check_system
from companion.diagnostics.machine import STOP_THE_BOX, Machine
from companion.diagnostics.parts import check_reader
from companion.dice.declared import symbols_for_pips
from companion.engine.loop import Loop
from companion.settings import (
    CameraSettings,
    Settings,
    default_data_dir,
    find_settings,
    load_settings,
)
from companion.tools.doctor.wiring import Console, Terminal, WiringTest
from hardware.findings import Finding

_PACKAGES = ("tabletop-companion", "gpiozero", "lgpio", "RPi.GPIO", "luma.oled", "pillow")
_PACKAGES_OF_CAMERA = ("numpy", "opencv-python-headless")
_INTERRUPTED = 130


def doctor(
    data_dir: Path | None,
    config: Path | None,
    as_json: bool,
    machine: Machine | None = None,
    camera: CameraSettings | None = None,
) -> int:
    """The exit status: 1 if anything failed."""
    machine = machine or Machine()
    if data_dir is None:
        installed = os.path.exists(machine.installed_data)
        data_dir = machine.installed_data if installed else default_data_dir()
    attended = not as_json and all(end and end.isatty() for end in (sys.stdin, sys.stdout))
    settings, read = _read_settings(find_settings(config, data_dir))
    if settings and camera:
        settings = replace(settings, camera=camera)
    findings = [read]
    checks = examine(machine, settings, data_dir, Terminal() if attended else None, Loop())
    if as_json:
        findings += checks
        print(json.dumps(_report(machine, settings, findings), indent=2))
    else:
        try:
            with closing(checks):  # which silences the buzzer
                print(_as_text(read), flush=True)
                for finding in checks:
                    findings.append(finding)
                    print(_as_text(finding), flush=True)
        except KeyboardInterrupt:
            print(f"\nStopped early. So far: {_tally(findings)}.")
            return _INTERRUPTED
        print(f"\n{_tally(findings).capitalize()}.")
    return int(any(finding.state == "failed" for finding in findings))


def examine(
    machine: Machine, settings: Settings | None, data_dir: Path, console: Console | None, loop: Loop
) -> Generator[Finding, None, None]:
    yield from check_system(machine, settings, data_dir)
    if settings is None:  # the default pins might be wired to anything
        yield Finding(
            msg("wiring"), "skipped", msg("It is not tested until the settings can be read.")
        )
    elif machine.box_is_running(data_dir):
        yield Finding(
            msg("wiring"),
            "skipped",
            msg("The box is running, and holds the pins, the OLED and the dice reader."),
            msg(
                "Choose Self-test in its menu, or stop it (`{command}`) and run this again.",
                command=STOP_THE_BOX,
            ),
        )
        if settings.camera.source:
            fix = msg(
                "Look at its picture on a phone, or stop the box (`{command}`).",
                command=STOP_THE_BOX,
            )
            yield Finding(
                msg("camera"), "skipped", msg("The box is running, and has the camera."), fix
            )
    else:
        yield from catch_errors(msg("dice reader"), check_reader(machine, settings.dice.port))
        if settings.camera.source:
            yield from catch_errors(msg("camera"), check_camera(settings.camera.source, data_dir))
        if machine.model is not None:
            yield from catch_errors(
                msg("wiring"), WiringTest(machine, settings, console, loop).run()
            )


def _read_settings(path: Path | None) -> tuple[Settings | None, Finding]:
    try:
        settings = load_settings(path)
    except Malformed as error:
        fix = msg("Mend the file. docs/settings.md lists every key.")
        return None, Finding(msg("settings"), "failed", error.message, fix)
    detail = (
        msg("{file} is in order.", file=str(path))
        if path
        else msg("There is no file, so the defaults hold.")
    )
    return settings, Finding(msg("settings"), "ok", detail)


def _as_text(finding: Finding) -> str:
    state = finding.state.upper() if finding.is_trouble else finding.state
    head = f"{state:8} {finding.part:13} "
    wrapper = textwrap.TextWrapper(100, break_long_words=False, break_on_hyphens=False)
    wrapper.initial_indent, wrapper.subsequent_indent = head, " " * len(head)
    text = wrapper.fill(finding.detail)
    if finding.fix:  # on one line, so that a command in it can be copied
        text += f"\n{' ' * len(head)}{'Fix: ' * finding.is_trouble}{finding.fix}"
    return text


def _tally(findings: list[Finding]) -> str:
    count = [finding.state for finding in findings].count
    warnings = "1 warning" if count("warning") == 1 else f"{count('warning')} warnings"
    return f"{count('ok')} ok, {count('failed')} failed, {warnings}, {count('skipped')} skipped"


def _report(
    machine: Machine, settings: Settings | None, findings: list[Finding]
) -> dict[str, object]:
    """Nothing in it comes from inside the database, where the join code and the names are."""
    if settings:
        dice = replace(settings.dice, pips=symbols_for_pips(settings.dice.pips))
        settings = replace(settings, dice=dice)
    versions = {}
    for package in (*_PACKAGES, *_PACKAGES_OF_CAMERA):
        with suppress(metadata.PackageNotFoundError):
            versions[package] = metadata.version(package)
    return {
        "ok": not any(finding.state == "failed" for finding in findings),
        "findings": [finding._asdict() for finding in findings],
        "system": {
            "model": machine.model,
            "platform": platform.platform(),
            "python": platform.python_version(),
            "packages": versions,
            "settings": asdict(settings) if settings else None,
        },
    }
