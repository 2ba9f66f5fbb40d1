"""Checks the dice camera, its light and its focus, through the process that the box uses."""

import queue
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from companion.core.errors import GameError
from companion.core.messages import joined, msg
from companion.dice.camera.port import Event, Status
from companion.dice.camera_link.process import CameraProcess
from hardware.findings import Finding, State

_AGAIN = msg("Then run this again. docs/camera.md has more.")
_CAMERA, _LIGHT, _FOCUS = msg("camera"), msg("camera light"), msg("camera focus")


def check_camera(source: str, data_dir: Path) -> Iterator[Finding]:
    events: queue.SimpleQueue[Event] = queue.SimpleQueue()
    with closing(CameraProcess(source, data_dir, events.put)) as camera:
        camera.start()
        # The supervisor gives up on a reader that stays silent, so this ends.
        while not isinstance(status := events.get(), Status) or status.state == "starting":
            pass
        try:
            found = camera.checkup().result()  # a black picture is the light's fault
        except GameError as error:
            why = error.message if status.state == "ok" else status.text
            yield Finding(
                _CAMERA, "failed", why, joined([msg("Mend that, or name another source."), _AGAIN])
            )
            return
    yield Finding(
        _CAMERA,
        "ok",
        msg(
            "{source} gives pictures of {width} x {height}.",
            source=source,
            width=found.width,
            height=found.height,
        ),
    )
    if found.light_fault:
        state: State = "warning" if status.state == "ok" else "failed"
        yield Finding(_LIGHT, state, msg("The light will not do."), found.light_fault)
    else:
        yield Finding(_LIGHT, "ok", msg("The tray is well lit."))
    if not found.dice:
        fix = joined([msg("Put some dice in the tray."), _AGAIN])
        yield Finding(_FOCUS, "skipped", msg("No die is in sight to judge it by."), fix)
    elif found.focus_fault:
        yield Finding(_FOCUS, "warning", msg("The dice are hard to see."), found.focus_fault)
    else:
        yield Finding(_FOCUS, "ok", msg("The dice in the tray are sharp, and large enough."))
