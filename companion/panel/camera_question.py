"""A throw that the camera is unsure of, to agree to or put right."""

from functools import partial

from companion.core.messages import msg
from companion.engine.camera import NOT_THROWN, CameraControl, Face, Question
from companion.panel.canvas import WIDTH, Canvas
from companion.panel.dice_grid import Tile, draw_dice
from companion.panel.keys import Key, Keys
from companion.panel.scene import Scene, ScreenContext
from companion.panel.widgets import draw_in_pages

_TOP, _HEIGHT = 17, 38


class DoubtfulThrow(Scene):
    """The cursor starts on the first doubtful die."""

    def __init__(self, context: ScreenContext, camera: CameraControl, question: Question) -> None:
        super().__init__(context)
        self.question, self._camera, self._since = question, camera, context.now()
        self._faces = [die.face for die in question.dice]
        self._changeable = [n for n, die in enumerate(question.dice) if die.choices] or [0]
        self._cursor = next((n for n in self._changeable if self._doubted(n)), self._changeable[0])

    def keys(self) -> Keys:
        wired, several = self.context.wired, len(self._changeable) > 1
        dismiss, no_throw = partial(self._camera.dismiss, self.question.id), msg("no throw")
        change, pick = partial(self._change, 1), partial(self._pick, 1)
        keys: Keys = {
            "go": Key(self._agree, msg("agree")),
            "up": Key(change, msg("change")),
            "down": Key(partial(self._change, -1), msg("change")),
            "ok": Key(self._agree),
        }
        if several:
            keys["left"] = Key(partial(self._pick, -1), msg("die"))
            keys["right"] = Key(pick, msg("die"))
        if self._dropped():
            keys["lost"] = Key(self._drop, msg("drop"))
        keys["back"] = Key(dismiss, no_throw)
        if not {"up", "down", "left", "right"} <= wired:
            keys["start"] = Key(change, msg("change"), *((pick, msg("die")) if several else ()))
        if "back" not in wired:
            keys["go"] = Key(self._agree, msg("agree"), dismiss, no_throw)
        return keys

    def draw(self, canvas: Canvas) -> None:
        tiles = [*map(self._tile, range(len(self._faces)))]
        cut = draw_dice(canvas, _TOP, _HEIGHT, tiles, self._cursor)
        words = tiles[self._cursor].label if cut else self.question.text
        draw_in_pages(canvas, self.context, (0, 0, WIDTH, 2), words, self._since)

    def _doubted(self, place: int) -> bool:
        die, face = self.question.dice[place], self._faces[place]
        return face is None or (not die.sure and face == die.face)

    def _tile(self, place: int) -> Tile:
        die, face = self.question.dice[place], self._faces[place]
        kept = face is not None and (face.word == NOT_THROWN or not (die.thrown or die.choices))
        faces = tuple(choice.label for choice in die.choices if choice.word != NOT_THROWN)
        return Tile(face.label if face else "", self._doubted(place), kept, faces)

    def _choices(self) -> tuple[Face, ...]:
        return self.question.dice[self._cursor].choices if self.question.dice else ()

    def _dropped(self) -> Face | None:
        return next((face for face in self._choices() if face.word == NOT_THROWN), None)

    def _pick(self, by: int) -> None:
        places = self._changeable
        self._cursor = places[(places.index(self._cursor) + by) % len(places)]

    def _change(self, by: int) -> None:
        if choices := self._choices():
            face = self._faces[self._cursor]
            at = choices.index(face) + by if face in choices else min(0, by)
            self._faces[self._cursor] = choices[at % len(choices)]

    def _drop(self) -> None:
        """A second press takes it back."""
        seen, dropped = self.question.dice[self._cursor].face, self._dropped()
        self._faces[self._cursor] = seen if self._faces[self._cursor] == dropped else dropped

    def _agree(self) -> None:
        if None in self._faces:
            self._cursor = self._faces.index(None)
            self.context.signal("refuse")
            self.context.say(msg("Give the lit die a face"), small=True)
            return
        self._camera.answer(self.question.id, [face.word for face in self._faces if face])
