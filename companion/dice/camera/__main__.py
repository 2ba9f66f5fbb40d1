"""Starts the camera's process: `python -m companion.dice.camera FOLDER SOURCE PLAYED`.

Requests come on standard input and answers go to standard output. It leads a process group, so
that rpicam-vid ends with it.
"""

import faulthandler
import os
import queue
import signal
import sys
import threading
from contextlib import suppress
from functools import partial
from pathlib import Path

from companion.dice.camera.requests import received, send

_NICENESS = 10


def main(folder: str, source: str, played: str) -> None:
    _give_way()
    answers = os.fdopen(os.dup(1), "wb")
    # FFmpeg and libjpeg would print a line for each flawed frame.
    sys.stderr = os.fdopen(os.dup(2), "w", buffering=1)
    faulthandler.enable(sys.stderr)
    for number in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), number)
    inbox: queue.SimpleQueue[object] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(inbox,), daemon=True).start()
    try:
        from companion.dice.camera.process import run  # slow, so at the low priority

        run(Path(folder), source or None, bool(played), inbox, partial(send, answers))
    except BrokenPipeError:
        pass
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
    _end()


def _give_way() -> None:
    """To the buttons for the processor, and to the game if memory runs out."""
    with suppress(OSError):  # it may already be lower, and only Linux has that file
        os.setpriority(os.PRIO_PROCESS, 0, max(_NICENESS, os.getpriority(os.PRIO_PROCESS, 0)))
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")


def _listen(inbox: queue.SimpleQueue[object]) -> None:
    """The pipe closes however the service ends, which this notices even if the reader hangs."""
    for item in received(sys.stdin.buffer):
        inbox.put(item)
    _end()


def _end() -> None:
    if os.getpgrp() == os.getpid():
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
