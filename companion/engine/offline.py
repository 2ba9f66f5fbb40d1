"""Backup and restore from the command line, with no box running around them."""

from contextlib import ExitStack
from pathlib import Path

from companion.core.errors import DataFolderError, reason
from companion.core.messages import msg
from companion.engine.engine import Engine
from companion.engine.loop import Loop
from companion.engine.restore import restore
from companion.storage import backup, pending_restore, schema, taught_dice
from companion.storage.files import FolderLock
from companion.storage.store import Store


def back_up(folder: Path, file: Path) -> None:
    has_games = pending_restore.locate(folder, schema.FILE).exists()
    if not has_games and not taught_dice.any_in(folder / taught_dice.FOLDER):
        raise DataFolderError(
            msg(
                "There are no games in {folder}. Name the folder with --data-dir.",
                folder=str(folder),
            )
        )
    if file.exists():
        raise DataFolderError(msg("{file} already exists. Choose another name.", file=str(file)))
    if not file.absolute().parent.is_dir():
        raise DataFolderError(msg("There is no folder {folder}.", folder=str(file.parent)))
    try:
        backup.write_backup(folder, file)
    except (OSError, schema.DatabaseError) as error:
        raise DataFolderError(
            msg(
                "Cannot back up {folder} to {file}: {reason}.",
                folder=str(folder),
                file=str(file),
                reason=reason(error),
            )
        ) from None


def restore_from(file: Path, folder: Path) -> Path:
    """Returns where the games that were there before are kept."""
    file.open("rb").close()  # a mistyped name is no fault of the data folder's disk
    with ExitStack() as tidy:
        tidy.callback(FolderLock(folder).release)
        loop = Loop()
        store = Store(folder, loop.now)
        tidy.callback(store.close)
        store.note_leftovers()
        engine = Engine(loop, store)
        tidy.callback(engine.table.close)
        store.check_integrity()  # damage is the likeliest reason for a restore
        store.flush()
        loop.run_pending()
        safety_copy = restore(file, engine, lambda job: job())
        store.copy_spare()
        return safety_copy
