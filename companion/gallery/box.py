"""The screens that belong to no game."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from companion.games.errors import Malformed
from companion.panel.splash import cannot_start, splash
from companion.settings import load_settings
from companion.simulation import Simulation
from companion.table.approvals import NeedsPress, Request

TITLE = "The box"


def tour(box: Simulation) -> Iterator[str]:
    yield "Home"
    box.choose("Join by phone")
    yield "Join by QR code"
    box.press("go")
    yield "Join by typing"
    box.press("lost")
    yield "A new code"
    box.press("back", "back")
    box.choose("Settings")
    yield "Settings"
    box.new_game("trailhead", ["Ann", "Bo"])
    box.new_game("path", ["Ann", "Bo", "Cy"], size=4, seed=7)
    box.press("back")
    yield "A refusal"
    box.send("start")
    box.send("time_up")
    box.press("back")
    yield "Undo says what it undid"
    box.hold("back")
    yield "The menu"
    box.choose("Shelved games")
    yield "Shelved games"
    box.press("go")
    yield "Resume a game"
    box.hold("back")
    box.choose("Shut down")
    yield "Shut down"
    box.press("go")
    yield "Good night"
    box.restart()
    yield "Power-on with a game unfinished"
    with suppress(NeedsPress):
        box.box.approvals.require(Request("a phone", "take over Bo's seat"))
    yield "A phone asks"
    box.press("back")
    box.box.table.health.notice("page", "No phone page on port 8080: it is in use.")
    yield "A notice"
    box.box.table.delete(box.box.panel.desk.game.id)
    buttons = {name: box.settings.buttons[name] for name in ("start", "go")}
    box.settings = replace(box.settings, buttons=buttons)
    box.restart()
    yield "Home on the two-button build"
    assert box.box.oled
    box.box.oled.show(splash().render)
    yield "Starting"
    (file := box.folder / "settings.toml").write_text("[oled]\nadress = 0x3C\n")
    try:
        load_settings(file)
    except Malformed as error:
        box.box.oled.show(cannot_start(error, file).render)
    yield "A mistake in the settings"
