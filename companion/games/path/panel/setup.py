"""Setting up a path game from the buttons."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from companion.core.errors import GameError
from companion.core.fields import Json
from companion.core.messages import Message, msg, msg_in, verbatim
from companion.games.path import RULES
from companion.games.path.rules.cards import SIZES
from companion.games.path.rules.children import ANIMALS, CHILD, preset, usual_guide
from companion.games.path.rules.deck import FILE
from companion.games.path.rules.options import suggested_size
from companion.panel.keys import Item, Key, appended
from companion.panel.scene import Scene, ScreenContext
from companion.panel.seats import Seats, SetUpForm
from companion.panel.widgets import Menu, choice, stepped_seconds, yes_no

_GUIDES = {"box": msg("box"), "human": msg("a person")}
_BOARDS = {size: f"{size}×{size}" for size in SIZES}
_NO_YES = {value: yes_no(value) for value in (False, True)}
_SOURCES = {False: msg("box's own"), True: msg("library")}
_TIES = {"share": msg("share"), "time": msg("most time left")}


def set_up(context: ScreenContext) -> Scene:
    form = _Form(context)
    if _traps_in_doubt(context):
        context.say(msg("{file} has a mistake. See Cards and boards on a phone.", file=FILE))
    return SetUpForm(context, RULES.title, form.seats, form.items, Key(form.play, msg("play")))


def _traps_in_doubt(context: ScreenContext) -> bool:
    try:
        return any(fault.card is None for fault in context.library(RULES).faults)
    except GameError:
        return True


def _choice(label: Message, shown: Mapping[Any, str], values: Json, key: str, usual: Any) -> Item:
    take = partial(values.__setitem__, key)
    return choice(label, list(shown), values.get(key, usual), take, shown.__getitem__)


def _seconds(values: Json, usual: int) -> Item:
    now = values.get("seconds", usual)
    return Item(
        msg("Seconds"), None, str(now), lambda by: values.update(seconds=stepped_seconds(now, by))
    )


class _Form:
    """The set-up form. It holds only what has been chosen, and the rest follows the defaults."""

    def __init__(self, context: ScreenContext) -> None:
        self._context = context
        self.seats = Seats(context, RULES.kind, RULES.seats)
        self._options = self.seats.last_options
        self._each = {name: dict(own) for name, own in self._options.pop("each", {}).items()}

    def items(self) -> list[Item]:
        options = self._options
        items = [
            _choice(msg("Guide"), _GUIDES, options, "guide", "box"),
            _choice(msg("Board"), _BOARDS, options, "size", self._size),
            _seconds(options, self._seconds),
            *map(self._player_item, self.seats.names()),
        ]
        if self._box_guides:
            items += [
                _choice(msg("Paths"), _SOURCES, options, "library", False),
                _choice(msg("Show trail"), _NO_YES, options, "trail", False),
                _choice(msg("Name actions"), _NO_YES, options, "strict", False),
            ]
        return [*items, _choice(msg("A tie"), _TIES, options, "tie", "share")]

    def play(self) -> None:
        names = self.seats.names()
        options = {**self._options, "each": {name: self._own(name) for name in names}}
        if not self._box_guides:
            options["library"] = False
        self._context.new_game(RULES.kind, names, options)

    @property
    def _box_guides(self) -> bool:
        return self._options.get("guide") != "human"

    @property
    def _size(self) -> int:
        return int(self._options.get("size", suggested_size(self.seats.count)))

    @property
    def _seconds(self) -> int:
        return int(self._options.get("seconds", self._context.preferences.seconds))

    def _own(self, name: str) -> Json:
        own = self._each.setdefault(name, {})
        if own.get("guided_by") not in self.seats.names():
            own.pop("guided_by", None)
        return own

    def _player_item(self, name: str) -> Item:
        own = self._usual(name) | self._own(name)
        summary = msg("{size}×{size} {seconds}s", size=own["size"], seconds=own["seconds"])
        items = partial(self._own_items, name)
        form = Menu(self._context, verbatim(name), items, Key(self._context.pop, msg("done")))
        return Item(
            verbatim(name),
            partial(self._context.push, form),
            msg("Child") if own.get("child") else summary,
            lambda _: self._set_child(name, not own.get("child")),
            msg("options"),
            change_verb=msg("grown-up") if own.get("child") else msg("child"),
        )

    def _usual(self, name: str) -> Json:
        """What a seat has until something else is chosen for it."""
        if self._own(name).get("child"):
            return preset(self._seconds)
        trail = self._options.get("trail", False)
        return {"size": self._size, "seconds": self._seconds, "trail": trail}

    def _set_child(self, name: str, child: bool) -> None:
        own = self._own(name)
        for key in CHILD:
            own.pop(key, None)
        own["child"] = child

    def _animal_item(self, name: str) -> Item:
        own = self._own(name)
        taken = [self._own(other).get("animal") for other in self.seats.names() if other != name]
        free = {
            a: label for a, label in ANIMALS.items() if a not in taken or a == own.get("animal")
        }
        any_child = any(self._own(other).get("child") for other in self.seats.names())
        unchosen = msg_in("animal", "any") if any_child else msg_in("animal", "none")
        return _choice(msg("Animal"), {None: unchosen} | free, own, "animal", None)

    def _own_items(self, name: str) -> list[Item]:
        own, usual, names = self._own(name), self._usual(name), self.seats.names()
        items = [
            _choice(msg("Board"), _BOARDS, own, "size", usual["size"]),
            _seconds(own, usual["seconds"]),
        ]
        if self._box_guides:
            items.append(_choice(msg("Show trail"), _NO_YES, own, "trail", usual["trail"]))
        if len(names) > 2:
            others = {other: other for other in names if other != name}
            children = [bool(self._own(other).get("child")) for other in names]
            guide = names[usual_guide(names.index(name), children) or 0]
            items.append(_choice(msg("Guide"), others, own, "guided_by", guide))
        set_child = partial(self._set_child, name)
        child = choice(msg("Child"), [False, True], bool(own.get("child")), set_child, yes_no)
        return items + appended([self._animal_item(name), child])
