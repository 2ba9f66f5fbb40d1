"""Checks and tidies what people and programs send: commands, options and files.

A field reads one value, or raises Malformed with the value's name. Words are read in any letter
case and without stray spaces.
"""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any

from companion.core.errors import Malformed
from companion.core.messages import Message, all_of, joined, msg, one_of

Json = dict[str, Any]

# These turn the text around them backwards, so a name could garble a whole line.
_BIDI_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Phones and word processors put these in place of the plain marks that were typed.
_PLAIN_MARKS = str.maketrans("‘’‚‛ʼ′´`“”„‐‑‒–—", "''''''''\"\"\"-----")


def normalize(word: str) -> str:
    """The form in which two typed words count as the same."""
    return normalize_keeping_marks(word.translate(_PLAIN_MARKS))


def normalize_keeping_marks(word: str) -> str:
    """Tells O'Neil from O’Neil, since one saved game or file may hold both."""
    return unicodedata.normalize("NFKC", " ".join(word.split())).casefold()


def spelling(known: Iterable[str], typed: str) -> str | None:
    """The known word that a typed one stands for. Of two that it could, the closer."""
    wanted, exactly = normalize(typed), normalize_keeping_marks(typed)
    alike = [word for word in known if normalize(word) == wanted]
    return min(alike, key=lambda word: normalize_keeping_marks(word) != exactly, default=None)


def quote(value: object) -> str:
    """A short, safe way to show a wrong value in a message."""
    if isinstance(value, dict | list):
        return msg("a list") if isinstance(value, list) else msg("a set of fields")
    if isinstance(value, int) and abs(value) > 10**30:
        return msg("a huge number")
    text = value if isinstance(value, str) else str(value).lower().replace("none", "null")
    shown = "".join(c if c.isprintable() else "?" for c in text[:40]) + "…" * (len(text) > 40)
    return f'"{shown}"' if isinstance(value, str) else shown


def _must_be(message: Message, value: object) -> Malformed:
    """With a hint, if the value would have been right without its quotes."""
    word = value.strip().removeprefix("-") if isinstance(value, str) else ""
    quoted = word.isdecimal() or word in ("true", "false")
    return Malformed(joined([message, msg("Leave out the quotes.")]) if quoted else message)


class _Key(str):
    """The name of one of a request's own fields."""


def _field_of(name: str, key: str) -> str:
    """A file or an entry is named, but not a request: its sender does not know it by a name."""
    if name.endswith(".toml") and not isinstance(name, Message):
        return msg("{entry} in {whole}", entry=key, whole=name)
    if (
        isinstance(name, _Key)
        or name.endswith('"')
        or (isinstance(name, Message) and name.arguments)
    ):
        return msg("{field} of {whole}", field=key, whole=name)
    return _Key(key)


class Field(ABC):
    @abstractmethod
    def read(self, value: object, name: str) -> Any:
        """The tidied value."""

    @abstractmethod
    def schema(self) -> Json:
        """JSON Schema, for the API's reference."""


class Int(Field):
    """A whole number within limits."""

    def __init__(self, minimum: int, maximum: int) -> None:
        self.minimum, self.maximum = minimum, maximum

    def read(self, value: object, name: str) -> int:
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int or not self.minimum <= value <= self.maximum:
            message = msg(
                "{name} must be a whole number from {minimum} to {maximum}, not {value}.",
                name=name,
                minimum=self.minimum,
                maximum=self.maximum,
                value=quote(value),
            )
            raise _must_be(message, value)
        return value

    def limits(self) -> dict[str, int]:
        """As the page's stepper takes them."""
        return {"min": self.minimum, "max": self.maximum}

    def schema(self) -> Json:
        return {"type": "integer", "minimum": self.minimum, "maximum": self.maximum}


class Flag(Field):
    """True or false."""

    def read(self, value: object, name: str) -> bool:
        if not isinstance(value, bool):
            message = msg(
                "{name} must be true or false, not {value}.", name=name, value=quote(value)
            )
            raise _must_be(message, value)
        return value

    def schema(self) -> Json:
        return {"type": "boolean"}


class Choice(Field):
    """One of a few lower-case words, or numbers."""

    def __init__(self, *choices: str | int) -> None:
        self._choices = choices

    def read(self, value: object, name: str) -> Any:
        tidy = normalize(value) if isinstance(value, str) and value not in self._choices else value
        if isinstance(tidy, bool) or tidy not in self._choices:
            message = msg(
                "{name} must be {choices}, not {value}.",
                name=name,
                choices=one_of(self._choices),
                value=quote(value),
            )
            quoted = any(tidy == str(choice) for choice in self._choices)
            raise _must_be(message, value) if quoted else Malformed(message)
        return self._choices[self._choices.index(tidy)]

    def schema(self) -> Json:
        return {"enum": list(self._choices)}


class Text(Field):
    """One line of text that shows something."""

    def __init__(self, longest: int = 40, *, empty: bool = False) -> None:
        self._longest, self._empty = longest, empty

    def read(self, value: object, name: str) -> str:
        if not isinstance(value, str):
            raise Malformed(msg("{name} must be text, not {value}.", name=name, value=quote(value)))
        text = value.strip()
        if text.isascii() and text.isprintable() and 0 < len(text) <= self._longest:
            return text
        # macOS stores an accent as a character of its own.
        if len(unicodedata.normalize("NFC", text[: 4 * self._longest + 1])) > self._longest:
            raise Malformed(
                msg(
                    "{name} may have at most {longest} characters.",
                    name=name,
                    longest=self._longest,
                )
            )
        kinds = {unicodedata.category(c) for c in text}
        if "Cs" in kinds:
            raise Malformed(msg("{name} holds broken Unicode.", name=name))
        if kinds & {"Cc", "Zl", "Zp"} or not _BIDI_CONTROLS.isdisjoint(text):
            raise Malformed(msg("{name} must be one line, with no control characters.", name=name))
        if not self._empty and kinds <= {"Cf", "Zs"}:
            raise Malformed(msg("{name} must not be empty.", name=name))
        return text

    def schema(self) -> Json:
        return {"type": "string", "minLength": int(not self._empty), "maxLength": self._longest}


class ListOf(Field):
    """A list of one kind of value, with limits on its length."""

    def __init__(self, item: Field, minimum: int, maximum: int) -> None:
        self._item, self.minimum, self.maximum = item, minimum, maximum

    def read(self, value: object, name: str) -> list[Any]:
        if not isinstance(value, list):
            raise Malformed(
                msg("{name} must be a list, not {value}.", name=name, value=quote(value))
            )
        if not self.minimum <= len(value) <= self.maximum:
            raise Malformed(self._wrong_length(name, len(value)))
        return [
            self._item.read(item, msg("item {number} of {whole}", number=number, whole=name))
            for number, item in enumerate(value, 1)
        ]

    def _wrong_length(self, name: str, given: int) -> Message:
        if self.minimum == self.maximum:
            return msg(
                "{name} must list {count}, not {given}.", name=name, count=self.maximum, given=given
            )
        return msg(
            "{name} must list {minimum} to {maximum}, not {given}.",
            name=name,
            minimum=self.minimum,
            maximum=self.maximum,
            given=given,
        )

    def schema(self) -> Json:
        return {
            "type": "array",
            "items": self._item.schema(),
            "minItems": self.minimum,
            "maxItems": self.maximum,
        }


class MapOf(Field):
    """Values under names that people choose, such as {"Ann": 2}."""

    def __init__(self, item: Field, maximum: int) -> None:
        self._item, self.maximum = item, maximum

    def read(self, value: object, name: str) -> Json:
        if not isinstance(value, dict):
            raise Malformed(
                msg(
                    "{name} must be a set of names with values, not {value}.",
                    name=name,
                    value=quote(value),
                )
            )
        if len(value) > self.maximum:
            raise Malformed(
                msg("{name} may have at most {maximum} entries.", name=name, maximum=self.maximum)
            )
        keys = [NAME.read(key, msg("A name in {whole}", whole=name)) for key in value]
        check_distinct(keys, name)
        return {
            key: self._item.read(item, msg("{entry} in {whole}", entry=f'"{key}"', whole=name))
            for key, item in zip(keys, value.values(), strict=True)
        }

    def schema(self) -> Json:
        return {
            "type": "object",
            "additionalProperties": self._item.schema(),
            "maxProperties": self.maximum,
        }


class Object(Field):
    """Named fields. A name that ends in "?" may be left out or null; no other name is taken."""

    def __init__(self, fields: Mapping[str, Field]) -> None:
        self.fields = {key.rstrip("?"): field for key, field in fields.items()}
        self._needed = [key for key in fields if not key.endswith("?")]

    def read(self, value: object, name: str) -> Json:
        if not isinstance(value, dict):
            raise Malformed(
                msg("{name} must be a set of fields, not {value}.", name=name, value=quote(value))
            )
        tidy: Json = {}
        for typed, item in value.items():
            key = typed if typed in self.fields else normalize(str(typed))
            if key not in self.fields:
                raise Malformed(self._unknown(name, quote(typed)))
            if key in tidy:
                raise Malformed(msg("{name} gives {key} twice.", name=name, key=key))
            if item is not None:
                tidy[key] = self.fields[key].read(item, _field_of(name, key))
        for key in self._needed:
            if key not in tidy:
                raise Malformed(msg("{name} needs {key}.", name=name, key=key))
        return tidy

    def _unknown(self, name: str, field: str) -> Message:
        if not self.fields:
            return msg("{name} has no field {field}. It takes none.", name=name, field=field)
        return msg(
            "{name} has no field {field}. It takes {known}.",
            name=name,
            field=field,
            known=all_of(self.fields),
        )

    def schema(self) -> Json:
        return {
            "type": "object",
            "properties": {key: field.schema() for key, field in self.fields.items()},
            "required": self._needed,
            "additionalProperties": False,
        }


class Anything(Field):
    """A value that is checked later, once more is known."""

    def read(self, value: object, name: str) -> object:
        return value

    def schema(self) -> Json:
        return {}


MAX_NAME_LENGTH = 40
NAME = Text(MAX_NAME_LENGTH)


def check_distinct(names: Iterable[str], where: str) -> None:
    seen: set[str] = set()
    for name in names:
        if (key := normalize_keeping_marks(name)) in seen:
            raise Malformed(
                msg("{where} has {name} twice. Names must differ.", where=where, name=quote(name))
            )
        seen.add(key)
