"""Copies of the data folder's cards, boards and settings, in case the folder is deleted."""

from contextlib import suppress
from pathlib import Path

_MAX_BYTES = 2**20


class TextFiles:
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
                    if path.is_file() and path.stat().st_size <= _MAX_BYTES:
                        found[path.name] = path.read_bytes()
        self.copies, self._latest = self._latest | found, found

    def missing(self, name: str) -> bytes | None:
        return None if (self._folder / name).exists() else self.copies.get(name)
