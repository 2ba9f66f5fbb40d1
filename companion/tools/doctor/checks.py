"""The checks that the command and the box's own self-test have in common."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from companion.settings import Settings
from companion.tools.doctor.machine import Machine
from companion.tools.doctor.pi import check_i2c, check_permissions, check_power
from companion.tools.doctor.storage import check_data, check_disk
from hardware.findings import Finding


def carefully(part: str, findings: Iterable[Finding]) -> Iterator[Finding]:
    """A check that breaks is a finding too, and the others still run."""
    try:
        yield from findings
    except Exception as error:
        fix = "Attach the output of `companion doctor --json` to a bug report."
        yield Finding(part, "failed", f"The check itself failed: {error!r}.", fix)


def check_system(machine: Machine, settings: Settings | None, data_dir: Path) -> Iterator[Finding]:
    """`settings` is None if they could not be read."""
    player = machine.player(data_dir)
    yield from carefully("disk", check_disk(data_dir))
    yield from carefully("data folder", check_data(data_dir, machine.me, player))
    if machine.model is None:
        detail = "This is not a Raspberry Pi, so its pins, I2C bus and power are not checked."
        yield Finding("pi", "skipped", detail)
        return
    yield from carefully("power", check_power(machine))
    if settings is not None:
        yield from carefully("permissions", check_permissions(machine, player, settings.oled))
        yield from carefully("i2c bus", check_i2c(machine, settings.oled))
