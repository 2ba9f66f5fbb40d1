"""The real `companion serve`, with its fake pins and OLED open to the test that started it.

Each line of input is a button to press, or empty; each is answered with a line of JSON. So is the
end of the program.
"""

import json
import os
import sys
import threading
import time

from companion import cli
from hardware.gpio import signals
from hardware.gpio.fake import FakePins
from hardware.oled.fake import FakeBus

SLOW_TO_LOAD = {"fastapi", "starlette", "uvicorn", "pydantic", "companion.core.rules"}
BUZZER = 12
made = {}
seen = {}
answers = os.fdopen(os.dup(1), "w", buffering=1)


def keep(kind):
    make = kind.__init__

    def make_and_keep(self, *args, **more):
        make(self, *args, **more)
        made[kind] = self

    kind.__init__ = make_and_keep


def has_a_picture():
    bus = made.get(FakeBus)
    return bool(bus and bus.image().getbbox())


def watch_imports(event, args):
    if event == "import" and args[0] in SLOW_TO_LOAD and "lit_first" not in seen:
        seen["lit_first"] = has_a_picture()


def answer():
    now = {"lit": has_a_picture(), "buzzing": bool(made[FakePins].level(BUZZER))}
    print(json.dumps(seen | now), file=answers)


def obey():
    with open(0, "rb", buffering=0) as lines:
        for line in lines:
            if button := line.decode().strip():
                made[FakePins].down(button)
                time.sleep(0.05)  # longer than a bounce
                made[FakePins].up(button)
            answer()


if __name__ == "__main__":
    os.dup2(2, 1)
    if SLOW_TO_LOAD & set(sys.modules):
        seen["lit_first"] = False
    keep(FakeBus)
    keep(FakePins)
    sys.addaudithook(watch_imports)
    # A start signal that lasts, so that a stop is sure to come mid-beep.
    signals.SIGNALS["start"] = (signals.SIGNALS["start"][0]._replace(ms=600_000),)
    threading.Thread(target=obey, daemon=True).start()
    status = cli.main(sys.argv[1:])
    answer()
    sys.exit(status)
