"""A fault in the box itself, with its cure. The OLED may be the only place to read it."""

from companion.core.messages import Message, Translations, joined, msg, translate, verbatim
from companion.languages import ENGLISH
from companion.panel.canvas import WIDTH, Canvas, break_lines
from companion.panel.fonts import SMALL

PAGE_S = 8.0


def fault_pages(
    heading: Message, words: str, rows: int, translations: Translations = ENGLISH
) -> list[Canvas]:
    """Under a heading, `rows` lines to a page. Nothing is cut, and the last page is full."""
    lines = break_lines(translate(words, translations), SMALL, WIDTH)
    starts = [*range(0, len(lines) - rows, rows), max(0, len(lines) - rows)]
    pages = []
    for number, start in enumerate(starts, 1):
        canvas = Canvas(translations)
        canvas.rect(0, 0, WIDTH, 8, fill=True)
        canvas.text(64, 0, heading, align="center", ink=False)
        if len(starts) > 1:
            canvas.text(WIDTH, 0, f"{number}/{len(starts)}", align="right", ink=False)
        for row, line in enumerate(lines[start : start + rows], 1):
            canvas.text(0, 8 * row, line)
        pages.append(canvas)
    return pages


class StandingFaults:
    """Faults that the box runs on with. They make way for play, and come back when it rests."""

    def __init__(self) -> None:
        self._words = verbatim("")
        self.since: float | None = None  # None while they are put aside

    def follow(self, notices: dict[str, Message], now: float) -> None:
        words = joined((text for topic, text in notices.items() if is_standing(topic)), "\n")
        if words != self._words:
            self._words, self.since = words, now if words else None

    def put_aside(self) -> None:
        self.since = None

    def bring_back(self, now: float) -> None:
        if self._words and self.since is None:
            self.since = now

    def pages(self, translations: Translations) -> list[Canvas]:
        """They leave the hint line free."""
        return fault_pages(msg("Needs fixing"), self._words, 6, translations)


def is_standing(topic: str) -> bool:
    """Whether a notice is about the pins, one pin, or the phone page."""
    return topic.split()[0] in ("pins", "pin", "page")
