"""What the web may use of the box, and how it crosses to the engine's thread."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from fastapi import Response

from companion.core.errors import Refused
from companion.core.listeners import Listeners
from companion.core.messages import Translations, msg, verbatim
from companion.engine.engine import Engine
from companion.engine.join_info import JoinInfo
from companion.engine.view import Source, View
from companion.languages import ENGLISH
from companion.web.answers import answer
from companion.web.errors import NotSaved

T = TypeVar("T")
SOURCE: Source = "phone"


class VirtualBox(Protocol):
    lights: tuple[bool, bool, int]  # green, red, and the buzzer's pitch in Hz
    on_change: Listeners[[]]

    def press(self, button: str, hold: bool, trusted: bool) -> None: ...

    def pixels(self) -> bytes: ...

    def words(self) -> str: ...

    def button_pictures(self) -> Mapping[Any, tuple[str, ...]]: ...

    def png(self) -> bytes: ...


@dataclass(frozen=True)
class Context:
    engine: Engine
    join_info: JoinInfo
    box: VirtualBox
    other_names: tuple[str, ...]  # by which this box is known, from the settings

    async def on_engine(self, job: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self.engine.loop.call(job))

    async def submit(self, action: Callable[[], object], sent_id: str | None = None) -> View:
        """Runs an action on the engine's thread, and returns once its change is on disk."""
        reply = await asyncio.wrap_future(self.engine.submit(action, sent_id))
        if reply.refusal:
            raise Refused(verbatim(reply.refusal))
        await self.saved(reply.saved)
        return reply.view

    async def saved(self, saving: Future[None]) -> None:
        for timeout in self.engine.store.timeouts(saving):
            await asyncio.wait([asyncio.wrap_future(saving)], timeout=timeout)
        if not saving.done():
            raise NotSaved(msg("That counts, but it is not saved yet. Retry with the same id."))

    def answer_state(
        self, view: View, status: int = 200, language: Translations = ENGLISH
    ) -> Response:
        """The public state, with the clock as it reads now."""
        return answer(view.public(self.engine.loop.now()), status, language, large=view.is_large)
