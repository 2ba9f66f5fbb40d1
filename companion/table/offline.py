"""Backup and restore from the command line, with no box running around them."""

import sqlite3
from pathlib import Path

from companion.table import backup, schema
from companion.table.errors import DataFolderError
from companion.table.files import FolderLock
from companion.table.loop import Loop
from companion.table.store import Store
from companion.table.table import Table


def back_up(folder: Path, file: Path) -> None:
    if not (folder / schema.FILE).exists():
        raise DataFolderError(f"There are no games in {folder}. Name the folder with --data-dir.")
    if file.exists():
        raise DataFolderError(f"{file} already exists. Choose another name.")
    if not file.absolute().parent.is_dir():
        raise DataFolderError(f"There is no folder {file.parent}.")
    try:
        backup.write_backup(folder, file)
    except sqlite3.Error as error:
        raise DataFolderError(f"Cannot back up {folder}: {error}.") from None


def restore_from(file: Path, folder: Path) -> Path:
    """Returns where the games that were there before are kept."""
    lock = FolderLock(folder)
    try:
        with backup.scratch(folder) as work:
            contents = backup.read_backup(file, work)
            loop = Loop()
            store = Store(folder, loop.now)
            try:
                table = Table(loop, store)
                store.look_over()  # damage is the likeliest reason for a restore
                store.flush()
                before = backup.keep_what_is_there(store)
                backup.restore(table, contents)
                table.close()
                if not store.flush():
                    raise DataFolderError(f"Cannot save in {folder}: {store.error}.")
            finally:
                store.close(save=False)
    except sqlite3.Error as error:
        raise DataFolderError(f"Cannot restore into {folder}: {error}.") from None
    finally:
        lock.release()
    return before
