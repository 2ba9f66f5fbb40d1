"""Checks of the data folder. They only read, so they are safe beside a box that is running."""

import os
from collections.abc import Iterator
from pathlib import Path

from companion.core.errors import DataFolderError, GameError
from companion.diagnostics.machine import Account
from companion.storage import pending_restore, schema
from companion.storage.libraries import library_of, library_text, with_libraries
from companion.storage.repair import SPARE, count_games
from hardware.findings import Finding, State

_MIB = 1024 * 1024
_MIN_FREE, _COMFORTABLY_FREE = 10 * _MIB, 200 * _MIB


def check_disk(folder: Path) -> Iterator[Finding]:
    disk = os.statvfs(_nearest(folder))
    free = disk.f_bavail * disk.f_frsize
    if disk.f_flag & os.ST_RDONLY:
        yield Finding(
            "disk",
            "failed",
            "The disk is read-only, so games cannot be saved.",
            "Restart the Pi. If it stays so, the SD card is failing: take a backup and replace it.",
        )
    elif free < _COMFORTABLY_FREE:
        state: State = "failed" if free < _MIN_FREE else "warning"
        fix = "Make room: `sudo apt clean` and `sudo journalctl --vacuum-size=20M` are a start."
        yield Finding("disk", state, f"Only {free // _MIB} MiB is free.", fix)
    else:
        yield Finding("disk", "ok", f"{free // _MIB:,} MiB is free.")


def check_data(folder: Path, me: Account, box_account: Account) -> Iterator[Finding]:
    """`box_account` runs the box, and `me` is looking."""
    nearest = _nearest(folder)
    if not nearest.is_dir():
        fix = "Choose another with --data-dir."
        yield Finding("data folder", "failed", f"{nearest} is not a folder.", fix)
    elif me != box_account and not me.may_use(nearest):
        fix = "Run `sudo companion doctor`."
        yield Finding("data folder", "skipped", f"Only {box_account.name} may read {folder}.", fix)
    elif shut := _shut_to(box_account, folder, nearest):
        fix = f"Run `sudo chown -R {box_account.name}: {folder}`." if nearest == folder else ""
        yield Finding(
            "data folder",
            "failed",
            f"The user {box_account.name} may not write to {shut}.",
            fix or "Choose another with --data-dir.",
        )
    else:
        made = "can be written" if nearest == folder else "will be made at the first start"
        yield Finding("data folder", "ok", f"{folder} {made}.")
        yield _database(folder)
        yield from _libraries(folder)


def _nearest(folder: Path) -> Path:
    return next(path for path in (folder, *folder.absolute().parents) if os.path.exists(path))


def _shut_to(box_account: Account, folder: Path, nearest: Path) -> Path | None:
    if not box_account.may_use(nearest):
        return nearest
    files = sorted(folder.glob(f"{schema.FILE}*")) if nearest == folder else []
    return next((file for file in files if not box_account.may_use(file)), None)


def _database(folder: Path) -> Finding:
    path = pending_restore.locate(folder, schema.FILE)
    source = "its spare copy" if (folder / SPARE).exists() else "what can still be read"
    repair = f"Restart the box: it keeps the old file, and starts from {source}."
    if not path.exists() or not path.stat().st_size:
        if (folder / SPARE).exists():
            fix = "Restart the box: it starts from its spare copy."
            return Finding("database", "failed", "The saved games are missing.", fix)
        return Finding("database", "ok", "No games have been saved yet.")
    try:
        games = count_games(path)
    except DataFolderError:
        problem = "The games were saved by a later version."
        return Finding("database", "failed", problem, "Upgrade the companion.")
    except schema.DatabaseError as error:
        if schema.is_damage(error):
            return Finding("database", "failed", f"{schema.FILE} is damaged.", repair)
        fix = "Try again. If it stays so, take a backup and check the SD card."
        return Finding("database", "failed", f"{schema.FILE} cannot be read ({error}).", fix)
    return Finding("database", "ok", f"It is sound. Games saved: {games}.")


def _libraries(folder: Path) -> Iterator[Finding]:
    for rules in with_libraries():
        library = library_of(rules)
        try:
            text = library_text((folder / library.file).read_bytes(), library.file)
            for fault in library.faults(library.read(text)):
                yield Finding("game files", "failed", fault, f"Mend {library.file}.")
        except FileNotFoundError:
            pass  # the shipped one is used
        except (GameError, OSError) as error:
            fix = f"Mend {library.file}, or move it away to get the shipped one back."
            yield Finding("game files", "failed", str(error), fix)
