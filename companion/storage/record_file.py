"""A game record as a file: its lines within their limits, and which game it is a copy of."""

import codecs
import hashlib
import re
from itertools import product

from companion.core.errors import Malformed, TooLarge
from companion.core.fields import normalize
from companion.core.parsing import as_utf8, decode_line
from companion.session.commands import MAX_COMMANDS

MAX_BYTES = 16 * 2**20
Entry = tuple[int, bytes]  # a line that is not empty, with its number in the file

_LONGEST_LINE = 2**20
# An export's first line holds the game's whole state, which each command may have added to. Its
# parts are counted too, since an empty list takes twenty times its length in memory.
_LONGEST_FIRST_LINE = 8 * 2**20
_MAX_BRACKETS = 4 * MAX_COMMANDS
_MAX_COMMAS = 18 * MAX_COMMANDS
_MAX_FIELD_NAMES = 5000
_FIELD_NAME = re.compile(rb'"[^"]*"\s*:')
_FILLED_LINE = re.compile(rb"\S[^\n]*")
# Loose, so that a record with a slip in it is told what the slip is.
_JSON_OBJECT = re.compile(rb"""(?m)^[^\w,{\n]*\{[\s\0]*(["'}\\\xe2]|game)""")
_ZIP = b"PK\3\4"


def filled_lines(data: bytes) -> list[Entry]:
    if data.startswith(_ZIP):
        raise Malformed(
            "line 1: This is a zip file, not a game record. If it is a backup, restore it."
        )
    if len(data) > MAX_BYTES:
        raise TooLarge(f"A game record may be at most {MAX_BYTES // 2**20} MiB.")
    # Line by line, since the whole as text could take four times the file's size.
    data, number, counted_to = as_utf8(data, "The record"), 1, 0
    _check_it_is_a_record(data)
    entries: list[Entry] = []
    for lines, found in enumerate(_FILLED_LINE.finditer(data)):
        number += data.count(b"\n", counted_to, found.start())
        counted_to, line = found.start(), found[0]
        if len(line) > _LONGEST_LINE and (entries or not _could_be_exported(line)):
            raise TooLarge(f"line {number}: a line may be at most 1 MiB.")
        if lines > MAX_COMMANDS + 1:  # a full game may end by stopping its clock
            raise TooLarge(f"line {number}: a game holds at most {MAX_COMMANDS:,} commands.")
        if text_of(line, number):
            entries.append((number, line))
    if not entries:
        raise Malformed("line 1: the record is empty.")
    return entries


def text_of(line: bytes, number: int) -> str:
    """Files that were joined have a byte-order mark in the middle."""
    return decode_line(line, number, "The record").lstrip("\ufeff").strip()


def typed_id(entries: list[Entry]) -> str:
    """The same for a typed record however it is spaced, capitalised or saved."""
    digest = hashlib.sha256()
    for number, line in entries:
        digest.update("".join(normalize(text_of(line, number)).split()).encode())
    return f"g{digest.hexdigest()[:16]}"


def earlier_ids(data: bytes) -> set[str]:
    """The first release named a typed record by its bytes. These are its usual ways to be saved."""
    plain = as_utf8(data, "The record")
    tidy = b"\n".join(found[0].rstrip() for found in _FILLED_LINE.finditer(plain))
    digests = {hashlib.sha256(data).hexdigest()}
    for text, line_end in product({plain.removesuffix(b"\n"), tidy}, (b"\n", b"\r\n")):
        for mark in (b"", codecs.BOM_UTF8):
            digest = hashlib.sha256(mark)
            digest.update(text.replace(b"\n", line_end))
            digests.add(digest.hexdigest())
            digest.update(line_end)
            digests.add(digest.hexdigest())
    return {f"g{digest[:16]}" for digest in digests}


def _check_it_is_a_record(data: bytes) -> None:
    first = _FILLED_LINE.search(data)
    if first and not _JSON_OBJECT.search(data[first.start() : first.start() + 4096]):
        raise Malformed(
            "line 1: This file is not a game record. Choose a .jsonl file, as Game record saves."
            " A spreadsheet of results cannot be imported."
        )


def _could_be_exported(first_line: bytes) -> bool:
    return (
        len(first_line) <= _LONGEST_FIRST_LINE
        and b'"snapshot":' in first_line[:_LONGEST_LINE]
        and first_line.count(b"{") + first_line.count(b"[") <= _MAX_BRACKETS
        and first_line.count(b",") <= _MAX_COMMAS
        and _has_few_field_names(first_line)
    )


def _has_few_field_names(line: bytes) -> bool:
    names = set()
    for found in _FIELD_NAME.finditer(line):
        names.add(found[0])
        if len(names) > _MAX_FIELD_NAMES:
            return False
    return True
