"""The languages that the box can speak: a gettext .po file each. English, the source, needs none.

The files are read as they are, so that a new language needs no build step. Babel, which writes and
checks them, takes too long over one for the box's start.
"""

import gettext
import logging
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from companion.core.errors import Malformed
from companion.core.messages import CONTEXT_END
from companion.core.parsing import decode

LOCALES = Path(__file__).parent / "locales"

_TEXT = r'"(.*)"\s*'
_ENTRY = re.compile(
    rf"^((?:#.*\n)*)(?:msgctxt +{_TEXT})?msgid +{_TEXT}(?:msgid_plural +{_TEXT})?"
    r"((?:msgstr.*\n?)+)",
    re.MULTILINE,
)
_FORM = re.compile(r'"(.*)"')
_LINE_BREAK = re.compile(r'"[ \t]*\n[ \t]*"')  # where a long string goes on
_ESCAPES = {"n": "\n", "t": "\t"}
_HEADER_BYTES = 4096

_log = logging.getLogger(__name__)


class Entry(NamedTuple):
    key: str
    forms: tuple[str, ...]
    for_page: bool


class Catalogue:
    """One language's translations. A message that it lacks stays English."""

    def __init__(self, code: str, entries: Iterable[Entry] = ()) -> None:
        self.code = code  # as a browser writes it, such as "pt-BR"
        self.entries = {entry.key: entry for entry in entries}
        rule = re.search(r"plural=([^;\n]+)", self.gettext(""))
        self.plural_rule = rule[1] if rule else "n != 1"  # an expression in C
        self._form_for = gettext.c2py(self.plural_rule)

    def gettext(self, message: str, /) -> str:
        entry = self.entries.get(message)
        return entry.forms[0] if entry else message

    def ngettext(self, singular: str, plural: str, count: int, /) -> str:
        entry, form = self.entries.get(singular), self._form_for(abs(count))
        if entry and form < len(entry.forms):
            return entry.forms[form]
        return singular if count == 1 else plural


ENGLISH = Catalogue("en")


def translations_for(languages: Iterable[str]) -> Catalogue:
    """The catalogue for the first of a reader's languages, such as "de-CH", that the box has."""
    files = {_code_of(path).lower(): path for path in _files(LOCALES)}
    for language in languages:
        code = language.strip().lower().replace("_", "-")
        if path := files.get(code) or files.get(code.partition("-")[0]):
            return _load(path)
        if code.partition("-")[0] == "en":
            break
    return ENGLISH


def language_names() -> dict[str, str]:
    """Each language's name for itself, by its code. English is first."""
    return {"en": "English"} | {_code_of(path): _name_in(path) for path in _files(LOCALES)}


def read_catalogue(path: Path) -> Catalogue:
    """Raises Malformed if it is not Unicode text, and ValueError if its plural rule is wrong."""
    return Catalogue(_code_of(path), read_entries(decode(path.read_bytes(), path.name)))


def read_entries(text: str) -> Iterator[Entry]:
    """Those of a .po file that are translated, and not marked as fuzzy."""
    for comments, context, template, _, strings in _ENTRY.findall(_LINE_BREAK.sub("", text)):
        forms = tuple(map(_unescaped, _FORM.findall(strings)))
        is_draft = template and "fuzzy" in comments and re.search("^#,.*fuzzy", comments, re.M)
        if forms and all(forms) and not is_draft:
            key = (context and context + CONTEXT_END) + template
            yield Entry(_unescaped(key), forms, for_page="/static" in comments)


@cache
def _files(folder: Path) -> list[Path]:
    return sorted(folder.glob("[a-z]*.po"))


def _code_of(path: Path) -> str:
    return path.stem.replace("_", "-")


@cache
def _load(path: Path) -> Catalogue:
    """A slip in one file must not stop the box, or the page of a phone that asks for it."""
    try:
        return read_catalogue(path)
    except (Malformed, ValueError) as error:
        _log.warning("%s cannot be used, so its readers get English: %s", path.name, error)
        return ENGLISH


@cache
def _name_in(path: Path) -> str:
    with path.open(encoding="utf-8", errors="replace") as file:
        team = re.search(r"Language-Team: *([^<\\\"]*)", file.read(_HEADER_BYTES))
    return (team and team[1].strip()) or _code_of(path)


def _unescaped(text: str) -> str:
    if "\\" not in text:
        return text
    return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), text)
