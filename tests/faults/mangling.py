"""Seeded ways to spoil good input: as bytes, as words, and as JSON values."""

import re
from copy import deepcopy

ODD_VALUES = [
    *(None, True, False, 0, 1, -1, 2, 7, 1.5, 10**6, 2**63, -(2**63), 1e308),
    *("", " ", "0", "Ann", "ANN", "a1", "z99", "\x00", "é", "²", "٣", "😀", "<b>", "x" * 300),
    *([], [[]], [None], [0], [""], ["Ann", "Ann"], [1] * 100, {}, {"": 0}, {"Ann": {}}),
]
_ODD_BYTES = [
    *(b"", b" ", b"\n", b"\r", b"\t", b"\x00", b"\xff", b"\xef\xbb\xbf", b"\xed\xa0\x80"),
    *(bytes([mark]) for mark in b"\"'[]{},.:=#*-\\"),
    *(b"0", b"-1", b"9" * 5000, b"1e999", b"nan", b"inf", b"true", b"null", b"[]", b"{}", b'""'),
    *(b"1979-05-27", b"07:32:00", b"\\ud800", b"\\u0000", b"[" * 2000, "²".encode(), "İ".encode()),
]
_WORD = re.compile(rb'"[^"\n]*"|\w+')


def mangle_bytes(data, chance):
    for _ in range(chance.choice([1, 1, 2, 4])):
        words = list(_WORD.finditer(data))
        at, how = chance.randrange(len(data) + 1), chance.randrange(6)
        if how < 3 and words:
            word = chance.choice(words)
            other = chance.choice(words)[0] if how else chance.choice(_ODD_BYTES)
            data = data[: word.start()] + other + data[word.end() :]
        elif how == 3:
            lines = data.split(b"\n")
            lines[chance.randrange(len(lines))] = chance.choice([b"", *lines])
            data = b"\n".join(lines)
        elif how == 4:
            data = data[:at] + chance.choice(_ODD_BYTES) + data[at + chance.randrange(4) :]
        else:
            data = data[:at] + chance.randbytes(1) + data[at + chance.choice([1, 1, 10**6]) :]
    return data


def mangle_value(value, chance):
    """A copy with one part dropped, doubled, made odd, or swapped for another part."""
    value = deepcopy(value)
    places = list(_places(value))
    holder, key = chance.choice(places)
    other, other_key = chance.choice(places)
    how = chance.randrange(5)
    if how == 0:
        del holder[key]
    elif how == 1 and isinstance(holder, list):
        holder.append(deepcopy(holder[key]))
    elif how == 2:
        holder[key] = deepcopy(other[other_key])
    else:
        alike = [odd for odd in ODD_VALUES if type(odd) is type(holder[key])]
        holder[key] = deepcopy(chance.choice(alike if alike and how == 3 else ODD_VALUES))
    return value


def _places(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def fitting(schema, words, chance):
    """A value that a field's JSON Schema allows, with its texts drawn from `words`."""
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return fitting(chance.choice(options), words, chance)
    if "enum" in schema:
        return chance.choice(schema["enum"])
    match schema.get("type"):
        case "integer":
            least, most = schema.get("minimum", 0), schema.get("maximum", 99)
            return chance.choice([least, most, max(least, min(most, chance.randrange(5)))])
        case "boolean":
            return chance.random() < 0.5
        case "string":
            return chance.choice(words)
        case "array":
            least = schema.get("minItems", 0)
            size = chance.randint(least, min(least + 3, schema.get("maxItems", 99)))
            return [fitting(schema.get("items", {}), words, chance) for _ in range(size)]
        case "object" if "properties" in schema:
            needed, fields = schema.get("required", []), schema["properties"]
            keys = [key for key in fields if key in needed or chance.random() < 0.3]
            return {key: fitting(fields[key], words, chance) for key in keys}
        case "object":
            return {chance.choice(words): fitting(schema["additionalProperties"], words, chance)}
    return deepcopy(chance.choice(ODD_VALUES))
