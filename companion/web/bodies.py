"""Reads a request's body, and stops at the limit."""

import asyncio
import io
from collections.abc import AsyncIterator

from fastapi import Request
from starlette.requests import ClientDisconnect

from companion.core.errors import Malformed, TooLarge
from companion.core.fields import Json
from companion.core.messages import msg
from companion.core.parsing import decode, read_json
from companion.web.errors import CUT_SHORT

MAX_BYTES = 256 * 1024
_SILENCE_S = 20
_THE_BODY = msg("The body")


def stated_length(request: Request) -> int:
    length = request.headers.get("content-length", "")
    return int(length) if length.isdecimal() else 0


def check_length(request: Request, most: int) -> None:
    if stated_length(request) > most:
        raise _too_large(most)


async def chunks(request: Request, most: int) -> AsyncIterator[bytes]:
    check_length(request, most)
    size, more = 0, True
    while more:
        try:
            async with asyncio.timeout(_SILENCE_S):  # others may be waiting behind an upload
                message = await request.receive()
        except TimeoutError:
            raise Malformed(CUT_SHORT) from None
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        chunk, more = message.get("body", b""), message.get("more_body", False)
        size += len(chunk)
        if size > most:
            raise _too_large(most)
        yield chunk


async def read_bytes(request: Request, most: int) -> bytes:
    body = io.BytesIO()  # joining the chunks would take twice the memory
    async for chunk in chunks(request, most):
        body.write(chunk)
    return body.getvalue()


async def read_body(request: Request) -> Json:
    return read_json(decode(await read_bytes(request, MAX_BYTES), _THE_BODY), _THE_BODY)


def _too_large(most: int) -> TooLarge:
    if most >= 2**20:
        return TooLarge(msg("That is too large. The most is {size} MiB.", size=most // 2**20))
    return TooLarge(msg("That is too large. The most is {size} KiB.", size=most // 1024))
