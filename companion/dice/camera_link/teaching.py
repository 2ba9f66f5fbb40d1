"""Teaching dice: aim the camera, show each face a few times, and try some throws."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from companion.core.errors import GameError, Refused
from companion.core.messages import Message, msg, plural, verbatim
from companion.core.moves import Cue
from companion.dice.camera.examples import Example
from companion.dice.camera.port import CameraPort, Colour, Seen, Watch
from companion.dice.camera_link.colours import lookalike, names_by_colour
from companion.dice.camera_link.faces import GameDice, die_name, in_words, lies_at, shown_plainly
from companion.dice.camera_link.taught_dice import DRAFT, TaughtDice, when_done
from companion.engine.camera import Face, ShownDie, Teaching, TeachingAction, TeachingStage
from companion.engine.loop import Loop

_EXAMPLES = 3  # of each face, at least, for dice that are all alike
_SHOWINGS = 2  # of each face of a game's dice
_LOOK_EVERY_S = 0.25
_DWELL_S = 0.7  # before a face is first taken, in case the dice are still being turned


@dataclass(frozen=True)
class _Showing:
    faces: tuple[Face, ...]  # one for all the dice, or one for each named die
    alone: str | None = None  # the named die whose colour is learnt, whatever face it shows


def _plan(faces: Sequence[Face], game: GameDice | None) -> list[_Showing]:
    if not (game and game.dice.names):
        return [_Showing((face,)) for face in faces]
    dice = {name: game.faces_of(name) for name in game.dice.names}
    # The virtual tray draws these numbers. They differ, so that no throw looks like a nudge.
    alone = [
        _Showing((replace(own[1 + n % (len(own) - 1)], label=game.label(name)),), name)
        for n, (name, own) in enumerate(dice.items())
    ]
    blanks, *numbers = map(_Showing, zip(*dice.values(), strict=True))
    return [*alone, *numbers, blanks]  # until some face is taught, a blank is hard to find


class TeachingSession:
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
        self._plan = _plan(faces, game)
        self._at = -1  # the position in the plan: before it, it aims, and after it, it tries
        self._examples: list[list[Example]] = [[] for _ in self._plan]
        self.named = game.dice.names if game else ()
        self._colours: dict[str, Colour] = {}
        self._wanted = _SHOWINGS
        if not self.named:
            self._wanted = max(_EXAMPLES, _SHOWINGS * game.dice.count if game else 0)
        self._dice: Sequence[ShownDie] = ()
        self._used: Sequence[ShownDie] = ()  # as they lay when last taken, or when the step began
        self._advice: Message | None = None
        # A showing that "next" takes in spite of the advice, with the face of each die.
        self._held_back: tuple[Seen, Sequence[Face]] | None = None
        self._scene = (-1, 0.0)  # the tray as it lies at rest, and since when
        self._adding = self._over = False
        if not port.tray:  # in which dice can only be thrown
            loop.soon(self._look)

    @property
    def stage(self) -> TeachingStage:
        return "aim" if self._at < 0 else "show" if self._at < len(self._plan) else "try"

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
            faces=self._plan[self._at].faces if showing else (),
            done=max(self._at, 0),
            steps=len(self._plan),
            shown=self._times_shown() if showing else 0,
            wanted=(1 if self._plan[self._at].alone else self._wanted) if showing else 0,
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
            self._take(*self._held_back)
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
        unmoved = [d for d in dice if any(lies_at(d.place, u.place, 0.15) for u in self._used)]
        # Nothing has happened yet if all lie as they did, and a press must not teach the old face.
        waiting = len(unmoved) == len(dice) and bool(self._at or self._examples[0])
        alone = self._plan[self._at].alone
        count = 1 if alone else self.game.dice.count if self.game and not self.named else None
        if not dice or count not in (None, len(dice)):
            self._advise(_put_in(count or 1) if dice or self._used else seen.advice)
        elif alone:
            self._learn_colour(alone, seen.dice[0].colour, bool(unmoved))
        elif waiting:
            self._advise(None)
        elif faces := self._faces_meant(seen):
            pairs = zip(dice, faces, strict=True)
            if other := next((d.face for d, face in pairs if d.sure and d.face != face), None):
                self._held_back = seen, faces
                self._advise(msg("A die seems to show {face}.", face=other.label))
            elif unmoved:
                self._held_back = seen, faces
                self._advise(msg("Move every die to a new place."))
            else:
                self._take(seen, faces)

    def _learn_colour(self, name: str, colour: Colour, unmoved: bool) -> None:
        earlier = {each: self._colours[each] for each in self.named[: self._at]}
        if unmoved and not self._colours:  # it may be any die, left there from the aiming
            self._advise(msg("Move every die to a new place."))
        elif unmoved and lookalike(colour, self._colours):  # not yet swapped for the next
            self._advise(None)
        elif self.game and (other := lookalike(colour, earlier)):
            self._advise(
                msg("This looks like the {die} die. Show another.", die=self.game.label(other))
            )
        else:
            self._colours[name] = colour
            self._go(self._at + 1, "ok")

    def _faces_meant(self, seen: Seen) -> Sequence[Face]:
        """What each die should be showing. Empty, with advice, if the dice will not do."""
        faces = self._plan[self._at].faces
        if not self.named:
            return faces * len(seen.dice)
        names = names_by_colour([die.colour for die in seen.dice], self._colours)
        if names is None:
            self._advise(msg("The camera cannot tell which die is which. Move them, or go back."))
            return ()
        by_name = {die_name(face): face for face in faces}
        begun = {example.face for example in self._examples[self._at]}
        needed = [name for name in by_name if by_name[name].word in begun] + self._last_chance()
        if missing := [name for name in needed if name not in names]:
            self._advise(msg("The camera does not see {face}.", face=by_name[missing[0]].label))
            return ()
        return [by_name[name] for name in names]

    def _times_shown(self) -> int:
        """For the face of this step that has the fewest examples."""
        return min(Counter(each.face for each in self._examples[self._at]).values(), default=0)

    def _take(self, seen: Seen, faces: Sequence[Face]) -> None:
        step, dice = self.step, self._dice

        def added(examples: tuple[Example, ...]) -> None:
            self._adding = False
            if self._over or step != self.step:
                self._taught.remove(examples)
                return
            self._examples[self._at] += examples
            self._dice = [
                replace(die, face=face, sure=True) for die, face in zip(dice, faces, strict=True)
            ]
            enough = self._times_shown() >= self._wanted
            self._go(self._at + enough, "ok" if enough else "click")

        def failed(error: GameError) -> None:
            self._adding = False
            self._advise(error.message)

        self._adding, self._held_back = True, None
        words = {n: face.word for n, face in enumerate(faces)}
        adding = self._port.add_examples(seen.id, DRAFT + self.name, words)
        when_done(self._loop, adding, added, failed)

    def _drop(self, at: int) -> None:
        if 0 <= at < len(self._plan):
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
        return bool(self.named) and not (self._plan[self._at].alone or self._last_chance())

    def _last_chance(self) -> list[str]:
        """The dice that must be shown at this step, since none may lack all its numbers."""
        if self._at < len(self._plan) - 1:
            return []
        taught = {each.face.partition("=")[0] for step in self._examples[:-1] for each in step}
        return [name for name in self.named if name not in taught]

    def _words(self) -> tuple[Message, Message]:
        if self.stage == "aim":
            text = msg("Put the dice in the tray, and aim the camera at the whole tray.")
            return text, msg("Aim at the tray")
        if self.stage == "try":
            text = msg("Try some throws, which do not count. Finish if they are read right.")
            return text, msg("Try some throws")
        showing = self._plan[self._at]
        face = showing.faces[0].label
        if showing.alone:
            text = msg("Lay only the {die} die in the tray, with any number on top.", die=face)
            return text, msg("Show the {die} die", die=face)
        number = int(showing.faces[0].word.partition("=")[2]) if self.named else None
        if number is not None:
            face = verbatim(str(number)) if number else msg("blank")
        if self._examples[self._at]:
            text = msg("Keep {face} on top, and move to another part of the tray.", face=face)
            return text, msg("{face} again, elsewhere", face=face)
        if self.named:
            text = msg("Turn every die to {face}. Take out any that has no such face.", face=face)
        else:
            text = msg("Lay all the dice in the tray, each showing {face}.", face=face)
        return text, msg("Show {face}", face=face)


def _put_in(count: int) -> Message:
    return plural("Put {count} die in the tray.", "Put {count} dice in the tray.", count)
