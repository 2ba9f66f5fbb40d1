"""The settings file: how this box is wired. Every key has a working default."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from companion.core.errors import Malformed, reason
from companion.core.fields import (
    Choice,
    Field,
    Flag,
    Int,
    Json,
    ListOf,
    Text,
    normalize,
    quote,
)
from companion.core.messages import Message, all_of, joined, msg, one_of
from companion.core.parsing import decode, open_text, read_toml
from companion.dice.camera.source_names import resolved

_SYSTEM_FILE = Path("/etc/tabletop-companion/settings.toml")
_LARGEST_FILE = 64 * 1024

_BUTTONS = {
    "up": 4,
    "down": 5,
    "left": 6,
    "right": 13,
    "go": 17,
    "start": 27,
    "back": 22,
    "ok": 23,
    "lost": 24,
    "knife": 16,
    "bone": 18,
    "nose": 19,
    "jump": 20,
    "kit": 21,
}
OPTIONAL_BUTTONS = ("knife", "bone", "nose", "jump", "kit")
_SMALL_BUILD = ("go", "start")
_OUTPUTS = {"green": 25, "red": 26, "buzzer": 12}
_I2C_PINS = {2: msg("I2C's data line (SDA)"), 3: msg("I2C's clock line (SCL)")}


@dataclass(frozen=True)
class OledSettings:
    enabled: bool = True
    controller: str = "ssd1306"
    port: int = 1
    address: int = 0x3C
    upside_down: bool = False


@dataclass(frozen=True)
class DiceSettings:
    port: str | None = None
    pips: Mapping[int, str] = field(default_factory=dict)  # those that the file gives


@dataclass(frozen=True)
class CameraSettings:
    source: str | None = None  # "pi", or the whole path of a device or a video file


@dataclass(frozen=True)
class WebSettings:
    host: str = "0.0.0.0"
    port: int = 8080
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Settings:
    """Pins have their BCM numbers. A part that is not wired is left out, or None."""

    buttons: Mapping[str, int] = field(default_factory=_BUTTONS.copy)
    green: int | None = _OUTPUTS["green"]
    red: int | None = _OUTPUTS["red"]
    buzzer: int | None = _OUTPUTS["buzzer"]
    bounce_ms: int = 15
    gpio_backend: str = "auto"
    oled: OledSettings = OledSettings()
    dice: DiceSettings = field(default_factory=DiceSettings)
    camera: CameraSettings = CameraSettings()
    web: WebSettings = WebSettings()


def default_data_dir() -> Path:
    home = Path(os.environ.get("XDG_DATA_HOME", ""))
    return (home if home.is_absolute() else Path.home() / ".local/share") / "tabletop-companion"


def find_settings(flag: Path | None, data_dir: Path) -> Path | None:
    """A file named on the command line is returned even if missing, so that loading says so."""
    if flag is not None:
        return flag
    return next(filter(os.path.exists, (data_dir / "settings.toml", _SYSTEM_FILE)), None)


def load_settings(path: Path | None) -> Settings:
    if path is None:
        return Settings()
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise Malformed(
            msg(
                "Cannot read the settings file {file}: {reason}.",
                file=str(path),
                reason=reason(error),
            )
        ) from None
    if len(data) > _LARGEST_FILE:
        raise Malformed(
            msg(
                "{file} is over {size} KiB, too large for settings.",
                file=str(path),
                size=_LARGEST_FILE // 1024,
            )
        )
    typed = read_toml(decode(data, str(path)), str(path))
    try:
        return _settings(_read(typed, _KEYS, ""), path.parent)
    except Malformed as error:
        raise Malformed(msg("{file}: {fault}", file=str(path), fault=error.message)) from None


def salvage_oled(path: Path) -> OledSettings:
    """What a file with a mistake in it still says of the OLED. Each line is read by itself."""
    found: Json = {}
    with suppress(OSError, Malformed), path.open("rb") as file:
        heading = ""
        for line in open_text(file.read(_LARGEST_FILE)).read().splitlines():
            if line.lstrip().startswith("["):
                heading = line[:80]
            elif "=" in line and "oled" in (heading + line).lower():
                with suppress(Malformed):
                    found |= _read(read_toml(f"{heading}\n{line}", ""), _KEYS, "").get("oled", {})
    return OledSettings(**found)


def _settings(given: Json, folder: Path) -> Settings:
    small = given.pop("build", "full") == "small"
    pins: dict[str, int | None] = {
        name: None if small and name not in _SMALL_BUILD else pin for name, pin in _BUTTONS.items()
    }
    chosen = given.pop("pins", {})
    pins |= _OUTPUTS | chosen
    _check_clashes(pins, chosen)
    dice, web = given.pop("dice", {}), given.pop("web", {})
    dice["pips"] = {int(pip): face for pip, face in dice.get("pips", {}).items()}
    web["names"] = tuple(name.lower() for name in web.get("names", ()))
    source = given.pop("camera", {}).get("source")
    return Settings(
        buttons={name: pin for name in _BUTTONS if (pin := pins[name]) is not None},
        green=pins["green"],
        red=pins["red"],
        buzzer=pins["buzzer"],
        oled=OledSettings(**given.pop("oled", {})),
        dice=DiceSettings(**dice),
        camera=CameraSettings(source and resolved(source, folder)),
        web=WebSettings(**web),
        **given,
    )


def _check_clashes(pins: Mapping[str, int | None], chosen: Mapping[str, object]) -> None:
    holders: dict[int, str] = dict(_I2C_PINS)
    for name, pin in pins.items():
        if pin is None:
            continue
        holder = f"pins.{name}"
        if name not in chosen:
            holder = msg("{setting} (its default)", setting=holder)
        if pin in holders:
            raise Malformed(
                msg(
                    "GPIO {pin} is given to both {first} and {second}. "
                    "Choose another pin, or write false for a part that is not wired.",
                    pin=pin,
                    first=holders[pin],
                    second=holder,
                )
            )
        holders[pin] = holder


class _Pin(Int):
    def __init__(self) -> None:
        super().__init__(0, 27)

    def read(self, value: object, name: str) -> int:
        try:
            return super().read(value, name)
        except Malformed:
            raise Malformed(
                msg(
                    "{name} must be a GPIO (BCM) number from 0 to 27, or false, not {value}.",
                    name=name,
                    value=quote(value),
                )
            ) from None


class _Address(Int):
    def __init__(self) -> None:
        super().__init__(0x08, 0x77)

    def read(self, value: object, name: str) -> int:
        if value in (0x78, 0x7A):  # boards print the address doubled, as it goes on the wire
            raise Malformed(
                msg("For {name}, write 0x3C if the board says 0x78, or 0x3D for 0x7A.", name=name)
            )
        return super().read(value, name)


class _Host(Text):
    def read(self, value: object, name: str) -> str:
        host = super().read(value, name)
        has_port = host.count(":") == 1
        if has_port or not all(c.isascii() and (c.isalnum() or c in ".-_:") for c in host):
            raise Malformed(
                msg(
                    "{name} must be a host's name or address alone, not {value}.",
                    name=name,
                    value=quote(value),
                )
            )
        return host


class _Symbol(Choice):
    """A symbol on some game's dice."""

    def read(self, value: object, name: str) -> object:
        from companion.dice.declared import all_symbols  # loads the rules, which is slow

        return Choice(*all_symbols()).read(value, name)


_Keys = Mapping[str, "Field | _Keys"]
_KEYS: _Keys = {
    "build": Choice("full", "small"),
    "bounce_ms": Int(1, 40),  # any longer, and ten presses a second would run together
    "gpio_backend": Choice("auto", "lgpio", "rpi-gpio"),
    "pins": dict.fromkeys(_BUTTONS | _OUTPUTS, _Pin()),
    "oled": {
        "enabled": Flag(),
        "controller": Choice("ssd1306", "ssd1309", "sh1106"),
        "port": Int(0, 255),
        "address": _Address(),
        "upside_down": Flag(),
    },
    "dice": {
        "port": Text(255),
        "pips": dict.fromkeys("123456", _Symbol()),
    },
    "camera": {"source": Text(1024)},
    "web": {"host": _Host(253), "port": Int(0, 65535), "names": ListOf(_Host(253), 0, 20)},
}


def _read(typed: Json, keys: _Keys, section: str) -> Json:
    tidy: Json = {}
    for word, value in typed.items():
        key = normalize(word).replace("-", "_")
        name = section + key
        if key not in keys:
            unknown = msg("There is no setting {name}.", name=quote(section + word))
            raise Malformed(joined([unknown, _hint(name, keys)]))
        if key in tidy:
            raise Malformed(msg("{name} is given twice.", name=name))
        kind = keys[key]
        if isinstance(kind, Field):
            unwired = value is False and isinstance(kind, _Pin)
            value = _unquoted(value) if isinstance(kind, Int) else value
            tidy[key] = None if unwired else kind.read(value, name)
        elif isinstance(value, dict):
            tidy[key] = _read(value, kind, f"{name}.")
        else:
            raise Malformed(
                msg("{name} is a section: write [{name}], with its keys below.", name=name)
            )
    return tidy


def _unquoted(value: object) -> object:
    """A number that was written in quotes, such as "0x3C"."""
    try:
        return int(value, 0) if isinstance(value, str) else value
    except ValueError:
        return value


def _hint(name: str, keys: _Keys) -> Message:
    from difflib import get_close_matches

    section, _, key = name[:80].rpartition(".")
    homes = [known for known in _names(_KEYS, "") if known.rpartition(".")[2] == key]
    if homes:
        above = "" if "." in homes[0] else msg("It goes above the first [section].")
        return joined([msg("Did you mean {name}?", name=one_of(homes)), above])
    if near := get_close_matches(key, list(keys), n=1):
        return msg("Did you mean {name}?", name=f"{section}.{near[0]}" if section else near[0])
    return msg("The keys here are {keys}.", keys=all_of(keys))


def _names(keys: _Keys, section: str) -> Iterable[str]:
    for key, kind in keys.items():
        yield section + key
        if not isinstance(kind, Field):
            yield from _names(kind, f"{section}{key}.")
