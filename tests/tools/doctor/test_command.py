import json
import os
import sys

import pytest

from companion.cli import main
from companion.storage import rows, schema
from companion.tools.doctor.command import doctor
from companion.tools.doctor.wiring import Terminal
from tests.tools.doctor.made_up_pi import LOW_VOLTAGE


def test_a_failure_is_printed_with_its_fix_and_sets_the_exit_status(pi, capsys):
    assert doctor(pi.data, None, False, pi.machine) == 0
    pi.write(LOW_VOLTAGE, b"1")
    assert doctor(pi.data, None, False, pi.machine) == 1
    printed = capsys.readouterr().out
    assert "FAILED   power" in printed and "Fix: Use the official power supply" in printed
    assert printed.endswith("10 ok, 1 failed, 0 warnings, 2 skipped.\n")


def test_the_report_asks_nothing_and_holds_no_join_code(pi, capsys, mocker):
    mocker.patch("sys.stdin")
    mocker.patch.object(sys.stdout, "isatty", return_value=True)
    db = schema.open_to_write(pi.data / schema.FILE)
    rows.save_memory("code", "739152")(db)
    assert doctor(pi.data, None, True, pi.machine) == 0
    db.close()
    printed = capsys.readouterr().out
    report = json.loads(printed)
    assert report["ok"] and report["system"]["settings"]["buttons"]["go"] == 17
    assert all(list(found) == ["part", "state", "detail", "fix"] for found in report["findings"])
    assert "739152" not in printed


def test_the_command_takes_the_same_files_as_serve(pi, capsys, mocker):
    mocker.patch("companion.tools.doctor.command.Machine", lambda: pi.machine)
    config = pi.write("other.toml", b"[oled]\naddress = 0x3D")
    assert main(["doctor", "--json", "--data-dir", str(pi.data), "--config", str(config)]) == 1
    assert "Write address = 0x3C" in capsys.readouterr().out


def test_bad_settings_are_a_finding_and_no_pin_is_driven(pi, capsys):
    pi.write("data/settings.toml", b"[pins]\ngo = 2")
    pi.change(open_pins=None, open_bus=None)
    assert doctor(pi.data, None, True, pi.machine) == 1
    findings = json.loads(capsys.readouterr().out)["findings"]
    (failed,) = [found for found in findings if found["state"] == "failed"]
    assert "GPIO 2 is given to both" in failed["detail"]


def test_an_installed_boxs_folder_is_the_default(pi, capsys, mocker):
    mocker.patch("pwd.getpwnam", side_effect=KeyError)
    pi.machine.installed_data.mkdir(parents=True)
    doctor(None, None, True, pi.machine)
    assert f"{pi.machine.installed_data} can be written" in capsys.readouterr().out


def test_ctrl_c_while_the_buzzer_sounds_leaves_it_silent(pi, capsys, mocker):
    def listen(seconds):
        if pi.pins.level(12):
            raise KeyboardInterrupt
        pi.loop.advance(9)

    mocker.patch("sys.stdin")
    mocker.patch.object(sys.stdout, "isatty", return_value=True)
    mocker.patch("companion.tools.doctor.command.Loop", lambda: pi.loop)
    mocker.patch("companion.tools.doctor.command.Terminal", lambda: mocker.Mock(listen=listen))
    buzzer = pi.pins.factory.pin(12)
    assert doctor(pi.data, None, False, pi.machine) == 130
    assert [change.state for change in buzzer.states[-2:]] == [0.5, 0]
    assert "Stopped early" in capsys.readouterr().out


def test_a_real_terminal_gives_answers_and_ctrl_d_stops(monkeypatch):
    keyboard, screen = os.openpty()
    with open(screen) as stdin, open(keyboard, "wb", buffering=0) as keys:
        monkeypatch.setattr("sys.stdin", stdin)
        assert Terminal().listen(0) is None
        keys.write(b" Y\n")
        assert Terminal().listen(5) == "y"
        keys.write(b"\x04")
        with pytest.raises(KeyboardInterrupt):
            Terminal().listen(5)
