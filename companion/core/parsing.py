"""Reads files and bodies as people really save them."""

import codecs
import json
import re
from typing import NoReturn

from companion.core.errors import Malformed
from companion.core.fields import Json, quote
from companion.core.messages import joined, msg

_DEEPEST = 20
_SURROGATE = re.compile("[\ud800-\udfff]")
# What most often spoils a line, which the parsers' own messages leave to be guessed.
_SLIPS = (
    (r"^\s*```", msg("Remove the ``` lines, which came with the copied text.")),
    (r"\x00", msg("Save the file as UTF-8.")),
    (r"[=:\[{,]\s*[“”„‘’]", msg('Use straight quotes ("), not curly ones.')),
    (r"^\{\\rtf", msg("Save the file as plain text, not rich text.")),
)
_TOML_SLIPS = (
    (r"^\s*(//|;)", msg("A comment begins with #.")),
    (r"(?i)=\s*(true|false|yes|no|on|off)\s*(#|$)", msg("Write true or false, in small letters.")),
    (r"=\s*([^\W\d]|/|\d+\.\d+\.)", msg('Put text in quotes, as in key = "text".')),
    (r"^[\w\s.-]+:", msg("Write = after a key, not a colon.")),
)
_JSON_SLIPS = (
    (r"^\s*(//|#|/\*)", msg("JSON has no comments.")),
    (r"^\s*\[", msg("Write objects in { }, one to a line, with no [ ] around them.")),
    (
        r",\s*([}\]]|$)",
        msg("Remove the comma after the last item, and keep an object on one line."),
    ),
    (r"^\s*\{\s*$", msg("Keep an object on one line.")),
    (r"[{,]\s*'", msg("Use double quotes, not single ones.")),
)


def decode(data: bytes, what: str) -> str:
    """Text with plain line ends, from UTF-8, or from UTF-16 as Notepad saves it."""
    return decode_line(as_utf8(data, what), 1, what)


def as_utf8(data: bytes, what: str) -> bytes:
    """With plain line ends and no byte-order mark. It may yet prove not to be UTF-8."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        try:
            data = data.decode("utf-16").encode()
        except UnicodeDecodeError as error:
            raise _not_text(1 + data.count(b"\n", 0, error.start), what) from None
    return data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def decode_line(data: bytes, number: int, what: str) -> str:
    """The text that begins at that line of its file."""
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        raise _not_text(number + data.count(b"\n", 0, error.start), what) from None


def _not_text(line: int, what: str) -> Malformed:
    return Malformed(
        msg("line {line}: {what} is not UTF-8 text. Save it as UTF-8.", line=line, what=what)
    )


def plain_spaces(text: str) -> str:
    """Text copied from a web page brings no-break spaces, which look right and are not TOML."""
    return text.replace("\u00a0", " ")


def read_toml(text: str, what: str, slips: tuple[tuple[str, str], ...] = ()) -> Json:
    """`slips` adds this file's own: a pattern for the faulty line, and its cure."""
    import tomllib  # not needed to light the OLED when there is no settings file

    try:
        return tomllib.loads(plain_spaces(text))
    except (ValueError, RecursionError) as error:
        reason = msg("it is nested too deeply") if isinstance(error, RecursionError) else str(error)
        at = re.search(r"at line (\d+)", reason)
        fault = msg("{file} is not valid TOML: {reason}.", file=what, reason=reason)
        raise Malformed(
            joined([fault, _slip(text, int(at[1]), (*_TOML_SLIPS, *slips)) if at else ""])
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
        raise Malformed(joined([fault, _slip(text, error.lineno, _JSON_SLIPS)])) from None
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


def _slip(text: str, number: int, slips: tuple[tuple[str, str], ...]) -> str:
    line = text.split("\n", number)[number - 1][:300]
    return next((cure for sign, cure in (*_SLIPS, *slips) if re.search(sign, line)), "")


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
