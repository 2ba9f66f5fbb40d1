"""The questions that test what only a person can see or hear."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.core.messages import Message, joined, msg
from hardware.findings import Finding
from hardware.gpio.pins import pin_name

# Each output's name, the question, and what a no means.
_OUTPUTS = {
    "green": (
        msg("green led"),
        msg("Is the green LED blinking?"),
        msg("The green LED did not blink."),
    ),
    "red": (msg("red led"), msg("Is the red LED blinking?"), msg("The red LED did not blink.")),
    "buzzer": (
        msg("buzzer"),
        msg("Do you hear two notes?"),
        msg("The buzzer did not play two notes."),
    ),
}


class Question(NamedTuple):
    part: Message
    words: Message
    signal: str | None  # to play while asking. With none, the OLED shows its test picture.
    problem: Message
    fix: Message

    def answered(self, yes: bool) -> Finding:
        if yes:
            return Finding(self.part, "ok", msg("It works, by your answer."))
        return Finding(self.part, "failed", self.problem, self.fix)


def questions(pins: Mapping[str, int], oled: bool) -> list[Question]:
    """`pins` has those of green, red and buzzer that are wired and could be opened."""
    asked = []
    for name, pin in pins.items():
        unfitted = msg("If there is none, write {key} = false under [pins].", key=name)
        if name == "buzzer":
            fix = msg(
                "Check its transistor and the wire to {pin}. If both notes are the "
                "same, it is an active buzzer: fit a passive one.",
                pin=pin_name(pin),
            )
        else:
            fix = msg(
                "If the other one did, swap their wires. If not, its long leg goes to "
                "{pin} through the resistor, and its short leg to ground.",
                pin=pin_name(pin),
            )
        part, words, problem = _OUTPUTS[name]
        asked.append(Question(part, words, name, problem, joined([fix, unfitted])))
    if oled:
        fix = msg(
            "Under [oled]: if it is upside down, change upside_down. If it is garbled "
            "or an edge is missing, change controller (1.3-inch panels are mostly "
            "sh1106). If it is dark, check its 3.3 V and any RES pin."
        )
        words = msg("Is the OLED upright, with all four edges lit?")
        asked.append(
            Question(msg("oled picture"), words, None, msg("The test picture looked wrong."), fix)
        )
    return asked
