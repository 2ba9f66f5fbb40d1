"""Eight phones: how soon they hear of a command, and what they cost in memory and CPU."""

import time
from pathlib import Path

from benchmarks import child
from benchmarks.child import Child, Client, Phones
from benchmarks.figures import Row, median, ratio_row
from benchmarks.walks import attempts, race

_COMMANDS = 600
_MANY_COMMANDS = 100_000
_WARM_UP = 1000
_IDLE_S = 20


class _Sender:
    def __init__(self, process: Child) -> None:
        self._process, self._client = process, Client(process.port)
        self._phones, self._steps = Phones(process.port), attempts([2, 5, 8])
        self.times: list[float] = []
        self._cpu = process.ask("cpu")

    def send(self) -> None:
        command = {"type": "step", "direction": next(self._steps)[0], "id": f"t{len(self.times)}"}
        began = time.monotonic()
        self._client.send("/api/commands", command)
        self._phones.wait_for_frame()
        self.times.append(time.monotonic() - began)
        self._client.answer()
        time.sleep(0.02)

    def cpu(self) -> float:
        return float(self._process.ask("cpu") - self._cpu) / len(self.times)


def fan_out(work: Path) -> list[Row]:
    with child.bare() as bare, child.box(work / "box") as box:
        box.ask("start", race())
        ours, baseline = _Sender(box), _Sender(bare)
        for _ in range(_COMMANDS):  # by turns, so that both meet the same noise
            ours.send()
            baseline.send()
        note = "bare FastAPI"
        return [
            ratio_row(
                "A command to 8 phones, median",
                median(ours.times),
                median(baseline.times),
                2,
                note,
            ),
            ratio_row(
                "CPU time for it, screen and save included", ours.cpu(), baseline.cpu(), None, note
            ),
        ]


def memory(work: Path) -> list[Row]:
    with child.bare() as bare, Phones(bare.port).reading():
        Client(bare.port).timed("/api/commands", {"type": "start"})
        baseline = bare.ask("memory")
    with child.box(work / "box") as box, Phones(box.port).reading():
        box.ask("play", 0, _WARM_UP)  # so that every game's code and screens are loaded
        Client(box.port).timed("/api/history")
        ours = box.ask("memory")
        box.ask("play", _WARM_UP, _MANY_COMMANDS)
        growth = box.ask("memory") - ours
    return [
        Row(
            "Memory with 8 phones",
            f"{ours:.1f} MiB ({ours / baseline:.2f}×)",
            f"{baseline:.1f} MiB, bare FastAPI",
            "≤ 1.55×",
            ours / baseline <= 1.55,
        ),
        Row("More after 100,000 commands", f"{growth:.1f} MiB", "", "< 8 MiB", growth < 8),
    ]


def idle(work: Path) -> list[Row]:
    with child.box(work / "box") as box:
        Client(box.port).timed("/api/games", race())
        with Phones(box.port).reading():
            time.sleep(2)
            cpu = box.ask("cpu")
            time.sleep(_IDLE_S)
            share = 100 * (box.ask("cpu") - cpu) / _IDLE_S
    return [Row("Idle CPU with 8 phones", f"{share:.2f}% of a core", "", "< 0.5%", share < 0.5)]
