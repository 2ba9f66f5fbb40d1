"""Joins a camera to the engine: it routes what the camera sees, and publishes `View.camera`."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import cached_property, partial
from itertools import count
from pathlib import Path
from random import Random

from companion.core.errors import GameError, Malformed, NotFound, Refused
from companion.core.messages import Message, joined, msg, verbatim
from companion.core.moves import Cue
from companion.dice.camera.examples import tidy
from companion.dice.camera.port import Event, OpenCamera, Rested, Seen, Status, Watch
from companion.dice.camera_link.faces import GameDice, plain_face
from companion.dice.camera_link.rolls import CameraRolls
from companion.dice.camera_link.taught_dice import DRAFT, InBackground, TaughtDice, when_done
from companion.dice.camera_link.teaching import TeachingSession
from companion.dice.camera_link.tray_throws import faces_to_draw
from companion.dice.declared import all_dice
from companion.engine.camera import CameraView, DiceSet, TeachingAction
from companion.engine.engine import Engine
from companion.engine.view import News, View
from companion.registry import KINDS, rules_for

_REFRESH_S = 5  # `companion teach` may add dice at any time
_ABANDONED_S = 600  # a teaching that nobody attends to must not keep throws from the game
_MAX_FACES = 24
_BRIEF_NEWS = {
    "ok": msg("camera is watching"),
    "absent": msg("camera cannot see"),
    "failed": msg("camera has stopped working"),
}


class CameraLink:
    """The engine's `CameraControl`."""

    def __init__(
        self,
        engine: Engine,
        open_camera: OpenCamera,
        folder: Path,
        chosen_pips: Mapping[int, str],
        in_background: InBackground,
    ) -> None:
        self._engine, self._loop, self._chosen_pips = engine, engine.loop, chosen_pips
        self.port = open_camera(folder, self._on_event)
        self._status = self.port.status
        self._taught = TaughtDice(engine, self.port, folder, in_background)
        self._rolls = CameraRolls(engine, self._taught, chosen_pips, self._show)
        self._teaching: TeachingSession | None = None
        self._steps, self._chance = count(1), Random()
        self._dice_sets: tuple[DiceSet, ...] = ()
        self._watched: Watch | None = None
        self._taught.on_change.add(self._list_dice)
        # Listing the dice loads every game, which must not hold up a press.
        self._loop.soon(lambda: in_background(all_dice))
        self._taught.forget_drafts()
        self._rolls.follow(engine.view)
        self._show()
        engine.publisher.on_view.add(self._follow)
        self._loop.soon(self._tick)

    def start(self) -> None:
        self.port.start()

    def close(self) -> None:
        self.port.close()

    def answer(self, question: str, faces: Sequence[str] | None = None) -> None:
        self._rolls.answer(question, faces)

    def dismiss(self, question: str) -> None:
        self._rolls.dismiss(question)

    def teach(self, name: str, faces: Sequence[str] = ()) -> None:
        self._engine.health.check_not_restoring()
        if self._teaching:
            raise Refused(msg("Finish teaching {title} first.", title=self._teaching.title))
        if (name := tidy(name)).startswith(DRAFT):
            raise Malformed(msg("A name of dice cannot begin with {sign}.", sign=DRAFT))
        tidy(DRAFT + name)
        title, game = self._games.get(name, (verbatim(name), None))
        words = dict.fromkeys(map(tidy, faces)) or self._taught.faces.get(name, {})
        if not game and not 2 <= len(words) <= _MAX_FACES:
            raise Malformed(msg("Name from 2 to {most} different faces.", most=_MAX_FACES))
        shown = game.faces if game else [plain_face(word) for word in words]
        self._rolls.start_afresh()
        self._teaching = TeachingSession(
            self._loop, self.port, self._taught, name, title, shown, game, self._steps, self._sound
        )
        self._show()

    def teaching_act(self, action: TeachingAction, step: int | None = None) -> None:
        if not (teaching := self._teaching):
            raise Refused(msg("No dice are being taught."))
        teaching.check(action, step)
        if action == "finish":
            self._engine.health.check_not_restoring()
        teaching.act(action)
        if action == "finish":
            self._end_teaching(msg("These dice are taught: {title}.", title=teaching.title), "ok")
        elif action == "cancel":
            self._end_teaching(msg("The teaching was stopped, and nothing was changed."), "undo")

    def forget(self, name: str) -> None:
        self._engine.health.check_not_restoring()
        if (name := tidy(name)) not in self._taught.faces:
            raise NotFound(msg("No dice called {name} have been taught.", name=name))
        if name == self._rolls.kind:
            self._rolls.start_afresh()
        self._taught.forget(name)

    def dice_changed(self) -> None:
        self._taught.refresh()
        if self._teaching:  # its draft may have gone
            self.teaching_act("cancel")

    def throw_in_tray(self, faces: Sequence[str] = (), keep: Sequence[int] = ()) -> None:
        self._need_tray()
        taught = self._rolls.kind in self._taught.faces
        kit, faces = faces_to_draw(self._teaching, self._rolls, taught, faces, keep, self._chance)
        when_done(self._loop, self.port.throw(kit, faces, keep), lambda _: None, self._refuse)

    def read_photograph(self, data: bytes) -> Future[None]:
        self._need_tray()
        return self.port.photograph(data)

    def picture(self, sight: str | None = None) -> Future[bytes]:
        return self.port.picture(sight)

    def _on_event(self, event: Event) -> None:
        """On any thread."""
        if isinstance(event, Status):
            self._loop.soon(partial(self._report, event))
        elif isinstance(event, Rested):
            self._loop.soon(partial(self._rolls.rested, event.seen))
        else:
            play = partial(self._thrown, event)
            replying = self._engine.submit(play, f"camera:{event.id}", keep_refusal=True)
            replying.add_done_callback(lambda done: self._loop.soon(done.result))  # logs a fault

    def _thrown(self, seen: Seen) -> None:
        if self._teaching:
            self._teaching.thrown(seen)
        else:
            self._rolls.thrown(seen)
            if self.port.tray:
                self._taught.refresh()

    def _report(self, status: Status) -> None:
        troubled = "camera" in self._engine.view.notices
        before, self._status = self._status, status
        if status.state in ("absent", "failed"):
            notice = joined([status.text, msg("Enter the dice by hand until it is back.")])
            self._engine.health.notice("camera", notice)
        elif status.state == "ok":
            self._engine.health.notice("camera", None)
        # A camera that keeps failing to come back is announced once.
        changed = troubled != ("camera" in self._engine.view.notices) and status != before
        brief = _BRIEF_NEWS.get(status.state)
        self._show(News(status.text, "", "camera", brief=brief) if changed else None)

    def _follow(self, view: View) -> None:
        self._rolls.follow(view)
        self._watch()
        if self._view() != view.camera:
            self._loop.soon(self._show)  # not at once: other listeners have yet to see this view

    def _tick(self) -> None:
        self._loop.at(self._loop.now() + _REFRESH_S, self._tick)
        if not self.port.tray:
            self._taught.refresh()
        if self._teaching and self._loop.now() - self._teaching.changed_at > _ABANDONED_S:
            self.teaching_act("cancel")

    def _end_teaching(self, text: Message, cue: Cue) -> None:
        self._teaching = None
        self._rolls.start_afresh()
        self._show(News(text, cue, "camera"))

    @cached_property
    def _games(self) -> dict[str, tuple[Message, GameDice]]:
        return {
            kind: (rules.title, GameDice(rules.dice, self._chosen_pips))
            for kind in KINDS
            if (rules := rules_for(kind)).dice
        }

    def _list_dice(self) -> None:
        sets = []
        for name in dict.fromkeys([*self._games, *self._taught.faces]):
            title, game = self._games.get(name, (verbatim(name), None))
            declared = {face.word: face for face in game.faces} if game else {}
            taught: Mapping[str, int] = self._taught.faces.get(name, {})
            faces = tuple(declared.get(word) or plain_face(word) for word in taught or declared)
            sets.append(DiceSet(name, title, faces, sum(taught.values()), game is not None))
        self._dice_sets = tuple(sets)
        self._show()

    def _view(self) -> CameraView:
        rolls, teaching = self._rolls, self._teaching
        return CameraView(
            self._status.state,
            self._status.text,
            self.port.tray,
            awaiting=bool(rolls.awaited and rolls.readable and not teaching),
            sight=rolls.sight,
            question=rolls.question,
            teaching=teaching.view if teaching else None,
            dice_sets=self._dice_sets,
        )

    def _show(self, news: News | None = None) -> None:
        self._watch()
        view, camera = self._engine.view, self._view()
        if camera != view.camera or news:
            # The public state names a camera only where there is a real one.
            state = "absent" if camera.status == "starting" else camera.status  # as for the others
            devices = view.devices if camera.tray else view.devices | {"camera": state}
            self._engine.publisher.sound(news.cue if news else "")
            self._engine.publisher.publish(replace(view, camera=camera, devices=devices), news)

    def _sound(self, cue: Cue) -> None:
        self._engine.publisher.sound(cue)
        self._show()

    def _refuse(self, error: GameError) -> None:
        self._show(News(error.message, "refuse", "camera"))

    def _watch(self) -> None:
        wanted = (self._teaching or self._rolls).watch
        if wanted != self._watched:
            self._watched = wanted
            self.port.watch(wanted)

    def _need_tray(self) -> None:
        if not self.port.tray:
            raise Refused(msg("This box has a camera, and no virtual tray."))
