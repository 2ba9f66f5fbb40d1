"""Questions that only somebody at the table can answer."""

from collections.abc import Callable

from companion.panel.canvas import Canvas
from companion.panel.desk import Desk
from companion.panel.fonts import MEDIUM
from companion.panel.guard import TIME_TO_READ_S
from companion.panel.overlays import draw_paragraph
from companion.panel.scene import Key, Scene
from companion.panel.widgets import Message
from companion.table.approvals import Approvals, Request

_NOT_REAL = "That needs a press on the box itself."


class PhoneAsks(Scene):
    def __init__(self, desk: Desk, approvals: Approvals, request: Request) -> None:
        super().__init__(desk)
        self.request, self._approvals = request, approvals
        self._shown_at = desk.now()

    def keys(self) -> dict[str, Key]:
        no = "back" if "back" in self.desk.wired else "start"
        return {
            "go": Key(self._allow, "allow"),
            no: Key(lambda: self._approvals.answer(False), "no"),
        }

    def draw(self, canvas: Canvas) -> None:
        canvas.rect(0, 0, 128, 14, fill=True)
        canvas.text(64, 1, "A phone asks to", MEDIUM, align="center", ink=False)
        draw_paragraph(canvas, 0, 15, 128, 40, self.request.what)

    def _allow(self) -> None:
        if not self.desk.press.trusted:
            self.desk.refuse(_NOT_REAL)
        elif self.desk.press.at - self._shown_at >= TIME_TO_READ_S:  # a virtual press too
            self.desk.signal("ok")
            self._approvals.answer(True)


class ShutDown(Message):
    def __init__(
        self, desk: Desk, shut_down: Callable[[], object], home: Callable[[], object]
    ) -> None:
        super().__init__(
            desk, "Shut down?", "The game is kept. Unplug 30 s after the screen goes dark."
        )
        self._shut_down, self._home = shut_down, home

    def keys(self) -> dict[str, Key]:
        keys = {"go": Key(self._agree, "shut down")}
        if "back" in self.desk.wired:
            return keys | {"back": Key(self.desk.pop, "no")}
        return keys | {"start": Key(self.desk.pop, "no", self._home, "home")}

    def _agree(self) -> None:
        if not self.desk.press.trusted:
            self.desk.refuse(_NOT_REAL)
            return
        self.desk.pop()
        words = "Pull the plug once the Pi's green light has stopped."
        self.desk.later(
            self._shut_down, lambda _: self.desk.push(Message(self.desk, "Good night", words))
        )
