"""Takes the pins and the OLED for itself, and tests them with the person at the terminal."""

import select
import sys
import termios
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from typing import Protocol

from companion.core.messages import msg
from companion.diagnostics.machine import Machine
from companion.diagnostics.parts import pin_findings, working_outputs
from companion.engine.loop import Loop
from companion.panel.canvas import Canvas
from companion.panel.self_test import draw_test_picture
from companion.settings import OPTIONAL_BUTTONS, Settings
from hardware.findings import Finding
from hardware.gpio.button_check import ButtonCheck, stuck
from hardware.gpio.buttons import Buttons
from hardware.gpio.output_check import Question, questions
from hardware.gpio.pins import PinsMissing
from hardware.gpio.signals import Signals
from hardware.oled.display import Oled

_STEP_S = 0.01
_REPEAT_S = 2.0
_PATIENCE_S = 60.0


class Console(Protocol):
    """Where the test asks its questions: the terminal, or a script in a test."""

    def tell(self, words: str) -> None: ...

    def listen(self, seconds: float) -> str | None:
        """Waits that long at most for a typed line."""


class Terminal:
    def tell(self, words: str) -> None:
        with suppress(termios.error):  # an early key must not answer this question
            termios.tcflush(sys.stdin, termios.TCIFLUSH)
        print(f"  > {words}", flush=True)

    def listen(self, seconds: float) -> str | None:
        if not select.select([sys.stdin], [], [], seconds)[0]:
            return None
        if line := sys.stdin.readline():
            return line.strip().lower()
        raise KeyboardInterrupt  # Ctrl-D, or the terminal has gone


class WiringTest:
    """Tests the pins and the OLED, and runs `loop` itself. With no `console`, it asks nothing."""

    def __init__(
        self, machine: Machine, settings: Settings, console: Console | None, loop: Loop
    ) -> None:
        self._machine, self._settings, self._console, self._loop = machine, settings, console, loop
        self._check: ButtonCheck | None = None

    def run(self) -> Iterator[Finding]:
        with ExitStack() as opened:
            yield from self._test_pins(opened)
            if self._console is None:
                parts = msg("Buttons, LEDs, buzzer and picture need somebody at the box.")
                fix = msg(
                    "Run `{command}` in a terminal, or Self-test in the box's menu.",
                    command="companion doctor",
                )
                yield Finding(msg("by hand"), "skipped", parts, fix)
            else:
                yield from self._test_picture(opened, self._console)

    def _test_pins(self, opened: ExitStack) -> Iterator[Finding]:
        wired = self._settings
        try:
            factory = self._machine.open_pins(wired.gpio_backend)
        except PinsMissing as missing:
            yield Finding(msg("gpio"), "failed", missing.problem, missing.fix)
            return
        opened.callback(factory.close)
        back_end = type(factory).__name__.removesuffix("Factory")
        yield Finding(msg("gpio"), "ok", msg("The back end is {back_end}.", back_end=back_end))
        buttons = Buttons(wired.buttons, factory, self._loop, self._edge, wired.bounce_ms / 1000)
        opened.callback(buttons.close)
        signals = Signals(
            wired.green, wired.red, wired.buzzer, factory, self._loop, lambda *_: None
        )
        opened.callback(signals.close)
        yield from pin_findings(buttons.faults | signals.faults)
        if self._console is None:
            yield from (stuck(name, wired.buttons[name]) for name in sorted(buttons.held()))
            return
        yield from self._test_buttons(buttons, self._console)
        for question in questions(working_outputs(wired, signals.faults), oled=False):
            yield self._ask(question, self._console, signals)
        signals.close()

    def _edge(self, name: str, down: bool, at: float) -> None:
        if self._check is not None:
            self._check.edge(name, down, at)

    def _test_buttons(self, buttons: Buttons, console: Console) -> Iterator[Finding]:
        console.tell("To skip a button that is not fitted, press one that has been tested.")
        check = self._check = ButtonCheck(
            buttons, OPTIONAL_BUTTONS, self._settings.bounce_ms, self._loop.now()
        )
        asked: str | None = ""
        while True:
            while check.findings:
                yield check.findings.pop(0)
            if check.due is None:
                return
            if check.asking != asked:
                asked = check.asking
                console.tell(f"Press {asked.upper()}." if asked else "Let go of every button.")
            console.listen(_STEP_S)
            self._loop.run_pending()
            check.tick(self._loop.now())

    def _test_picture(self, opened: ExitStack, console: Console) -> Iterator[Finding]:
        wired = self._settings.oled
        if not wired.enabled:
            return
        oled = Oled(
            wired.controller, wired.port, wired.address, wired.upside_down, self._machine.open_bus
        )
        opened.callback(oled.close)
        (question,) = questions({}, oled=True)
        canvas = Canvas()
        draw_test_picture(canvas, question.words)
        oled.show(canvas.render)
        oled.pump()
        if oled.status == "ok":
            yield self._ask(question, console, None)
        else:
            yield Finding(question.part, "skipped", msg("The OLED did not take the test picture."))

    def _ask(self, question: Question, console: Console, signals: Signals | None) -> Finding:
        console.tell(f"{question.words} Type y or n, then Enter.")
        began = play_at = self._loop.now()
        while (now := self._loop.now()) < began + _PATIENCE_S:
            if signals and question.signal and now >= play_at:
                signals.play(question.signal)
                play_at = now + _REPEAT_S
            answer = console.listen(_STEP_S)
            self._loop.run_pending()
            if answer in ("y", "yes", "n", "no"):
                return question.answered(answer.startswith("y"))
            if answer is not None:
                console.tell("Type y or n, then Enter.")
        return Finding(question.part, "skipped", msg("There was no answer."))
