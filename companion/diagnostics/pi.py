"""Checks of the Pi itself. None of them disturbs a box that is running."""

import errno
from collections.abc import Iterator
from contextlib import suppress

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
            "permissions",
            "failed",
            f"The user {account.name} may not open {node}.",
            f"Run `sudo usermod -aG {group} {account.name}` and restart the Pi, "
            "or run `sudo systemd/install` again.",
        )
    if not shut:
        yield Finding("permissions", "ok", f"The user {account.name} may open the devices.")


def check_i2c(machine: Machine, oled: OledSettings) -> Iterator[Finding]:
    if not oled.enabled:
        yield Finding("i2c bus", "skipped", "The settings say that there is no OLED.")
        return
    node = f"/dev/i2c-{oled.port}"
    error = _probe(machine, oled, oled.address)
    if isinstance(error, FileNotFoundError):
        fix = "Run `sudo raspi-config nonint do_i2c 0` and restart the Pi."
        other = "" if oled.port == 1 else " The header's bus is port = 1 under [oled]."
        yield Finding("i2c bus", "failed", f"There is no {node}.", fix + other)
    elif isinstance(error, PermissionError):
        fix = "Run `sudo companion doctor`, or join the group i2c."
        yield Finding("i2c bus", "warning", f"This user may not open {node} to test it.", fix)
    else:
        yield Finding("i2c bus", "ok", f"{node} is there.")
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
        return Finding("i2c address", "ok", f"The OLED answers at {where}.")
    if error.errno == errno.EBUSY:
        problem = f"A kernel driver has taken {where}."
        fix = f"Remove the display's dtoverlay line from {_BOOT_FILE}, and restart the Pi."
    elif error.errno == errno.ETIMEDOUT:
        problem = "The bus is held low."
        fix = "Look for a short on SDA or SCL, and check that the OLED has power."
    elif found := [address for address in _DEFAULT_ADDRESSES if not _probe(machine, oled, address)]:
        problem = f"Nothing answers at {where}, but something does at 0x{found[0]:02X}."
        fix = f"Write address = 0x{found[0]:02X} under [oled]."
    else:
        problem = f"Nothing answers at {where}."
        fix = (
            "Wire the OLED's VCC to header pin 1, SDA to 3, SCL to 5 and GND to ground. A "
            "2.42-inch module must be set to I2C. If there is none, "
            "write enabled = false under [oled]."
        )
    return Finding("i2c address", "failed", problem, fix)


def _speed(machine: Machine, port: int) -> Finding:
    try:
        setting = machine.root / f"sys/bus/i2c/devices/i2c-{port}/of_node/clock-frequency"
        hertz = int.from_bytes(setting.read_bytes())
    except OSError:
        return Finding("i2c speed", "skipped", "The system does not say how fast the bus runs.")
    runs = f"The bus runs at {hertz // 1000} kHz"
    if hertz == _WANTED_HERTZ:
        return Finding("i2c speed", "ok", f"{runs}.")
    harm = "so the OLED lags" if hertz < _WANTED_HERTZ else "more than the OLED is made for"
    fix = f"Set dtparam=i2c_arm_baudrate={_WANTED_HERTZ} in {_BOOT_FILE}, and restart the Pi."
    return Finding("i2c speed", "warning", f"{runs}, {harm}.", fix)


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
    fix = "Use the official power supply for this Pi, with a short, thick cable."
    if not readings:
        yield Finding("power", "skipped", "The system does not report under-voltage.")
    elif any(reading & _LOW_NOW for reading in readings):
        yield Finding("power", "failed", "The voltage is too low, which can ruin the SD card.", fix)
    elif any(reading & _LOW_SINCE_BOOT for reading in readings):
        yield Finding("power", "warning", "The voltage has been too low since the Pi started.", fix)
    else:
        yield Finding("power", "ok", "No under-voltage is reported.")
