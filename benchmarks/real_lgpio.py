"""What the real lgpio costs while nothing happens, and how soon it sounds a press."""

import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks import child
from benchmarks.child import Child, Client, Phones
from benchmarks.figures import Row, median, ratio_row
from hardware.gpio.signals import ASLEEP_S, READY_S

_LGPIO = "lgpio==0.2.2.0"
_UNTUNED = "lgpio left to itself"
_IDLE_S = 10
_IN_PLAY, _AFTER_SILENCE = 60, 9

_chance = Random(0)


class _Figures(NamedTuple):
    idle: float  # the share of a core
    writes: float  # a second, to the silent buzzer's pin
    in_play: list[float]
    after_silence: list[float]


def measure(work: Path) -> list[Row]:
    environment = _build(work)
    ours = _run(work, "ours", environment)
    untuned = _run(work, "untuned", environment | {"UNTUNED": "1"})
    return [
        Row(
            "Idle CPU with real lgpio and 8 phones",
            f"{ours.idle:.2%} of a core ({ours.idle / untuned.idle:.2f}×)",
            f"{untuned.idle:.2%}, {_UNTUNED}",
            "",
            None,
        ),
        Row(
            "Writes a second to the silent buzzer's pin",
            f"{ours.writes:,.0f}",
            f"{untuned.writes:,.0f}, {_UNTUNED}",
            "",
            None,
        ),
        _delay_row("in play", ours.in_play, untuned.in_play),
        _delay_row("after a silence", ours.after_silence, untuned.after_silence),
    ]


def _delay_row(when: str, ours: list[float], untuned: list[float]) -> Row:
    what = f"GO's edge to the buzzer's first edge with real lgpio, {when}, median"
    return ratio_row(what, median(ours), median(untuned), None, _UNTUNED)


def _build(work: Path) -> dict[str, str]:
    """lgpio is kept out of the venv, where the box and the doctor would find it."""
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--target", str(work), _LGPIO]
    # Where it has no wheel, PYPI has it build its own C library. That takes swig.
    subprocess.run(install, env=os.environ | {"PYPI": "1"}, check=True)
    source, chip = Path(__file__).with_name("fake_gpiochip.c"), work / "chip.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-O2", "-o", chip, source], check=True)
    (work / "gpiochip0").touch()
    return {"LD_PRELOAD": str(chip), "PYTHONPATH": str(work)}


def _run(work: Path, name: str, environment: dict[str, str]) -> _Figures:
    flags = [str(work), *child.serve_flags(work / name)]
    with child.started("lgpio_box", *flags, environment=environment) as box:
        box.ask("start", {"game": "timer", "options": {"seconds": 600}})
        with Phones(box.port).reading():
            time.sleep(1)
            in_play = [_press(box, 0.12) for _ in range(_IN_PLAY)]
            time.sleep(READY_S)
            after_silence = [_press(box, READY_S + 0.3) for _ in range(_AFTER_SILENCE)]
            Client(box.port).timed("/api/commands", {"type": "pause"})
            time.sleep(READY_S + ASLEEP_S + 0.5)
            cpu, writes = box.ask("cpu"), box.ask("buzzer")[1]
            time.sleep(_IDLE_S)
            cpu, writes = box.ask("cpu") - cpu, box.ask("buzzer")[1] - writes
            Client(box.port).timed("/api/commands", {"type": "resume"})
            time.sleep(READY_S + ASLEEP_S + 1)
            _press(box, 0.3)  # the slowest cycle must not swallow a tone
    return _Figures(cpu / _IDLE_S, writes / _IDLE_S, in_play, after_silence)


def _press(box: Child, seconds: float) -> float:
    """How long GO took to sound."""
    box.ask("buzzer")
    began = time.monotonic()
    box.press("go", seconds + _chance.uniform(0, 0.01))
    give_up = time.monotonic() + 1
    high, _, rose_at = box.ask("buzzer")
    while high and time.monotonic() < give_up:  # a busy machine ends the tone late
        high = box.ask("buzzer")[0]
    if high or not rose_at:
        raise RuntimeError("A press made no sound, or left the buzzer's pin high.")
    return float(rose_at - began)
