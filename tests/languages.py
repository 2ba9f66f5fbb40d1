"""A made-up language, in which any English that is left shows at once."""

import re
from functools import cache
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo

SOURCES = [Path(__file__).parent.parent / package for package in ("companion", "hardware")]
KEYWORDS = {"msg": None, "plural": (1, 2)}


@cache
def extracted():
    """Every template in the source. A plural is a pair."""
    return {found[2] for source in SOURCES for found in extract_from_dir(source, keywords=KEYWORDS)}


def dotted(template):
    return re.sub(r"\{\w+\}|([A-Za-z])", lambda found: "·" if found[1] else found[0], template)


def install_dots(locales, language="de"):
    """Writes a real catalogue, in which each English letter is a dot."""
    catalog = Catalog(language)
    for ids in extracted():
        catalog.add(ids, dotted(ids) if isinstance(ids, str) else tuple(map(dotted, ids)))
    folder = locales / language / "LC_MESSAGES"
    folder.mkdir(parents=True)
    with (folder / "companion.mo").open("wb") as file:
        write_mo(file, catalog)


def english_in(text, but=()):
    """The words of two letters or more that are left, bar those in people's own text."""
    own = {word for name in but for word in re.findall("[A-Za-z]+", name)}
    return set(re.findall("[A-Za-z]{2,}", text)) - own
