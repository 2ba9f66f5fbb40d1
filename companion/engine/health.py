"""How the box's devices and its saving are doing, and the notices that everyone should see."""

from dataclasses import replace
from typing import Literal

from companion.core.errors import RESTORING, Refused
from companion.core.messages import Message, msg
from companion.engine.loop import Loop
from companion.engine.publisher import Publisher
from companion.engine.view import News, Saving
from companion.storage.store import Store

_LAG_S = 1.0
_LOOK_EVERY_S = 0.25
_DEVICE_NEWS = {
    ("oled", "ok"): msg("The screen is connected."),
    ("oled", "absent"): msg("The screen is unplugged."),
    ("oled", "failed"): msg("The screen has stopped working."),
    ("dice", "ok"): msg("The dice reader is connected."),
    ("dice", "absent"): msg("The dice reader is unplugged."),
    ("dice", "failed"): msg("The dice reader has stopped working."),
}
_BRIEF_NEWS = {
    ("dice", "ok"): msg("dice reader is connected"),
    ("dice", "absent"): msg("dice reader is unplugged"),
    ("dice", "failed"): msg("dice reader has stopped working"),
}


class Health:
    def __init__(self, loop: Loop, store: Store, publisher: Publisher) -> None:
        self._loop, self._store, self._publisher = loop, store, publisher
        self._watching = False
        self.restoring = False  # while a backup is put in place, every change is refused

    def check_not_restoring(self) -> None:
        if self.restoring:
            raise Refused(RESTORING)

    def set_device(self, name: Literal["oled", "dice"], status: str) -> None:
        view = self._publisher.view
        if status != view.devices[name]:
            changed = replace(view, devices=view.devices | {name: status})
            text, brief = _DEVICE_NEWS[name, status], _BRIEF_NEWS.get((name, status))
            self._publisher.publish(changed, News(text, "", name, brief=brief))

    def notice(self, topic: str, text: Message | None, saving: Saving | None = None) -> None:
        """Shows a topic's notice until it is withdrawn with None."""
        view = self._publisher.view
        if view.notices.get(topic) != text:
            kept = {key: value for key, value in view.notices.items() if key != topic}
            notices = kept if text is None else {**kept, topic: text}
            self._publisher.publish(replace(view, notices=notices, saving=saving or view.saving))

    def watch_saving(self) -> None:
        """Checks on the store until it has caught up."""
        if not self._watching:
            self._watching = True
            self._loop.at(self._loop.now() + _LOOK_EVERY_S, self._check_saving)

    def _check_saving(self) -> None:
        self._watching = False
        since, error = self._store.behind_since, self._store.error
        if since is not None:
            self.watch_saving()
        if error:
            text = msg("Cannot save ({reason}). Play on, and leave the box on.", reason=error)
            self.notice("saving", text, "failed")
        elif since is not None and self._loop.now() - since >= _LAG_S:
            self.notice("saving", msg("Saving is slow. Play on, and leave the box on."), "slow")
        else:
            self.notice("saving", None, "ok")
