"""The dice camera on the box: its menu, and which of its screens shows."""

from functools import cached_property, partial

from companion.core.messages import Message, msg
from companion.engine.camera import CameraControl, CameraView, DiceSet, Sight, Teaching
from companion.engine.engine import Engine
from companion.engine.loop import Loop
from companion.engine.view import News
from companion.panel.camera_question import DoubtfulThrow
from companion.panel.camera_teaching import BESIDE_PICTURE, TeachingStep, tiles_of
from companion.panel.canvas import WIDTH, Canvas
from companion.panel.dice_grid import draw_dice
from companion.panel.keys import Item, Key, Keys
from companion.panel.live_picture import LivePicture
from companion.panel.scene import Scene, ScreenContext
from companion.panel.widgets import Menu, confirm, draw_in_pages

_STATES = {
    "starting": msg("starting"),
    "ok": msg("ready"),
    "absent": msg("no picture"),
    "failed": msg("stopped"),
}
_TROUBLE = {"absent": msg("The camera has no picture"), "failed": msg("The camera has stopped")}
_THROW_SHOWS_S = 4.0


class CameraScreens:
    """With no camera it shows nothing, and adds nothing to the menu."""

    def __init__(self, loop: Loop, context: ScreenContext, engine: Engine) -> None:
        self._loop, self._context, self._engine = loop, context, engine
        self._view = engine.view.camera
        self._question: DoubtfulThrow | None = None
        self._counting: Sight | None = None  # it is published just before its roll is played

    @property
    def view(self) -> CameraView:
        assert self._view is not None
        return self._view

    @property
    def _camera(self) -> CameraControl:
        assert self._engine.camera is not None
        return self._engine.camera

    @cached_property
    def _live(self) -> LivePicture:
        return LivePicture(self._loop, self._context, self._camera)

    def items(self) -> list[Item]:
        if self._view is None:
            return []
        return [Item(msg("Camera"), self._open_menu, _STATES[self._view.status])]

    def trouble(self) -> Message | None:
        """For the hint line."""
        if self._view is None:
            return None
        in_view = any(isinstance(scene, TeachingStep) for scene in self._context.open)
        if self._view.teaching and not in_view:
            return msg("Teaching: no throw counts")
        return _TROUBLE.get(self._view.status)

    def question(self) -> Scene | None:
        """It shows over everything else, except in a race."""
        asked = self._view.question if self._view and not self._context.running else None
        if asked is None:
            self._question = None
        elif self._question is None or self._question.question != asked:
            self._question = DoubtfulThrow(self._context, self._camera, asked)
            self._context.toast = None
        return self._question

    def follow(self, view: CameraView | None, news: News | None, game_scene: Scene) -> bool:
        """Call once the game's scene has heard the news. True if the OLED should wake."""
        before, self._view = self._view, view
        if view is None or before is None:
            return False
        if view.teaching != before.teaching:
            self._follow_teaching(view.teaching, begins=before.teaching is None)
        sight, context = view.sight, self._context
        if sight != before.sight:
            self._counting = sight if sight and sight.counted else None
        if self._counting and news and news.command:
            if not (context.toast or game_scene.shows_throw()):
                context.say(self._counting.text, small=True)
            self._counting = None
        steps = [(t.step, t.shown) if t else None for t in (before.teaching, view.teaching)]
        return sight != before.sight or steps[0] != steps[1]

    def _follow_teaching(self, teaching: Teaching | None, *, begins: bool) -> None:
        """Its screen opens as it begins, on a phone too, but makes way for a menu or for play."""
        scenes = self._context.open
        for place, scene in enumerate(scenes):
            if isinstance(scene, TeachingStep):
                if teaching is None:
                    del scenes[place:]
                elif teaching.step == scene.teaching.step:
                    scene.teaching = teaching
                else:
                    scenes[place] = self._step(teaching)
                return
        if teaching and begins and not self._context.running:
            self._context.push(self._step(teaching))

    def _step(self, teaching: Teaching) -> Scene:
        return TeachingStep(self._context, self._camera, self._live, teaching)

    def _open_menu(self) -> None:
        context = self._context
        context.push(Menu(context, msg("Camera"), self._menu_items))
        if self.view.status in _TROUBLE:
            context.push(_Status(context, self))

    def _menu_items(self) -> list[Item]:
        context, view = self._context, self.view
        items = [
            Item(dice.title, partial(self._open_dice, dice), _taught(dice))
            for dice in view.dice_sets
        ]
        if teaching := view.teaching:
            items = [Item(msg("Go on teaching"), lambda: context.push(self._step(teaching)))]
        return [
            *items,
            Item(msg("Aim and try"), lambda: context.push(_Aiming(context, self, self._live))),
            Item(msg("Status"), lambda: context.push(_Status(context, self)), _STATES[view.status]),
        ]

    def _open_dice(self, dice: DiceSet) -> None:
        context = self._context
        if not dice.examples:
            self._camera.teach(dice.name)
            return

        def teach_again() -> None:
            context.pop()
            self._camera.teach(dice.name)

        def remove() -> None:
            context.pop()
            self._camera.forget(dice.name)

        words = msg("The camera will not know these dice: {title}.", title=dice.title)
        ask = partial(confirm, context, msg("Remove them?"), words, msg("remove"), remove)
        items = [Item(msg("Teach again"), teach_again), Item(msg("Remove"), ask)]
        context.push(Menu(context, dice.title, lambda: items))


def _taught(dice: DiceSet) -> Message:
    return msg("taught") if dice.examples else msg("teach")


class _Status(Scene):
    def __init__(self, context: ScreenContext, screens: CameraScreens) -> None:
        super().__init__(context)
        self._screens, self._since = screens, context.now()

    def keys(self) -> Keys:
        return {"go": Key(self.context.pop, msg("close"))}

    def draw(self, canvas: Canvas) -> None:
        view = self._screens.view
        canvas.rect(0, 0, WIDTH, 9, fill=True)
        heading = msg("Camera: {state}", state=_STATES[view.status])
        canvas.text(64, 1, heading, align="center", ink=False)
        draw_in_pages(canvas, self.context, (0, 12, WIDTH, 5), view.text, self._since)


class _Aiming(Scene):
    """The live picture, and for a moment each throw as it was read. Pips need no more."""

    def __init__(self, context: ScreenContext, screens: CameraScreens, live: LivePicture) -> None:
        super().__init__(context)
        self._screens, self._live, self._since = screens, live, context.now()
        self._sight, self._shows_until = screens.view.sight, 0.0

    def keys(self) -> Keys:
        return {"go": Key(self.context.pop, msg("close"))}

    def draw(self, canvas: Canvas) -> None:
        context, view = self.context, self._screens.view
        if view.sight != self._sight:
            self._sight, self._shows_until = view.sight, context.now() + _THROW_SHOWS_S
        if self._sight and context.now() < self._shows_until:
            context.redraw_at(self._shows_until)
            draw_in_pages(canvas, context, (0, 0, WIDTH, 2), self._sight.text, self._since)
            draw_dice(canvas, 17, 38, tiles_of(self._sight.dice))
        else:
            self._live.draw(canvas)
            words = msg("Fill the picture with the tray, and throw.")
            draw_in_pages(canvas, context, BESIDE_PICTURE, words, self._since)
