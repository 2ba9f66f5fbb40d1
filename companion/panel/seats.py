"""Who plays: the players' row of a set-up form, and the list in which they are ticked."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.core.fields import normalize, spelling
from companion.core.messages import Message, all_of, joined, msg, verbatim
from companion.core.names import is_unnamed
from companion.engine.setups import unnamed
from companion.panel.help import cardboard_items
from companion.panel.keys import Item, Key, Keys, appended
from companion.panel.scene import ScreenContext
from companion.panel.spelling import Speller
from companion.panel.widgets import Menu, stepped
from companion.registry import rules_for


class Seats:
    """Starts from the people at the table, and keeps their names for the seats that remain."""

    def __init__(
        self, context: ScreenContext, kind: str, limits: tuple[int, int], usual: int = 2
    ) -> None:
        self.kind, last = kind, context.last_setup(kind)
        self.last_options = dict(last["options"]) if last else {}
        self.limits = limits  # a form changes them if its options do
        self._known, left_out = context.seating(kind)
        self.wanted = len(self._known) or usual
        self._spare = context.people.tonight
        if left_out:
            context.say(msg("No seat for {players}", players=all_of(left_out)), small=True)

    @property
    def count(self) -> int:
        return max(self.limits[0], min(self.wanted, self.limits[1]))

    def item(self) -> Item:
        names = self.names()
        label = msg("Players") if all(map(is_unnamed, names)) else joined(names, ", ")
        return Item(label, value=str(self.count), change=self._change)

    def names(self) -> list[str]:
        """A further seat goes to somebody who has played tonight, or else has only a number."""
        names = [*self._known, *(n for n in self._spare if not spelling(self._known, n))]
        names = names[: self.count]
        taken = {normalize(name) for name in names}
        spare = [
            name for name in unnamed(2 * self.count)[len(names) :] if normalize(name) not in taken
        ]
        return names + spare[: self.count - len(names)]

    def seat(self, names: list[str]) -> None:
        """Exactly these, with unnamed seats if they are too few."""
        numbered = zip(names, unnamed(len(names)), strict=True)
        self._known = [number if is_unnamed(name) else name for name, number in numbered]
        self.wanted, self._spare = len(names), []

    def _change(self, by: int) -> None:
        self.wanted = stepped(range(self.limits[0], self.limits[1] + 1), self.count, by)


class SetUpForm(Menu):
    """A game's set-up. START opens the names, so GO begins the game from the first line."""

    def __init__(
        self,
        context: ScreenContext,
        title: Message,
        seats: Seats,
        items: Callable[[], Sequence[Item]],
        begin: Key,
    ) -> None:
        self._open_names = lambda: context.push(_WhoPlays(context, seats))
        self._cardboard = cardboard_items(context, rules_for(seats.kind))
        names = appended([Item(msg("Names"), self._open_names)]) if context.few_buttons else []
        last = appended(self._cardboard) if context.few_buttons else []
        super().__init__(context, title, lambda: [seats.item(), *names, *items(), *last], begin)

    def keys(self) -> Keys:
        keys = super().keys()
        for item in self._cardboard:
            keys["lost"] = Key(item.choose, msg("how to set up"))
        return {"go": keys["go"], "start": Key(self._open_names, msg("names")), **keys}


class _WhoPlays(Menu):
    """The lines keep their places, and each ticked one shows its seat."""

    def __init__(self, context: ScreenContext, seats: Seats) -> None:
        super().__init__(context, msg("Who plays?"), self._lines, Key(context.pop, msg("done")))
        self._seats = seats
        self._listed = [name for name in seats.names() if not is_unnamed(name)]
        for name in (*context.people.tonight, *context.people.regulars):
            if not spelling(self._listed, name):
                self._listed.append(name)

    def _lines(self) -> list[Item]:
        spell = Speller(self.context, msg("Spell the name"), self._add)
        new = Item(msg("New name"), partial(self.context.push, spell))
        return [*map(self._line, self._listed), new]

    def _line(self, name: str) -> Item:
        names = self._seats.names()
        if name not in names:
            return Item(verbatim(name), partial(self._tick, name), verb=msg("tick"))
        seat = msg("✓ seat {number}", number=names.index(name) + 1)
        untick = partial(self._seats.seat, [other for other in names if other != name])
        return Item(verbatim(name), untick, seat, partial(self._shift, name), msg("untick"))

    def _tick(self, name: str) -> None:
        names, most = self._seats.names(), self._seats.limits[1]
        free = next((seat for seat, other in enumerate(names) if is_unnamed(other)), len(names))
        if free < most:
            self._seats.seat([*names[:free], name, *names[free + 1 :]])
        else:
            self.context.refuse(msg("All {count} seats are taken. Untick somebody.", count=most))

    def _shift(self, name: str, by: int) -> None:
        names = self._seats.names()
        seat = names.index(name)
        names.insert((seat + by) % len(names), names.pop(seat))
        self._seats.seat(names)

    def _add(self, spelt: str) -> bool:
        if not spelt:
            return True
        if is_unnamed(spelt):
            self.context.refuse(msg("That is what an unnamed seat is called."))
            return False
        name = spelling(self._listed, spelt) or spelt
        if name not in self._listed:
            self._listed.append(name)
        if name not in self._seats.names():
            self._tick(name)
        self.cursor = len(self._listed)  # ready for the next newcomer
        return True
