"""What a check of one part found, and what to do about it."""

from typing import Literal, NamedTuple

State = Literal["ok", "warning", "failed", "skipped"]


class Finding(NamedTuple):
    part: str
    state: State
    detail: str
    fix: str = ""

    @property
    def is_trouble(self) -> bool:
        return self.state in ("warning", "failed")
