"""Every refusal is {"error": "plain words"}, with a status that says which kind it is."""

import logging

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import Scope

from companion.core.errors import (
    GameError,
    Malformed,
    NotFound,
    NotRestored,
    Refused,
    SeatTaken,
    TooLarge,
    UserError,
    reason,
)
from companion.core.fields import Json
from companion.core.messages import Message, msg, verbatim
from companion.engine.approvals import Busy, Declined, NeedsPress
from companion.storage.schema import DatabaseError
from companion.web.answers import answer, language_of
from companion.web.models import Error

CUT_SHORT = msg("The request was cut short.")
_log = logging.getLogger(__name__)


class NotAllowed(GameError):
    pass


class NeedsCode(NotAllowed):
    pass


class TooMany(GameError):
    def __init__(self, message: Message, wait_s: int) -> None:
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
    NotRestored: 507,
}
_MEANINGS = {
    403: "Needs the join code, or a press on the box.",
    404: "No such game.",
    409: "Against the rules just now.",
    413: "Too large.",
    422: "Malformed.",
    429: "Too many wrong codes, or too many streams.",
    503: "Applied but not yet saved. Retry with the same id.",
    507: "The disk failed, and nothing was changed.",
}
# The statuses of any route that checks the join code, and of any that changes something.
ACCESS_ERRORS = (403, 422, 429)
CHANGE_ERRORS = (*ACCESS_ERRORS, 409, 503, 507)
# For the page, which does something about these rather than only showing them.
_NEEDS: dict[type, str] = {
    NeedsCode: "code",
    NeedsPress: "press",
    Busy: "wait",
    SeatTaken: "take_over",
}


def errors(*statuses: int) -> dict[int | str, Json]:
    """A route's `responses`."""
    return {
        status: {"model": Error, "description": _MEANINGS[status]} for status in sorted(statuses)
    }


def refusal(error: UserError, scope: Scope) -> Response:
    status = next(status for kind, status in _STATUS.items() if isinstance(error, kind))
    response = _error(error.message, status, scope)
    if needs := _NEEDS.get(type(error)):
        response.headers["X-Needs"] = needs
    if isinstance(error, TooMany):
        response.headers["Retry-After"] = str(error.wait_s)
    return response


def _error(text: str, status: int, scope: Scope) -> Response:
    return answer({"error": text}, status, language_of(scope))


def answer_errors(app: FastAPI) -> None:
    @app.exception_handler(GameError)
    @app.exception_handler(NotRestored)
    async def refused(request: Request, error: UserError) -> Response:
        return refusal(error, request.scope)

    @app.exception_handler(HTTPException)
    async def no_route(request: Request, error: HTTPException) -> Response:
        response = _error(f"{error.detail}.", error.status_code, request.scope)
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(RequestValidationError)
    async def bad_parameter(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        return refusal(Malformed(verbatim(f"{first['loc'][-1]}: {first['msg']}.")), request.scope)

    @app.exception_handler(ClientDisconnect)
    async def left(request: Request, _error: ClientDisconnect) -> Response:
        return refusal(Malformed(CUT_SHORT), request.scope)

    @app.exception_handler(OSError)
    @app.exception_handler(DatabaseError)
    async def disk_failed(request: Request, error: Exception) -> Response:
        _log.error("The disk failed a request: %s", error)
        text = msg("The box's disk failed: {reason}.", reason=reason(error))
        return _error(text, 507, request.scope)

    @app.exception_handler(Exception)
    async def failed(request: Request, _cause: Exception) -> Response:
        return _error(msg("The box failed at that. The game is unharmed."), 500, request.scope)
