"""A write-through cache of the `memory` table, for small values such as the preferences."""

from typing import Any

from companion.core.fields import Json
from companion.storage import rows
from companion.storage.memory_table import BOX_KEYS
from companion.storage.store import Store


class KeyValueStore:
    """Values are replaced whole, so any thread may read them."""

    def __init__(self, store: Store, saved: Json) -> None:
        self._store, self._values = store, saved

    def get(self, key: str, default: Any = None) -> Any:
        return self._values.get(key, default)

    def set(self, **values: object) -> None:
        self._values.update(values)
        self._store.write(
            latest={f"memory {key}": rows.save_memory(key, value) for key, value in values.items()}
        )

    def restore(self, saved: Json) -> None:
        """Takes on a backup's values, bar those that belong to this box."""
        self._values = saved | {key: self._values[key] for key in BOX_KEYS if key in self._values}

    def jobs(self) -> list[rows.Job]:
        """Saves them all again."""
        return [rows.save_memory(key, value) for key, value in dict(self._values).items()]
