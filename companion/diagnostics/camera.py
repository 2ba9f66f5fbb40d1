"""Checks the dice camera, its light and its focus, through the process that the box uses."""

import queue
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from companion.core.errors import GameError
from companion.dice.camera_port import Event, Status
from companion.dice.camera_process import CameraProcess
from hardware.findings import Finding, State

_AGAIN = "Then run this again. docs/camera.md has more."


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
            yield Finding("camera", "failed", why, f"Mend that, or name another source. {_AGAIN}")
            return
    yield Finding("camera", "ok", f"{source} gives pictures of {found.width} x {found.height}.")
    if found.light_fault:
        state: State = "warning" if status.state == "ok" else "failed"
        yield Finding("camera light", state, "The light will not do.", found.light_fault)
    else:
        yield Finding("camera light", "ok", "The tray is well lit.")
    if not found.dice:
        fix = f"Put some dice in the tray. {_AGAIN}"
        yield Finding("camera focus", "skipped", "No die is in sight to judge it by.", fix)
    elif found.focus_fault:
        yield Finding("camera focus", "warning", "The dice are hard to see.", found.focus_fault)
    else:
        yield Finding("camera focus", "ok", "The dice in the tray are sharp, and large enough.")
