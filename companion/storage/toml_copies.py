"""Copies in memory of the cards, boards and settings, in case the folder is deleted."""

from contextlib import suppress
from pathlib import Path

_LARGEST_COPY = 2**20


class TomlCopies:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._latest: dict[str, bytes] = {}
        self.copies: dict[str, bytes] = {}  # by name. It is replaced whole, for any thread.
        self.read()

    def read(self) -> None:
        """A missing file is forgotten only the second time, since a folder goes file by file."""
        found = {}
        with suppress(OSError):
            for path in self._folder.glob("*.toml"):
                with suppress(OSError):
                    if path.is_file() and path.stat().st_size <= _LARGEST_COPY:
                        found[path.name] = path.read_bytes()
        self.copies, self._latest = self._latest | found, found

    def missing(self, name: str) -> bytes | None:
        return None if (self._folder / name).exists() else self.copies.get(name)
