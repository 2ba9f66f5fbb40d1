"""Things that a phone may do only once somebody has pressed a real button on the box."""

from dataclasses import dataclass

from companion.core.errors import GameError
from companion.core.listeners import Listeners
from companion.core.messages import Message, msg
from companion.engine.loop import Alarm, Loop

_ASK_FOR_S = 45
_ANSWER_STANDS_S = 30


class NeedsPress(GameError):
    """Try again once the box has been pressed."""


class Busy(NeedsPress):
    """The box is asking about another phone."""


class Declined(GameError):
    pass


@dataclass(frozen=True)
class Request:
    who: str
    what: Message  # in words for the OLED: "take over Bo's seat"
    subject: str = ""  # whatever else the press is tied to, such as a game's id


class Approvals:
    """One question at a time, so that it is plain what a press allows."""

    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self.asking: Request | None = None
        self.on_change = Listeners[[]]()
        self._answers: dict[Request, tuple[bool, float]] = {}
        self._expiry: Alarm | None = None

    def require(self, request: Request) -> None:
        """Returns once for each press that allowed it. Otherwise it asks the table, and raises."""
        now = self._loop.now()
        self._answers = {key: answer for key, answer in self._answers.items() if answer[1] > now}
        if request in self._answers:
            if not self._answers[request][0]:
                raise Declined(msg("The table said no on the box."))
            del self._answers[request]
            return
        if self.asking is None:
            self._ask(request)
        if self.asking != request:
            raise Busy(msg("The box is asking about another phone. Try again in a moment."))
        raise NeedsPress(
            msg("To {what}, press GO on the box itself, then try again.", what=request.what)
        )

    def answer(self, allowed: bool) -> None:
        if self.asking:
            self._answers[self.asking] = allowed, self._loop.now() + _ANSWER_STANDS_S
            self._ask(None)

    def withdraw(self, who: str) -> None:
        """They gave up. A yes that they never collected must not allow their next try."""
        self._answers = {
            request: (allowed, until)
            for request, (allowed, until) in self._answers.items()
            if request.who != who or not allowed
        }
        if self.asking and self.asking.who == who:
            self._ask(None)

    def _ask(self, request: Request | None) -> None:
        if self._expiry:
            self._expiry.cancel()
        if request:
            self._expiry = self._loop.at(self._loop.now() + _ASK_FOR_S, lambda: self._ask(None))
        self.asking = request
        self.on_change()
