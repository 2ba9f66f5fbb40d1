"""Every refusal is {"error": "plain words"}, with a status that says which kind it is."""

import logging

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from companion.core.errors import GameError, Malformed, NotFound, Refused, SeatTaken, TooLarge
from companion.engine.approvals import Declined, NeedsPress
from companion.storage.schema import DatabaseError

_log = logging.getLogger(__name__)


class NotAllowed(GameError):
    pass


class NeedsCode(NotAllowed):
    pass


class TooMany(GameError):
    def __init__(self, message: str, wait_s: int) -> None:
        super().__init__(message)
        self.wait_s = wait_s


class NotSaved(GameError):
    pass


_STATUS = {
    NotAllowed: 403,
    NeedsPress: 403,
    Declined: 403,
    NotFound: 404,
    Refused: 409,
    TooLarge: 413,
    Malformed: 422,
    TooMany: 429,
    NotSaved: 503,
}
# For the page, which does something about these rather than only showing them.
_NEEDS: dict[type, str] = {NeedsCode: "code", NeedsPress: "press", SeatTaken: "take_over"}


def refusal(error: GameError) -> JSONResponse:
    status = next(status for kind, status in _STATUS.items() if isinstance(error, kind))
    headers = {"X-Needs": _NEEDS[type(error)]} if type(error) in _NEEDS else {}
    if isinstance(error, TooMany):
        headers["Retry-After"] = str(error.wait_s)
    return JSONResponse({"error": str(error)}, status, headers)


def answer_errors(app: FastAPI) -> None:
    @app.exception_handler(GameError)
    async def refused(_request: Request, error: GameError) -> JSONResponse:
        return refusal(error)

    @app.exception_handler(HTTPException)
    async def no_route(_request: Request, error: HTTPException) -> JSONResponse:
        return JSONResponse({"error": f"{error.detail}."}, error.status_code, error.headers)

    @app.exception_handler(RequestValidationError)
    async def bad_parameter(_request: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        return refusal(Malformed(f"{first['loc'][-1]}: {first['msg']}."))

    @app.exception_handler(ClientDisconnect)
    async def left(_request: Request, _error: ClientDisconnect) -> JSONResponse:
        return refusal(Malformed("The request was cut short."))

    @app.exception_handler(OSError)
    @app.exception_handler(DatabaseError)
    async def disk_failed(_request: Request, error: Exception) -> JSONResponse:
        _log.error("The disk failed a request: %s", error)
        reason = getattr(error, "strerror", None) or error
        return JSONResponse({"error": f"The box's disk failed: {reason}."}, 507)

    @app.exception_handler(Exception)
    async def failed(_request: Request, _error: Exception) -> JSONResponse:
        return JSONResponse({"error": "The box failed at that. The game is unharmed."}, 500)
