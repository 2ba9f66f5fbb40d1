"""`companion dice`: shows what a reader sends and how it was understood. No game is touched."""

import signal
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress

from companion.core.dice import Throw
from companion.core.errors import Refused
from companion.dice.throws import filter_noise, to_throw
from companion.games.tinners.rules.board import CUBES, MAX_PIPS
from companion.games.tinners.rules.dice import pips_of
from companion.games.trailhead.rules.dice import faces_of
from companion.games.trailhead.rules.state import FACES
from hardware.reader.driver import Heard, Reader, Status, usb_ports
from hardware.reader.protocol import Dropped, Hello, Roll, answer

_IDS_KEPT = 1024
_IMPOSSIBLE = (
    f"Not a possible roll. Send three of {', '.join(FACES)} (ROLL may send fewer), "
    f"or {' '.join(f'{die}=N' for die in CUBES)} with N up to {MAX_PIPS}."
)


class Monitor:
    """Answers as a box would that wants every possible roll."""

    def __init__(
        self,
        port: str | None,
        pip_faces: Mapping[int, str],
        show: Callable[[str], object],
        *,
        find_ports: Callable[[], Iterable[str]] = usb_ports,
    ) -> None:
        self._pip_faces, self._show = pip_faces, show
        self.reader = Reader(
            port, self._on_line, self._on_status, filter_noise=filter_noise, find_ports=find_ports
        )
        self._answered: deque[tuple[str, str | None]] = deque(maxlen=_IDS_KEPT)
        self._greeting: Heard | None = None

    def _on_status(self, status: Status) -> None:
        self._greeting = None
        self._show(status.detail)

    def _on_line(self, heard: Heard) -> None:
        if heard == self._greeting:
            return
        # As Python would write the bytes, so that noise cannot steer the terminal.
        self._show(f"< {repr(heard.raw)[2:-1]}")
        match heard.message:
            case Hello():
                self._greeting = heard
                self._show("    A greeting. Its repeats are not shown.")
            case Dropped(why):
                self._show(f"    Dropped: {why}.")
            case Roll() as roll:
                self._on_roll(heard.port, roll)

    def _on_roll(self, port: str, roll: Roll) -> None:
        answered, key = dict(self._answered), (roll.id or "").lower()
        if key in answered:
            self._show("    A repeat of that id: answered again, not counted again.")
            refusal = answered[key]
        else:
            meanings = _meanings(to_throw(roll, self._pip_faces))
            refusal = None if meanings else _IMPOSSIBLE
            for meaning in meanings or ["Not a possible roll."]:
                self._show(f"    {meaning}")
            if key:
                self._answered.append((key, refusal))
        if roll.id:
            self.reader.answer(port, roll.id, refusal)
            self._show(f"> {answer(roll.id, refusal).decode().rstrip()}")


def watch(port: str | None, pip_faces: Mapping[int, str]) -> int:
    """Runs until it is interrupted, or nobody reads what it prints."""
    watching = True

    def show(text: str) -> None:
        nonlocal watching
        try:
            print(text, flush=True)
        except BrokenPipeError:
            watching = False

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    reader = Monitor(port, pip_faces, show).reader
    with suppress(KeyboardInterrupt):
        show("Rolls shown here are answered, but count in no game. Ctrl-C stops.")
        while watching:
            reader.step(wait=True)
    reader.close()
    show(f"Lines dropped: {reader.dropped}.")
    return 0


def _meanings(throw: Throw) -> list[str]:
    meanings = []
    with suppress(Refused):
        kind = "final dice" if throw.final else "one throw"
        meanings.append(f"Trailhead, {kind}: {', '.join(faces_of(throw))}.")
    with suppress(Refused):
        dice = ", ".join(f"{die} {pips}" for die, pips in pips_of(throw).items())
        meanings.append(f"Tinners' Trail: {dice}.")
    return meanings
