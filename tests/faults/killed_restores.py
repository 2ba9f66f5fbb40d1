"""Restores FILE into copies of FOLDER named 0, 1 and so on, each killed one step later."""

import os
import shutil
import signal
import sys
from itertools import count
from pathlib import Path

from companion.engine.offline import restore_from


def restore_until(step, file, folder):
    steps = count()

    def watch(event, details):
        removes = event in ("os.remove", "os.rmdir") and Path(details[0]).parent == folder
        if (removes or event == "os.rename") and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(watch)
    restore_from(file, folder)


if __name__ == "__main__":
    file, folder = map(Path, sys.argv[1:])
    for step in count():
        copy = shutil.copytree(folder, folder.with_name(str(step)))
        if os.fork() == 0:
            restore_until(step, file, copy)
            os._exit(0)
        if (status := os.waitstatus_to_exitcode(os.wait()[1])) != -signal.SIGKILL:
            sys.exit(status)
