"""Each game's library file in the data folder: its cards, or its board."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from itertools import count
from typing import Any

from companion.core.errors import Malformed, NotFound, TooLarge, reason
from companion.core.fields import Json
from companion.core.library import Library
from companion.core.listeners import guarded
from companion.core.messages import msg
from companion.core.parsing import decode
from companion.core.rules import Rules
from companion.registry import KINDS, folder_of, rules_for
from companion.storage.files import write_whole
from companion.storage.store import Store

MAX_BYTES = 256 * 1024


def library_of(rules: Rules[Any]) -> Library[Any]:
    if rules.library is None:
        raise NotFound(msg("{title} has no library.", title=rules.title))
    return rules.library


def with_libraries() -> list[Rules[Any]]:
    return [rules for rules in map(rules_for, KINDS) if rules.library]


def shipped(rules: Rules[Any]) -> Any:
    return library_of(rules).read(_shipped_text(rules))


@cache
def _shipped_text(rules: Rules[Any]) -> str:
    return (folder_of(rules.kind) / library_of(rules).file).read_text("utf-8")


def library_text(data: bytes, file: str) -> str:
    if len(data) > MAX_BYTES:
        raise TooLarge(msg("{file} may be at most {size} KiB.", file=file, size=MAX_BYTES // 1024))
    return decode(data, file)


class Libraries:
    """For any thread. A file is read afresh each time, so an edit by hand needs no restart."""

    def __init__(self, store: Store, on_write: Callable[[], object]) -> None:
        self._store, self._folder, self._on_write = store, store.folder, on_write
        self._editing = threading.RLock()
        self._put_off: deque[Callable[[], object]] = deque()
        self._catching_up = False

    def lay_out(self) -> None:
        """Puts the shipped files where a table can find and edit them."""
        for rules in with_libraries():
            with self._editing:
                file = library_of(rules).file
                if self._store.unsaved_file(file) is None and not (self._folder / file).exists():
                    self.replace(rules, _shipped_text(rules))

    def contents(self, rules: Rules[Any]) -> Any:
        return library_of(rules).read(self._text(rules))

    def show(self, rules: Rules[Any]) -> Json:
        return library_of(rules).show(self.contents(rules))

    def edit(self, rules: Rules[Any], change: Json) -> Future[None]:
        return self.rewrite(rules, lambda text: library_of(rules).edit(text, change))

    def rewrite(self, rules: Rules[Any], edited: Callable[[str], str]) -> Future[None]:
        library = library_of(rules)
        with self._editing:
            before = self._text(rules)
            library.read(before)  # a file that somebody has left broken is never overwritten
            text = edited(before)
            library.read(library_text(text.encode(), library.file))
            return self.replace(rules, text)

    def later(self, work: Callable[[], object]) -> None:
        """Editing is slow, so the table leaves it to whoever next reads a library or saves."""
        self._put_off.append(work)
        self._store.prepare(self._catch_up)

    def reset(self, rules: Rules[Any]) -> Future[None]:
        """Goes back to the shipped file. The table's own is kept beside it, even if broken."""
        path, shipped_text = self._folder / library_of(rules).file, _shipped_text(rules)
        with self._editing:
            self._catch_up()
            own = self._store.unsaved_file(path.name) or (path.exists() and path.read_bytes())
            if own and own != shipped_text.encode():
                spares = (path.with_suffix(f".old-{number}.toml") for number in count(1))
                write_whole(next(spare for spare in spares if not spare.exists()), own)
            return self.replace(rules, shipped_text)

    def replace(self, rules: Rules[Any], text: str) -> Future[None]:
        with self._editing:
            self._catch_up()
            saved = self._store.write_file(library_of(rules).file, text.encode())
        self._on_write()
        return saved

    def wait_for_edits(self) -> None:
        with self._editing:
            pass

    def _catch_up(self) -> None:
        with self._editing:
            if not self._catching_up:  # the work itself reads and writes, and must keep its order
                self._catching_up = True
                while self._put_off:
                    guarded(self._put_off.popleft())
                self._catching_up = False

    def _text(self, rules: Rules[Any]) -> str:
        self._catch_up()
        file = library_of(rules).file
        if (unsaved := self._store.unsaved_file(file)) is not None:
            return unsaved.decode()
        try:
            with (self._folder / file).open("rb") as stream:
                return library_text(stream.read(MAX_BYTES + 1), file)
        except FileNotFoundError:
            return _shipped_text(rules)
        except OSError as error:
            raise Malformed(
                msg("Cannot read {file}: {reason}.", file=file, reason=reason(error))
            ) from None
