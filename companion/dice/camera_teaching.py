"""Teaching dice: aim the camera, show each face a few times, and try some throws."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from companion.core.errors import GameError, Refused
from companion.core.messages import Message, msg, plural
from companion.core.moves import Cue
from companion.dice.camera.examples import Example
from companion.dice.camera_faces import GameDice, die_name, in_words, lies_at, shown_plainly
from companion.dice.camera_port import CameraPort, Seen, Watch
from companion.dice.taught_dice import DRAFT, TaughtDice, when_done
from companion.engine.camera import Face, ShownDie, Teaching, TeachingAction, TeachingStage
from companion.engine.loop import Loop

_EXAMPLES = 3  # of each face
_LOOK_EVERY_S = 0.25
_DWELL_S = 0.7  # before a face is first taken, in case the dice are still being turned


class Lesson:
    """One teaching, for the engine's thread. Its examples are a draft until it is finished."""

    def __init__(
        self,
        loop: Loop,
        port: CameraPort,
        taught: TaughtDice,
        name: str,
        title: Message,
        faces: Sequence[Face],
        game: GameDice | None,
        steps: Iterator[int],
        show: Callable[[Cue], None],
    ) -> None:
        self._loop, self._port, self._taught, self._show = loop, port, taught, show
        self.name, self.title, self.faces, self.game = name, title, tuple(faces), game
        self._steps, self.step = steps, next(steps)
        self.changed_at = loop.now()
        self._at = -1  # the position in `faces`: before them it aims, and after them it tries
        self._examples: list[list[Example]] = [[] for _ in faces]
        self._named = bool(game and game.dice.names)
        # How many dice are shown at once, if that is known.
        self.together = None if game is None else 1 if self._named else game.dice.count
        self._wanted = max(_EXAMPLES, 2 * (self.together or 1))
        self._dice: Sequence[ShownDie] = ()
        self._used: Sequence[ShownDie] = ()  # as they lay when last taken, or when the step began
        self._advice: Message | None = None
        self._held_back: Seen | None = None  # a showing that "next" takes in spite of the advice
        self._scene = (-1, 0.0)  # the tray as it lies at rest, and since when
        self._adding = self._over = False
        if not port.tray:  # in which dice can only be thrown
            loop.soon(self._look)

    @property
    def stage(self) -> TeachingStage:
        return "aim" if self._at < 0 else "show" if self._at < len(self.faces) else "try"

    @property
    def watch(self) -> Watch:
        count = self.game.dice.count if self.game and self.stage == "try" else None
        return Watch(DRAFT + self.name, count, token=-self.step)

    @property
    def view(self) -> Teaching:
        showing = self.stage == "show"
        return Teaching(
            self.step,
            self.name,
            self.title,
            self.stage,
            *self._words(),
            actions=self._actions(),
            advice=self._advice,
            faces=(self.faces[self._at],) if showing else (),
            done=max(self._at, 0),
            steps=len(self.faces),
            shown=len(self._examples[self._at]) if showing else 0,
            wanted=self._wanted if showing else 0,
            dice=tuple(self._dice),
        )

    def check(self, action: TeachingAction, step: int | None) -> None:
        if step not in (None, self.step) and action != "cancel":
            raise Refused(msg("That step has passed."))
        if action not in self._actions():
            raise Refused(msg("That cannot be done at this step."))

    def act(self, action: TeachingAction) -> None:
        if action in ("finish", "cancel"):
            self._over = True
            if action == "finish":
                self._taught.replace_with_draft(self.name)
            self._taught.forget_drafts()
        elif action == "next" and self._held_back:
            self._take(self._held_back)
        else:
            begun = self.stage == "show" and self._examples[self._at]
            to = self._at + 1 if action != "back" else self._at if begun else self._at - 1
            self._drop(self._at if action == "skip" else to)
            self._go(to, "click")

    def thrown(self, seen: Seen) -> None:
        if self.stage == "try":
            self._dice, self.changed_at = self._shown(seen), self._loop.now()
            self._advice = (
                msg("The camera reads: {faces}.", faces=in_words(self._dice))
                if seen.sure
                else msg("The camera is unsure of that throw. In a game it would ask.")
            )
            self._show("ok" if seen.sure else "ask")
        elif self._port.tray:
            self._used = ()
            self._consider(seen)

    def _look(self) -> None:
        if self._over:
            return
        if self.stage == "try":
            self._look_later()
            return
        when_done(self._loop, self._port.read(), partial(self._looked, self.step), self._blind)

    def _look_later(self) -> None:
        self._loop.at(self._loop.now() + _LOOK_EVERY_S, self._look)

    def _blind(self, error: GameError) -> None:
        self._look_later()
        self._advise(error.message)

    def _looked(self, step: int, seen: Seen) -> None:
        self._look_later()
        if self._over or step != self.step:
            return
        now = self._loop.now()
        if not seen.at_rest or seen.scene != self._scene[0]:
            self._scene = seen.scene, now
        begun = self.stage == "show" and self._examples[self._at]
        if self.stage == "aim" or (seen.at_rest and (begun or now - self._scene[1] >= _DWELL_S)):
            self._consider(seen)

    def _consider(self, seen: Seen) -> None:
        if self._adding:
            return
        dice = self._dice = self._shown(seen)
        self._held_back = None
        if self.stage == "aim":
            self._advise(seen.advice)
            return
        face = self.faces[self._at]
        unmoved = [d for d in dice if any(lies_at(d.place, u.place, 0.15) for u in self._used)]
        if not dice or self.together not in (None, len(dice)):
            wanted = self.together or 1
            self._advise(
                plural("Put {count} die in the tray.", "Put {count} dice in the tray.", wanted)
                if dice or self._used
                else seen.advice
            )
            return
        other = next((d.face for d in dice if d.sure and d.face != face), None)
        if not (other or unmoved):
            self._take(seen)
            return
        # Nothing has happened yet if all lie as they did, and a press must not teach the old face.
        if len(unmoved) == len(dice) and (self._at or self._examples[0]):
            self._advise(None)
            return
        self._held_back = seen
        self._advise(
            msg("A die seems to show {face}.", face=other.label)
            if other
            else msg("Move every die to a new place.")
        )

    def _take(self, seen: Seen) -> None:
        step, face, dice = self.step, self.faces[self._at], self._dice

        def added(examples: tuple[Example, ...]) -> None:
            self._adding = False
            if self._over or step != self.step:
                self._taught.remove(examples)
                return
            self._examples[self._at] += examples
            self._dice = [replace(die, face=face, sure=True) for die in dice]
            enough = len(self._examples[self._at]) >= self._wanted
            self._go(self._at + enough, "ok" if enough else "click")

        def failed(error: GameError) -> None:
            self._adding = False
            self._advise(error.message)

        self._adding, self._held_back = True, None
        faces = dict.fromkeys(range(len(seen.dice)), face.word)
        adding = self._port.add_examples(seen.id, DRAFT + self.name, faces)
        when_done(self._loop, adding, added, failed)

    def _drop(self, at: int) -> None:
        if 0 <= at < len(self.faces):
            self._taught.remove(self._examples[at])
            self._examples[at] = []

    def _go(self, at: int, cue: Cue) -> None:
        self._at, self.step, self.changed_at = at, next(self._steps), self._loop.now()
        self._used, self._advice, self._held_back = self._dice, None, None
        if self.stage == "try":
            self._dice = ()
        self._show(cue)

    def _advise(self, advice: Message | None) -> None:
        self._advice = advice
        self._show("")

    def _shown(self, seen: Seen) -> list[ShownDie]:
        if seen.name is None:  # read as pips, since nothing has been taught yet
            return [replace(die, face=None, sure=False) for die in shown_plainly(seen)]
        return self.game.shown(seen) if self.game else shown_plainly(seen)

    def _actions(self) -> tuple[TeachingAction, ...]:
        if self.stage == "aim":
            return "next", "cancel"
        if self.stage == "try":
            return "finish", "back", "cancel"
        insist: tuple[TeachingAction, ...] = ("next",) if self._held_back else ()
        return (
            (*insist, "skip", "back", "cancel") if self._may_skip() else (*insist, "back", "cancel")
        )

    def _may_skip(self) -> bool:
        """A named die may lack some of its numbers, but not all."""
        die = die_name(self.faces[self._at])
        return self._named and any(
            die_name(face) == die and (n > self._at or self._examples[n])
            for n, face in enumerate(self.faces)
            if n != self._at
        )

    def _words(self) -> tuple[Message, Message]:
        if self.stage == "aim":
            text = msg("Put the dice in the tray, and aim the camera at the whole tray.")
            return text, msg("Aim at the tray")
        if self.stage == "try":
            text = msg("Try some throws, which do not count. Finish if they are read right.")
            return text, msg("Try some throws")
        face = self.faces[self._at].label
        if self._examples[self._at]:
            text = msg("Keep {face} on top, and move to another part of the tray.", face=face)
            return text, msg("{face} again, elsewhere", face=face)
        if self._named:
            text = msg(
                "Lay one die in the tray, showing {face}. Skip this if it has no such face.",
                face=face,
            )
        else:
            text = msg("Lay all the dice in the tray, each showing {face}.", face=face)
        return text, msg("Show {face}", face=face)
