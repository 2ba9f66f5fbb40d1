"""Puts data into JSON and its messages into the reader's language. Only /ui is translated."""

import re
from typing import Annotated

from fastapi import Depends, Request, Response
from starlette.datastructures import Headers
from starlette.types import Scope

from companion.core.messages import Translations, translate_all
from companion.languages import ENGLISH, translations_for
from companion.session.game_session import to_utf8_json

_WEIGHT = re.compile(r";\s*q\s*=\s*(\d(?:\.\d*)?)", re.IGNORECASE)


def language_of(scope: Scope) -> Translations:
    """The best language that the box has for a request's Accept-Language."""
    if not scope["path"].startswith("/ui/"):
        return ENGLISH
    weights = {
        entry.partition(";")[0]: float(found[1]) if (found := _WEIGHT.search(entry)) else 1
        for entry in Headers(scope=scope).get("accept-language", "").split(",")
    }
    return translations_for(sorted(filter(weights.get, weights), key=lambda code: -weights[code]))


async def _language(request: Request) -> Translations:
    return language_of(request.scope)


Language = Annotated[Translations, Depends(_language)]


def in_words(data: object, language: Translations = ENGLISH, *, large: bool = False) -> bytes:
    """As JSON. A message is already its English wording, so English needs no copy."""
    return to_utf8_json(data if language is ENGLISH else translate_all(data, language), large=large)


def answer(
    data: object, status: int = 200, language: Translations = ENGLISH, *, large: bool = False
) -> Response:
    return Response(in_words(data, language, large=large), status, media_type="application/json")
