"""Words for people. A message stays a template until it reaches its reader's language.

Write each as a whole sentence or label, with `{name}` where an argument goes. The template must
be a literal, so that Babel can extract it.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import chain
from typing import Any, Protocol, Self

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_UNNAMED = re.compile(r"Player (\d\d?)")
CONTEXT_END = "\x04"  # gettext's own mark between a context and its template

# A number, a user's own text, or another message.
Argument = int | str


class Translations(Protocol):
    """The part of gettext's class of that name which messages need."""

    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...


class Message(str):
    """A template with its arguments. As a str it is its English wording, which `/api` gives.

    Any str operation gives plain English, so join messages with `joined`, never with `+`.
    """

    __slots__ = ("_packed", "plural", "template")
    template: str
    plural: str | None  # the template for a `count` other than one
    # A log holds messages by the thousand, so no dict is kept: this is name, value, name, value.
    # It is None in verbatim text, which is its own argument.
    _packed: tuple[Any, ...] | None

    def __new__(
        cls, template: str, arguments: Mapping[str, Argument], plural: str | None = None
    ) -> Self:
        english = plural if plural and arguments["count"] != 1 else template
        message = str.__new__(cls, _fill(english, arguments))
        message.template, message.plural = template, plural
        is_verbatim = english == "{0}" and len(arguments) == 1 and type(arguments.get("0")) is str
        message._packed = None if is_verbatim else (*chain(*arguments.items()),)
        return message

    @property
    def arguments(self) -> Mapping[str, Argument]:
        if self._packed is None:
            return {"0": str(self)}
        return dict(zip(self._packed[::2], self._packed[1::2], strict=True))

    def __reduce__(self) -> tuple[Any, ...]:
        return Message, (self.template, self.arguments, self.plural)


def msg(template: str, /, **arguments: Argument) -> Message:
    return Message(template, arguments) if arguments else _fixed(template)


@lru_cache(256)  # a screen asks for the same labels at every press
def _fixed(template: str) -> Message:
    return Message(template, {})


def msg_in(context: str, template: str, /, **arguments: Argument) -> Message:
    """For a word that needs one translation here and another elsewhere: a verb and a noun."""
    return Message(context + CONTEXT_END + template, arguments)


def from_data(text: str) -> Message:
    """Text from a data file, translated if it is just what came with the box.

    A game's data_words.py lists those. Anything that the table wrote itself stays as it is.
    """
    return Message(f"data{CONTEXT_END}{text}", {})


def plural(one: str, many: str, count: int, /, **arguments: Argument) -> Message:
    """A message whose wording depends on a number, which is its argument `count`."""
    return Message(one, {"count": count, **arguments}, many)


def joined(parts: Iterable[Argument], separator: str = " ") -> Message:
    """Whole sentences or a list's items, one after another. Empty ones are left out."""
    filled = [part for part in parts if part != ""]
    if len(filled) == 1 and isinstance(filled[0], Message):
        return filled[0]
    template, names = _numbered(len(filled), separator)
    return Message(template, dict(zip(names, filled, strict=True)))


@lru_cache(64)
def _numbered(count: int, separator: str) -> tuple[str, tuple[str, ...]]:
    """A template such as "{0}, {1}" and its arguments' names, for messages to share."""
    names = tuple(map(str, range(count)))
    return separator.join(f"{{{name}}}" for name in names), names


def verbatim(text: Argument) -> Message:
    """A name, a number or another program's words, where a message is expected."""
    return joined([text])


def all_of(items: Iterable[Argument]) -> Message:
    """ "Ann, Bo and Cy"."""
    *most, last = [*items] or [""]
    return msg("{most} and {last}", most=joined(most, ", "), last=last) if most else verbatim(last)


def one_of(items: Iterable[Argument]) -> Message:
    """ "left, up or right"."""
    *most, last = [*items] or [""]
    return msg("{most} or {last}", most=joined(most, ", "), last=last) if most else verbatim(last)


def replaced(message: Message, old: str, new: str) -> Message:
    """`str.replace` on the arguments of a message, which keeps its template."""
    arguments = dict(message.arguments)
    for name, value in arguments.items():
        if isinstance(value, Message):
            arguments[name] = replaced(value, old, new)
        elif isinstance(value, str):
            arguments[name] = value.replace(old, new)
    return Message(message.template, arguments, message.plural)


def translate(text: str, translations: Translations) -> str:
    """A message in its reader's language. A name, or any other text, stays as it is."""
    if not isinstance(text, Message):
        # A seat with no name is "Player 2" in commands and on the disk, whatever the language.
        if not (unnamed := _UNNAMED.fullmatch(text)):
            return text
        text = msg("Player {number}", number=unnamed[1])
    template = text.template
    if text.plural:
        template = translations.ngettext(template, text.plural, int(text.arguments["count"]))
    elif template:  # to gettext, the empty message stands for the catalogue's header
        template = translations.gettext(template)
    arguments = {
        name: translate(value, translations) if isinstance(value, str) else value
        for name, value in text.arguments.items()
    }
    return _fill(template, arguments)


def translate_all(value: Any, translations: Translations) -> Any:
    """A copy of JSON-like data, with every message in it translated."""
    if isinstance(value, Mapping):
        return {key: translate_all(item, translations) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [translate_all(item, translations) for item in value]
    return translate(value, translations) if isinstance(value, Message) else value


def to_stored(text: Argument) -> object:
    """A message as JSON holds it: `[template, arguments]`, with a plural's template after them."""
    if not isinstance(text, Message):
        return text
    arguments = {name: to_stored(value) for name, value in text.arguments.items()}
    return [text.template, arguments, *([text.plural] if text.plural else [])]


def from_stored(stored: object) -> Message:
    """Raises ValueError unless `to_stored` made it."""
    match stored:
        case str() | int():
            return verbatim(stored)
        case [str(template), dict(given)]:
            return Message(template, _arguments_from(given))
        case [str(template), dict(given), str(many)] if isinstance(given.get("count"), int):
            return Message(template, _arguments_from(given), many)
    raise ValueError("not a stored message")


def _arguments_from(stored: Mapping[Any, object]) -> dict[str, Argument]:
    return {
        name: value if isinstance(value, int | str) else from_stored(value)
        for name, value in stored.items()
    }


def _fill(template: str, arguments: Mapping[str, Argument]) -> str:
    """Not `str.format`, which would let a stored template reach into its arguments."""
    if not arguments:
        return template[template.find(CONTEXT_END) + 1 :]
    text, rest = _split(template)
    for name, after in rest:
        text += f"{arguments[name]}{after}" if name in arguments else f"{{{name}}}{after}"
    return text


@lru_cache(256)
def _split(template: str) -> tuple[str, list[tuple[str, str]]]:
    """The words before the first placeholder, and then each one's name with the words after it."""
    first, *rest = _PLACEHOLDER.split(template[template.find(CONTEXT_END) + 1 :])
    return first, list(zip(rest[::2], rest[1::2], strict=True))
