import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.core.errors import Malformed
from companion.dice.declared import symbols_for_pips
from companion.settings import (
    DiceSettings,
    Settings,
    default_data_dir,
    find_settings,
    load_settings,
)

EXAMPLES = re.findall(
    r"```toml\n(.*?)```", (Path(__file__).parents[1] / "docs/settings.md").read_text(), re.S
)


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("settings") / "settings.toml"

    def load(text):
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_settings(path)

    return load


def test_no_file_an_empty_file_and_the_documented_defaults_agree(load):
    defaults = Settings(dice=DiceSettings(pips=symbols_for_pips({})))
    assert load_settings(None) == load("") == Settings()
    assert load(EXAMPLES[0]) == defaults


def test_settings_without_pips_load_no_games_rules(tmp_path):
    (file := tmp_path / "settings.toml").write_text('[dice]\nport = "pad"')
    script = (
        "import pathlib, sys, companion.app.serve; from companion.settings import load_settings;"
        "load_settings(pathlib.Path(sys.argv[1])); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script, file], text=True)
    assert "companion.settings" in loaded and "companion.games" not in loaded


def test_a_small_build_has_two_buttons_and_keeps_its_signals(load):
    small = load(EXAMPLES[1])
    assert small.buttons == {"go": 17, "start": 27}
    assert (small.green, small.red, small.buzzer, small.oled.enabled) == (None, None, 12, False)


def test_parts_that_are_not_wired_are_left_out(load):
    nine = load(EXAMPLES[2])
    assert len(nine.buttons) == 9
    assert (nine.oled.controller, nine.oled.upside_down) == ("ssd1309", True)


def test_pins_can_be_swapped_freed_and_zero(load):
    wired = load("[pins]\ngo = 27\nstart = 17\nkit = false\nred = 21\nup = 0")
    assert [wired.buttons[name] for name in ("go", "start", "up")] == [27, 17, 0]
    assert wired.red == 21


def test_quoted_numbers_and_no_break_spaces_are_read(load):
    assert load('[oled]\naddress\xa0=\xa0"0x3D"').oled.address == 0x3D


def test_some_pips_can_be_changed_alone(load):
    pips = symbols_for_pips(load('[dice.pips]\n2 = "Water"').dice.pips)
    assert (pips[1], pips[2], len(pips)) == ("marker", "water", 6)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_like_a_clean_one(load, encoding):
    typed = 'Bounce-MS = 20\r\n\r\n[OLED]\r\n Controller = " SH1106 "\r\n[web]\r\nnames=["Box.LAN"]'
    clean = 'bounce_ms = 20\n[oled]\ncontroller = "sh1106"\n[web]\nnames = ["box.lan"]'
    assert load(typed.encode(encoding)) == load(clean) != Settings()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[oled]\nadress = 60", '"oled.adress". Did you mean oled.address?'),
        ("[pin]\ngo = 17", "Did you mean pins?"),
        ("go = 17", "Did you mean pins.go?"),
        ("[pins]\nbounce_ms = 9", "Did you mean bounce_ms? It goes above the first [section]."),
        ("[web]\nzzz = 1", "The keys here are host, port and names."),
        ("[pins]\nred = 17", "GPIO 17 is given to both pins.go (its default) and pins.red."),
        ("[pins]\nup = 7\ndown = 7", "both pins.up and pins.down."),
        ("[pins]\ngo = 2", "both I2C's data line (SDA) and pins.go."),
        ("[pins]\nbuzzer = 3", "both I2C's clock line (SCL) and pins.buzzer."),
        ("[pins]\ngo = 36", "pins.go must be a GPIO (BCM) number from 0 to 27, or false, not 36"),
        ("[pins]\ngo = true", "pins.go must be a GPIO"),
        ("[pins]\ngo = 7\nGO = 8", "pins.go is given twice"),
        ("oled = false", "oled is a section"),
        ('[oled]\ncontroller = "ssd1327"', "must be ssd1306, ssd1309 or sh1106"),
        ("[oled]\naddress = 0x78", "write 0x3C"),
        (
            '[web]\nnames = ["http://box"]',
            "item 1 of web.names must be a host's name or address alone",
        ),
        ('[web]\nhost = "box:80"', "web.host must be a host's name"),
        ("build = small", "line 1"),
        ("[dice]\nport = /dev/ttyUSB0", "Put text in quotes"),
        ("[web]\nhost = 127.0.0.1", "Put text in quotes"),
        ("build = “small”", "straight quotes"),
        ('```toml\nbuild = "small"\n```', "Remove the ``` lines"),
        ("[oled]\nenabled = False", "small letters"),
        ('[oled]\nenabled = "false"', "Leave out the quotes"),
        ("bounce_ms: 20", "not a colon"),
        ("// mine", "begins with #"),
        ("#" * 70_000, "over 64 KiB"),
        (b"# caf\xe9", "not UTF-8"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_mistake_is_named(load, text, message):
    with pytest.raises(Malformed, match=r"settings\.toml.*" + re.escape(message)):
        load(text)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.integers(0, len(EXAMPLES[0])),
    st.integers(0, 12),
    st.text(max_size=8) | st.sampled_from(["[]", "{}", "nan", "1979-05-27", "[[web]]\n", ".a"]),
)
def test_a_mangled_file_is_read_without_a_clash_or_refused_in_words(load, at, length, typed):
    try:
        wired = load(EXAMPLES[0][:at] + typed + EXAMPLES[0][at + length :])
    except Malformed as error:
        assert "settings.toml" in str(error)
    else:
        pins = [*wired.buttons.values(), wired.green, wired.red, wired.buzzer, 2, 3]
        assert len(set(pins)) == len(pins)


def test_the_flag_wins_then_the_data_folder_then_the_system(tmp_path, mocker):
    system = mocker.patch("companion.settings._SYSTEM_FILE", tmp_path / "system.toml")
    assert find_settings(None, tmp_path) is None
    system.touch()
    assert find_settings(None, tmp_path) == system
    (tmp_path / "settings.toml").touch()
    assert find_settings(None, tmp_path) == tmp_path / "settings.toml"
    with pytest.raises(Malformed, match=r"typo\.toml: No such file"):
        load_settings(find_settings(tmp_path / "typo.toml", tmp_path))


def test_the_data_folder_follows_xdg(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", "")
    assert default_data_dir() == tmp_path / ".local/share/tabletop-companion"
    monkeypatch.setenv("XDG_DATA_HOME", "/data")
    assert default_data_dir() == Path("/data/tabletop-companion")


@pytest.mark.parametrize(
    ("written", "source"),
    [(" Pi ", "pi"), ("/dev/video0", "/dev/video0"), ("My throw.avi", "{folder}/My throw.avi")],
)
def test_a_camera_is_pi_or_a_path_from_the_files_folder(tmp_path, written, source):
    (tmp_path / "settings.toml").write_text(f'[Camera]\nsource = "{written}"')
    assert load_settings(tmp_path / "settings.toml").camera.source == source.format(folder=tmp_path)
