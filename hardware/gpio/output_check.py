"""The questions that test what only a person can see or hear."""

from collections.abc import Mapping
from typing import NamedTuple

from hardware.findings import Finding
from hardware.gpio.pins import pin_name


class Question(NamedTuple):
    part: str
    words: str
    signal: str | None  # to play while asking. With none, the OLED shows its test picture.
    problem: str
    fix: str

    def answered(self, yes: bool) -> Finding:
        if yes:
            return Finding(self.part, "ok", "It works, by your answer.")
        return Finding(self.part, "failed", self.problem, self.fix)


def questions(pins: Mapping[str, int], oled: bool) -> list[Question]:
    """`pins` has those of green, red and buzzer that are wired and could be opened."""
    asked = []
    for name, pin in pins.items():
        unfitted = f"If there is none, write {name} = false under [pins]."
        if name == "buzzer":
            words, problem = "Do you hear two notes?", "The buzzer did not play two notes."
            fix = (
                f"Check its transistor and the wire to {pin_name(pin)}. "
                "If both notes are the same, it is an active buzzer: fit a passive one."
            )
        else:
            words, problem = f"Is the {name} LED blinking?", f"The {name} LED did not blink."
            fix = (
                "If the other one did, swap their wires. If not, its long leg goes to "
                f"{pin_name(pin)} through the resistor, and its short leg to ground."
            )
        part = name if name == "buzzer" else f"{name} led"
        asked.append(Question(part, words, name, problem, f"{fix} {unfitted}"))
    if oled:
        fix = (
            "Under [oled]: if it is upside down, change upside_down. If it is garbled or an edge "
            "is missing, change controller (1.3-inch panels are mostly sh1106). If it is dark, "
            "check its 3.3 V and any RES pin."
        )
        words = "Is the OLED upright, with all four edges lit?"
        asked.append(Question("oled picture", words, None, "The test picture looked wrong.", fix))
    return asked
