"""`./run trial arm`: installs, plays and tests on Arm processors, which qemu-user emulates."""

import argparse
import json
import math
import os
import re
import subprocess
import tempfile
import urllib.request
from pathlib import Path
from typing import Any

from benchmarks.child import serve_flags
from trial import arm_python
from trial.debian import PROJECT, run

_SYSTEMS = {
    "arm64-12": ("bookworm", "arm64"),
    "arm64-13": ("trixie", "arm64"),
    "armhf-13": ("trixie", "armhf"),
}
_CHECKS = ("game", "camera", "tests")
_CARD = "a1 b1 b2 c2 c3 c4 d4"
_WAY = ("right", "down", "right", "down", "down", "right")
_SAME_PLACE = 0.5  # pixels
_LEFT_OUT = (
    "--ignore=tests/browser",
    # qemu-user never returns a shrunken heap to the kernel, whatever the program does.
    "--deselect=tests/faults/test_limits.py::test_the_memory_that_refused_files_took_is_given_back",
)


def main(args: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="./run trial arm",
        description="Tries the box on emulated Arm processors.",
        epilog="Other arguments go to pytest.",
        allow_abbrev=False,
    )
    parser.add_argument("--system", action="append", choices=_SYSTEMS, help="default: all")
    parser.add_argument("--check", action="append", choices=_CHECKS, help="default: all")
    asked, for_pytest = parser.parse_known_args(args)
    os.environ.pop("COMPANION_RUN", None)  # it would start the camera on this machine's Python
    results = []
    for name in asked.system or _SYSTEMS:
        suite, architecture = _SYSTEMS[name]
        whole = architecture == "arm64"  # OpenCV and uvloop have no wheels for armhf
        print(f"== {name}", flush=True)
        extras = ["test", "camera", "uvloop"] if whole else []
        python = arm_python.installed(suite, architecture, extras)
        about = "import platform as p; print(p.machine(), 'Python', p.python_version())"
        results.append((True, f"{name}: installed from wheels, {run(python, '-c', about).strip()}"))
        for check in asked.check or _CHECKS:
            if check == "game":
                passed, words = _play(python)
            elif not whole:
                continue
            elif check == "camera":
                passed, words = _compare_readings(python)
            else:
                passed, words = _test(python, for_pytest)
            print(words, flush=True)
            results.append((passed, f"{name}: {words}"))
    print("", *(f"{'ok    ' if ok else 'FAILED'} {words}" for ok, words in results), sep="\n")
    return int(not all(passed for passed, _ in results))


def _play(python: Path) -> tuple[bool, str]:
    """A whole path game, by the box's buttons."""
    with tempfile.TemporaryDirectory() as folder:
        command = [str(python.with_name("companion")), *serve_flags(Path(folder))]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as box:
            try:
                lines = (re.search(r"http://127\.0\.0\.1:\d+/", line) for line in box.stdout or ())
                if not (found := next(filter(None, lines), None)):
                    return False, "the box did not start"

                def api(path: str, body: object = None) -> Any:
                    data = None if body is None else json.dumps(body).encode()
                    with urllib.request.urlopen(f"{found[0]}api/{path}", data, 120) as answer:
                        return json.load(answer)

                options = {"size": 4, "seconds": 600, "cards": {"Ann": _CARD}}
                api("games", {"game": "path", "players": ["Ann"], "options": options})
                api("panel/press", {"button": "start"})
                for direction in _WAY:
                    api("panel/press", {"button": direction})
                    state = api("panel/press", {"button": "go"})
                history = api("history")
            finally:
                box.terminate()
    winners = [[p["name"] for p in game["players"] if p["won"]] for game in history["games"]]
    screen = state["devices"]["oled"]
    passed = (winners, screen, box.returncode) == ([["Ann"]], "ok", 0)
    return passed, f"a path game: winners {winners}, OLED {screen}, exit status {box.returncode}"


def _compare_readings(python: Path) -> tuple[bool, str]:
    from trial import arm_readings  # it needs the extra `camera`

    with tempfile.TemporaryDirectory() as folder:
        files = arm_readings.draw_pictures(Path(folder))
        here = arm_readings.read(files)
        there = json.loads(run(python, arm_readings.__file__, *files))
    if list(map(len, here)) != list(map(len, there)):
        return False, f"the camera found other dice: {there}, against this machine's {here}"
    pairs = [pair for both in zip(here, there, strict=True) for pair in zip(*both, strict=True)]
    same = sum(list(ours[:2]) == theirs[:2] for ours, theirs in pairs)
    doubts = sum(ours[0] is None for ours, _ in pairs)
    apart = max(math.dist(ours[2:], theirs[2:]) for ours, theirs in pairs)
    return same == len(pairs) and apart < _SAME_PLACE, (
        f"the camera read {same} of {len(pairs)} dice as this machine does ({doubts} in doubt), "
        f"at most {apart:.3f} pixels apart"
    )


def _test(python: Path, arguments: list[str]) -> tuple[bool, str]:
    os.environ["TEST_PATIENCE_S"] = "300"  # emulated, one reading of the dice takes seconds
    pytest = [str(python), "-m", "pytest", "-n", "auto", "--dist", "worksteal"]
    status = subprocess.run([*pytest, *_LEFT_OUT, *arguments], cwd=PROJECT).returncode
    return status == 0, f"pytest {' '.join(arguments) or 'without a browser'}: exit status {status}"
