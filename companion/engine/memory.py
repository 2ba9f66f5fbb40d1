"""The small things that the box keeps: preferences, the join code, regulars and last set-ups."""

import re
import secrets
from concurrent.futures import Future
from dataclasses import asdict, dataclass
from typing import Any

from companion.core.fields import Json, normalize
from companion.core.rules import DEFAULT_SECONDS
from companion.registry import KINDS
from companion.session.commands import CommandHistory
from companion.storage import rows
from companion.storage.remembered import PREFERENCES
from companion.storage.store import Store

_MAX_REGULARS = 24
_UNNAMED = re.compile(r"Player \d")


@dataclass(frozen=True)
class Preferences:
    sound: bool = True
    brightness: int = 4
    facing: int = 0  # degrees clockwise that the box is turned from the board's "up"
    seconds: int = DEFAULT_SECONDS


def unnamed(count: int) -> list[str]:
    """The seats of a game that is set up on the box."""
    return [f"Player {number}" for number in range(1, count + 1)]


def _with_option(setup: Json, key: str, value: object) -> Json:
    options = setup.get("options", {})
    return setup | {"options": options | {key: value}} if key in options else setup


class Memory:
    """Changed on the table's thread only. Values are replaced whole, so any thread may read."""

    def __init__(self, store: Store, saved: Json) -> None:
        self._store, self._values = store, saved
        if "code" not in saved:
            self.new_code()

    def get(self, key: str, default: Any = None) -> Any:
        return self._values.get(key, default)

    def set(self, key: str, value: object) -> Future[None]:
        return self._store.write(latest=self.jobs({key: value}))

    def jobs(self, values: Json) -> dict[str, rows.Job]:
        """Takes the values on, and leaves saving them to the caller, along with something else."""
        self._values.update(values)
        return {f"memory {key}": rows.save_memory(key, value) for key, value in values.items()}

    def replace(self, values: Json, but: tuple[str, ...]) -> None:
        """For values that are saved already."""
        self._values = values | {key: self._values[key] for key in but if key in self._values}

    def all_jobs(self) -> dict[str, rows.Job]:
        return self.jobs(dict(self._values))

    @property
    def preferences(self) -> Preferences:
        return Preferences(**self.get("preferences", {}))

    def prefer(self, changes: Json) -> Future[None]:
        before = asdict(self.preferences)
        chosen = before | PREFERENCES.read(changes, "settings")
        values: Json = {"preferences": chosen}
        if chosen["seconds"] != before["seconds"]:  # or a remembered set-up would overrule it
            values["setups"] = [
                _with_option(setup, "seconds", chosen["seconds"])
                for setup in self.get("setups", [])
            ]
        return self._store.write(latest=self.jobs(values))

    @property
    def code(self) -> str:
        return str(self.get("code"))

    def new_code(self) -> Future[None]:
        while (code := f"{secrets.randbelow(10**6):06}") == self.get("code"):
            pass
        return self.set("code", code)

    @property
    def regulars(self) -> list[str]:
        """Most recent first."""
        return list(self.get("regulars", []))

    def last_setup(self, kind: str | None = None) -> Json | None:
        """The request for a rematch, of that game or of the last one. It may hold secrets."""
        setups: list[Json] = [setup for setup in self.get("setups", []) if setup["game"] in KINDS]
        return next((setup for setup in setups if kind in (None, setup["game"])), None)

    def note_players(self, play: CommandHistory) -> None:
        if not play.rules.kept:
            return
        kind, names = play.rules.kind, list(play.state.names)
        again = {"game": kind, "players": names, "options": play.rules.again(play.state)}
        setups = [again, *(setup for setup in self.get("setups", []) if setup["game"] != kind)]
        named = [name for name in names if not _UNNAMED.fullmatch(name)]
        others = [name for name in self.regulars if normalize(name) not in map(normalize, named)]
        regulars = (named + others)[:_MAX_REGULARS]
        self._store.write(latest=self.jobs({"setups": setups, "regulars": regulars}))
