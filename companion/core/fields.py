"""Checks and tidies what people and programs send: commands, options and files.

A field reads one value, or raises Malformed with the value's name. Words are read in any letter
case and without stray spaces.
"""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any

from companion.core.errors import Malformed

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
        return "a list" if isinstance(value, list) else "a set of fields"
    if isinstance(value, int) and abs(value) > 10**30:
        return "a huge number"
    text = value if isinstance(value, str) else str(value).lower().replace("none", "null")
    shown = "".join(c if c.isprintable() else "?" for c in text[:40]) + "…" * (len(text) > 40)
    return f'"{shown}"' if isinstance(value, str) else shown


def listed(words: Iterable[object], last: str = "and") -> str:
    """ "Ann, Bo and Cy"."""
    *most, final = [str(word) for word in words] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, one: str, many: str = "") -> str:
    """ "1 marker", "2 compasses"."""
    return f"{count} {one if count == 1 else many or one + 's'}"


def _needless_quotes(value: object) -> str:
    word = value.strip().removeprefix("-") if isinstance(value, str) else ""
    return " Leave out the quotes." * (word.isdecimal() or word in ("true", "false"))


class _Part(str):
    """The name of a value inside another, such as: cost of "Spring" in green."""


def _field_of(name: str, key: str) -> str:
    """A file or an entry is named, but not a request: its sender does not know it by a name."""
    if isinstance(name, _Part) or name.endswith('"'):
        return _Part(f"{key} of {name}")
    return _Part(f"{key} in {name}" if name.endswith(".toml") else key)


class Field(ABC):
    @abstractmethod
    def read(self, value: object, name: str) -> Any:
        """The tidied value."""

    @abstractmethod
    def schema(self) -> Json:
        """JSON Schema, for the API's reference."""


class Int(Field):
    def __init__(self, least: int, most: int) -> None:
        self._minimum, self._maximum = least, most

    def read(self, value: object, name: str) -> int:
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int or not self._minimum <= value <= self._maximum:
            raise Malformed(
                f"{name} must be a whole number from {self._minimum} to {self._maximum}, "
                f"not {quote(value)}.{_needless_quotes(value)}"
            )
        return value

    def schema(self) -> Json:
        return {"type": "integer", "minimum": self._minimum, "maximum": self._maximum}


class Flag(Field):
    def read(self, value: object, name: str) -> bool:
        if not isinstance(value, bool):
            raise Malformed(
                f"{name} must be true or false, not {quote(value)}.{_needless_quotes(value)}"
            )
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
            quoted = any(tidy == str(choice) for choice in self._choices)
            hint = _needless_quotes(value) if quoted else ""
            raise Malformed(
                f"{name} must be {listed(self._choices, 'or')}, not {quote(value)}.{hint}"
            )
        return self._choices[self._choices.index(tidy)]

    def schema(self) -> Json:
        return {"enum": list(self._choices)}


class Text(Field):
    """One line of text that shows something."""

    def __init__(self, longest: int = 40, *, empty: bool = False) -> None:
        self._longest, self._empty = longest, empty

    def read(self, value: object, name: str) -> str:
        if not isinstance(value, str):
            raise Malformed(f"{name} must be text, not {quote(value)}.")
        text = value.strip()
        if text.isascii() and text.isprintable() and 0 < len(text) <= self._longest:
            return text
        # macOS stores an accent as a character of its own.
        if len(unicodedata.normalize("NFC", text[: 4 * self._longest + 1])) > self._longest:
            raise Malformed(f"{name} may have at most {self._longest} characters.")
        kinds = {unicodedata.category(c) for c in text}
        if "Cs" in kinds:
            raise Malformed(f"{name} holds broken Unicode.")
        if kinds & {"Cc", "Zl", "Zp"} or not _BIDI_CONTROLS.isdisjoint(text):
            raise Malformed(f"{name} must be one line, with no control characters.")
        if not self._empty and kinds <= {"Cf", "Zs"}:
            raise Malformed(f"{name} must not be empty.")
        return text

    def schema(self) -> Json:
        return {"type": "string", "minLength": int(not self._empty), "maxLength": self._longest}


class ListOf(Field):
    def __init__(self, item: Field, least: int, most: int) -> None:
        self._item, self._minimum, self._maximum = item, least, most

    def read(self, value: object, name: str) -> list[Any]:
        if not isinstance(value, list):
            raise Malformed(f"{name} must be a list, not {quote(value)}.")
        if not self._minimum <= len(value) <= self._maximum:
            span = (
                self._maximum
                if self._minimum == self._maximum
                else f"{self._minimum} to {self._maximum}"
            )
            raise Malformed(f"{name} must list {span}, not {len(value)}.")
        items = enumerate(value, 1)
        return [self._item.read(item, _Part(f"item {n} of {name}")) for n, item in items]

    def schema(self) -> Json:
        return {
            "type": "array",
            "items": self._item.schema(),
            "minItems": self._minimum,
            "maxItems": self._maximum,
        }


class MapOf(Field):
    """Values under names that people choose, such as {"Ann": 2}."""

    def __init__(self, item: Field, most: int) -> None:
        self._item, self._maximum = item, most

    def read(self, value: object, name: str) -> Json:
        if not isinstance(value, dict):
            raise Malformed(f"{name} must be a set of names with values, not {quote(value)}.")
        if len(value) > self._maximum:
            raise Malformed(f"{name} may have at most {self._maximum} entries.")
        keys = [NAME.read(key, f"A name in {name}") for key in value]
        check_distinct(keys, name)
        return {
            key: self._item.read(item, _Part(f'"{key}" in {name}'))
            for key, item in zip(keys, value.values(), strict=True)
        }

    def schema(self) -> Json:
        return {
            "type": "object",
            "additionalProperties": self._item.schema(),
            "maxProperties": self._maximum,
        }


class Object(Field):
    """Named fields. A name that ends in "?" may be left out or null; no other name is taken."""

    def __init__(self, fields: Mapping[str, Field]) -> None:
        self.fields = {key.rstrip("?"): field for key, field in fields.items()}
        self._needed = [key for key in fields if not key.endswith("?")]

    def read(self, value: object, name: str) -> Json:
        if not isinstance(value, dict):
            raise Malformed(f"{name} must be a set of fields, not {quote(value)}.")
        tidy: Json = {}
        for typed, item in value.items():
            key = typed if typed in self.fields else normalize(str(typed))
            if key not in self.fields:
                known = f"It takes {listed(self.fields)}." if self.fields else "It takes none."
                raise Malformed(f"{name} has no field {quote(typed)}. {known}")
            if key in tidy:
                raise Malformed(f"{name} gives {key} twice.")
            if item is not None:
                tidy[key] = self.fields[key].read(item, _field_of(name, key))
        for key in self._needed:
            if key not in tidy:
                raise Malformed(f"{name} needs {key}.")
        return tidy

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


NAME = Text(40)


def check_distinct(names: Iterable[str], where: str) -> None:
    seen: set[str] = set()
    for name in names:
        if (key := normalize_keeping_marks(name)) in seen:
            raise Malformed(f"{where} has {quote(name)} twice. Names must differ.")
        seen.add(key)
