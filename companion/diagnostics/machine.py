"""The computer that is checked: its files, accounts and devices, which a test can replace."""

import fcntl
import os
import pwd
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hardware.gpio.pins import open_pins, pi_model
from hardware.oled.link import OpenBus, open_smbus
from hardware.reader.driver import usb_ports

SERVICE = "tabletop-companion"
STOP_THE_BOX = f"sudo systemctl stop {SERVICE}"


@dataclass(frozen=True)
class Account:
    name: str
    uid: int
    groups: frozenset[int]

    def may_use(self, path: Path) -> bool:
        """By the file's mode, so that root can ask on the service's behalf."""
        node = path.stat()
        shift = 6 if node.st_uid == self.uid else 3 if node.st_gid in self.groups else 0
        return self.uid == 0 or node.st_mode >> shift & 0o6 == 0o6


def _this_account() -> Account:
    uid = os.geteuid()
    try:
        name = pwd.getpwuid(uid).pw_name
    except KeyError:
        name = str(uid)
    # This process's groups: one that was added since logging in does not count yet.
    return Account(name, uid, frozenset([os.getegid(), *os.getgroups()]))


@dataclass(frozen=True)
class Machine:
    root: Path = Path("/")
    model: str | None = field(default_factory=pi_model)  # None is no Raspberry Pi
    me: Account = field(default_factory=_this_account)
    open_pins: Callable[[str], Any] = open_pins
    open_bus: OpenBus = open_smbus
    find_ports: Callable[[], Iterable[str]] = usb_ports

    @property
    def installed_data(self) -> Path:
        return self.root / "var/lib" / SERVICE

    def box_account(self, data_dir: Path) -> Account:
        """The account that runs the box on this data folder."""
        if data_dir == self.installed_data and self.me.name != SERVICE:
            try:
                user = pwd.getpwnam(SERVICE)
            except KeyError:
                return self.me
            return Account(SERVICE, user.pw_uid, frozenset(os.getgrouplist(SERVICE, user.pw_gid)))
        return self.me

    def box_is_running(self, data_dir: Path) -> bool:
        """The installed service, or any box on this data folder."""
        if os.path.exists(self.root / "run" / SERVICE):  # systemd keeps it only while that runs
            return True
        try:
            handle = os.open(data_dir, os.O_RDONLY | os.O_DIRECTORY)
        except OSError:
            return False
        try:
            fcntl.flock(handle, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
        finally:
            os.close(handle)
        return False
