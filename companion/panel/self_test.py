"""The self-test on the box: each button, the lights, sound and picture, then the findings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from companion.core.messages import Message, Translations, joined, msg, plural, translate
from companion.languages import ENGLISH
from companion.panel import icons
from companion.panel.canvas import HEIGHT, WIDTH, Canvas
from companion.panel.fonts import LARGE, MEDIUM, SMALL
from companion.panel.hint_line import hint
from companion.panel.keys import BUTTONS, NO_LABEL, Button, Key, Keys
from companion.panel.scene import Scene, ScreenContext
from companion.panel.widgets import pages_of
from hardware.findings import Finding
from hardware.gpio.button_check import ButtonCheck, button_label
from hardware.gpio.output_check import Question

_REPEAT_S = 2.0
_LINES = 5
_STATES = {
    "ok": msg("ok"),
    "warning": msg("warning"),
    "failed": msg("failed"),
    "skipped": msg("skipped"),
}


@dataclass(frozen=True)
class Checkup:
    buttons: ButtonCheck
    questions: Sequence[Question]
    check_system: Callable[[], list[Finding]]  # slow, so it is run in the background


def draw_test_picture(canvas: Canvas, words: str, hint: str = "") -> None:
    """A wrong controller loses an edge of the frame, or garbles it."""
    canvas.rect(0, 0, WIDTH, HEIGHT)
    canvas.bitmap(60, 3, icons.UP)
    canvas.wrap(3, 13, WIDTH - 6, words, MEDIUM, lines=3, align="center")
    canvas.text(64, 53, hint, align="center")


def _button(finding: Finding) -> str:
    return button_label(finding.part.removeprefix("button "))


def _button_result(finding: Finding) -> Message:
    return msg("{button}: {result}", button=_button(finding), result=_STATES[finding.state])


class SelfTest(Scene):
    def __init__(self, context: ScreenContext, checkup: Checkup) -> None:
        super().__init__(context)
        self._buttons, self._questions = checkup.buttons, list(checkup.questions)
        self._answers: list[Finding] = []
        self._system: list[Finding] | None = None
        self._play_at = 0.0
        self._page = 0
        self._translations: Translations = ENGLISH  # those last drawn in, which set the page breaks
        if not context.preferences.sound:
            self._questions = [asked for asked in self._questions if asked.signal != "buzzer"]
            if len(self._questions) < len(checkup.questions):
                fix = msg("Turn it on in Settings, and test again.")
                self._answers.append(
                    Finding(msg("buzzer"), "warning", msg("Not tested: sound is off."), fix)
                )
        context.later(checkup.check_system, self._take)

    def edge(self, button: Button, down: bool, at: float) -> bool:
        if self._buttons.due is None:
            return False
        self._buttons.edge(button, down, at)
        return True

    def keys(self) -> Keys:
        if self._buttons.due is not None:
            return {button: Key(partial(self._virtual_press, button)) for button in BUTTONS}
        if self._questions:
            labelled = self._questions[0].signal is not None  # the hint line would hide the frame
            return {
                "go": Key(partial(self._answer, True), msg("yes") if labelled else NO_LABEL),
                "start": Key(partial(self._answer, False)),
                self.context.no: Key(
                    partial(self._answer, False), msg("no") if labelled else NO_LABEL
                ),
                "ok": Key(partial(self._answer, True)),  # in case those two are the faulty ones
                "lost": Key(partial(self._answer, False)),
            }
        if self._system is None:
            return {"start": Key(self.context.pop, msg("close"))}
        last = self._page == len(self._pages())
        keys: Keys = {
            "go": Key(self.context.pop, msg("close"))
            if last
            else Key(partial(self._turn, 1), msg("next"))
        }
        if self._page:
            keys["left"] = Key(partial(self._turn, -1), msg("back"))
        return keys

    def draw(self, canvas: Canvas) -> None:
        self._translations = canvas.translations
        self._buttons.tick(self.context.now())
        if self._buttons.due is not None:
            self.context.redraw_at(self._buttons.due)
            self._draw_button(canvas)
        elif self._questions:
            self._draw_question(canvas, self._questions[0])
        elif self._system is None:
            canvas.text(64, 20, msg("Checking…"), LARGE, align="center")
        elif self._page:
            self._draw_page(canvas)
        else:
            self._draw_summary(canvas)

    def _take(self, findings: list[Finding]) -> None:
        self._system = findings

    def _virtual_press(self, button: Button) -> None:
        """It stands for the real button in the simulator. A phone's press would prove nothing."""
        if not self.context.press.trusted:
            self.context.pop()
        else:
            self._buttons.edge(button, True, self.context.now())
            self._buttons.edge(button, False, self.context.now())

    def _answer(self, yes: bool) -> None:
        if self._questions:
            self._answers.append(self._questions.pop(0).answered(yes))
            self._play_at = 0.0

    def _turn(self, by: int) -> None:
        self._page += by

    def _findings(self) -> list[Finding]:
        return [*(self._system or []), *self._buttons.findings, *self._answers]

    def _pages(self) -> list[tuple[Finding, list[str]]]:
        """Each trouble with its fix, failures first, over as many screens as it takes."""
        pages = []
        for finding in sorted(self._findings(), key=lambda finding: finding.state != "failed"):
            if finding.is_trouble:
                words = "\n".join(
                    translate(text, self._translations) for text in (finding.detail, finding.fix)
                )
                pages += [
                    (finding, page) for page in pages_of(words.replace("`", ""), WIDTH, _LINES)
                ]
        return pages

    def _draw_button(self, canvas: Canvas) -> None:
        check = self._buttons
        if check.asking is None:
            canvas.wrap(0, 16, WIDTH, msg("Let go of every button"), LARGE, align="center")
            return
        canvas.text(64, 0, msg("Let go") if check.pressed else msg("Press"), MEDIUM, align="center")
        canvas.fit(0, 13, WIDTH, 32, button_label(check.asking), align="center")
        if check.findings:
            before = check.findings[-1]
            canvas.text(64, 47, _button_result(before), align="center")
        if working := next((found for found in check.findings if found.state == "ok"), None):
            canvas.text(
                64, 56, msg("To skip it, press {button}", button=_button(working)), align="center"
            )

    def _draw_question(self, canvas: Canvas, question: Question) -> None:
        if question.signal is None:
            answers = [hint("go", msg("yes")), hint(self.context.no, msg("no"))]
            draw_test_picture(canvas, question.words, joined(answers, "  "))
            return
        if self.context.now() >= self._play_at:
            self._play_at = self.context.now() + _REPEAT_S
            self.context.signal(question.signal)
        self.context.redraw_at(self._play_at)
        canvas.wrap(0, 10, WIDTH, question.words, LARGE, lines=2, align="center")

    def _draw_summary(self, canvas: Canvas) -> None:
        findings = self._findings()
        troubles = sum(finding.is_trouble for finding in findings)
        count = [finding.state for finding in findings].count
        canvas.bitmap(57, 2, icons.WARNING if troubles else icons.TICK, scale=2)
        verdict = (
            plural("{count} problem", "{count} problems", troubles)
            if troubles
            else msg("All is well")
        )
        canvas.text(64, 21, verdict, LARGE, align="center")
        totals = msg("{ok} ok, {skipped} skipped", ok=count("ok"), skipped=count("skipped"))
        canvas.text(64, 42, totals, align="center")

    def _draw_page(self, canvas: Canvas) -> None:
        pages = self._pages()
        self._page = min(self._page, len(pages))
        finding, lines = pages[self._page - 1]
        canvas.rect(0, 0, WIDTH, 12, fill=True)
        canvas.bitmap(2, 2, icons.CROSS if finding.state == "failed" else icons.WARNING, ink=False)
        taken = canvas.text(126, 2, f"{self._page}/{len(pages)}", align="right", ink=False)
        canvas.text(
            12, 0, canvas.translate(finding.part).upper(), MEDIUM, width=112 - taken, ink=False
        )
        for number, line in enumerate(lines):
            canvas.text(0, 14 + number * SMALL.height, line)
