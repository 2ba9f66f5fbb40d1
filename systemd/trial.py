"""The installer's trial of a new release, while the old one still runs.

The box is ready before its web stack loads, so systemd alone would pass a release whose phone
page is broken. The trial is simulated, on an empty data folder, as a user with no devices.
"""

import http.client
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

_PATIENCE_SECONDS = 180  # a Zero 2 W with a slow card


def _answers(port: int, path: str) -> bool:
    link = http.client.HTTPConnection("127.0.0.1", port, timeout=10)
    try:
        link.request("GET", path)
        return link.getresponse().status == 200
    except (OSError, http.client.HTTPException):
        return False
    finally:
        link.close()


def _serves(box: subprocess.Popen[bytes], port: int) -> bool:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while box.poll() is None and time.monotonic() < deadline:
        if _answers(port, "/api/state"):
            return _answers(port, "/")
        time.sleep(0.25)
    return False


def main(program: str, settings: str) -> int:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as said:
        copy = Path(folder, "settings.toml")
        shutil.copyfile(settings, copy)
        shutil.chown(folder, "nobody")
        command = [program, "serve", "--simulate", "--host", "127.0.0.1", "--port", str(port)]
        with subprocess.Popen(
            [*command, "--data-dir", f"{folder}/data", "--config", copy],
            cwd=folder,
            env={"HOME": folder, "LANG": "C.UTF-8"},
            user="nobody",
            group="nogroup",
            extra_groups=[],
            stdout=said,
            stderr=said,
        ) as box:
            try:
                if _serves(box, port):
                    return 0
            finally:
                box.kill()
        said.seek(0)
        sys.stderr.write(said.read().decode(errors="replace").replace(str(copy), settings))
        return 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
