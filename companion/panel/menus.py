"""The box's own screens: home, the menu, settings and shelved games."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from companion.core.fields import Json, listed
from companion.engine.engine import Engine
from companion.engine.join_info import JoinInfo
from companion.engine.view import View
from companion.panel.asking import ShutDown
from companion.panel.canvas import Canvas
from companion.panel.context import SOURCE, ScreenContext
from companion.panel.fonts import MEDIUM, SMALL
from companion.panel.join import Join
from companion.panel.plain import screens_for
from companion.panel.scene import BUTTONS, Button, Item, Key, Keys, Scene
from companion.panel.widgets import Menu, MessageScreen, confirm, stepped, stepped_seconds
from companion.registry import KINDS, rules_for
from companion.session.game_session import GameSession, NeedsUpgrade
from companion.storage import history
from companion.storage.store import Store

_FACINGS = {0: "as board", 90: "right", 180: "about", 270: "left"}


def start_timer(context: ScreenContext) -> None:
    if context.new_game("timer", []):
        context.send({"type": "start"})


class Menus:
    def __init__(
        self,
        context: ScreenContext,
        engine: Engine,
        store: Store,
        join_info: JoinInfo,
        shut_down: Callable[[], object],
        extra_items: Callable[[], Sequence[Item]],
        on_the_way_to_join: Callable[[Scene], Scene],
    ) -> None:
        self._context, self._engine, self._store = context, engine, store
        self._join_info, self._shut_down = join_info, shut_down
        self._extra_items, self._on_the_way_to_join = extra_items, on_the_way_to_join

    def home(self) -> Scene:
        if {"up", "down"} <= self._context.wired:
            return _Home(self._context, self._join_info, self._home_items)
        return _SmallHome(self._context, self._join_info, self.open_join)

    def open_home(self) -> None:
        self._context.close_all()
        if self._engine.table.session:  # with no game, home is what lies underneath
            self._context.push(self.home())

    def open_menu(self, game_scene: Scene) -> None:
        if self._context.running:
            self._context.send({"type": "pause"})
        self._context.close_all()
        self._context.push(Menu(self._context, "Menu", partial(self._menu_items, game_scene)))

    def is_at_rest(self, scene: Scene) -> bool:
        """Whether it is a screen that the box waits on before play begins."""
        return isinstance(scene, _Home | _SmallHome | WelcomeBack)

    def open_join(self) -> None:
        self._context.push(self._on_the_way_to_join(self.join_scene()))

    def join_scene(self) -> Scene:
        words = "Every phone will have to join again."
        new_code = partial(
            confirm,
            self._context,
            "New code?",
            words,
            "new code",
            self._engine.preferences.new_code,
        )
        return Join(self._context, self._join_info, new_code)

    def offer_shut_down(self) -> None:
        if self._context.running:
            self._context.send({"type": "pause"})
        self._context.signal("ask")  # a box with no OLED has no other way to say so
        self._context.push(ShutDown(self._context, self._shut_down, self.open_home))

    def _home_items(self) -> list[Item]:
        items = []
        if setup := self._context.last_setup():
            title = rules_for(setup["game"]).title
            items.append(Item(f"Again: {title}", self._context.play_again))
        for kind in sorted(KINDS, key=lambda kind: not rules_for(kind).kept):
            items.append(Item(rules_for(kind).title, partial(self._set_up, kind)))
        return items + self._box_items()

    def _menu_items(self, game_scene: Scene) -> list[Item]:
        game, items = self._engine.view.game, []
        if game:
            items += [Item("New game", self.open_home), *game_scene.menu()]
            for kind, text in (("undo", game.undoes), ("redo", game.redoes)):
                if text:
                    items.append(Item(kind.title(), partial(self._send, kind)))
        return items + self._box_items()

    def _box_items(self) -> list[Item]:
        context = self._context
        return [
            Item("Join by phone", self.open_join),
            Item("Shelved games", lambda: context.later(self._read_shelf, self._open_shelf)),
            Item(
                "Settings",
                lambda: context.push(
                    Menu(context, "Settings", self._settings, Key(context.pop, "done"))
                ),
            ),
            *self._extra_items(),
            Item("Shut down", self.offer_shut_down),
        ]

    def _set_up(self, kind: str) -> None:
        self._context.push(screens_for(kind).setup(self._context))

    def _send(self, kind: str) -> None:
        self._context.close_all()
        self._context.send({"type": kind})

    def _settings(self) -> list[Item]:
        now = self._context.preferences

        def setting(label: str, value: str, key: str, step: Callable[[int], object]) -> Item:
            return Item(
                label, None, value, lambda by: self._engine.preferences.change({key: step(by)})
            )

        return [
            setting("Sound", "on" if now.sound else "off", "sound", lambda _: not now.sound),
            setting(
                "Brightness",
                str(now.brightness),
                "brightness",
                lambda by: max(1, min(5, now.brightness + by)),
            ),
            setting(
                "Box turned",
                _FACINGS[now.facing],
                "facing",
                partial(stepped, list(_FACINGS), now.facing),
            ),
            setting("Seconds", str(now.seconds), "seconds", partial(stepped_seconds, now.seconds)),
        ]

    def _read_shelf(self) -> list[Json]:
        return history.shelved(self._store)

    def _open_shelf(self, games: list[Json]) -> None:
        session = self._engine.table.session
        items = [
            Item(game["title"], partial(self._offer_resume, game), _day(game["touched"]))
            for game in games
            if session is None or game["id"] != session.id
        ]
        if items:
            self._context.push(Menu(self._context, "Shelved games", lambda: items))
        else:
            self._context.push(
                MessageScreen(self._context, "Shelved games", "No unfinished game is shelved.")
            )

    def _offer_resume(self, game: Json) -> None:
        if game["needs_upgrade"]:
            self._context.push(MessageScreen(self._context, game["title"], str(NeedsUpgrade())))
            return
        words = f"{game['result']}, with {listed(player['name'] for player in game['players'])}."
        resume = partial(self._context.later, partial(self._load, game["id"]), self._resume)
        confirm(self._context, game["title"], words, "resume", resume)

    def _load(self, game_id: str) -> tuple[GameSession, View]:
        seen = self._engine.view
        history.wait_for_saving(self._store)
        return history.load(self._store, game_id), seen

    def _resume(self, loaded: tuple[GameSession, View]) -> None:
        self._engine.shelf.resume(loaded[0], SOURCE, seen=loaded[1])


def _day(seconds: int) -> str:
    return time.strftime("%d %b", time.localtime(seconds)).lstrip("0")


class _Home(Menu):
    """Its heading is the box's address, whenever it has one."""

    def __init__(
        self, context: ScreenContext, join_info: JoinInfo, items: Callable[[], list[Item]]
    ) -> None:
        super().__init__(context, "", items)
        self._join_info = join_info

    def draw(self, canvas: Canvas) -> None:
        self._title = self._join_info.address or "Game night"
        super().draw(canvas)

    def keys(self) -> Keys:
        keys: Keys = {"start": Key(partial(start_timer, self.context), "timer")}
        for button, key in super().keys().items():
            keys[button] = key if button == "go" else Key(key.tap)
        return keys


class _SmallHome(Scene):
    """For a box with no arrows to work a menu."""

    def __init__(
        self, context: ScreenContext, join_info: JoinInfo, join: Callable[[], object]
    ) -> None:
        super().__init__(context)
        self._join_info, self._join = join_info, join

    def keys(self) -> Keys:
        return {
            "start": Key(partial(start_timer, self.context), "timer"),
            "go": Key(self._join, "phones"),
        }

    def draw(self, canvas: Canvas) -> None:
        canvas.digits(64, 0, str(self.context.preferences.seconds), height=40, align="center")
        canvas.text(64, 45, self._join_info.address or "", SMALL, align="center")


class WelcomeBack(Scene):
    """At power-on with a game unfinished. Both it and the timer are one press away."""

    def keys(self) -> Keys:
        timer: Button = "lost" if "lost" in self.context.wired else "go"
        others = {button: Key(self.context.pop) for button in BUTTONS}
        named: Keys = {
            "start": Key(self._carry_on, "play"),
            timer: Key(partial(start_timer, self.context), "timer"),
        }
        return named | {button: key for button, key in others.items() if button not in named}

    def draw(self, canvas: Canvas) -> None:
        game = self.context.game
        where = (
            f"Paused at {self.context.seconds_left()} s"
            if game.paused
            else game.rules.stage(game.state)
        )
        canvas.text(64, 0, "Welcome back", SMALL, align="center")
        canvas.fit(0, 11, 128, 16, game.rules.title, align="center")
        canvas.text(64, 30, where, MEDIUM, align="center", width=128)
        canvas.text(64, 45, listed(game.state.names), SMALL, align="center", width=128)

    def _carry_on(self) -> None:
        self.context.pop()
        if self.context.game.paused:
            self.context.send({"type": "resume"})
