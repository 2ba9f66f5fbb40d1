"""File helpers for the data folder: its lock, atomic writes and temporary folders."""

import errno
import fcntl
import os
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from companion.core.errors import DataFolderError, FolderInUse, reason
from companion.core.messages import msg

_MARGIN = 256 * 1024  # left free, so that the game on the table can still be saved
_IN_MEMORY = Path("/dev/shm")
_locks: dict[Path, "FolderLock"] = {}  # that this process holds


class FolderLock:
    """Held on the folder itself, which works on a read-only disk and dies with its process."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        try:
            self._handle = _lock(folder)
        except BlockingIOError:
            raise FolderInUse(
                msg(
                    "Another companion is already running on {folder}. Stop it first, or choose "
                    "another folder with --data-dir.",
                    folder=str(folder),
                )
            ) from None
        except OSError as error:
            raise DataFolderError(
                msg(
                    "Cannot use {folder} as the data folder: {reason}. Choose another with "
                    "--data-dir.",
                    folder=str(folder),
                    reason=reason(error),
                )
            ) from None
        _locks[folder] = self

    def renew(self) -> None:
        """A folder of the same name is another folder, and the lock does not cover it."""
        if not os.path.samestat(os.fstat(self._handle), self._folder.stat()):
            old, self._handle = self._handle, _lock(self._folder)
            os.close(old)

    def release(self) -> None:
        del _locks[self._folder]
        os.close(self._handle)


def _lock(folder: Path) -> int:
    folder.mkdir(parents=True, exist_ok=True)
    handle = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        os.close(handle)
        raise BlockingIOError(errno.EAGAIN, "another companion has the data folder") from None
    return handle


def remake(folder: Path) -> None:
    """Makes a deleted data folder again, with this process's lock on it."""
    folder.mkdir(parents=True, exist_ok=True)
    if lock := _locks.get(folder):
        lock.renew()


def has_room(folder: Path, size: int) -> bool:
    disk = os.statvfs(folder)
    return disk.f_bavail * disk.f_frsize >= size + _MARGIN


def require_room(folder: Path, size: int) -> None:
    """Fails before the writing, since filling the disk would stop the game from being saved."""
    if not has_room(folder, size):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@contextmanager
def scratch(folder: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(".draft", dir=folder, ignore_cleanup_errors=True) as name:
        yield Path(name)


def scratch_with_room(folder: Path, size: int) -> AbstractContextManager[Path]:
    """In the folder if it has room, since a Pi has little memory and /tmp may be held there."""
    for place in (folder, Path(os.environ.get("TMPDIR") or "/tmp")):
        with suppress(OSError):
            if has_room(place, size) and os.access(place, os.W_OK):
                return scratch(place)
    return scratch(_IN_MEMORY)  # /tmp is on the same full card


def put_in_place(draft: Path, path: Path) -> None:
    sync(draft)
    draft.replace(path)
    sync(path.parent)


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


def sync(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
