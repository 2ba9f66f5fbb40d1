"""The data folder: one box at a time, and files that a pulled plug cannot leave half written."""

import fcntl
import os
from pathlib import Path

from companion.table.errors import DataFolderError, FolderInUse


class FolderLock:
    """Held on the folder itself, which works on a read-only disk and dies with its process."""

    def __init__(self, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._handle = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        except OSError as error:
            raise DataFolderError(
                f"Cannot use {folder} as the data folder: {error.strerror}. "
                "Choose another with --data-dir."
            ) from None
        try:
            fcntl.flock(self._handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            os.close(self._handle)
            raise FolderInUse(
                f"Another companion is already running on {folder}. "
                "Stop it first, or choose another folder with --data-dir."
            ) from None

    def release(self) -> None:
        os.close(self._handle)


def put_in_place(draft: Path, path: Path) -> None:
    _sync(draft)
    draft.replace(path)
    _sync(path.parent)


def write_whole(path: Path, data: bytes) -> None:
    draft = path.with_name(f"{path.name}.draft")
    draft.write_bytes(data)
    put_in_place(draft, path)


def unused_name(path: Path) -> Path:
    """The path, or one like it with a number, that overwrites nothing."""
    candidate, number = path, 1
    while candidate.exists():
        number += 1
        candidate = path.with_stem(f"{path.stem}-{number}")
    return candidate


def _sync(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
