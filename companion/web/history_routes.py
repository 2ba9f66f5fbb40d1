"""The routes for past games, exports and backups. Slow work is done off the web's own thread."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import ExitStack, suppress
from functools import partial
from typing import Annotated, TypeVar

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import FileResponse, JSONResponse
from starlette.background import BackgroundTask

from companion.core.errors import HistoryChanged, NotFound, NotRestored, Refused
from companion.engine.restore import restore
from companion.session.game_session import GameSession
from companion.storage import backup, exports, history, record, record_file, unpacking
from companion.storage.files import scratch_with_room
from companion.storage.rows import Job
from companion.web.access import Access
from companion.web.bodies import check_length, chunks, read_bytes
from companion.web.context import SOURCE, Context
from companion.web.reference import described

T = TypeVar("T")
_RECORD, _ZIP = "application/x-ndjson", "application/zip"
_WAIT_FOR_TABLE_S = 0.25


def _download(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}


def _length(request: Request) -> int:
    length = request.headers.get("content-length", "")
    return int(length) if length.isdecimal() else 0


def _day(moment: float) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(moment))


def history_routes(context: Context, access: Access) -> APIRouter:
    router, engine, store = APIRouter(prefix="/api"), context.engine, context.engine.store
    one_at_a_time = asyncio.Lock()  # these can each take much of a small Pi's memory
    one_replay = asyncio.Lock()  # anyone may ask for these, and several would crowd out play

    async def find(game_id: str) -> GameSession:
        """The game on the table comes from memory, so it can be exported while the disk fails."""
        current = await context.on_table(lambda: engine.shelf.copy_from_table(game_id))
        return current or await replaying(lambda: history.load(store, game_id))

    async def replaying(work: Callable[[], T]) -> T:
        async with one_replay:
            return await asyncio.to_thread(work)

    async def saving_caught_up() -> None:
        await asyncio.to_thread(history.wait_for_saving, store)

    async def unsaved_jobs() -> list[Job]:
        """A backup matters most when the disk is failing."""
        with suppress(Refused):
            await saving_caught_up()
            if not store.deleted:
                return []
        return await context.on_table(lambda: [*store.unsaved_jobs(), *engine.jobs_from_memory()])

    def from_thread(job: Callable[[], object]) -> None:
        """A table that has stopped must not keep the box from ending."""
        done = context.engine.loop.call(job)
        while not wait([done], _WAIT_FOR_TABLE_S).done:
            if store.closed:
                raise Refused("The box is stopping.")
        done.result()

    @router.get("/history", openapi_extra=described(None, 422))
    async def list_games(skip: Annotated[int, Query(ge=0, le=10**9)] = 0) -> Response:
        """Twenty `games`, newest first, with everyone's `totals` and `tonight`'s standings."""
        return JSONResponse(
            await asyncio.to_thread(history.overview, store, engine.wall_clock(), skip)
        )

    @router.get("/history.csv", openapi_extra=described(None, gives="text/csv"))
    async def spreadsheet() -> Response:
        """Every finished game, a row for each player."""
        async with one_at_a_time:
            sheet = await asyncio.to_thread(lambda: exports.as_csv(history.finished(store)))
        return Response(sheet, media_type="text/csv", headers=_download("games.csv"))

    @router.post("/history", status_code=201, openapi_extra=described(_RECORD, 403, 409, 503))
    async def import_game(request: Request) -> Response:
        """Adds a game record to the history."""
        access.player(request)
        check_length(request, record_file.MAX_BYTES)
        async with one_at_a_time:
            data = await read_bytes(request, record_file.MAX_BYTES)
            session = await asyncio.to_thread(record.read_record, data, int(engine.wall_clock()))
            if not session.play.rules.kept:
                raise Refused(f"The history does not keep the {session.play.rules.title.lower()}.")
            await saving_caught_up()
            earlier_ids = await asyncio.to_thread(record_file.earlier_ids, data)
            if await asyncio.to_thread(history.has, store, session.id, *earlier_ids):
                raise Refused("That game is already on the box.")
            await context.submit(lambda: engine.shelf.add(session))
        return JSONResponse(history.entry(session), 201)

    @router.get("/history/{game_id}", openapi_extra=described(None, 404))
    async def show_game(game_id: str) -> Response:
        """A game's result, `log`, `course` and `bg_stats` link. Its id may be `current`."""
        detail = await replaying(partial(history.detail, await find(game_id)))
        return JSONResponse(
            detail | {"bg_stats": exports.bg_stats_link(detail) if detail["over"] else None}
        )

    @router.get("/history/{game_id}/record", openapi_extra=described(None, 403, 404, gives=_RECORD))
    async def export_game(game_id: str, request: Request) -> Response:
        """The game record. That of an unfinished path game needs a press on the box."""
        session = await find(game_id)
        rules = session.play.rules
        if rules.has_secrets and not session.play.over:
            await access.at_the_table(request, "export a game with its secrets", session.id)
        name = f"{rules.kind}-{_day(session.started)}.jsonl"
        text = await replaying(partial(record.write_record, session))
        return Response(text, media_type=_RECORD, headers=_download(name))

    @router.post("/history/{game_id}/resume", openapi_extra=described(None, 403, 404, 409, 503))
    async def resume_game(game_id: str, request: Request) -> Response:
        """Puts a game back on the table, and shelves the one that was there."""
        access.player(request)
        for _ in range(2):
            with suppress(HistoryChanged):
                return await resume(game_id)
        return await resume(game_id)

    async def resume(game_id: str) -> Response:
        seen = await context.on_table(lambda: engine.view)
        await saving_caught_up()
        if await context.on_table(lambda: engine.shelf.is_on_table(game_id)):
            return context.state(engine.view)
        session = await replaying(lambda: history.load(store, game_id))
        return await context.act(lambda: engine.shelf.resume(session, SOURCE, seen=seen))

    @router.delete(
        "/history/{game_id}", status_code=204, openapi_extra=described(None, 403, 404, 503)
    )
    async def delete_game(game_id: str, request: Request) -> Response:
        """Deletes a game for good."""
        access.player(request)
        current = await context.on_table(lambda: engine.shelf.copy_from_table(game_id))
        found = current is not None or await asyncio.to_thread(history.has, store, game_id)
        if not found:
            raise NotFound("There is no such game. It may have been deleted.")
        await context.submit(lambda: engine.shelf.delete(current.id if current else game_id))
        return Response(status_code=204)

    @router.get("/backup", openapi_extra=described(None, 403, gives=_ZIP))
    async def back_up(request: Request) -> Response:
        """All games, cards, boards and settings. It needs a press on the box."""
        await access.at_the_table(request, "back up every game")
        with ExitStack() as tidy:
            async with one_at_a_time:
                unsaved = await unsaved_jobs()
                work = tidy.enter_context(scratch_with_room(store.folder, 2 * store.size()))
                file = work / "backup.zip"
                await asyncio.to_thread(backup.write_live_backup, store, file, unsaved)
            headers = _download(f"game-night-{_day(engine.wall_clock())}.zip")
            return FileResponse(
                file,
                headers=headers,
                media_type=_ZIP,
                background=BackgroundTask(tidy.pop_all().close),
            )

    @router.post("/restore", openapi_extra=described(_ZIP, 403, 409, 503), name="restore")
    async def restore_backup(request: Request) -> Response:
        """Replaces everything with a backup's contents. It needs a press on the box."""
        access.player(request)
        check_length(request, unpacking.MAX_BYTES)
        await access.at_the_table(request, "replace every game with a backup")
        try:
            with scratch_with_room(store.folder, _length(request)) as work:
                with (work / "upload.zip").open("wb") as file:
                    async for chunk in chunks(request, unpacking.MAX_BYTES):
                        await asyncio.to_thread(file.write, chunk)
                async with one_at_a_time:
                    await asyncio.to_thread(restore, work / "upload.zip", engine, from_thread)
        except OSError as error:
            return JSONResponse({"error": str(NotRestored(error))}, 507)
        except NotRestored as error:
            return JSONResponse({"error": str(error)}, 507)
        return context.state(engine.view)

    return router
