"""What moves teach a game's library for later games, and how undo takes that back."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.core.errors import GameError
from companion.core.fields import Json
from companion.core.messages import Message, joined, msg
from companion.core.rules import Rules, State
from companion.engine.health import Health
from companion.engine.loop import Loop
from companion.session.game_session import GameSession
from companion.storage import toml_patch
from companion.storage.key_values import KeyValueStore
from companion.storage.libraries import Libraries, library_of

_MAX_LESSONS = 200  # that undo can take back


class Lessons:
    """`follow` is for the table's thread. The rest runs later, in order, off that thread."""

    def __init__(
        self, loop: Loop, libraries: Libraries, values: KeyValueStore, health: Health
    ) -> None:
        self._loop, self._libraries, self._values, self._health = loop, libraries, values, health

    def follow(self, session: GameSession, before: State, kind: str) -> None:
        """Called after each command, with the state before it."""
        play, rules = session.play, session.play.rules
        if rules.library is None:
            return
        if kind == "undo":
            move = {"game": session.id, "depth": play.depth + 1}
            self._later(partial(self._take_back, rules, move), msg("Later games still have that."))
        elif (kind == "redo" or kind in rules.moves) and (
            edits := rules.library.learn(before, play.state, play.last_move)
        ):
            move = {"game": session.id, "depth": play.depth}
            self._later(
                partial(self._teach, rules, move, edits), msg("That was not kept for later games.")
            )

    def _later(self, work: Callable[[], object], failure: Message) -> None:
        def attempt() -> None:
            try:
                work()
                notice = None
            except GameError as error:
                notice = joined([failure, error.message])
            self._loop.soon(lambda: self._health.notice("library", notice))

        self._libraries.later(attempt)

    def _teach(self, rules: Rules[Any], move: Json, edits: list[Json]) -> None:
        texts = []

        def edited(text: str) -> str:
            texts.append(text)
            for edit in edits:
                texts.append(library_of(rules).edit(texts[-1], edit))
            return texts[-1]

        self._libraries.rewrite(rules, edited)
        lesson = move | {"patch": toml_patch.difference(texts[0], texts[-1])}
        self._values.set(lessons=[*self._values.get("lessons", []), lesson][-_MAX_LESSONS:])

    def _take_back(self, rules: Rules[Any], move: Json) -> None:
        lessons: list[Json] = self._values.get("lessons", [])
        if lesson := next((each for each in lessons[::-1] if each.items() >= move.items()), None):
            self._values.set(lessons=[each for each in lessons if each is not lesson])
            self._libraries.rewrite(rules, lambda text: toml_patch.reverted(text, lesson["patch"]))
