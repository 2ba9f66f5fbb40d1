"""The timer alone."""

from collections.abc import Iterator

from companion.tools.simulation import Simulation

TITLE = "The timer"


def tour(box: Simulation) -> Iterator[str]:
    box.choose("Timer")
    yield "Set-up"
    box.press("go")
    yield "Ready"
    box.press("start")
    box.wait(4)
    box.press("go", "go", "right", "go")
    yield "GO flashes and counts"
    box.wait(8)
    box.hold("start")
    yield "Paused"
    box.press("start")
    box.wait(20)
    yield "Time up"
    box.new_game("timer", ["Ann", "Bo"], seconds=150)
    box.press("start")
    yield "A long turn, with players"
