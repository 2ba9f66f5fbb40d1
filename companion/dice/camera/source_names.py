"""What a camera's SOURCE names, and what can be told of it without OpenCV."""

import os
from pathlib import Path

from companion.core.messages import Message, msg

PI = "pi"


def resolved(source: str, folder: Path) -> str:
    """`pi`, or a path that holds wherever the working directory is."""
    source = source.strip()
    return PI if source.lower() == PI else str((folder / os.path.expanduser(source)).absolute())


def is_video(source: str) -> bool:
    return os.path.isfile(source)


def is_device(source: str) -> bool:
    """One that is unplugged is known by its folder. /dev/shm holds ordinary files."""
    among_devices = source.startswith("/dev/") and not source.startswith("/dev/shm/")
    return not is_video(source) and (among_devices or Path(source).is_char_device())


def source_fault(source: str) -> Message | None:
    if source == PI:
        import shutil  # not before the OLED is lit

        if shutil.which("rpicam-vid"):
            return None
        return msg(
            "A Pi camera needs rpicam-vid. Install it with: sudo apt install rpicam-apps-lite"
        )
    if is_device(source):
        if os.path.exists(source):
            return None
        return msg("There is no camera at {device}. Plug it in.", device=source)
    if is_video(source):
        return None
    return msg(
        "{source} is no camera. Give pi, a device such as /dev/video0, or a video file.",
        source=source,
    )
