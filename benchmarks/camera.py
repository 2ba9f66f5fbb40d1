"""The camera's real process on a stand-in for rpicam-vid: its cost when idle and while reading."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from benchmarks import child
from benchmarks.child import Child
from benchmarks.figures import Row

_IDLE_S = 30


@contextmanager
def box_with_camera(work: Path, scene: str) -> Iterator[tuple[Child, int]]:
    """The box, and the id of its camera's process. `scene` is "still" or "throws"."""
    from benchmarks.fake_rpicam import film  # needs the extra `camera`

    (work / "bin").mkdir(parents=True)
    film(work / "film", scene)
    program = work / "bin/rpicam-vid"
    program.write_text(
        f'#!/bin/sh\nexec "{sys.executable}" -m benchmarks.fake_rpicam "{work}/film"\n'
    )
    program.chmod(0o755)
    with (
        mock.patch.dict(os.environ, PATH=f"{program.parent}{os.pathsep}{os.environ['PATH']}"),
        child.box(work / "box", "--camera", "pi") as box,
    ):
        for _ in range(600):
            if box.ask("camera_status") == "ok":
                break
            time.sleep(0.1)
        else:
            raise RuntimeError("The camera did not start.")
        children = Path(f"/proc/{box.pid}/task").glob("*/children")
        (reader,) = (int(pid) for file in children for pid in file.read_text().split())
        yield box, reader


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def memory_row(pid: int) -> Row:
    status = Path(f"/proc/{pid}/status").read_text()
    mib = int(status.partition("VmHWM:")[2].split()[0]) / 1024
    return Row("The camera's process, peak memory", f"{mib:.0f} MiB", "", "≤ 150 MiB", mib <= 150)


def idle_row(work: Path) -> Row:
    with box_with_camera(work, "still") as (_, reader):
        time.sleep(3)
        before = cpu_seconds(reader)
        time.sleep(_IDLE_S)
        share = (cpu_seconds(reader) - before) / _IDLE_S
    return Row("Watching an idle tray", f"{share:.1%} of a core", "", "≤ 5%", share <= 0.05)
