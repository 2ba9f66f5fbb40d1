import subprocess

import pytest

from hardware.power import PowerError, shut_down


@pytest.fixture(autouse=True)
def systemctl(tmp_path, monkeypatch):
    """Leaves only a stand-in on the path, so that no test can reach the real one."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def stand_in(script):
        (tmp_path / "systemctl").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "systemctl").chmod(0o755)

    return stand_in


def test_it_asks_systemd_to_power_off_without_a_password_prompt(systemctl, tmp_path):
    systemctl(f'echo "$@" > "{tmp_path}/asked"')
    shut_down()
    assert (tmp_path / "asked").read_text() == "--no-ask-password poweroff\n"


@pytest.mark.parametrize(
    ("said", "advice"),
    [
        ("Call to PowerOff failed: Interactive authentication required.", "sudo systemd/install"),
        ("Call to PowerOff failed: Access denied", "sudo systemd/install"),
        ("Operation inhibited by APT.", "Operation inhibited by APT. Run: sudo poweroff"),
        ("Failed to set wall message, ignoring: Access denied\nIt is busy.", "^It is busy. Run"),
        ("", "systemd refused. Run: sudo poweroff"),
    ],
)
def test_a_refusal_comes_with_its_fix(systemctl, said, advice):
    systemctl(f'echo "{said}" >&2; exit 1')
    with pytest.raises(PowerError, match=advice):
        shut_down()


def test_a_machine_without_systemd_says_so():
    with pytest.raises(PowerError, match="Cannot run systemctl"):
        shut_down()


def test_a_systemd_that_hangs_is_reported(mocker):
    mocker.patch("subprocess.run", side_effect=subprocess.TimeoutExpired("systemctl", 10))
    with pytest.raises(PowerError, match="did not answer"):
        shut_down()
