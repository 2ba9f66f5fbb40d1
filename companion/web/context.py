"""What the web may use of the box, and how it crosses to the table's thread."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Protocol, TypeVar

from fastapi import Response

from companion.engine.approvals import Approvals
from companion.engine.join_info import JoinInfo
from companion.engine.loop import Loop
from companion.engine.table import Reply, Table
from companion.engine.view import View
from companion.storage.receipts import Receipt
from companion.storage.store import Store
from companion.web.errors import NotSaved

T = TypeVar("T")
SOURCE = "phone"
_WAIT_FOR_SAVING_S = 1.5


class VirtualBox(Protocol):
    lights: tuple[bool, bool, int]  # green, red, and the buzzer's pitch in Hz
    on_change: Callable[[], object]

    def press(self, button: str, hold: bool, trusted: bool) -> None: ...

    def pixels(self) -> bytes: ...

    def words(self) -> str: ...

    def png(self) -> bytes: ...


@dataclass(frozen=True)
class Context:
    loop: Loop
    table: Table
    store: Store
    approvals: Approvals
    join_info: JoinInfo
    box: VirtualBox
    other_names: tuple[str, ...]  # by which this box is known, from the settings

    async def on_table(self, job: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self.loop.call(job))

    def receipt(self, sent_id: str | None) -> Receipt | None:
        return self.table.receipt(sent_id) if sent_id else None

    async def act(self, job: Callable[[], Reply], status: int = 200) -> Response:
        """Answers with the state, once the change is on disk."""
        reply = await self.on_table(job)
        await self.saved(reply.saved)
        return self.state(reply.view, status)

    async def saved(self, saving: Future[None]) -> None:
        if not saving.done():
            done, _ = await asyncio.wait([asyncio.wrap_future(saving)], timeout=_WAIT_FOR_SAVING_S)
            if not done:
                raise NotSaved("That counts, but it is not saved yet. Retry with the same id.")

    def state(self, view: View, status: int = 200) -> Response:
        return Response(view.public_json(self.loop.now()), status, media_type="application/json")
