"""What the camera sees, as outlines, for aiming it by the OLED."""

import io
from concurrent.futures import Future

from companion.core.messages import msg
from companion.engine.camera import CameraControl
from companion.engine.loop import Loop
from companion.panel.canvas import Canvas
from companion.panel.scene import ScreenContext

WIDE, HIGH = 72, 54
_EVERY_S = 0.3
_EDGE = 48  # the least of Pillow's edge filter that lights a pixel


class LivePicture:
    """It asks for a picture only while it is being drawn, and for one at a time."""

    def __init__(self, loop: Loop, context: ScreenContext, camera: CameraControl) -> None:
        self._loop, self._context, self._camera = loop, context, camera
        self._rows: tuple[str, ...] = ()
        self._due: float | None = 0.0  # None while one is on its way

    def draw(self, canvas: Canvas) -> None:
        """In the top left corner."""
        if self._due is not None and self._context.now() >= self._due:
            self._due = None
            self._camera.picture().add_done_callback(
                lambda jpeg: self._loop.soon(lambda: self._decode(jpeg))
            )
        elif self._due is not None:
            self._context.redraw_at(self._due)
        rows = self._rows
        wide, high = (len(rows[0]), len(rows)) if rows else (WIDE, HIGH)
        x, y = (WIDE - wide) // 2, (HIGH - high) // 2
        canvas.bitmap(x, y, rows)
        canvas.rect(x, y, wide, high)
        if not rows:
            canvas.wrap(2, 23, WIDE - 4, msg("No picture"), align="center")

    def _decode(self, jpeg: Future[bytes]) -> None:
        if jpeg.exception():
            self._show(())
        else:
            self._context.later(lambda: _outlines(jpeg.result()), self._show)

    def _show(self, rows: tuple[str, ...]) -> None:
        self._rows, self._due = rows, self._context.now() + _EVERY_S
        self._context.redraw()


def _outlines(jpeg: bytes) -> tuple[str, ...]:
    from PIL import Image, ImageFilter, ImageOps

    try:
        with Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as picture:
            picture.draft("L", (WIDE, HIGH))  # decodes at an eighth of its size
            small = ImageOps.contain(picture.convert("L"), (WIDE, HIGH))
    except OSError:
        return ()
    # At this size a dither hides the dice, where outlines show them on a tray of any shade.
    edges = small.filter(ImageFilter.FIND_EDGES).tobytes()
    text = edges.translate(b"." * _EDGE + b"#" * (256 - _EDGE)).decode()
    return tuple(text[n : n + small.width] for n in range(0, len(text), small.width))
