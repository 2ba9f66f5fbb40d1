"""Checks of the Pi itself. None of them disturbs a box that is running."""

import errno
from collections.abc import Iterator
from contextlib import suppress

from companion.core.messages import joined, msg
from companion.diagnostics.machine import Account, Machine
from companion.settings import OledSettings
from hardware.findings import Finding
from hardware.oled.link import Link

_WANTED_HERTZ = 400_000
_DEFAULT_ADDRESSES = (0x3C, 0x3D)
_LOW_NOW, _LOW_SINCE_BOOT = 1 << 0, 1 << 16
_BOOT_FILE = "/boot/firmware/config.txt"


def check_permissions(machine: Machine, account: Account, oled: OledSettings) -> Iterator[Finding]:
    devices = machine.root / "dev"
    needed = {"gpio": sorted(devices.glob("gpiochip*"))}
    if oled.enabled:
        needed["i2c"] = list(devices.glob(f"i2c-{oled.port}"))
    shut = {
        group: nodes[0]
        for group, nodes in needed.items()
        if nodes and not any(map(account.may_use, nodes))
    }
    for group, node in shut.items():
        yield Finding(
            msg("permissions"),
            "failed",
            msg("The user {user} may not open {device}.", user=account.name, device=str(node)),
            msg(
                "Run `{command}` and restart the Pi, or run `{other_command}` again.",
                command=f"sudo usermod -aG {group} {account.name}",
                other_command="sudo systemd/install",
            ),
        )
    if not shut:
        yield Finding(
            msg("permissions"),
            "ok",
            msg("The user {user} may open the devices.", user=account.name),
        )


def check_i2c(machine: Machine, oled: OledSettings) -> Iterator[Finding]:
    if not oled.enabled:
        yield Finding(msg("i2c bus"), "skipped", msg("The settings say that there is no OLED."))
        return
    node = f"/dev/i2c-{oled.port}"
    error = _probe(machine, oled, oled.address)
    if isinstance(error, FileNotFoundError):
        fix = msg(
            "Run `{command}` and restart the Pi.", command="sudo raspi-config nonint do_i2c 0"
        )
        if oled.port != 1:
            fix = joined([fix, msg("The header's bus is port = 1 under [oled].")])
        yield Finding(msg("i2c bus"), "failed", msg("There is no {device}.", device=node), fix)
    elif isinstance(error, PermissionError):
        fix = msg("Run `{command}`, or join the group i2c.", command="sudo companion doctor")
        yield Finding(
            msg("i2c bus"),
            "warning",
            msg("This user may not open {device} to test it.", device=node),
            fix,
        )
    else:
        yield Finding(msg("i2c bus"), "ok", msg("{device} is there.", device=node))
        yield _address(machine, oled, error)
        yield _speed(machine, oled.port)


def _probe(machine: Machine, oled: OledSettings, address: int) -> OSError | None:
    try:
        link = Link(oled.controller, oled.port, address, machine.open_bus)
        try:
            link.probe()
        finally:
            link.drop()
    except OSError as error:
        return error
    return None


def _address(machine: Machine, oled: OledSettings, error: OSError | None) -> Finding:
    where = f"0x{oled.address:02X}"
    if error is None:
        return Finding(
            msg("i2c address"), "ok", msg("The OLED answers at {address}.", address=where)
        )
    if error.errno == errno.EBUSY:
        problem = msg("A kernel driver has taken {address}.", address=where)
        fix = msg(
            "Remove the display's dtoverlay line from {file}, and restart the Pi.", file=_BOOT_FILE
        )
    elif error.errno == errno.ETIMEDOUT:
        problem = msg("The bus is held low.")
        fix = msg("Look for a short on SDA or SCL, and check that the OLED has power.")
    elif found := [address for address in _DEFAULT_ADDRESSES if not _probe(machine, oled, address)]:
        other = f"0x{found[0]:02X}"
        problem = msg(
            "Nothing answers at {address}, but something does at {other}.",
            address=where,
            other=other,
        )
        fix = msg("Write address = {other} under [oled].", other=other)
    else:
        problem = msg("Nothing answers at {address}.", address=where)
        fix = msg(
            "Wire the OLED's VCC to header pin 1, SDA to 3, SCL to 5 and GND to "
            "ground. A 2.42-inch module must be set to I2C. If there is none, write "
            "enabled = false under [oled]."
        )
    return Finding(msg("i2c address"), "failed", problem, fix)


def _speed(machine: Machine, port: int) -> Finding:
    try:
        setting = machine.root / f"sys/bus/i2c/devices/i2c-{port}/of_node/clock-frequency"
        hertz = int.from_bytes(setting.read_bytes())
    except OSError:
        return Finding(
            msg("i2c speed"), "skipped", msg("The system does not say how fast the bus runs.")
        )
    khz = hertz // 1000
    if hertz == _WANTED_HERTZ:
        return Finding(msg("i2c speed"), "ok", msg("The bus runs at {khz} kHz.", khz=khz))
    harm = (
        msg("The bus runs at {khz} kHz, so the OLED lags.", khz=khz)
        if hertz < _WANTED_HERTZ
        else msg("The bus runs at {khz} kHz, more than the OLED is made for.", khz=khz)
    )
    fix = msg(
        "Set dtparam=i2c_arm_baudrate={hertz} in {file}, and restart the Pi.",
        hertz=_WANTED_HERTZ,
        file=_BOOT_FILE,
    )
    return Finding(msg("i2c speed"), "warning", harm, fix)


def check_power(machine: Machine) -> Iterator[Finding]:
    """From /sys, since the service may not use vcgencmd's device."""
    readings = []
    for name in machine.root.glob("sys/class/hwmon/*/name"):
        with suppress(OSError, ValueError):
            if name.read_text().strip() == "rpi_volt":
                readings.append(_LOW_NOW * int(name.with_name("in0_lcrit_alarm").read_text()))
    for flags in machine.root.glob("sys/devices/platform/soc*/*firmware/get_throttled"):
        with suppress(OSError, ValueError):
            readings.append(int(flags.read_text(), 16))
    fix = msg("Use the official power supply for this Pi, with a short, thick cable.")
    if not readings:
        yield Finding(msg("power"), "skipped", msg("The system does not report under-voltage."))
    elif any(reading & _LOW_NOW for reading in readings):
        yield Finding(
            msg("power"), "failed", msg("The voltage is too low, which can ruin the SD card."), fix
        )
    elif any(reading & _LOW_SINCE_BOOT for reading in readings):
        yield Finding(
            msg("power"), "warning", msg("The voltage has been too low since the Pi started."), fix
        )
    else:
        yield Finding(msg("power"), "ok", msg("No under-voltage is reported."))
