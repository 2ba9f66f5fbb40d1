"""The routes for watching and playing."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from companion.core.fields import Flag, Json, Object, Text, normalize
from companion.engine.view import View
from companion.session.log import open_envelope, take_id, take_seq
from companion.storage.memory_table import PREFERENCES
from companion.web import schemas
from companion.web.access import Access, Visitor
from companion.web.bodies import read_body
from companion.web.context import SOURCE, Context
from companion.web.errors import ACCESS_ERRORS, CHANGE_ERRORS, errors
from companion.web.models import Join, Settings, State
from companion.web.schemas import file_answer, json_body
from companion.web.streams import Streams

_PRESS = Object({"button": Text(20), "hold?": Flag()})


async def start_game(
    context: Context,
    access: Access,
    visitor: Visitor,
    body: Json,
    setup_from: Callable[[Json], Json] = lambda body: body,
) -> View:
    sent_id, seq = take_id(body), take_seq(body)
    setup, press = setup_from(body), partial(access.require_press, visitor)
    start = partial(context.engine.shelf.new_game, setup, SOURCE, seq=seq, require_press=press)
    return await context.submit(start, sent_id)


def play_routes(context: Context, access: Access, streams: Streams) -> APIRouter:
    router, engine, player = APIRouter(prefix="/api"), context.engine, Depends(access.player)
    refusals = errors(*CHANGE_ERRORS, 413)

    @router.post(
        "/commands",
        dependencies=[player],
        response_model=State,
        responses=refusals,
        openapi_extra=json_body(schemas.commands()),
    )
    async def send_command(request: Request) -> Response:
        """Plays a command, and answers with the state once it is saved.

        A repeated `id` is answered but applied once. With `seq`, a command is refused if the
        state has moved on.
        """
        at = engine.loop.now()
        command = await read_body(request)
        sent_id = open_envelope(command)[1].get("id")
        view = await context.submit(lambda: engine.table.send(command, SOURCE, at=at), sent_id)
        return context.answer_state(view)

    @router.get("/state", response_model=State)
    async def state() -> Response:
        """The public state."""
        return context.answer_state(engine.view)

    @router.get(
        "/events", response_class=Response, responses=file_answer("text/event-stream") | errors(429)
    )
    async def events() -> Response:
        """Server-sent events: the public state on connecting, and after each change."""
        return streams.response(None)

    @router.post(
        "/games",
        status_code=201,
        response_model=State,
        responses=refusals,
        openapi_extra=json_body(schemas.setups()),
    )
    async def new_game(request: Request, visitor: Annotated[Visitor, player]) -> Response:
        """Starts a game. The one before is shelved.

        A repeated `id` starts it once. With `seq`, it is refused if the state has moved on.
        """
        view = await start_game(context, access, visitor, await read_body(request))
        return context.answer_state(view, 201)

    @router.post(
        "/panel/press",
        response_model=State,
        responses=refusals,
        openapi_extra=json_body(schemas.with_id(_PRESS)),
    )
    async def press(request: Request, visitor: Annotated[Visitor, player]) -> Response:
        """As if a button were pressed or held. A repeated `id` presses it once."""
        body = await read_body(request)
        sent_id = take_id(body)
        asked = _PRESS.read(body, "press")

        def push() -> None:
            context.box.press(normalize(asked["button"]), asked.get("hold", False), visitor.local)

        return context.answer_state(await context.submit(push, sent_id))

    @router.get(
        "/panel/oled.png",
        dependencies=[player],
        response_class=Response,
        responses=file_answer("image/png") | errors(*ACCESS_ERRORS),
    )
    async def oled() -> Response:
        """What the OLED shows."""
        await context.on_engine(lambda: None)  # behind any redraw that is already queued
        return Response(context.box.png(), media_type="image/png")

    @router.get("/join", dependencies=[player], responses=errors(*ACCESS_ERRORS))
    async def join() -> Join:
        """The join `code`, and the `url` in the QR code."""
        return Join(code=context.join_info.code, url=context.join_info.url)

    @router.get("/settings")
    async def settings() -> Settings:
        """What a table can change: `sound`, `brightness`, `facing` and `seconds`."""
        return Settings(**asdict(engine.view.preferences))

    @router.post(
        "/settings",
        dependencies=[player],
        responses=refusals,
        openapi_extra=json_body(PREFERENCES.schema()),
    )
    async def change_settings(request: Request) -> Settings:
        """Changes the settings that are named, and answers with all of them."""
        changes = await read_body(request)
        view = await context.submit(lambda: engine.preferences.change(changes))
        return Settings(**asdict(view.preferences))

    return router
