"""Reads files and bodies as people really save them."""

import codecs
import io
import json
import re
from typing import NoReturn, cast

from companion.core.errors import Malformed
from companion.core.fields import Json, quote
from companion.core.messages import joined, msg

_DEEPEST = 20
_SURROGATE = re.compile("[\ud800-\udfff]")
# Bad bytes decode to a lone surrogate, which no good text holds, so their line can be named.
_BAD_BYTES, _MARK_BAD_BYTES = "\udcff", "companion.mark"
codecs.register_error(_MARK_BAD_BYTES, lambda bad: (_BAD_BYTES, cast(UnicodeDecodeError, bad).end))
# What most often spoils a line, which the parsers' own messages leave to be guessed.
_HINTS = (
    (r"^\s*```", msg("Remove the ``` lines, which came with the copied text.")),
    (r"\x00", msg("Save the file as UTF-8.")),
    (r"[=:\[{,]\s*[“”„‘’]", msg('Use straight quotes ("), not curly ones.')),
    (r"^\{\\rtf", msg("Save the file as plain text, not rich text.")),
)
_TOML_HINTS = (
    (r"^\s*(//|;)", msg("A comment begins with #.")),
    (r"(?i)=\s*(true|false|yes|no|on|off)\s*(#|$)", msg("Write true or false, in small letters.")),
    (r"=\s*([^\W\d]|/|\d+\.\d+\.)", msg('Put text in quotes, as in key = "text".')),
    (r"^[\w\s.-]+:", msg("Write = after a key, not a colon.")),
)
_JSON_HINTS = (
    (r"^\s*(//|#|/\*)", msg("JSON has no comments.")),
    (r"^\s*\[", msg("Write objects in { }, one to a line, with no [ ] around them.")),
    (
        r",\s*([}\]]|$)",
        msg("Remove the comma after the last item, and keep an object on one line."),
    ),
    (r"^\s*\{\s*$", msg("Keep an object on one line.")),
    (r"[{,]\s*'", msg("Use double quotes, not single ones.")),
)


def open_text(data: bytes) -> io.TextIOWrapper:
    """UTF-8, UTF-16 or UTF-32 as text with plain line ends. `check_text` finds its bad bytes."""
    return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), _MARK_BAD_BYTES)


def check_text(text: str, what: str, first_line: int = 1) -> None:
    """Raises with the line of the first byte that `open_text` could not decode."""
    if (at := text.find(_BAD_BYTES)) >= 0:
        line = first_line + text.count("\n", 0, at)
        raise Malformed(
            msg("line {line}: {what} is not UTF-8 text. Save it as UTF-8.", line=line, what=what)
        )


def decode(data: bytes, what: str) -> str:
    """`what` names the text in an error: a file's name, or a message such as "The body"."""
    text = open_text(data).read()
    check_text(text, what)
    return text.removeprefix("\ufeff")  # a file converted to UTF-16 may have kept its first mark


def plain_spaces(text: str) -> str:
    """Text copied from a web page brings no-break spaces, which look right and are not TOML."""
    return text.replace("\u00a0", " ")


def read_toml(text: str, what: str, slips: tuple[tuple[str, str], ...] = ()) -> Json:
    """`slips` adds this file's common mistakes: a pattern for the line, and advice."""
    import tomllib  # not needed to light the OLED when there is no settings file

    try:
        return tomllib.loads(plain_spaces(text))
    except (ValueError, RecursionError) as error:
        reason = msg("it is nested too deeply") if isinstance(error, RecursionError) else str(error)
        at = re.search(r"at line (\d+)", reason)
        fault = msg("{file} is not valid TOML: {reason}.", file=what, reason=reason)
        raise Malformed(
            joined([fault, _hint(text, int(at[1]), (*_TOML_HINTS, *slips)) if at else ""])
        ) from None


def read_json(text: str, what: str) -> Json:
    """One JSON object, with nothing in it that could be read in two ways."""
    try:
        value = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        fault = msg(
            "{what} is not valid JSON: {reason} (column {column}).",
            what=what,
            reason=error.msg,
            column=error.colno,
        )
        raise Malformed(joined([fault, _hint(text, error.lineno, _JSON_HINTS)])) from None
    except RecursionError:
        raise Malformed(msg("{what} is nested too deeply.", what=what)) from None
    except ValueError:
        raise Malformed(msg("{what} holds a number that is far too long.", what=what)) from None
    if not isinstance(value, dict):
        raise Malformed(
            msg("{what} must be a JSON object, not {value}.", what=what, value=quote(value))
        )
    _check(value, what, _DEEPEST)
    return value


def _hint(text: str, number: int, hints: tuple[tuple[str, str], ...]) -> str:
    line = text.split("\n", number)[number - 1][:300]
    return next((advice for sign, advice in (*_HINTS, *hints) if re.search(sign, line)), "")


def _check(value: object, what: str, depth: int) -> None:
    if isinstance(value, str):
        if _SURROGATE.search(value):
            raise Malformed(msg("{what} holds broken Unicode.", what=what))
    elif isinstance(value, dict | list):
        if not depth:
            raise Malformed(msg("{what} is nested too deeply.", what=what))
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(item, what, depth - 1)


def _once_each(pairs: list[tuple[str, object]]) -> Json:
    fields: Json = {}
    for key, value in pairs:
        if key in fields:
            raise Malformed(msg("The field {key} is given twice.", key=quote(key)))
        fields[key] = value
    return fields


def _no_constant(word: str) -> NoReturn:
    raise Malformed(msg("{word} is not a number that JSON has.", word=word))


_DECODER = json.JSONDecoder(object_pairs_hook=_once_each, parse_constant=_no_constant)
