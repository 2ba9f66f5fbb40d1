"""What the box remembers for a game between nights, in a TOML file that a table can edit."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar, Generic, TypeVar

from companion.core.fields import Json, normalize, spelling
from companion.core.messages import Message
from companion.core.moves import Command
from companion.core.parsing import plain_spaces

L = TypeVar("L")


class Library(ABC, Generic[L]):
    """Text in, text out: the table does the reading and writing of files."""

    # Its name in the data folder, and in the game's package, which ships the first contents.
    file: ClassVar[str]

    @abstractmethod
    def read(self, text: str) -> L:
        """The contents, or Malformed with the entry at fault."""

    def faults(self, contents: L) -> list[Message]:
        """What is wrong with the entries that `read` left out, if it could do without them."""
        return []

    @abstractmethod
    def show(self, contents: L) -> Json:
        """What any phone may see of it."""

    @abstractmethod
    def edit(self, text: str, change: Json) -> str:
        """The file after a change that is not yet checked, with the table's comments kept."""

    def learn(self, before: Any, after: Any, command: Command) -> list[Json]:
        """The edits that a command, played between those two states, makes for later games.

        They hold only what the command changed, since the file may be newer than the game's copy.
        """
        return []


def editable(text: str) -> Any:
    """The file as nested tables, whose `as_string()` keeps its comments and layout."""
    import tomlkit  # slow to load, and seldom needed

    return tomlkit.parse(plain_spaces(text))


def key_in(table: Iterable[str], name: str) -> str:
    """The key as the file spells it, or `name` if it is new."""
    return spelling(table, name) or name


def rewrite(table: Any, entry: Json) -> None:
    """Makes a table of the file hold `entry`, key by key, so that comments inside it stay."""
    for key, value in entry.items():
        if table.get(key_in(table, key)) != value:
            table[key_in(table, key)] = value
    for key in [key for key in table if normalize(key) not in entry]:
        del table[key]


def with_entry(document: Any, heading: str, name: str, entry: Json) -> str:
    """The file's text with a new entry under a heading, which may be new too."""
    import tomlkit

    heading = key_in(document, heading)
    if isinstance(document.get(heading), tomlkit.items.InlineTable):
        document[heading][name] = entry
        return tomlkit.dumps(document)
    return with_tables(document, {heading: {name: entry}})


def with_tables(document: Any, tables: Json) -> str:
    """At the end, since tomlkit would put a new heading in the middle of a run of dotted keys."""
    import tomlkit

    return f"{tomlkit.dumps(document).rstrip()}\n\n{tomlkit.dumps(tables)}"
