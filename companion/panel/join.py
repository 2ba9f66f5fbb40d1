"""How a phone finds the box and gets in."""

from collections.abc import Callable

from companion.panel.canvas import Canvas
from companion.panel.desk import Desk
from companion.panel.fonts import LARGE, MEDIUM, SMALL
from companion.panel.qr import draw_qr
from companion.panel.scene import Key, Scene
from companion.table.invitation import Invitation

_BESIDE_THE_QR = 12  # characters


def _in_two(address: str) -> tuple[str, str]:
    """Breaks it between numbers, so that neither line reads as another address."""
    cut = address.rfind(":")
    if cut > _BESIDE_THE_QR:
        cut = address.rfind(".", 0, len("192.168.")) + 1 or _BESIDE_THE_QR
    return address[:cut], address[cut:]


class Join(Scene):
    """The QR code, and on a second page the same in words to type."""

    def __init__(self, desk: Desk, invitation: Invitation, new_code: Callable[[], object]) -> None:
        super().__init__(desk)
        self._invitation, self._new_code = invitation, new_code
        self._in_words = False

    def keys(self) -> dict[str, Key]:
        # The QR code needs the full height, so that page labels its one key itself.
        if not self._in_words and self._invitation.address:
            return {"go": Key(self._turn_page), "start": Key(self.desk.pop)}
        return {
            "go": Key(self.desk.pop, "close"),
            "start": Key(self.desk.pop),
            "lost": Key(self._new_code, "new code"),
        }

    def draw(self, canvas: Canvas) -> None:
        invitation = self._invitation
        address, code = invitation.address, f"{invitation.code[:3]} {invitation.code[3:]}"
        if address is None:
            canvas.fit(0, 0, 128, 16, "No phones yet", align="center")
            canvas.wrap(0, 18, 128, invitation.trouble, SMALL, lines=4, align="center")
        elif self._in_words:
            canvas.text(64, 0, address, MEDIUM, align="center", width=128)
            canvas.text(64, 14, f"or {invitation.named_address}", SMALL, align="center", width=128)
            canvas.fit(0, 26, 128, 28, code, align="center")
        else:
            draw_qr(canvas, invitation.url)
            canvas.text(97, 0, "Scan to join", SMALL, align="center")
            for row, line in enumerate(_in_two(address)):
                canvas.text(67, 13 + 8 * row, line, SMALL)
            canvas.text(97, 34, code, LARGE, align="center")
            canvas.text(97, 56, "GO more", SMALL, align="center")

    def _turn_page(self) -> None:
        self._in_words = True
