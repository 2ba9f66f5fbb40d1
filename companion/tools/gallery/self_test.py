"""The self-test, on a box with two buttons swapped."""

from collections.abc import Iterator

from companion.tools.simulation import Simulation

TITLE = "Self-test"
TYPED = ("left = ",)  # a line to type into the settings file
_SWAPPED = {"left": "right", "right": "left"}


def tour(box: Simulation) -> Iterator[str]:
    box.choose("Self-test")
    box.wait(0.5)
    for button in box.settings.buttons:
        if button == "down":
            yield "Each button in turn"
        box.press(_SWAPPED.get(button, button))
        box.wait(0.5)
    yield "The lights and the buzzer"
    box.press("go", "go", "go")
    yield "The test picture"
    box.press("go")
    yield "The verdict"
    box.press("go")
    yield "A problem and its fix"
