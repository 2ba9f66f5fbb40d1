"""The dice camera's routes. They are the page's own, and every one needs the join code."""

import asyncio
from collections.abc import Callable
from typing import get_args

from fastapi import APIRouter, Depends, Request, Response

from companion.core.errors import NotFound, Refused
from companion.core.fields import Choice, Int, Json, ListOf, Object, Text
from companion.core.messages import msg
from companion.engine.camera import CameraControl, TeachingAction
from companion.session.log import take_id
from companion.web.access import Access
from companion.web.bodies import check_length, read_body, read_bytes
from companion.web.context import Context

MAX_PHOTOGRAPH_BYTES = 20 * 2**20
# These only bound a request. The camera has the real limits, and says what they are.
_MAX_ITEMS = 100
_WORD = Text(240)
_WORDS = ListOf(_WORD, 0, _MAX_ITEMS)
_ANSWER = Object({"question": _WORD, "faces?": _WORDS})
_DISMISS = Object({"question": _WORD})
_TEACH = Object({"name": _WORD, "faces?": _WORDS})
_STEP = Object({"action": Choice(*get_args(TeachingAction)), "step": Int(0, 2**53)})
_FORGET = Object({"name": _WORD})
_THROW = Object({"faces?": _WORDS, "keep?": ListOf(Int(0, _MAX_ITEMS), 0, _MAX_ITEMS)})


def camera_routes(context: Context, access: Access) -> APIRouter:
    router = APIRouter(
        prefix="/ui/camera", dependencies=[Depends(access.player)], include_in_schema=False
    )
    one_photograph = asyncio.Lock()  # each is held whole in memory

    def camera() -> CameraControl:
        if context.engine.camera is None:
            raise NotFound(msg("This box has no camera."))
        return context.engine.camera

    def command(name: str, fields: Object, act: Callable[[Json], None]) -> None:
        """A route that counts once, however often its `id` is sent."""

        @router.post(f"/{name}", status_code=204)
        async def run(request: Request) -> None:
            body = await read_body(request)
            sent_id, asked = take_id(body), fields.read(body, name)
            await context.submit(lambda: act(asked), sent_id)

    command("answer", _ANSWER, lambda asked: camera().answer(**asked))
    command("dismiss", _DISMISS, lambda asked: camera().dismiss(**asked))
    command("teach", _TEACH, lambda asked: camera().teach(**asked))
    command("step", _STEP, lambda asked: camera().teaching_act(**asked))
    command("forget", _FORGET, lambda asked: camera().forget(**asked))
    command("throw", _THROW, lambda asked: camera().throw_in_tray(**asked))

    @router.post("/photograph", status_code=204)
    async def photograph(request: Request) -> None:
        control, shown = camera(), context.engine.view.camera
        if not (shown and shown.tray):
            raise Refused(msg("Only the virtual box's tray reads photographs."))
        check_length(request, MAX_PHOTOGRAPH_BYTES)  # without waiting for a turn
        async with one_photograph:
            data = await read_bytes(request, MAX_PHOTOGRAPH_BYTES)
            reading = await context.on_engine(lambda: control.read_photograph(data))
            await asyncio.wrap_future(reading)

    @router.get("/picture")
    async def picture(sight: str | None = None) -> Response:
        jpeg = await asyncio.wrap_future(camera().picture(sight))
        return Response(jpeg, media_type="image/jpeg", headers={"Cache-Control": "no-store"})

    return router
