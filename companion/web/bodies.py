"""Reads a request's body, and stops at the limit."""

import asyncio
import io
from collections.abc import AsyncIterator

from fastapi import Request
from starlette.requests import ClientDisconnect

from companion.core.errors import Malformed, TooLarge
from companion.core.fields import Json
from companion.core.parsing import decode, read_json

MAX_BYTES = 256 * 1024
_SILENCE_S = 20


def check_length(request: Request, most: int) -> None:
    length = request.headers.get("content-length", "")
    if length.isdecimal() and int(length) > most:
        raise _too_large(most)


async def chunks(request: Request, most: int) -> AsyncIterator[bytes]:
    check_length(request, most)
    size, more = 0, True
    while more:
        try:
            async with asyncio.timeout(_SILENCE_S):  # others may be waiting behind an upload
                message = await request.receive()
        except TimeoutError:
            raise Malformed("The request was cut short.") from None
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
    return read_json(decode(await read_bytes(request, MAX_BYTES), "The body"), "The body")


def _too_large(most: int) -> TooLarge:
    size = f"{most // 2**20} MiB" if most >= 2**20 else f"{most // 1024} KiB"
    return TooLarge(f"That is too large. The most is {size}.")
