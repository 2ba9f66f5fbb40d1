"""Checks of the data folder. They only read, so they are safe beside a box that is running."""

import os
from collections.abc import Iterator
from pathlib import Path

from companion.core.errors import DataFolderError, GameError
from companion.core.messages import msg, verbatim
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
            msg("disk"),
            "failed",
            msg("The disk is read-only, so games cannot be saved."),
            msg(
                "Restart the Pi. If it stays so, the SD card is failing: take a backup "
                "and replace it."
            ),
        )
    elif free < _COMFORTABLY_FREE:
        state: State = "failed" if free < _MIN_FREE else "warning"
        fix = msg(
            "Make room: `{command}` and `{other_command}` are a start.",
            command="sudo apt clean",
            other_command="sudo journalctl --vacuum-size=20M",
        )
        yield Finding(msg("disk"), state, msg("Only {size} MiB is free.", size=free // _MIB), fix)
    else:
        yield Finding(msg("disk"), "ok", msg("{size} MiB is free.", size=f"{free // _MIB:,}"))


def check_data(folder: Path, me: Account, box_account: Account) -> Iterator[Finding]:
    """`box_account` runs the box, and `me` is looking."""
    nearest = _nearest(folder)
    if not nearest.is_dir():
        fix = msg("Choose another with --data-dir.")
        yield Finding(
            msg("data folder"), "failed", msg("{path} is not a folder.", path=str(nearest)), fix
        )
    elif me != box_account and not me.may_use(nearest):
        fix = msg("Run `{command}`.", command="sudo companion doctor")
        yield Finding(
            msg("data folder"),
            "skipped",
            msg("Only {user} may read {folder}.", user=box_account.name, folder=str(folder)),
            fix,
        )
    elif shut := _shut_to(box_account, folder, nearest):
        yield Finding(
            msg("data folder"),
            "failed",
            msg("The user {user} may not write to {path}.", user=box_account.name, path=str(shut)),
            msg("Run `{command}`.", command=f"sudo chown -R {box_account.name}: {folder}")
            if nearest == folder
            else msg("Choose another with --data-dir."),
        )
    else:
        detail = (
            msg("{folder} can be written.", folder=str(folder))
            if nearest == folder
            else msg("{folder} will be made at the first start.", folder=str(folder))
        )
        yield Finding(msg("data folder"), "ok", detail)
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
    repair = (
        msg("Restart the box: it keeps the old file, and starts from its spare copy.")
        if (folder / SPARE).exists()
        else msg("Restart the box: it keeps the old file, and starts from what can still be read.")
    )
    if not path.exists() or not path.stat().st_size:
        if (folder / SPARE).exists():
            fix = msg("Restart the box: it starts from its spare copy.")
            return Finding(msg("database"), "failed", msg("The saved games are missing."), fix)
        return Finding(msg("database"), "ok", msg("No games have been saved yet."))
    try:
        games = count_games(path)
    except DataFolderError:
        problem = msg("The games were saved by a later version.")
        return Finding(msg("database"), "failed", problem, msg("Upgrade the companion."))
    except schema.DatabaseError as error:
        if schema.is_damage(error):
            return Finding(
                msg("database"), "failed", msg("{file} is damaged.", file=schema.FILE), repair
            )
        fix = msg("Try again. If it stays so, take a backup and check the SD card.")
        return Finding(
            msg("database"),
            "failed",
            msg("{file} cannot be read ({reason}).", file=schema.FILE, reason=str(error)),
            fix,
        )
    return Finding(msg("database"), "ok", msg("It is sound. Games saved: {count}.", count=games))


def _libraries(folder: Path) -> Iterator[Finding]:
    for rules in with_libraries():
        library = library_of(rules)
        try:
            text = library_text((folder / library.file).read_bytes(), library.file)
            for fault in library.faults(library.read(text)):
                yield Finding(
                    msg("game files"), "failed", fault, msg("Mend {file}.", file=library.file)
                )
        except FileNotFoundError:
            pass  # the shipped one is used
        except (GameError, OSError) as error:
            fix = msg(
                "Mend {file}, or move it away to get the shipped one back.", file=library.file
            )
            detail = error.message if isinstance(error, GameError) else verbatim(str(error))
            yield Finding(msg("game files"), "failed", detail, fix)
