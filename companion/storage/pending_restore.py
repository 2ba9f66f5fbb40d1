"""Swaps an unpacked backup into the data folder, atomically.

One rename makes the folder `restored`, and from then on its files are the box's own. Moving them
into place takes no room, and a box that lost power takes it up where it stopped.
"""

from contextlib import suppress
from pathlib import Path

from companion.storage import repair, schema, taught_dice
from companion.storage.files import put_in_place, sync, unused_name

_FOLDER = "restored"


def commit(staged: Path, folder: Path) -> None:
    """If this raises, nothing has changed."""
    for path in (*staged.rglob("*"), staged):
        sync(path)
    staged.rename(folder / _FOLDER)


def waiting(folder: Path, name: str) -> Path | None:
    """The restored file of that name, unless it is in place by now."""
    path = folder / _FOLDER / name
    return path if path.exists() else None


def locate(folder: Path, name: str) -> Path:
    return waiting(folder, name) or folder / name


def finish(folder: Path) -> None:
    """The old database must be closed."""
    if not (folder / _FOLDER).is_dir():
        return
    sync(folder)
    if database := waiting(folder, schema.FILE):
        repair.forget_old_games(folder)
        sync(folder)  # the old WAL must never meet the new database
        put_in_place(database, folder / schema.FILE)
    for file in (folder / _FOLDER).glob("*.toml"):
        put_in_place(file, folder / file.name)
    if dice := waiting(folder, taught_dice.FOLDER):
        _swap_dice(dice, folder / taught_dice.FOLDER)
    repair.sweep([folder / _FOLDER])


def _swap_dice(restored: Path, present: Path) -> None:
    """By whole folders, so that the camera never sees some of each."""
    with suppress(FileNotFoundError):
        present.rename(unused_name(restored.with_name("replaced")))
    put_in_place(restored, present)
    with suppress(OSError):
        present.rmdir()  # only if the backup had none
