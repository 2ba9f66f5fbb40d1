"""Writes a backup: the database, the library files and the taught dice, as one zip file."""

import sqlite3
import zipfile
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from companion.core.errors import GameError
from companion.storage import libraries, pending_restore, repair, schema, taught_dice
from companion.storage.files import put_in_place, scratch, scratch_with_room
from companion.storage.rows import Job
from companion.storage.store import Store


def write_backup(folder: Path, to: Path) -> None:
    """What is saved in the folder. It is safe while another process runs a box there."""
    database = pending_restore.locate(folder, schema.FILE)
    # Dice can be taught from the command line before any game is played.
    copy = partial(repair.copy_database, database) if database.exists() else Path.touch
    _write(folder, to, repair.size(folder), copy, lambda _name: None, ())


def write_live_backup(store: Store, to: Path, unsaved: Sequence[Job] = ()) -> None:
    _write(store.folder, to, store.size(), store.copy_database, store.unsaved_file, unsaved)


def _write(
    folder: Path,
    to: Path,
    size: int,
    copy_database: Callable[[Path], None],
    unsaved_file: Callable[[str], bytes | None],
    unsaved: Sequence[Job],
) -> None:
    with scratch(to.parent) as beside, scratch_with_room(to.parent, 2 * size) as work:
        copy_database(work / schema.FILE)
        with closing(sqlite3.connect(work / schema.FILE, isolation_level=None)) as db:
            db.execute("PRAGMA journal_mode = OFF")
            schema.migrate(db)
            db.execute("PRAGMA secure_delete = ON")
            db.execute("BEGIN")
            for job in unsaved:
                job(db)
            db.execute("DELETE FROM memory WHERE key = 'code'")
            db.execute("COMMIT")
        draft = beside / "backup.zip"
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.write(work / schema.FILE, schema.FILE)
            _add_libraries(archive, folder, unsaved_file)
            taught_dice.add_to(archive, pending_restore.locate(folder, taught_dice.FOLDER))
        put_in_place(draft, to)


def _add_libraries(
    archive: zipfile.ZipFile, folder: Path, unsaved_file: Callable[[str], bytes | None]
) -> None:
    for library in map(libraries.library_of, libraries.with_libraries()):
        name, path = library.file, pending_restore.locate(folder, library.file)
        data = unsaved_file(name)
        if data is None and not path.is_file():
            continue
        data = path.read_bytes() if data is None else data
        try:
            library.read(libraries.library_text(data, name))
        except GameError:
            name = f"unreadable-{name}"  # or one slip in this file would bar the whole backup
        archive.writestr(name, data)
