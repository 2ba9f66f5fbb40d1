"""A move's fields and the function that plays it agree."""

from types import NoneType, UnionType
from typing import Any, Literal, TypedDict, Union, Unpack, get_args, get_origin, get_type_hints

import pytest

from companion.core.fields import Flag, Int, ListOf, Text
from companion.core.moves import Move
from companion.registry import KINDS, rules_for

JSON_TYPES = {int: "integer", bool: "boolean", str: "string", list: "array", dict: "object"}
MOVES = {f"{kind} {name}": move for kind in KINDS for name, move in rules_for(kind).moves.items()}


def take(state, count: int, names: list[str] | None = None): ...


def fits(schema, hint):
    origin, args = get_origin(hint), get_args(hint)
    if hint in (Any, object):
        return True
    if origin in (Union, UnionType):
        options = schema.get("anyOf", [schema])
        return all(any(fits(each, arg) for arg in args if arg is not NoneType) for each in options)
    if "enum" in schema:
        return all(x in args if origin is Literal else type(x) is hint for x in schema["enum"])
    if not schema:
        return True  # it is checked later, by the rules
    if origin is list:
        return schema["type"] == "array" and fits(schema["items"], args[0])
    return schema.get("type") == JSON_TYPES.get(origin or hint, "object")


def misfits(move):
    hints = get_type_hints(getattr(move.play, "func", move.play))
    for hint in list(hints.values()):
        if get_origin(hint) is Unpack:
            hints |= get_type_hints(get_args(hint)[0])
    fields = move.shape.fields.items()
    return [key for key, field in fields if key in hints and not fits(field.schema(), hints[key])]


@pytest.mark.parametrize("name", MOVES)
def test_each_field_has_the_type_that_its_function_takes(name):
    assert misfits(MOVES[name]) == []


def test_a_field_of_another_type_would_be_noticed():
    move = Move(take, {"count": Flag(), "names?": ListOf(Int(0, 1), 0, 2)})
    assert misfits(move) == ["count", "names"]


@pytest.mark.parametrize(
    "fields",
    [{}, {"count?": Int(1, 3)}, {"amount": Int(1, 3)}, {"count": Int(1, 3), "why?": Text()}],
)
def test_a_game_does_not_load_with_a_move_that_its_function_cannot_take(fields):
    with pytest.raises(TypeError, match="does not fit"):
        Move(take, fields)


def test_a_function_that_gathers_its_fields_takes_only_those_that_it_lists():
    class Counts(TypedDict, total=False):
        apples: int

    def gather(state, **counts: Unpack[Counts]): ...

    assert misfits(Move(gather, {"apples?": Flag()})) == ["apples"]
    with pytest.raises(TypeError, match="does not fit"):
        Move(gather, {"pears?": Int(1, 3)})
    with pytest.raises(TypeError, match="does not fit"):
        Move(lambda state, **anything: None, {"pears?": Int(1, 3)})
