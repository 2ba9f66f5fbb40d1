"""The API's OpenAPI description. Bodies are described by the same fields that check them."""

from collections.abc import Callable

from fastapi import FastAPI

from companion.core.fields import NAME, Json, ListOf, Object
from companion.registry import KINDS, rules_for
from companion.session.commands import OWN_COMMANDS, OWN_FIELDS
from companion.session.log import ID

_MEANINGS = {
    403: "Needs the join code, or a press on the box.",
    404: "No such game.",
    409: "Against the rules just now.",
    413: "Too large.",
    422: "Malformed.",
    429: "Too many wrong codes, or too many streams.",
    503: "Applied but not yet saved. Retry with the same id.",
}
_ERROR = {"type": "object", "properties": {"error": {"type": "string"}}, "required": ["error"]}
_ANY_FILE = "application/octet-stream"
_SEQ = {"type": "integer", "minimum": 0}


def described(
    takes: Callable[[], Json] | str | None, *errors: int, gives: str | None = None
) -> Json:
    """A route's body (a JSON schema's maker, or a file's type), its errors and what it gives."""
    statuses = {*errors, *((413, 422) if takes else ()), *((429,) if 403 in errors else ())}
    extra: Json = {
        "responses": {
            str(status): {
                "description": _MEANINGS[status],
                "content": {"application/json": {"schema": _ERROR}},
            }
            for status in sorted(statuses)
        }
    }
    if gives:
        extra["responses"]["200"] = {"content": {gives: {}}}
    if 403 in errors:
        extra["security"] = [{"joinCode": []}, {}]
    if isinstance(takes, str):
        file = {"schema": {"type": "string", "format": "binary"}}
        extra["requestBody"] = {"required": True, "content": {takes: file, _ANY_FILE: file}}
    elif takes:
        extra["requestBody"] = {
            "required": True,
            "content": {"application/json": {"schema": takes()}},
        }
    return extra


def add_join_code(app: FastAPI) -> None:
    describe = app.openapi

    def with_join_code() -> Json:
        description = describe()
        scheme = {"type": "http", "scheme": "bearer", "description": "The box's join code."}
        description.setdefault("components", {})["securitySchemes"] = {"joinCode": scheme}
        return description

    app.openapi = with_join_code  # type: ignore[method-assign]


def with_id(shape: Object) -> Callable[[], Json]:
    return lambda: _extended(shape.schema(), {})


def setups() -> Json:
    choices = []
    for rules in map(rules_for, KINDS):
        fewest, most = rules.seats
        players = "players" if fewest else "players?"
        shape = Object({players: ListOf(NAME, fewest, most), "options?": rules.options})
        schema = _extended(shape.schema(), {"game": rules.kind}, seq=_SEQ)
        choices.append(schema | {"title": rules.title})
    return {"anyOf": choices}


def commands() -> Json:
    shapes = [("Any game", kind, OWN_FIELDS) for kind in OWN_COMMANDS]
    for rules in map(rules_for, KINDS):
        shapes += [(rules.title, kind, move.shape) for kind, move in rules.moves.items()]
    return {
        "anyOf": [
            _extended(shape.schema(), {"type": kind}, seq=_SEQ) | {"title": f"{title}: {kind}"}
            for title, kind, shape in shapes
        ]
    }


def _extended(schema: Json, fixed: dict[str, str], **more: Json) -> Json:
    constants = {key: {"const": value} for key, value in fixed.items()}
    return schema | {
        "properties": constants | schema["properties"] | {"id": ID.schema(), **more},
        "required": [*fixed, *schema["required"]],
    }
