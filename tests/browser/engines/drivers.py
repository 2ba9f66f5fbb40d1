"""Starts Debian's WebKit and Firefox, in which the box's name leads to loopback."""

import os
import shlex
import subprocess
from contextlib import contextmanager

from selenium import webdriver

from tests import needs

HOST = "companion.local"
_FIREFOX = {
    # It reaches loopback and nothing else.
    "network.dns.localDomains": HOST,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    # Fewer processes start sooner.
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
}


@contextmanager
def _display():
    """WebKitGTK has no headless mode."""
    command = [needs.program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1100x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


def _with_its_own_hosts(program, home):
    """A script that runs it where the box has a name, and where no DNS server is asked."""
    needs.private_mounts()
    (home / "hosts").write_text(f"127.0.0.1 localhost {HOST}\n")
    (home / "nsswitch.conf").write_text("hosts: files\n")
    script = home / "driver"
    script.write_text(f"""#!/usr/bin/env -S unshare --map-root-user --mount sh -e
for file in hosts nsswitch.conf; do mount --bind "$HOME/$file" /etc/$file; done
exec {shlex.quote(program)} "$@"
""")
    script.chmod(0o755)
    return str(script)


@contextmanager
def webkit(home):
    program = _with_its_own_hosts(needs.program("WebKitWebDriver"), home)
    with _display() as display:
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "DISPLAY": display,
            "LANG": "C.UTF-8",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no graphics card
        }
        service = webdriver.WebKitGTKService(program, env=environment)
        with webdriver.WebKitGTK(service=service) as driver:
            driver.set_window_size(390, 900)
            yield driver


@contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = needs.program("firefox", "firefox-esr", "firefox")
    options.add_argument("--headless")
    for name, value in _FIREFOX.items():
        options.set_preference(name, value)
    # Without the last, Firefox ignores where it is told to get its remote settings.
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1",
    }
    service = webdriver.FirefoxService(needs.program("geckodriver"), env=environment)
    with webdriver.Firefox(options, service) as driver:
        driver.set_window_size(390, 900)
        yield driver
