"""From no Wi-Fi at all to phones at the table."""

from collections.abc import Iterator

from companion.core.messages import msg
from companion.tools.simulation import Simulation
from hardware.network.hotspot import Hotspot

TITLE = "With no Wi-Fi"
TYPED = ("Tabletop-427", "k7mwq2xhp9")


def tour(box: Simulation) -> Iterator[str]:
    box.network.change(())
    yield "The offer of a hotspot"
    box.press("go")
    yield "Join the hotspot"
    box.press("go")
    yield "Then join the game"
    box.press("back")
    box.choose("Hotspot off")
    yield "Turning it off"
    box.press("go")
    box.choose("Join by phone")
    box.network.change((), Hotspot("searching"))
    yield "Looking for a known network"
    off = msg("Wi-Fi is off. Set its country in raspi-config.")
    box.network.change((), Hotspot("unavailable", problem=off))
    yield "Why there is no hotspot"
