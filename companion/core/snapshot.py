"""A state as JSON and back, so that a game opens even if later rules would replay it otherwise."""

from dataclasses import fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

T = TypeVar("T")


def plain(value: Any) -> Any:
    """The `default` for json.dumps."""
    return {name: getattr(value, name) for name in _hints(value.__class__)}


def restore(kind: type[T], saved: Any) -> T:
    """Raises TypeError if `saved` does not fit. Fields that the state has lost are passed over."""
    value: T = _build(kind, saved)
    return value


@cache
def _hints(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in fields(kind)}


def _build(kind: Any, saved: Any) -> Any:
    origin, args = get_origin(kind), get_args(kind)
    if kind is Any or (origin is Literal and saved in args):
        return saved
    if origin in (Union, UnionType):
        for option in args:
            try:
                return _build(option, saved)
            except TypeError:
                continue
    elif isinstance(kind, type) and is_dataclass(kind) and isinstance(saved, dict):
        return kind(**{k: _build(hint, saved[k]) for k, hint in _hints(kind).items() if k in saved})
    elif origin is dict and isinstance(saved, dict):
        return {key: _build(args[1], item) for key, item in saved.items()}
    elif origin in (list, tuple) and isinstance(saved, list):
        kinds = args if origin is tuple and ... not in args else args[:1] * len(saved)
        if len(kinds) == len(saved):
            return origin(map(_build, kinds, saved))
    elif type(saved) is kind or (kind is float and type(saved) is int):
        return saved
    raise TypeError(f"a snapshot holds {type(saved).__name__} where {kind} belongs")
