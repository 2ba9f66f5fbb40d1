"""The checks that the command and the box's own self-test have in common."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from companion.core.messages import Message, msg
from companion.diagnostics.machine import Machine
from companion.diagnostics.pi import check_i2c, check_permissions, check_power
from companion.diagnostics.storage import check_data, check_disk
from companion.settings import Settings
from hardware.findings import Finding


def catch_errors(part: Message, findings: Iterable[Finding]) -> Iterator[Finding]:
    """Turns a check's exception into a finding, so that the other checks still run."""
    try:
        yield from findings
    except Exception as error:
        fix = msg(
            "Attach the output of `{command}` to a bug report.", command="companion doctor --json"
        )
        yield Finding(
            part, "failed", msg("The check itself failed: {reason}.", reason=repr(error)), fix
        )


def check_system(machine: Machine, settings: Settings | None, data_dir: Path) -> Iterator[Finding]:
    """`settings` is None if they could not be read."""
    account = machine.box_account(data_dir)
    yield from catch_errors(msg("disk"), check_disk(data_dir))
    yield from catch_errors(msg("data folder"), check_data(data_dir, machine.me, account))
    if machine.model is None:
        detail = msg("This is not a Raspberry Pi, so its pins, I2C bus and power are not checked.")
        yield Finding(msg("pi"), "skipped", detail)
        return
    yield from catch_errors(msg("power"), check_power(machine))
    if settings is not None:
        yield from catch_errors(
            msg("permissions"), check_permissions(machine, account, settings.oled)
        )
        yield from catch_errors(msg("i2c bus"), check_i2c(machine, settings.oled))
