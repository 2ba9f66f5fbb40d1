"""How a measured process takes orders: a JSON list a line, and a JSON answer if it is asked."""

import json
import sys
import time
from pathlib import Path

ANSWER = "answer "


def take_orders(probes: object) -> None:
    for line in sys.stdin:
        wants_answer, name, *arguments = json.loads(line)
        if name == "cpu":
            result = time.process_time()
        elif name == "memory":
            result = _resident_mib()
        else:
            result = getattr(probes, name)(*arguments)
        if wants_answer:
            print(ANSWER + json.dumps(result), flush=True)


def _resident_mib() -> float:
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1024
