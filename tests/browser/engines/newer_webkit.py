"""Times the page's stream in Debian 13's WebKit, which holds back a fetch as Safari 26.4 does.

    sudo .venv/bin/python -m tests.browser.engines.newer_webkit

Afterwards, WEBKITWEBDRIVER=(the path that it prints) runs the journeys in that WebKit too.
"""

import os
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.browser.engines import drivers
from tests.browser.engines.phone import Phone
from tests.running import Running, eventually
from trial import debian

ROUNDS = 10
LATE_MS = 200
# Notes when each state arrives: in the page's own stream, and in one that is read with fetch.
# The fault needs a busy reader, so that one rests after each part. It shows that WebKit has it.
_LISTEN = """
window.arrived = { page: {}, fetch: {} };
return fetch("/ui/stream").then(({ body }) => {
  page.listen("frame", ({ state }) => (arrived.page[state.seq] ??= Date.now()));
  const reader = body.getReader();
  const take = ({ value }) => {
    const text = new TextDecoder().decode(value);
    for (const [, seq] of text.matchAll(/"seq": ?(\\d+)/g)) arrived.fetch[seq] ??= Date.now();
    if (value) setTimeout(() => reader.read().then(take, () => {}), 50);
  };
  reader.read().then(take);
});"""


def install():
    """Gives a program that starts the WebDriver inside a root of Debian 13."""
    root = debian.CACHE / "trixie-webkit"
    if not root.exists():
        with debian.making(root) as draft:
            debian.run("cp", "--archive", debian.bootstrap("trixie"), draft)
            packages = "webkit2gtk-driver fonts-dejavu-core"
            install = f"apt-get install -qq --no-install-recommends {packages} >/dev/null"
            debian.inside(draft, f"apt-get update -qq; {install}")
    program = root / "driver"
    (root / "etc/hosts").touch()
    program.write_text("""#!/usr/bin/env -S unshare --mount sh -e
root=$(dirname "$0")
for path in /dev /proc /tmp /etc/hosts /etc/nsswitch.conf; do mount --rbind $path "$root$path"; done
exec chroot "$root" WebKitWebDriver "$@"
""")
    program.chmod(0o755)
    return program


def last_move(phone, box):
    """How many milliseconds after the last of three quick commands each reader has it."""
    box.send("go")
    box.send("go")
    seq, sent = box.send("go")["seq"], time.time() * 1000
    read = "const [seq] = arguments; return [arrived.page[seq], arrived.fetch[seq]]"
    time.sleep(0.3)  # asking the browser might itself wake a reader
    eventually(lambda: all(phone.run(read, seq)))
    return [max(0, round(arrived - sent)) for arrived in phone.run(read, seq)]


def main():
    os.environ["WEBKITWEBDRIVER"] = str(install())
    print(f"WEBKITWEBDRIVER={os.environ['WEBKITWEBDRIVER']}")
    with (
        TemporaryDirectory(dir="/tmp") as home,
        drivers.webkit(Path(home)) as driver,
        Running(Path(home, "data")) as box,
    ):
        print("WebKitGTK", driver.capabilities["browserVersion"])
        box.new_game("timer", [])
        box.send("start")
        phone = Phone(driver, box)
        phone.open()
        phone.run(_LISTEN)
        page, fetch = zip(*(last_move(phone, box) for _ in range(ROUNDS)), strict=True)
    for reader, delays in (("The page", page), ("A fetch", fetch)):
        late = sum(delay > LATE_MS for delay in delays)
        print(f"{reader}: {late} of {ROUNDS} over {LATE_MS} ms. In ms:", *sorted(delays))
    return median(page) > LATE_MS


if __name__ == "__main__":
    sys.exit(main())
