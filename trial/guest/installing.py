"""The real installer: a first install, an uninstall, and an upgrade from the first release."""

import json
import subprocess
from pathlib import Path
from typing import Any

from trial.api import Api
from trial.checking import check, soon
from trial.guest.service import DATA, NAME, await_the_page, sh, succeeds, unit

_SAMPLE = Path("/project/tests/samples/1")
_SAMPLE_BOX = Api(8081)  # as the sample's settings have it, with the next two
_SAMPLE_GO, _SAMPLE_OLED = 7, "sh1106"
_FIND_THE_RULE = "NetworkManager --print-config | grep powersave"


def _installs(claim: str, command: str) -> None:
    check(
        claim,
        subprocess.run(
            f"set -o pipefail; {command} 2>&1 | sed -u 's/^/    /'", shell=True, executable="bash"
        ).returncode
        == 0,
    )


def first_install() -> None:
    _installs("the installer succeeds", "systemd/install --camera --oled ssd1309")
    await_the_page()
    check("the service runs as its own user", sh(f"stat -c %U /proc/{unit('MainPID')}") == NAME)


def _expected() -> Any:
    return json.loads((_SAMPLE / "expected.json").read_text())


def _within(then: Any, now: Any) -> bool:
    """Whether all that was there still is. A later release may add fields."""
    if isinstance(then, dict) and isinstance(now, dict):
        return all(key in now and _within(then[key], now[key]) for key in then)
    if isinstance(then, list) and isinstance(now, list):
        return len(then) == len(now) and all(map(_within, then, now))
    return bool(then == now)


def _plays_as_before(*, first: bool) -> None:
    from trial.guest import board  # it needs Pillow, which a first install brings

    box, expected = _SAMPLE_BOX, _expected()
    await_the_page(box)
    check("the game on the table is the same", _within(expected["game"], box.state["game"]))
    games = {game["id"]: box.ask(f"/api/history/{game['id']}") for game in box.history()}
    same = games.keys() == expected["games"].keys() and all(
        _within(expected["games"][game]["game"], games[game]["game"]) for game in games
    )
    check(f"and so are all {len(games)} in the history", same)
    soon("the OLED of its settings is lit", lambda: board.oled_shows_the_screen(box, _SAMPLE_OLED))
    box.new_game("timer")
    box.send("start")
    board.press(_SAMPLE_GO)
    check("GO is on the pin of its settings", box.state["game"]["count"] == 1)
    sh(f"systemctl stop {NAME}")
    with (DATA / "games.sqlite3").open("rb") as database:
        version = int.from_bytes(database.read(64)[60:])
    check(f"its games are saved as version {version}", (version == 1) == first)


def upgrade() -> None:
    await_the_page(_SAMPLE_BOX)
    check("the first release is running", _within(_expected()["game"], _SAMPLE_BOX.state["game"]))
    _installs("today's installer upgrades it", "systemd/install")
    check("Wi-Fi power saving is turned off", succeeds(_FIND_THE_RULE))
    _plays_as_before(first=False)
    # As docs/upgrading.md has it.
    sh(f"mv {DATA} {DATA}.newer; mv {DATA}.before-upgrade {DATA}")
    _installs("the first release's installer rolls it back", "first-release/systemd/install")
    _plays_as_before(first=True)
    sh(f"systemctl start {NAME}")
    _installs("the uninstaller succeeds", "systemd/install --uninstall")
    check("the box has stopped", not _SAMPLE_BOX.answers())
    check("Wi-Fi power saving is allowed again", not succeeds(_FIND_THE_RULE))
    check("the games are kept", (DATA / "games.sqlite3").exists())
