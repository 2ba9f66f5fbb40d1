"""The installer's decisions, on a made-up Pi. `./run trial` runs it for real."""

import configparser
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from companion.settings import Settings, load_settings
from tests import needs

PROJECT = Path(__file__).parents[2]
INSTALL = PROJECT / "systemd/install"
CONFIG = "#dtparam=i2c_arm=on\n[cm4]\notg_mode=1\n"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")

# Every path is moved into the test's folder, and every program that asks about the machine or
# could change it is a function.
MADE_UP_PI = """
source "$INSTALL"
for path in home data settings launcher unit udev_rule polkit_rule wifi_rule boot_config \\
  model_file; do
  printf -v $path %s "$PWD/$path"
done
python=$PYTHON
uname() { echo "$KERNEL"; }
id() { if [ "$1" = -u ]; then echo 1000; else echo "$MEMBER_OF"; fi; }
dpkg-query() { [[ " $INSTALLED " == *" $4 "* ]] && echo installed; }
apt-cache() { [[ " $AVAILABLE " == *" $2 "* ]] && echo "  Candidate: 1.0"; }
systemctl() { [ "$2" = is-active ] && [ -n "$ACTIVE" ]; }
for program in apt-get groupadd useradd usermod udevadm dtparam modprobe nmcli; do
  eval "$program() { echo $program >>changed; }"
done
"""


@pytest.fixture
def pi(tmp_path):
    (tmp_path / "boot_config").write_text(CONFIG)

    def run(commands, model="Raspberry Pi 4 Model B Rev 1.4", stdin=subprocess.DEVNULL, **facts):
        (tmp_path / "model_file").write_text(model + "\0")
        environment = {
            "PATH": "/usr/bin:/bin",
            "INSTALL": INSTALL,
            "PYTHON": sys.executable,
            "KERNEL": "6.12.47+rpt-rpi-v8",
            "AVAILABLE": "python3-lgpio python3-rpi.gpio",
            **dict.fromkeys(("INSTALLED", "MEMBER_OF", "ACTIVE"), ""),
        }
        return subprocess.run(
            ["bash", "-c", MADE_UP_PI + commands],
            env=environment | facts,
            cwd=tmp_path,
            stdin=stdin,
            capture_output=True,
            text=True,
        )

    return run


def steps(answer):
    assert answer.returncode == 0, answer.stderr
    return [line[2:] for line in answer.stdout.splitlines() if line.startswith("- ")]


def test_the_scripts_pass_shellcheck():
    trial = PROJECT.glob("trial/**/*.sh")
    subprocess.run([needs.program("shellcheck"), INSTALL, PROJECT / "run", *trial], check=True)


@pytest.mark.parametrize(
    ("flags", "verbs"),
    [
        ("--plan", "Install Make Write Turn Turn Start Build Try Add"),
        ("--uninstall --plan", "Stop Remove Forget"),
    ],
)
def test_a_plan_lists_its_steps_and_changes_nothing(pi, tmp_path, flags, verbs):
    assert [step.split()[0] for step in steps(pi(f"main {flags}"))] == verbs.split()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["boot_config", "model_file"]
    assert (tmp_path / "boot_config").read_text() == CONFIG


def test_a_second_run_plans_no_rebuild_unless_the_version_differs_or_is_down(pi, tmp_path):
    done = {
        "INSTALLED": "python3-lgpio python3-venv python3-pil polkitd avahi-daemon dnsmasq-base",
        "MEMBER_OF": "tabletop-companion dialout gpio i2c",
        "ACTIVE": "yes",
    }
    first_run = """
    mkdir -p "$home/current" copy; cp -r "$project/systemd" copy; project=$PWD/copy
    mkdir -p copy/companion copy/hardware; touch copy/{pyproject.toml,constraints.txt}
    write_settings; turn_on_i2c; turn_off_power_saving
    cp "$project/systemd/$name.service" "$unit"
    fingerprint >"$home/current/fingerprint"
    """
    again = "project=$PWD/copy; main --plan"
    pi(first_run)
    assert [step.split()[0] for step in steps(pi(again, **done))] == ["Keep"]
    assert steps(pi(again, **done | {"ACTIVE": ""}))[1].startswith("Build")
    (tmp_path / "copy/hardware/new.py").touch()
    assert steps(pi(again, **done))[0].startswith("Build")


# A Python whose venv has a pip that writes down what it is asked for.
BUILDS = """
made_up_python() {
  [ "$2" = venv ] || return 0
  mkdir "$4/bin"
  printf '#!/bin/bash\\necho "${!#}" >asked-of-pip' >"$4/bin/pip"; chmod +x "$4/bin/pip"
}
python=made_up_python
step() { [ "$2" != build ] || { build; ln -sfn "$release" "$home/current"; }; }
sync() { :; }
"""


def test_the_camera_is_installed_when_asked_and_kept_until_it_is_turned_down(pi, tmp_path):
    def installed(flag=""):
        answer = pi(f"{BUILDS} main --plan {flag}")
        assert answer.returncode == 0, answer.stderr
        package = (tmp_path / "asked-of-pip").read_text().strip().removeprefix(str(PROJECT))
        return package, (tmp_path / "home/current/fingerprint").read_text()

    runs = [installed(flag) for flag in ("", "--camera", "", "--no-camera")]
    assert [package for package, _ in runs] == ["[uvloop]", *["[camera,uvloop]"] * 2, "[uvloop]"]
    assert runs[0] == runs[3] and runs[1] == runs[2] and runs[0][1] != runs[1][1]


def test_a_32_bit_system_is_asked_for_nothing_that_has_only_64_bit_wheels(pi, tmp_path):
    answer = pi(f"{BUILDS} getconf() {{ echo 32; }}; main --plan")
    assert answer.returncode == 0, answer.stderr
    assert (tmp_path / "asked-of-pip").read_text().strip() == str(PROJECT)


@pytest.mark.parametrize(
    ("model", "kernel", "available", "chosen"),
    [
        ("Zero 2 W Rev 1.0", "6.12.47+rpt-rpi-v7", "python3-lgpio python3-rpi.gpio", "lgpio"),
        ("3 Model B Rev 1.2", "6.1.0-rpi7-rpi-v7", "python3-lgpio python3-rpi.gpio", "lgpio"),
        ("3 Model B Rev 1.2", "6.1.0-rpi7-rpi-v7", "python3-rpi.gpio", "rpi.gpio"),
        ("3 Model B Rev 1.2", "6.1.0-rpi7-rpi-v7", "", "lgpio"),  # apt has no lists yet
        ("4 Model B Rev 1.5", "6.6.20+rpt-rpi-v8", "python3-rpi.gpio", "lgpio"),
        ("4 Model B Rev 1.5", "7.0-rc1", "python3-rpi.gpio", "lgpio"),
        ("5 Model B Rev 1.0", "6.1.0-rpi7-rpi-2712", "python3-rpi.gpio", "lgpio"),
    ],
)
def test_it_picks_a_gpio_back_end_that_works_here(pi, model, kernel, available, chosen):
    answer = pi("main --plan", f"Raspberry Pi {model}", KERNEL=kernel, AVAILABLE=available)
    assert steps(answer)[0].startswith(f"Install the packages python3-{chosen} ")


@pytest.mark.parametrize("before", [CONFIG, CONFIG.replace("\n", "\r\n"), CONFIG.rstrip()])
def test_i2c_is_turned_on_for_every_model_and_taken_out_again(pi, tmp_path, before):
    config = tmp_path / "boot_config"
    config.write_bytes(before.encode())
    pi("turn_on_i2c")
    assert "\n[all]\ndtparam=i2c_arm=on\ndtparam=i2c_arm_baudrate=400000\n" in config.read_text()
    config.write_bytes(config.read_bytes() + b"arm_boost=1\n")
    pi("remove_i2c")
    assert config.read_bytes() == before.encode().removesuffix(b"\n") + b"\narm_boost=1\n"


def test_the_new_settings_file_changes_nothing_until_its_examples_are_uncommented(pi, tmp_path):
    pi("write_settings")
    file = tmp_path / "settings"
    assert load_settings(file) == Settings()
    file.write_text(file.read_text().partition("\n\n")[2].replace("\n# ", "\n").removeprefix("# "))
    settings = load_settings(file)
    assert (set(settings.buttons), settings.camera.source) == ({"start", "go"}, "pi")


# An install in which only the named step is carried out.
ONLY = """
step() { [[ $2 != %s ]] || "${@:2}"; }
main() { planning=false; install_the_box; }
"""


@pytest.mark.parametrize(
    ("typed", "controller"),
    [("\n", "ssd1309"), (" 2 \n", "ssd1306"), ("4\nyes\n3\n", "sh1106"), ("SH1106\n", "sh1106")],
)
def test_a_first_install_asks_which_oled_it_is(pi, tmp_path, typed, controller):
    keyboard, terminal = os.openpty()
    with open(keyboard, "w") as keys, open(terminal) as stdin:
        print(typed, end="", file=keys, flush=True)
        assert "Which OLED" in pi(ONLY % "write_settings" + "main", stdin=stdin).stdout
        assert "Which OLED" not in pi(ONLY % "write_settings" + "main", stdin=stdin).stdout
    assert load_settings(tmp_path / "settings").oled.controller == controller


def test_with_no_terminal_it_says_which_oled_it_assumes(pi, tmp_path):
    assert "SSD1306" in pi(ONLY % "write_settings" + "main").stdout
    assert load_settings(tmp_path / "settings") == Settings()


@pytest.mark.parametrize("flag", ["--oled ssd1309", "--oled=SSD1309"])
def test_the_oled_can_be_named_in_advance_and_the_same_command_run_again(pi, tmp_path, flag):
    for _ in range(2):
        assert pi(f"main --plan {flag}; write_settings").returncode == 0
    assert load_settings(tmp_path / "settings").oled.controller == "ssd1309"


def test_wifi_power_saving_is_turned_off_until_the_box_is_uninstalled(pi, tmp_path):
    pi(ONLY % "turn_off_power_saving" + "main")
    rule = configparser.ConfigParser()
    rule.read(tmp_path / "wifi_rule")
    assert rule["connection-tabletop-companion"]["wifi.powersave"] == "2"
    pi(ONLY % "allow_power_saving" + "uninstall_the_box")
    assert not (tmp_path / "wifi_rule").exists()


@pytest.mark.parametrize(
    ("commands", "model", "advice"),
    [
        ("main", "Raspberry Pi 5", "This needs root: sudo"),
        ("main --uninstall", "Raspberry Pi 5", "This needs root: sudo"),
        ("main --plan", "Some laptop", "use ./run"),
        ("main --unistall", "Raspberry Pi 5", "There is no option --unistall"),
        ("main --oled", "Raspberry Pi 5", "--oled takes ssd1309"),
        ("main --oled ssd1307", "Raspberry Pi 5", "--oled takes ssd1309"),
        ("write_settings; main --plan --oled sh1106", "Raspberry Pi 5", "under [oled] in"),
        ("python=false; main --plan", "Raspberry Pi 5", "Python 3.11 or later"),
        ("getconf() { echo 32; }; main --plan --camera", "Raspberry Pi 3", "needs 64-bit"),
        ("rm boot_config; main --plan", "Raspberry Pi 5", "boot partition"),
    ],
)
def test_it_refuses_with_the_reason_before_any_step(pi, commands, model, advice):
    answer = pi(commands, model)
    assert answer.returncode != 0
    assert advice in answer.stderr
    assert "\n- " not in "\n" + answer.stdout


# An upgrade whose new release saves games as version 2, and does not stay up.
FAILING_UPGRADE = """
release=$PWD/new previous=$PWD/old
touch "$unit"
release_version() { echo 2; }
put_in_place() { :; }
journalctl() { :; }
systemctl() { echo "$1 $(ls "$data" | xargs)" >>asked; }
stays_up() { touch "$data/saved-by-the-new-one"; false; }
trap undo_an_unproved_release EXIT
switch_over
"""


def save_games(folder, version):
    folder.mkdir()
    with closing(sqlite3.connect(folder / "games.sqlite3")) as db:
        db.execute(f"PRAGMA user_version = {version}")
    (folder / "path-cards.toml").touch()


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_rollback_puts_the_games_back_and_keeps_the_migrated_ones_aside(pi, tmp_path):
    save_games(tmp_path / "data", 1)
    answer = pi(FAILING_UPGRADE)
    (aside,) = tmp_path.glob("data.*")
    assert (answer.returncode, str(aside) in answer.stderr) == (1, True)
    assert names_in(aside) == ["games.sqlite3", "path-cards.toml", "saved-by-the-new-one"]
    assert "restart games.sqlite3 path-cards.toml\n" in (tmp_path / "asked").read_text()


def test_a_rollback_with_no_migration_keeps_what_was_played_meanwhile(pi, tmp_path):
    save_games(tmp_path / "data", 2)
    pi(FAILING_UPGRADE)
    assert "saved-by-the-new-one" in names_in(tmp_path / "data")
    assert not list(tmp_path.glob("data.*"))


def test_a_version_that_was_still_in_the_wal_needs_no_copy(pi, tmp_path):
    save_games(tmp_path / "data", 1)
    save_games(tmp_path / "stopped", 2)
    stop = '[ "$1" != stop ] || cp stopped/* "$data"; echo "$1 $(ls'
    pi(FAILING_UPGRADE.replace('echo "$1 $(ls', stop))
    assert not list(tmp_path.glob("data.*"))


def test_with_no_room_for_the_copy_the_old_version_goes_on(pi, tmp_path):
    save_games(tmp_path / "data", 1)
    answer = pi('cp() { mkdir "$3"; false; }' + FAILING_UPGRADE)
    assert "Free some space" in answer.stderr
    assert "restart games.sqlite3 path-cards.toml\n" in (tmp_path / "asked").read_text()
    assert not list(tmp_path.glob("data.*"))
