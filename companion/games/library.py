"""What the box remembers for a game between nights, in a TOML file that a table can edit."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, TypeVar

from companion.games.fields import Json

L = TypeVar("L")


class Library(ABC, Generic[L]):
    """Text in, text out: the table does the reading and writing of files."""

    # Its name in the data folder, and in the game's package, which ships the first contents.
    file: ClassVar[str]

    @abstractmethod
    def read(self, text: str) -> L:
        """The contents, or Malformed with the entry at fault."""

    @abstractmethod
    def show(self, contents: L) -> Json:
        """What any phone may see of it."""

    @abstractmethod
    def edit(self, text: str, change: Json) -> str:
        """The file after a change that is not yet checked, with the table's comments kept."""

    def learn(self, state: Any, command: Json) -> Json | None:
        """The change, if any, that a command just played should make for later games."""
        return None
