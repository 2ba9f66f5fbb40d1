"""The preferences, as a form on the box."""

from collections.abc import Callable
from functools import partial

from companion.core.messages import Message, msg
from companion.engine.preferences import PreferenceStore
from companion.panel.keys import Item, Key
from companion.panel.scene import ScreenContext
from companion.panel.widgets import Menu, stepped, stepped_seconds

_FACINGS = {0: msg("as board"), 90: msg("right"), 180: msg("about"), 270: msg("left")}


def open_settings(context: ScreenContext, store: PreferenceStore) -> None:
    def setting(label: Message, value: str, key: str, step: Callable[[int], object]) -> Item:
        return Item(label, None, value, lambda by: store.change({key: step(by)}))

    def items() -> list[Item]:
        now = context.preferences
        sound = msg("on") if now.sound else msg("off")
        turn = partial(stepped, list(_FACINGS), now.facing)
        lengthen = partial(stepped_seconds, now.seconds)
        return [
            setting(msg("Sound"), sound, "sound", lambda _: not now.sound),
            setting(
                msg("Brightness"),
                str(now.brightness),
                "brightness",
                lambda by: max(1, min(5, now.brightness + by)),
            ),
            setting(msg("Box turned"), _FACINGS[now.facing], "facing", turn),
            setting(msg("Seconds"), str(now.seconds), "seconds", lengthen),
        ]

    context.push(Menu(context, msg("Settings"), items, Key(context.pop, msg("done"))))
