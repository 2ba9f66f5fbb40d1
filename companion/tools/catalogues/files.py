"""Reads, updates and checks a language's .po file."""

import re
from collections.abc import Iterator, Mapping
from io import BytesIO, StringIO
from pathlib import Path

from babel import Locale
from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po

from companion.core.messages import CONTEXT_END
from companion.core.parsing import decode
from companion.languages import read_catalogue

_PLACEHOLDER = re.compile(r"\{\w+\}")
# Dates and versions would change the file at each update.
_NEEDLESS_HEADER = re.compile(r'^"(Report-Msgid|POT-|PO-Revision|Generated-By).*\n', re.MULTILINE)


def read(file: Path) -> Catalog:
    """An empty catalogue if the file is not there yet. Its name is the language's code."""
    if file.exists():
        read_catalogue(file)  # raises at what the box could not use, and Babel would let pass
        text = StringIO(decode(file.read_bytes(), file.name))
        catalog = read_po(text, locale=file.stem, abort_invalid=True)
        catalog.charset = "utf-8"  # whatever the header says
        return catalog
    name = str(Locale.parse(file.stem).display_name)
    name = name[0].upper() + name[1:]
    return Catalog(
        file.stem,
        header_comment=f"# The tabletop companion in {name}. See docs/languages.md.",
        project="tabletop-companion",
        version="1",
        language_team=name,
        fuzzy=False,
    )


def update(catalog: Catalog, template: Catalog) -> None:
    """Adds what is new, and drops what the source has lost."""
    known = {(message.context, message.id): message for message in catalog if message.id}
    for message in known.values():
        catalog.delete(message.id, message.context)
    for wanted in filter(lambda message: message.id, template):
        blank = ("",) * catalog.num_plurals if wanted.pluralizable else ""
        old = known.get((wanted.context, wanted.id), Message(wanted.id, blank))
        new = catalog.add(wanted.id, old.string, wanted.locations, context=wanted.context)
        new.flags, new.user_comments = old.flags & {"fuzzy"}, old.user_comments


def note_room(catalog: Catalog, room: Mapping[str, int]) -> None:
    for message in catalog:
        context = message.context + CONTEXT_END if message.context else ""
        if letters := room.get(context + forms(message.id)[0]):
            message.auto_comments = [f"OLED: {letters} letters"]


def write(catalog: Catalog, file: Path) -> None:
    text = BytesIO()
    write_po(text, catalog, width=10_000, include_lineno=False, sort_by_file=True)
    file.write_text(_NEEDLESS_HEADER.sub("", text.getvalue().decode()).rstrip() + "\n", "utf-8")


def forms(text: object) -> tuple[str, ...]:
    """A message's English or its translation, which for a plural has several forms."""
    return tuple(text) if isinstance(text, list | tuple) else (str(text or ""),)


def fault_in(message: Message) -> str | None:
    if not all(forms(message.string)):
        return "is not translated"
    if message.fuzzy:
        return "is marked as fuzzy"
    needed = set(_PLACEHOLDER.findall(" ".join(forms(message.id))))
    optional = {"{count}"} if message.pluralizable else set()  # as in "a tap" for one
    for number, form in enumerate(forms(message.string), 1):
        is_last = number == len(forms(message.string))
        used = set(_PLACEHOLDER.findall(form))
        if not needed - (set() if is_last else optional) <= used <= needed | optional:
            return f"must have the placeholders {' '.join(sorted(needed)) or '(none)'}"
    return None


def faults(catalog: Catalog, template: Catalog) -> Iterator[str]:
    for wanted in filter(lambda message: message.id, template):
        message = catalog.get(wanted.id, wanted.context)
        is_current = (
            message is not None
            and forms(message.id) == forms(wanted.id)
            and _is_on_page(message) >= _is_on_page(wanted)
        )
        fault = fault_in(message) if message and is_current else "is not extracted"
        if fault:
            yield f"{wanted.locations[0][0]}: {forms(wanted.id)[0]!r} {fault}."


def _is_on_page(message: Message) -> bool:
    """The box sends a phone only the messages whose places say that the page uses them."""
    return any("/static" in place for place, _ in message.locations)
