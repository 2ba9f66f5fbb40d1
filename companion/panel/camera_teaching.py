"""Teaching dice on the box: aim the camera, show each face, and try some throws."""

from collections.abc import Sequence
from functools import partial

from companion.core.messages import Message, msg
from companion.engine.camera import CameraControl, ShownDie, Teaching, TeachingAction
from companion.panel import live_picture
from companion.panel.canvas import WIDTH, Canvas
from companion.panel.dice_grid import Tile, draw_dice
from companion.panel.keys import Key, Keys
from companion.panel.live_picture import LivePicture
from companion.panel.scene import Scene, ScreenContext
from companion.panel.widgets import confirm, draw_in_pages

BESIDE_PICTURE = (live_picture.WIDE + 2, 0, WIDTH - live_picture.WIDE - 2, 7)


def tiles_of(dice: Sequence[ShownDie]) -> list[Tile]:
    return [Tile(die.face.label if die.face else "", not die.sure) for die in dice]


class TeachingStep(Scene):
    """Each step is a scene of its own, so that the guard drops a press meant for the last."""

    def __init__(
        self, context: ScreenContext, camera: CameraControl, live: LivePicture, teaching: Teaching
    ) -> None:
        super().__init__(context)
        self._camera, self._live, self._since = camera, live, context.now()
        self.teaching = teaching

    def keys(self) -> Keys:
        def key(action: TeachingAction, label: Message) -> Key | None:
            return Key(partial(self._act, action), label) if action in allowed else None

        allowed = self.teaching.actions
        stop = Key(self._stop, msg("stop"))
        next_label = msg("next") if self.teaching.stage == "aim" else msg("use anyway")
        go = key("next", next_label) or key("finish", msg("keep"))
        skip, back = key("skip", msg("skip")), key("back", msg("back"))
        keys: Keys = {"go": go, "ok": Key(go.tap)} if go else {}
        if "back" in self.context.wired:
            keys |= {"right": skip} if skip else {}
            return keys | ({"back": back, "lost": stop} if back else {"back": stop})
        tap = skip or back or Key()
        return keys | {"start": Key(tap.tap, tap.label, stop.tap, stop.label), "back": back or stop}

    def draw(self, canvas: Canvas) -> None:
        teaching, context = self.teaching, self.context
        if teaching.stage == "aim":
            self._live.draw(canvas)
            words = teaching.advice or teaching.brief
            draw_in_pages(canvas, context, BESIDE_PICTURE, words, self._since)
        elif teaching.stage == "show":
            self._draw_showing(canvas)
        else:
            words = teaching.advice or teaching.title
            draw_in_pages(canvas, context, (0, 0, WIDTH, 2), words, self._since)
            if teaching.dice:
                draw_dice(canvas, 17, 38, tiles_of(teaching.dice))
            else:
                draw_in_pages(canvas, context, (0, 20, WIDTH, 4), teaching.text, self._since)

    def _draw_showing(self, canvas: Canvas) -> None:
        teaching = self.teaching
        taken = canvas.text(WIDTH, 0, f"{teaching.done + 1}/{teaching.steps}", align="right")
        for number in range(teaching.wanted):
            canvas.ellipse(8 * number, 0, 7, 7, fill=number < teaching.shown)
        left = 8 * teaching.wanted + 2
        canvas.text(left, 0, teaching.title, width=WIDTH - left - taken - 3)
        draw_dice(canvas, 9, 21, [Tile(face.label) for face in teaching.faces])
        words = teaching.advice or teaching.text
        draw_in_pages(canvas, self.context, (0, 31, WIDTH, 3), words, self._since)

    def _act(self, action: TeachingAction) -> None:
        self._camera.teaching_act(action, self.teaching.step)

    def _stop(self) -> None:
        cancel = partial(self._camera.teaching_act, "cancel")
        if self.teaching.stage == "aim":
            cancel()
        else:
            words = msg("What you have shown so far is not kept.")
            confirm(self.context, msg("Stop teaching?"), words, msg("stop"), cancel)
