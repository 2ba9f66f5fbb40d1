"""How the box's parts and its saving are doing, for everyone to see."""

from collections.abc import Callable

from companion.engine.loop import Loop
from companion.storage.store import Store

_LAG_S = 1.0
_LOOK_EVERY_S = 0.25


class Health:
    def __init__(self, loop: Loop, store: Store, changed: Callable[[], None]) -> None:
        self._loop, self._store, self._changed = loop, store, changed
        self.devices = {"oled": "absent", "dice": "absent"}
        self.saving = "ok"  # or slow, or failed
        self.notices: dict[str, str] = {}  # by topic, each until it is withdrawn
        self._watching = False

    def notice(self, topic: str, text: str | None) -> None:
        if self.notices.get(topic) != text:
            kept = {key: value for key, value in self.notices.items() if key != topic}
            self.notices = kept if text is None else {**kept, topic: text}
            self._changed()

    def watch_saving(self) -> None:
        """Looks in on the store until it has caught up."""
        if not self._watching:
            self._watching = True
            self._loop.at(self._loop.now() + _LOOK_EVERY_S, self._look)

    def _look(self) -> None:
        self._watching = False
        since, error = self._store.behind_since, self._store.error
        if error:
            self.saving, text = "failed", f"Cannot save ({error}). Play on, and leave the box on."
        elif since is not None and self._loop.now() - since >= _LAG_S:
            self.saving, text = "slow", "Saving is slow. Play on, and leave the box on."
        else:
            self.saving, text = "ok", None
        if since is not None:
            self.watch_saving()
        self.notice("saving", text)
