"""From a process's start to its first picture, and to buttons that work."""

import subprocess
import sys
import time
from pathlib import Path

from benchmarks.child import serve_flags
from benchmarks.figures import Row, median, ratio_row

_RUNS = 15
_STOP = "print('at', time.monotonic(), time.process_time(), flush=True); os._exit(0)"
_WEB_STACK = f"import os, time, fastapi, uvicorn; {_STOP}"
# The real command line, stopped when one of its methods returns.
_UNTIL = f"""
import os, sys, time
from {{module}} import {{owner}}
original = {{owner}}.{{method}}
def stop(self):
    original(self)
    {{also}}
    {_STOP}
{{owner}}.{{method}} = stop
from companion.cli import main
main(sys.argv[1:])
"""
_FIRST_FRAME = _UNTIL.format(
    module="hardware.oled.display", owner="Oled", method="pump", also="assert self.status == 'ok'"
)
_BUTTONS_WORK = _UNTIL.format(
    module="companion.app.service",
    owner="Service",
    method="start",
    also="self.box.loop.call(int).result()",
)


def _run(script: str, *flags: str) -> tuple[float, float]:
    began = time.monotonic()
    output = subprocess.run(
        [sys.executable, "-c", script, *flags], stdout=subprocess.PIPE, text=True, check=True
    )
    at, cpu = next(line for line in output.stdout.splitlines() if line.startswith("at ")).split()[
        1:
    ]
    return float(at) - began, float(cpu)


def until_buttons_work(folder: Path) -> float:
    return _run(_BUTTONS_WORK, *serve_flags(folder))[0]


def first_frame(work: Path) -> list[Row]:
    runs = [(_run(_FIRST_FRAME, *serve_flags(work)), _run(_WEB_STACK)) for _ in range(_RUNS + 1)]
    del runs[0]  # it may have had to compile
    wall, cpu = ([median([run[side][kind] for run in runs]) for side in (0, 1)] for kind in (0, 1))
    note = "importing fastapi and uvicorn"
    return [
        ratio_row("Process start to first OLED frame", wall[0], wall[1], 0.5, note),
        ratio_row("CPU time for it", cpu[0], cpu[1], None, note),
    ]
