"""`/api/cues`: a stream of a game's moments, for lamps and scripts. Nothing is replayed."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import asdict

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse

from companion.core.messages import msg
from companion.engine.lamp_cues import LampCue
from companion.web.answers import in_words
from companion.web.context import Context
from companion.web.errors import TooMany, errors
from companion.web.schemas import file_answer

MAX_STREAMS = 20
_HEARTBEAT_S = 2.0
_MAX_BEHIND = 256  # a reader that has stalled is dropped, since a late cue is a wrong one
_END = b""


class CueStreams:
    def __init__(self, context: Context) -> None:
        self._open: set[asyncio.Queue[bytes]] = set()
        self._loop: asyncio.AbstractEventLoop | None = None
        engine = context.engine
        engine.loop.soon(lambda: engine.publisher.on_lamp_cue.add(self._from_engine))

    def routes(self) -> APIRouter:
        router = APIRouter(prefix="/api")
        answers = file_answer("text/event-stream") | errors(429)

        @router.get("/cues", response_class=Response, responses=answers)
        async def cues() -> Response:
            """Server-sent events: `{"cue", "player"}`, once each, as things happen.

            The cues are `turn`, `start`, `pause`, `resume`, `ten_seconds`, `time_up`, `over` and
            `won`.
            """
            if len(self._open) >= MAX_STREAMS:
                raise TooMany(msg("The box already has {most} streams open.", most=MAX_STREAMS), 5)
            return StreamingResponse(self._events(), media_type="text/event-stream")

        return router

    def end_all(self) -> None:
        for queue in self._open:
            queue.put_nowait(_END)

    async def _events(self) -> AsyncIterator[bytes]:
        self._loop = asyncio.get_running_loop()
        queue: asyncio.Queue[bytes] = asyncio.Queue()
        self._open.add(queue)
        try:
            event = b": listening\n\n"
            while event != _END and queue in self._open:
                yield event
                try:
                    async with asyncio.timeout(_HEARTBEAT_S):
                        event = await queue.get()
                except TimeoutError:
                    event = b": still here\n\n"
        finally:
            self._open.discard(queue)

    def _from_engine(self, cue: LampCue) -> None:
        if self._open and self._loop:
            with suppress(RuntimeError):  # the web has already stopped
                self._loop.call_soon_threadsafe(self._push, cue)

    def _push(self, cue: LampCue) -> None:
        event = b"data: %b\n\n" % in_words(asdict(cue))
        self._open -= {queue for queue in self._open if queue.qsize() >= _MAX_BEHIND}
        for queue in self._open:
            queue.put_nowait(event)
