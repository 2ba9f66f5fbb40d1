import errno
import os
import sqlite3
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pytest

from companion.core.messages import msg
from companion.diagnostics.machine import Account
from companion.settings import DiceSettings, OledSettings
from companion.storage import schema
from companion.storage.files import FolderLock
from companion.storage.repair import keep_spare
from hardware.gpio.pins import PinsMissing
from hardware.oled.fake import FakeBus
from hardware.reader.fake import FakeReader
from tests.tools.doctor.made_up_pi import LOW_VOLTAGE, SPEED, STRANGER, THROTTLED


def states(pi):
    return {finding.part: finding.state for finding in pi.examine()}


def test_a_healthy_box_has_every_part_checked(pi):
    ok = ["disk", "data folder", "database", "power", "permissions", "gpio", "pins"]
    ok += ["i2c bus", "i2c address", "i2c speed"]
    assert states(pi) == dict.fromkeys(ok, "ok") | {"dice reader": "skipped", "by hand": "skipped"}


def test_off_a_pi_no_pin_or_bus_is_touched(pi):
    pi.change(model=None, open_pins=None, open_bus=None)
    assert (states(pi)["pi"], states(pi)["database"], pi.troubles()) == ("skipped", "ok", [])


@pytest.mark.parametrize("installed", [False, True])
def test_a_running_box_keeps_its_pins_its_reader_and_its_picture(pi, installed):
    pi.change(open_pins=None, find_ports=None)
    pi.bus.write_i2c_block_data(0x3C, 0, [0x8D, 0x14, 0xAF])
    picture = pi.bus.image().tobytes()
    lock = FolderLock(pi.root / "run/tabletop-companion" if installed else pi.data)
    found = states(pi)
    lock.release()
    assert (found["wiring"], found["i2c address"]) == ("skipped", "ok")
    assert "failed" not in found.values()
    assert pi.bus.lit and pi.bus.image().tobytes() == picture


def test_a_check_that_breaks_is_reported_and_the_rest_run(pi, mocker):
    mocker.patch("os.statvfs", side_effect=OSError("odd"))
    assert "failed disk: The check itself failed" in pi.only_trouble()
    assert states(pi)["pins"] == "ok"


def test_a_missing_back_end(pi, mocker):
    pi.change(open_pins=mocker.Mock(side_effect=PinsMissing(msg("No lgpio."), msg("Install it."))))
    assert pi.only_trouble() == "failed gpio: No lgpio. Fix: Install it."


def test_a_pin_that_something_else_holds(pi, mocker):
    holder = mocker.Mock()
    pi.pins.factory.reserve_pins(holder, 4)
    assert "failed pins: The pin for up cannot be used (GPIO 4" in pi.only_trouble()


def test_a_stuck_button_is_found_with_nobody_there(pi):
    pi.pins.down("ok")
    assert "OK is stuck down. Fix: Free it, or look for a short from pin 16" in pi.only_trouble()


@pytest.mark.parametrize(("node", "group"), [("gpiochip0", "gpio"), ("i2c-1", "i2c")])
def test_a_user_outside_a_group(pi, node, group):
    for path in (pi.data, *(pi.root / "dev").iterdir()):
        path.chmod(0o660 if path.name == node else 0o777)
    pi.change(me=STRANGER)
    assert f"sudo usermod -aG {group} guest" in pi.only_trouble()
    pi.change(me=replace(STRANGER, groups=frozenset([(pi.root / "dev" / node).stat().st_gid])))
    assert pi.troubles() == []


def test_an_installed_box_is_judged_as_its_service_user(pi, mocker):
    mocker.patch("pwd.getpwnam", return_value=SimpleNamespace(pw_uid=54320, pw_gid=54320))
    mocker.patch("os.getgrouplist", return_value=[os.getegid()])
    pi.data = pi.machine.installed_data
    pi.data.mkdir(0o700, parents=True)
    pi.change(me=Account("root", 0, frozenset()))
    assert "sudo chown -R tabletop-companion: " in pi.only_trouble()
    pi.change(me=STRANGER)
    assert [f.fix for f in pi.examine() if f.part == "data folder"] == [
        "Run `sudo companion doctor`."
    ]


def test_a_data_folder_that_is_a_file_or_is_not_made_yet(pi):
    pi.data = pi.root / "new/folder"
    assert pi.troubles() == [] and not pi.data.exists()
    pi.data = pi.write("file", b"")
    assert "is not a folder" in pi.only_trouble()


@pytest.mark.parametrize(
    ("call", "code", "words"),
    [
        ("open", errno.ENOENT, "There is no /dev/i2c-1. Fix: Run `sudo raspi-config"),
        ("open", errno.EACCES, "may not open /dev/i2c-1"),
        ("write_i2c_block_data", errno.EIO, "Nothing answers at 0x3C. Fix: Wire the OLED"),
        ("write_i2c_block_data", errno.EBUSY, "dtoverlay"),
        ("write_i2c_block_data", errno.ETIMEDOUT, "short on SDA or SCL"),
    ],
)
def test_a_bus_that_fails(pi, mocker, call, code, words):
    mocker.patch.object(pi.bus, call, side_effect=OSError(code, os.strerror(code)))
    assert words in pi.only_trouble()
    pi.settings = replace(pi.settings, oled=OledSettings(enabled=False))
    assert pi.troubles() == []


def test_an_oled_at_the_other_address(pi):
    pi.bus = FakeBus("ssd1306", 0x3D)
    assert "Fix: Write address = 0x3D under [oled]." in pi.only_trouble()


@pytest.mark.parametrize(
    ("file", "data", "words"),
    [
        (SPEED, (100_000).to_bytes(4), "100 kHz, so the OLED lags. Fix: Set dtparam"),
        (SPEED, (1_000_000).to_bytes(4), "1000 kHz, more than"),
        (LOW_VOLTAGE, b"1\n", "failed power: The voltage is too low"),
        (THROTTLED, b"50005\n", "failed power"),
        (THROTTLED, b"50000\n", "warning power: The voltage has been too low"),
        ("data/trailhead-cards.toml", b"[oops", "Fix: Mend trailhead-cards.toml"),
    ],
    ids=range(6),
)
def test_what_the_systems_files_give_away(pi, file, data, words):
    pi.write(file, data)
    assert words in pi.only_trouble()


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ({"f_bavail": 256}, "failed disk: Only 1 MiB is free. Fix: Make room"),
        ({"f_bavail": 25_600}, "warning disk: Only 100 MiB"),
        ({"f_flag": os.ST_RDONLY}, "failed disk: The disk is read-only"),
    ],
)
def test_a_disk_that_is_full_or_read_only(pi, disk, fault, words):
    vars(disk).update(fault)
    assert words in pi.only_trouble()


@pytest.fixture
def database(pi):
    path = pi.data / schema.FILE
    schema.open_to_write(path).close()
    keep_spare(pi.data)
    assert states(pi)["database"] == "ok"
    return path


@pytest.mark.parametrize("at", [0, 8192])
def test_a_damaged_database_is_reported_and_left_as_it_is(pi, database, at):
    sound = database.read_bytes()
    database.write_bytes(damaged := sound[:at] + b"\xff" * 64 + sound[at + 64 :])
    assert "games.sqlite3 is damaged. Fix: Restart the box" in pi.only_trouble()
    assert database.read_bytes() == damaged


def test_a_database_that_has_vanished(pi, database):
    database.unlink()
    assert "The saved games are missing" in pi.only_trouble()


def test_a_database_from_a_later_version(pi, database):
    with closing(sqlite3.connect(database)) as db:
        db.execute("PRAGMA user_version = 999")
    assert "Fix: Upgrade" in pi.only_trouble()


def test_a_reader_that_says_hello_and_one_that_does_not(pi, mocker):
    with FakeReader(pi.root / "pad") as pad:
        pi.change(find_ports=lambda: [pad.path])
        mocker.patch("companion.diagnostics.parts._LISTEN_S", 0)
        assert "warning dice reader: No HELLO yet" in pi.only_trouble()
        mocker.patch("companion.diagnostics.parts._LISTEN_S", 5)
        pi.change(find_ports=lambda: pad.say("", "HELLO pad") or [pad.path])
        assert states(pi)["dice reader"] == "ok"


def test_a_named_reader_that_is_unplugged(pi, mocker):
    mocker.patch("companion.diagnostics.parts._LISTEN_S", 0)
    pi.settings = replace(pi.settings, dice=DiceSettings(port=str(pi.root / "gone")))
    assert "failed dice reader: There is no port" in pi.only_trouble()
