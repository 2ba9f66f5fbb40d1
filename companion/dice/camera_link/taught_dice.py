"""The taught dice as the service keeps them, and what agreed throws add to them until undone."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future
from dataclasses import astuple, replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from companion.core.errors import GameError, reason
from companion.core.fields import Json
from companion.core.listeners import Listeners
from companion.core.messages import Message, msg
from companion.core.rules import State
from companion.dice.camera.examples import Example, Examples
from companion.dice.camera.port import CameraPort
from companion.engine.engine import Engine
from companion.engine.loop import Loop
from companion.engine.view import News
from companion.session.game_session import GameSession

T = TypeVar("T")
InBackground = Callable[[Callable[[], Any]], Future[Any]]

DRAFT = "~"  # begins the name of dice whose teaching is not finished
_MAX_LESSONS = 200  # that undo can take back


def when_done(
    loop: Loop, future: Future[T], then: Callable[[T], object], fail: Callable[[GameError], object]
) -> None:
    """Calls one or the other on the engine's thread."""

    def finish() -> None:
        try:
            result = future.result()
        except GameError as error:
            fail(error)
        else:
            then(result)

    future.add_done_callback(lambda _: loop.soon(finish))


class TaughtDice:
    """For the engine's thread. The files are read and changed later, in order, off that thread."""

    def __init__(
        self, engine: Engine, port: CameraPort, folder: Path, in_background: InBackground
    ) -> None:
        self._engine, self._port, self._in_background = engine, port, in_background
        self._examples = Examples(folder)
        self.faces: dict[str, Counter[str]] = {}  # by name: how many examples each face has
        self.on_change = Listeners[[]]()
        self._learning: list[Json] = []  # the moves whose examples are on their way
        engine.table.after_command.add(self._follow)

    def refresh(self) -> None:
        self._change(lambda: None)

    def forget(self, name: str) -> None:
        self._change(partial(self._examples.forget, name))

    def forget_drafts(self) -> None:
        def forget() -> None:
            for name in self._examples.names():
                if name.startswith(DRAFT):
                    self._examples.forget(name)

        self._change(forget)

    def remove(self, examples: Iterable[Example]) -> None:
        def remove() -> None:
            for example in examples:
                self._examples.remove(example)

        self._change(remove)

    def replace_with_draft(self, name: str) -> None:
        """The old examples go last, so that a power cut cannot leave the dice untaught."""
        examples = self._examples

        def move() -> None:
            old = examples.of(name)
            for example in examples.require(DRAFT + name):
                file = examples.file(replace(example, name=name))
                file.parent.mkdir(parents=True, exist_ok=True)
                examples.file(example).replace(file)
            for example in old:
                examples.remove(example)
            examples.forget(DRAFT + name)

        self._change(move)

    def learn(self, seen: str, name: str, faces: Mapping[int, str]) -> None:
        """Adds those dice of the throw that has just been played."""
        session = self._engine.table.session
        assert session is not None
        move = {"game": session.id, "depth": session.play.depth}
        self._learning.append(move)

        def added(examples: tuple[Example, ...]) -> None:
            if not any(each is move for each in self._learning):
                self.remove(examples)  # it was undone meanwhile
                return
            self._learning.remove(move)
            lesson = move | {"examples": [list(astuple(example)) for example in examples]}
            self._engine.values.set(dice_lessons=[*self._lessons(), lesson][-_MAX_LESSONS:])
            self.refresh()

        # The roll has counted whether or not its picture is still there to learn from.
        adding = self._port.add_examples(seen, name, faces)
        when_done(self._engine.loop, adding, added, lambda _: self._stop_learning(move))

    def _follow(self, session: GameSession, _before: State, kind: str) -> None:
        if kind != "undo":
            return
        move = {"game": session.id, "depth": session.play.depth + 1}
        self._stop_learning(move)
        if undone := [each for each in self._lessons() if each.items() >= move.items()]:
            self._engine.values.set(dice_lessons=[e for e in self._lessons() if e not in undone])
            self.remove([Example(*fields) for each in undone for fields in each["examples"]])

    def _stop_learning(self, move: Json) -> None:
        self._learning = [each for each in self._learning if each != move]

    def _lessons(self) -> list[Json]:
        return list(self._engine.values.get("dice_lessons", []))

    def _change(self, work: Callable[[], object]) -> None:
        loop, examples = self._engine.loop, self._examples

        def run() -> None:
            try:
                work()
                fault = None
            except (OSError, GameError) as error:
                fault = msg("The taught dice could not be changed: {reason}", reason=reason(error))
            names = [name for name in examples.names() if not name.startswith(DRAFT)]
            faces = {name: Counter(each.face for each in examples.of(name)) for name in names}
            loop.soon(partial(done, faces, fault))

        def done(faces: dict[str, Counter[str]], fault: Message | None) -> None:
            self.faces = faces
            self.on_change()
            if fault:
                self._engine.publisher.announce(News(fault, "refuse", "camera"))

        loop.soon(lambda: self._in_background(run))
