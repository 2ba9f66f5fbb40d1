"""Runs the scenes: picks the one that shows, gives it the presses, and redraws the OLED."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import Any, cast

from companion.core.errors import Malformed
from companion.core.fields import quote
from companion.core.listeners import Listeners, guarded
from companion.core.messages import Message, Translations, msg, one_of
from companion.core.turn_clock import SWITCHES
from companion.engine.approvals import Approvals
from companion.engine.engine import Engine
from companion.engine.join_info import JoinInfo
from companion.engine.loop import Alarm, Loop
from companion.engine.view import News, View
from companion.languages import ENGLISH, translations_for
from companion.panel import hint_line, overlays, turn_clock
from companion.panel.asking import PhoneAsks
from companion.panel.camera_screens import CameraScreens
from companion.panel.canvas import Canvas
from companion.panel.dimming import CHANGES_AFTER_S, DARK, DIMMED, IDLE_S, brightness
from companion.panel.faults import PAGE_S, StandingFaults, is_standing
from companion.panel.gestures import Gestures
from companion.panel.guard import PressGuard
from companion.panel.home import WelcomeBack
from companion.panel.hotspot import HotspotOffer, WayIn
from companion.panel.keys import BUTTONS, NO_LABEL, Action, Button, Item, Key, Keys
from companion.panel.menus import Menus
from companion.panel.plain import screens_for
from companion.panel.scene import SOURCE, Press, Scene, ScreenContext
from companion.panel.sounds import Sounds
from companion.panel.widgets import MessageScreen
from companion.storage.store import Store
from hardware.gpio.signals import Signals
from hardware.network.manager import AnyNetwork
from hardware.oled.display import Oled

_FAULT_RETURNS_S = 30
_PART_S = 1.25

_log = logging.getLogger(__name__)


class Panel:
    """Every method is for the engine's thread."""

    def __init__(
        self,
        loop: Loop,
        engine: Engine,
        store: Store,
        approvals: Approvals,
        join_info: JoinInfo,
        oled: Oled | None,
        signals: Signals,
        wired: frozenset[str],
        shut_down: Callable[[], object],
        in_background: Callable[[Callable[[], Any]], Future[Any]],
        network: AnyNetwork,
        open_self_test: Callable[[], None],
        has_buttons: bool,
    ) -> None:
        self._loop, self._approvals, self._oled, self._signals = loop, approvals, oled, signals
        self._head_start = engine.head_start
        self._sounds = Sounds(loop, signals)
        self.context = ScreenContext(
            loop, engine, wired, self._sounds.play, self.redraw_soon, in_background
        )
        self._camera = CameraScreens(loop, self.context, engine)
        self.menus: Menus = Menus(
            self.context,
            engine,
            store,
            join_info,
            shut_down,
            camera_items=self._camera.items,
            extra_items=lambda: [*self.hotspot.items(), Item(msg("Self-test"), open_self_test)],
            on_the_way_to_join=partial(WayIn, self.context, network),
        )
        self.hotspot: HotspotOffer = HotspotOffer(self.context, self.menus, network, self.scene)
        self.translations: Translations = translations_for([engine.view.preferences.language])
        self.canvas = Canvas()  # what the OLED shows
        self.on_picture = Listeners[[]]()
        self.has_buttons = has_buttons  # False if not one of them could be opened
        self._join_info, self._faults = join_info, StandingFaults()
        self.guard = PressGuard()
        self._gestures = Gestures(loop, self.guard, self._act_for_button)
        self._view = engine.view
        self._base = self._base_scene()
        self._question: PhoneAsks | None = None
        self._stale = False
        self._alarm: Alarm | None = None
        self._active_at = loop.now()
        self._brightness: int | None = None
        signals.muted = not self._view.preferences.sound
        if game := self._view.game:
            unfinished = game.rules.outcome(game.state) is None and (game.rules.kept or game.paused)
            self.context.push(WelcomeBack(self.context) if unfinished else self.menus.home())
        self._tell_notices({}, self._view)
        engine.publisher.on_cue.add(self._sounds.play)
        engine.publisher.on_view.add(self._follow)
        approvals.on_change.add(self.redraw_soon)
        self.redraw_soon()

    def edge(self, name: str, down: bool, at: float) -> None:
        """A real button went down or came up."""
        button = cast(Button, name)  # the settings file admits no other name
        if down and self._brightness == DARK and self._oled and self._oled.status == "ok":
            self._wake()  # and no more, since nobody could see what the button would do
            return
        taken: list[bool] = []
        guarded(lambda: taken.append(self.scene().edge(button, down, at)))
        if any(taken):
            self._gestures.forget(button)
            self._wake()
        elif down:
            small = button == "start" and "back" not in self.context.wired
            long_hold = self.menus.offer_shut_down if small else None
            key = self._watch_keys().get(button, Key())
            self._gestures.down(button, at, key, long_hold)
            if self._brightness == DIMMED:
                self._wake()
        else:
            self._watch_keys()
            self._gestures.up(button)

    def press(self, button: str, hold: bool, trusted: bool) -> None:
        """A press on the virtual box. It is not guarded, since a program may press at any speed."""
        if button not in BUTTONS:
            raise Malformed(
                msg(
                    "button must be {buttons}, not {given}.",
                    buttons=one_of(BUTTONS),
                    given=quote(button),
                )
            )
        key = self._keys().get(button, Key())
        if action := (hold and key.hold) or key.tap:
            self._act(action, Press(self._loop.now(), trusted))

    def redraw_soon(self) -> None:
        if not self._stale:
            self._stale = True
            self._loop.soon(self._redraw)

    def _wake(self) -> None:
        self._active_at = self._loop.now()
        self.redraw_soon()

    def _act_for_button(self, action: Action, at: float, button: Button) -> None:
        if self._oled and self.context.running:
            self._head_start.begin()
        self._act(action, Press(at, True))
        self._watch_keys(pressed=button)

    def _act(self, action: Action, press: Press) -> None:
        context = self.context
        context.press, context.toast = press, None
        self._faults.put_aside()
        self._wake()
        try:
            context.attempt(action)
        except Exception:
            _log.exception("A button's action failed")
            context.refuse(msg("That button failed. The game is safe."))

    def scene(self) -> Scene:
        """A phone's question waits for the race to end, since GO is in use."""
        request = None if self.context.running else self._approvals.asking
        if request is None:
            self._question = None
        elif self._question is None or self._question.request != request:
            self._question = PhoneAsks(self.context, self._approvals, request)
            self.context.toast, self._active_at = None, self._loop.now()
            self._sounds.play("ask")
        return self._asked() or (self.context.open[-1] if self.context.open else self._base)

    def _asked(self) -> Scene | None:
        return self._question or self._camera.question()

    def _keys(self) -> Keys:
        scene = self.scene()
        keys: Keys = {}
        guarded(lambda: keys.update(scene.keys()))  # BACK must work even if the scene does not
        if "back" not in keys:
            keys["back"] = self._usual_back(scene)
        if scene is not self._asked():
            listed_too = scene is self._base and self._view.game is not None
            keys["back"] = replace(
                keys["back"],
                hold=lambda: self.menus.open_menu(self._base),
                hold_label=msg("menu, help") if listed_too else NO_LABEL,
                hold_lasts=True,
            )
            if scene.menu_on_go and self.context.few_buttons and not self.context.running:
                go = keys.get("go", Key())
                keys["go"] = replace(go, hold=keys["back"].hold, hold_label=msg("menu, help"))
        if not self.menus.is_at_rest(scene):
            in_play = scene is self._base or scene.shows_clock()
            keys = turn_clock.with_start_key(keys, self.context, in_play=in_play)
        return keys

    def _usual_back(self, scene: Scene) -> Key:
        if scene is not self._base:
            return Key(self.context.pop)
        if self._view.game and not self.context.running:
            undo = partial(self.context.send, {"type": "undo"})
            return Key(undo, msg("undo") if self._view.game.undoes else NO_LABEL)
        return Key()

    def _watch_keys(self, pressed: Button | None = None) -> Keys:
        """What the real buttons mean just now."""
        keys, seq = self._keys(), None if self.context.running else self._view.seq
        if self._fault_shows():  # the timer stays one press away
            close = Key(self._faults.put_aside, msg("close"))
            keys = dict.fromkeys(BUTTONS, close) | {"start": keys.get("start", close)}
        self.guard.watch(self.scene(), seq, keys, self._loop.now(), pressed)
        return keys

    def _base_scene(self) -> Scene:
        if self._view.game is None:
            return self.menus.home()
        try:
            return screens_for(self._view.game.rules.kind).play(self.context)
        except Exception:
            _log.exception("A game's screen could not be made")
            return MessageScreen(
                self.context, msg("Screen fault"), msg("The game is safe. Play on from a phone.")
            )

    def _follow(self, view: View) -> None:
        before, self._view = self._view, view
        self._signals.muted = not view.preferences.sound
        self.redraw_soon()
        if (before.game and before.game.opening) is not (view.game and view.game.opening):
            self.context.close_all()
            self.context.toast = None
            self._base = self._base_scene()
        if view.preferences.language != before.preferences.language:
            self.translations = translations_for([view.preferences.language])
        if view.preferences.brightness != before.preferences.brightness:
            self._wake()
        self._tell_notices(before.notices, view)
        if view.news:
            self._hear(view.news)
        if self._camera.follow(view.camera, view.news, self._base):
            self._active_at = self._loop.now()

    def _hear(self, news: News) -> None:
        context = self.context
        self._active_at = self._loop.now()
        if news.command:
            context.toast = None
            self._faults.put_aside()
        # Starting or stopping a turn clock changes nothing that a screen is half way through.
        if news.command and not (context.clock and news.command["type"] in SWITCHES):
            if news.source != SOURCE or context.running:
                context.open[:] = [
                    scene for scene in context.open if scene.stays and not context.running
                ]
            for scene in [self._base, *context.open]:
                guarded(partial(scene.hear, news))
        if news.cue in ("undo", "refuse"):
            context.say(news.text)
        elif not news.cue and not news.command and news.source != "oled":
            context.say(news.brief or news.text, small=True)

    def _tell_notices(self, before: dict[str, Message], view: View) -> None:
        self._faults.follow(view.notices, self._loop.now())
        for topic, text in view.notices.items():
            if before.get(topic) != text and not is_standing(topic):
                self.context.say(text)

    def _redraw(self) -> None:
        self._stale = False
        context, now = self.context, self._loop.now()
        # A translation that is too long for its line shows in parts, for a while after a press.
        in_parts = self.translations is not ENGLISH and now - self._active_at < IDLE_S
        turn = int((now - self._active_at) / _PART_S + 0.01) if in_parts else 0
        canvas = Canvas(self.translations, turn)
        context.wake_at = None
        if context.running:
            context.toast = None  # it would be stale by the end of the race
            self._sounds.count_down(context)
        try:
            self.scene().draw(canvas)
        except Exception:
            _log.exception("A screen could not be drawn")
            canvas = Canvas(self.translations)
            overlays.draw_toast(canvas, msg("Screen fault. The game is safe."))
        if not self.has_buttons or self.menus.is_at_rest(self.scene()):
            context.redraw_at(returns_at := self._active_at + _FAULT_RETURNS_S)
            if now >= returns_at:
                self._faults.bring_back(now)
        keys = self._watch_keys()
        if self._fault_shows():
            canvas = self._draw_fault()
        elif not context.running:
            self._draw_overlays(canvas, keys, now)
        elif self._view.saving != "ok":
            overlays.draw_race_warning(canvas)
        if in_parts and canvas.has_cut:
            context.redraw_at(self._active_at + (turn + 1) * _PART_S)
        self._set_brightness(now)
        if self._alarm:
            self._alarm.cancel()
        self._alarm = self._loop.at(context.wake_at, self._redraw) if context.wake_at else None
        if canvas != self.canvas:
            self.canvas = canvas
            if self._oled:
                self._oled.show(canvas.render)
            self.on_picture()
        if self._oled and self._head_start.on:
            self._oled.when_sent(self._head_start.end)

    def _fault_shows(self) -> bool:
        return self._faults.since is not None and not (self.context.running or self._asked())

    def _draw_fault(self) -> Canvas:
        """With no buttons to reach the join screen, its bottom line is a phone's only way in."""
        pages = self._faults.pages(self.translations)
        canvas = self.context.in_turn(pages, PAGE_S, self._faults.since or 0)
        if self.has_buttons:
            hint_line.draw(canvas, hint_line.hint("go", msg("close")))
        elif address := self._join_info.address:
            code = msg("Join code {code}", code=self._join_info.code)
            hint_line.draw_in_turn(canvas, self.context, [(address, True), (code, True)], since=0)
        return canvas

    def _draw_overlays(self, canvas: Canvas, keys: Keys, now: float) -> None:
        context, toast = self.context, self.context.toast
        scene = self.scene()
        has_face = scene.shows_clock()
        corner = None if has_face or self.menus.is_at_rest(scene) else turn_clock.corner(context)
        lines = hint_line.pages_for(canvas, keys, context.wired, corner)
        if lines and (has_face or scene is self._base):
            lines = turn_clock.other_times(context, beside_face=has_face) + lines
        pages = [(line, False) for line in lines]
        if pages and self._view.saving != "ok":
            pages.insert(0, (msg("Not saved yet: leave on"), True))
        if pages and (trouble := self._camera.trouble()):
            pages.append((trouble, True))
        if toast and toast.until > now:
            context.redraw_at(toast.until)
            if not toast.small:
                overlays.draw_toast(canvas, toast.text)
            elif pages:
                pages = [(line, True) for line in hint_line.lines_of(canvas, toast.text)]
        if pages:
            if now - self._active_at >= IDLE_S:
                pages = [next((page for page in pages if page[1]), pages[0])]
            hint_line.draw_in_turn(canvas, context, pages, self._active_at, corner)

    def _set_brightness(self, now: float) -> None:
        for idle_s in CHANGES_AFTER_S:
            self.context.redraw_at(self._active_at + idle_s)
        level = brightness(self._view, now, self._active_at, self.has_buttons)
        if self._oled and level != self._brightness:
            self._oled.set_brightness(level)
        self._brightness = level
