"""The players' row of a set-up form."""

from companion.core.fields import normalize
from companion.core.messages import msg
from companion.engine.setups import unnamed
from companion.panel.keys import Item
from companion.panel.scene import ScreenContext
from companion.panel.widgets import stepped


class Seats:
    """Starts from the last game of this kind, and keeps its names for the seats that remain."""

    def __init__(self, context: ScreenContext, kind: str, limits: tuple[int, int]) -> None:
        last = context.last_setup(kind)
        self.last_options = dict(last["options"]) if last else {}
        self._known: list[str] = last["players"] if last else []
        self._counts = range(limits[0], limits[1] + 1)
        self.count = len(self._known) or min(max(2, limits[0]), limits[1])

    def item(self) -> Item:
        return Item(msg("Players"), value=str(self.count), change=self._change)

    def names(self) -> list[str]:
        names = self._known[: self.count]
        taken = {normalize(name) for name in names}
        spare = [
            name for name in unnamed(2 * self.count)[len(names) :] if normalize(name) not in taken
        ]
        return names + spare[: self.count - len(names)]

    def _change(self, by: int) -> None:
        self.count = stepped(self._counts, self.count, by)
