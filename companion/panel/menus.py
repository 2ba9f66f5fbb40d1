"""The lines of Home and of the in-game menu, and where each leads."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.core.messages import msg
from companion.engine.engine import Engine
from companion.engine.join_info import JoinInfo
from companion.panel import help, renaming, turn_clock
from companion.panel.asking import ShutDown
from companion.panel.clock_form import clock_alone_items
from companion.panel.home import Home, SmallHome, WelcomeBack
from companion.panel.join import Join
from companion.panel.keys import Item, Key, Keys, appended
from companion.panel.language_menu import language_item
from companion.panel.plain import screens_for
from companion.panel.scene import Scene, ScreenContext
from companion.panel.settings_menu import open_settings
from companion.panel.shelf_menu import ShelfMenu
from companion.panel.standings import Standings
from companion.panel.widgets import Menu, confirm
from companion.registry import KINDS, rules_for
from companion.storage.store import Store

# So many games keep their lines on Home, since people and programs count the presses to them.
_FIXED_GAMES = 4


class _GameMenu(Menu):
    def keys(self) -> Keys:
        ask = Key(partial(help.open_help, self.context), msg("help"))
        keys = super().keys()
        return {"go": keys["go"], "right": ask, **keys}


class Menus:
    def __init__(
        self,
        context: ScreenContext,
        engine: Engine,
        store: Store,
        join_info: JoinInfo,
        shut_down: Callable[[], object],
        camera_items: Callable[[], list[Item]],
        extra_items: Callable[[], Sequence[Item]],
        on_the_way_to_join: Callable[[Scene], Scene],
    ) -> None:
        self._context, self._engine = context, engine
        self._shelf = ShelfMenu(context, engine, store)
        self._standings = Standings(context, engine)
        self._join_info, self._shut_down = join_info, shut_down
        self._camera_items = camera_items
        self._extra_items, self._on_the_way_to_join = extra_items, on_the_way_to_join

    def home(self) -> Scene:
        if {"up", "down"} <= self._context.wired:
            return Home(self._context, self._join_info, self._home_items)
        return SmallHome(self._context, self._join_info, self.open_join, self._small_home_items)

    def open_home(self) -> None:
        self._context.close_all()
        if self._engine.view.game:  # with no game, home is what lies underneath
            self._context.push(self.home())

    def open_menu(self, game_scene: Scene) -> None:
        if self._context.running:
            self._context.send({"type": "pause"})
        self._context.close_all()
        menu = _GameMenu if self._engine.view.game else Menu
        self._context.push(menu(self._context, msg("Menu"), partial(self._menu_items, game_scene)))

    def is_at_rest(self, scene: Scene) -> bool:
        """Whether it is a screen that the box waits on before play begins."""
        return isinstance(scene, Home | SmallHome | WelcomeBack)

    def open_join(self) -> None:
        self._context.push(self._on_the_way_to_join(self.join_scene()))

    def join_scene(self) -> Scene:
        words = msg("Every phone will have to join again.")
        renew = self._engine.preferences.new_code
        new_code = partial(confirm, self._context, msg("New code?"), words, msg("new code"), renew)
        return Join(self._context, self._join_info, new_code)

    def offer_shut_down(self) -> None:
        if self._context.running:
            self._context.send({"type": "pause"})
        self._context.signal("ask")  # a box with no OLED has no other way to say so
        self._context.push(ShutDown(self._context, self._shut_down, self.open_home))

    def _home_items(self) -> list[Item]:
        items = []
        if setup := self._context.last_setup():
            title = rules_for(setup["game"]).again_title(setup["options"])
            items.append(Item(msg("Again: {title}", title=title), self._context.play_again))
        first = sorted(KINDS[:_FIXED_GAMES], key=lambda kind: not rules_for(kind).kept)
        items += map(self._game_item, [*first, *KINDS[_FIXED_GAMES:]])
        return items + clock_alone_items(self._context) + self._box_items()

    def _small_home_items(self) -> list[Item]:
        games = [self._game_item(kind) for kind in KINDS if screens_for(kind).on_two_buttons]
        return [*self._camera_items(), *games, *clock_alone_items(self._context)]

    def _game_item(self, kind: str) -> Item:
        return Item(rules_for(kind).title, partial(self._set_up, kind))

    def _menu_items(self, game_scene: Scene) -> list[Item]:
        game, items = self._engine.view.game, []
        if game:
            items += [Item(msg("New game"), self.open_home), *game_scene.menu()]
            items += turn_clock.menu_items(self._context)
            if game.undoes:
                items.append(Item(msg("Undo"), partial(self._send, "undo")))
            if game.redoes:
                items.append(Item(msg("Redo"), partial(self._send, "redo")))
            items += appended(help.menu_items(self._context) + renaming.menu_items(self._context))
        return items + self._box_items()

    def _box_items(self) -> list[Item]:
        context = self._context
        standings = Item(msg("Standings"), self._standings.open)
        language = language_item(context, self._engine.preferences)
        return [
            Item(msg("Join by phone"), self.open_join),
            Item(msg("Shelved games"), self._shelf.open),
            Item(msg("Settings"), partial(open_settings, context, self._engine.preferences)),
            *self._extra_items(),
            Item(msg("Shut down"), self.offer_shut_down),
            *appended([standings, language, *self._camera_items()]),
        ]

    def _set_up(self, kind: str) -> None:
        self._context.push(screens_for(kind).setup(self._context))

    def _send(self, kind: str) -> None:
        self._context.close_all()
        self._context.send({"type": kind})
