"""The difference between two TOML texts, and how to take it back without losing later edits."""

import json
from collections.abc import Iterator
from typing import Any

from companion.core.fields import Json
from companion.core.library import editable, with_entry
from companion.core.messages import msg
from companion.core.parsing import read_toml

# The keys that lead to a value, and that value before and after. None stands for no value.
Change = tuple[list[Any], Any, Any]


def difference(before: str, after: str) -> str:
    return json.dumps(list(_changes([], _read(before), _read(after))))


def reverted(text: str, patch: str) -> str:
    """A value that somebody has changed again since is left as they made it."""
    values = _read(text)
    for path, before, after in reversed(json.loads(patch)):
        if _find(values, path) == after:
            text = _with_value(text, path, before)
    return text


def _read(text: str) -> Json:
    return read_toml(text, msg("The library"))


def _changes(path: list[Any], before: Any, after: Any) -> Iterator[Change]:
    if len(path) == 1 and dict in (type(before), type(after)):
        before, after = before or {}, after or {}  # other entries may join a new heading
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            yield from _changes([*path, key], before.get(key), after.get(key))
    elif _are_tables(before) and _are_tables(after) and len(before) == len(after):
        for index, pair in enumerate(zip(before, after, strict=True)):
            yield from _changes([*path, index], *pair)
    elif before != after:
        yield path, before, after


def _are_tables(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _find(value: Any, path: list[Any]) -> Any:
    try:
        for key in path:
            value = value[key]
    except (LookupError, TypeError):
        return None
    return value


def _with_value(text: str, path: list[Any], value: object) -> str:
    document = editable(text)
    if len(path) == 2 and isinstance(value, dict):
        return with_entry(document, path[0], path[1], value)
    if (table := _find(document, path[:-1])) is None:
        return text  # its entry has been removed since
    if value is not None:
        table[path[-1]] = value
    else:
        del table[path[-1]]
        if len(path) == 2 and not table:
            document.pop(path[0], None)
    return str(document.as_string())
