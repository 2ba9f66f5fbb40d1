"""What a check of one part found, and what to do about it."""

from typing import Literal, NamedTuple

from companion.core.messages import Message, verbatim

NO_WORDS = verbatim("")
State = Literal["ok", "warning", "failed", "skipped"]


class Finding(NamedTuple):
    part: Message
    state: State
    detail: Message
    fix: Message = NO_WORDS

    @property
    def is_trouble(self) -> bool:
        return self.state in ("warning", "failed")
