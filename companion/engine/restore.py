"""Replaces everything on the box with a backup's contents, whole or not at all."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from companion.core.errors import NotRestored, Refused
from companion.core.fields import Json
from companion.core.messages import Message, msg
from companion.engine.engine import Engine
from companion.engine.view import News
from companion.session.game_session import GameSession
from companion.storage import backup, schema, unpacking
from companion.storage.files import scratch, unused_name
from companion.storage.store import Store

# Has the engine's thread do a job, and waits for it.
OnTable = Callable[[Callable[[], object]], object]


def restore(file: Path, engine: Engine, on_table: OnTable) -> Path:
    """Slow, so not on the engine's thread. Returns the backup of what was there before."""

    def progress(text: Message | None) -> None:
        on_table(partial(engine.health.notice, "restore", text))

    store = engine.store
    name = time.strftime("before-restore-%Y%m%d-%H%M%S.zip", time.localtime(engine.wall_clock()))
    safety_copy = unused_name(store.folder / name)
    try:
        try:
            with scratch(store.folder) as work:
                (staged := work / "staged").mkdir()
                contents = unpacking.unpack(file, staged, progress)
                # From here on nothing may change, or it would be in neither set of games.
                on_table(partial(_begin, engine))
                progress(msg("Restoring a backup: the present games are being put aside."))
                if not store.catch_up():
                    raise Refused(msg("The box is behind with saving, so nothing was restored."))
                with store.files_locked():
                    _swap(store, staged, safety_copy)
                    engine.libraries.wait_for_edits()  # one that read the old file is refused
                    on_table(partial(_load_restored, engine, contents.memory, contents.current))
        finally:
            on_table(partial(_end, engine))
    except (OSError, schema.DatabaseError) as error:
        raise NotRestored(error) from None
    store.catch_up()
    return safety_copy


def _begin(engine: Engine) -> None:
    engine.table.stop_clock()
    engine.health.restoring = True


def _load_restored(engine: Engine, values: Json, session: GameSession | None) -> None:
    """The store has the backup's contents by now."""
    engine.values.restore(values)
    engine.publisher.mark_changed("library")
    with engine.store.transaction():
        engine.shelf.swap(session)
        engine.store.write(*engine.receipts.jobs())
    engine.store.keep_spare()
    if engine.camera:
        engine.camera.dice_changed()
    engine.publisher.sound("ok")
    engine.table.publish(
        News(msg("The backup is restored."), "", "phone", brief=msg("backup is restored"))
    )
    engine.preferences.publish()
    _end(engine)


def _end(engine: Engine) -> None:
    engine.health.restoring = False
    engine.health.notice("restore", None)


def _swap(store: Store, staged: Path, safety_copy: Path) -> None:
    try:
        backup.write_live_backup(store, safety_copy)
        unpacking.add_what_stays(store, staged)
        store.replace_with(staged)
    except (OSError, schema.DatabaseError):
        safety_copy.unlink(missing_ok=True)
        raise
