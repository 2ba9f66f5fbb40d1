"""The routes for watching and playing."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import JSONResponse

from companion.core.fields import Flag, Json, Object, Text, normalize
from companion.session.log import open_envelope, take_id, take_seq
from companion.storage.memory_table import PREFERENCES
from companion.web import reference
from companion.web.access import Access
from companion.web.bodies import read_body
from companion.web.context import SOURCE, Context
from companion.web.reference import described
from companion.web.streams import Streams

_PRESS = Object({"button": Text(20), "hold?": Flag()})


async def start_game(
    context: Context, access: Access, request: Request, setup_from: Callable[[Json], Json]
) -> Response:
    visitor, body = access.player(request), await read_body(request)
    sent_id, seq = take_id(body), take_seq(body)
    setup, press = setup_from(body), partial(access.require_press, visitor)
    start = partial(context.engine.shelf.new_game, setup, SOURCE, seq=seq, require_press=press)
    return await context.act(start, sent_id, 201)


def add_play_routes(app: FastAPI, context: Context, access: Access, streams: Streams) -> None:
    router, engine = APIRouter(prefix="/api"), context.engine

    @router.post("/commands", openapi_extra=described(reference.commands, 403, 409, 503))
    async def send_command(request: Request) -> Response:
        """Plays a command, and answers with the state once it is saved.

        A repeated `id` is answered but applied once. With `seq`, a command is refused if the
        state has moved on.
        """
        at = context.engine.loop.now()
        access.player(request)
        command = await read_body(request)
        sent_id = open_envelope(command)[1].get("id")
        return await context.act(lambda: engine.table.send(command, SOURCE, at=at), sent_id)

    @router.get("/state")
    async def state() -> Response:
        """The public state."""
        return context.state(engine.view)

    @router.get("/events", openapi_extra=described(None, 429, gives="text/event-stream"))
    async def events() -> Response:
        """Server-sent events: the public state on connecting, and after each change."""
        return streams.response(None)

    @router.post(
        "/games", status_code=201, openapi_extra=described(reference.setups, 403, 409, 503)
    )
    async def new_game(request: Request) -> Response:
        """Starts a game. The one before is shelved.

        A repeated `id` starts it once. With `seq`, it is refused if the state has moved on.
        """
        return await start_game(context, access, request, lambda body: body)

    @router.post("/panel/press", openapi_extra=described(reference.with_id(_PRESS), 403, 503))
    async def press(request: Request) -> Response:
        """As if a button were pressed or held. A repeated `id` presses it once."""
        visitor = access.player(request)
        body = await read_body(request)
        sent_id = take_id(body)
        asked = _PRESS.read(body, "press")

        def push() -> None:
            context.box.press(normalize(asked["button"]), asked.get("hold", False), visitor.local)

        return await context.act(push, sent_id)

    @router.get("/panel/oled.png", openapi_extra=described(None, 403, gives="image/png"))
    async def oled(request: Request) -> Response:
        """What the OLED shows."""
        access.player(request)
        await context.on_table(lambda: None)  # behind any redraw that is already queued
        return Response(context.box.png(), media_type="image/png")

    @router.get("/join", openapi_extra=described(None, 403))
    async def join(request: Request) -> Response:
        """The join `code`, and the `url` in the QR code."""
        access.player(request)
        return JSONResponse({"code": context.join_info.code, "url": context.join_info.url})

    @router.get("/settings")
    async def settings() -> Response:
        """What a table can change: `sound`, `brightness`, `facing` and `seconds`."""
        return JSONResponse(asdict(engine.view.preferences))

    @router.post("/settings", openapi_extra=described(PREFERENCES.schema, 403, 503))
    async def change_settings(request: Request) -> Response:
        """Changes the settings that are named, and answers with all of them."""
        access.player(request)
        changes = await read_body(request)
        view = await context.submit(lambda: engine.preferences.change(changes))
        return JSONResponse(asdict(view.preferences))

    # A tap has no arguments for FastAPI to work out, so a plain route answers it sooner.
    # The route of the same path in `router` describes it in the reference.
    app.add_route("/api/commands", send_command, ["POST"], include_in_schema=False)
    app.include_router(router)
