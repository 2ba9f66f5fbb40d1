"""Debian's Python for an Arm processor, in a venv that runs here under qemu-user.

The venv's `python` is a script that calls qemu, so the kernel needs no binfmt entry, and a program
that starts `sys.executable` gets another emulated Python.
"""

import shlex
import tomllib
from pathlib import Path

from trial.debian import CACHE, PROJECT, making, mirror, need, remove, run

# The Cortex-A53 is a Zero 2 W's processor. qemu's default has instructions that no Pi has, and
# its pointer authentication makes Debian 13's Python ten times slower.
_QEMU = {"arm64": ["qemu-aarch64-static", "-cpu", "cortex-a53"], "armhf": ["qemu-arm-static"]}
# As on a Pi, Pillow comes from the system. PyPI has no wheel of it for armhf.
_PACKAGES = "python3,python3-pip,python3-venv,python3-pil,libstdc++6,tzdata"


def installed(suite: str, architecture: str, extras: list[str]) -> Path:
    """A Python with the project and those extras, which it has installed itself from wheels."""
    need("mmdebstrap", "qemu-user-static")
    root, venv = _unpacked(suite, architecture), CACHE / f"arm-venv-{suite}-{architecture}"
    emulator = [*_QEMU[architecture], "-L", str(root)]
    python, stamp, constraints = (
        venv / "bin/python",
        venv / "installed",
        PROJECT / "constraints.txt",
    )
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]
    needs = project["dependencies"]
    needs += [each for extra in extras for each in project["optional-dependencies"][extra]]
    wanted = f"{PROJECT}\n{needs}\n{constraints.read_text()}"
    real = root / "usr/bin/python3"
    if not venv.exists():
        with making(venv) as draft:
            run(*emulator, real, "-m", "venv", "--without-pip", "--system-site-packages", draft)
    python.unlink()
    python.write_text(
        f'#!/bin/sh\nexec {shlex.join(emulator)} -0 "$0" {shlex.quote(str(real))} "$@"\n'
    )
    python.chmod(0o755)
    if not stamp.exists() or stamp.read_text() != wanted:
        print("Installing from wheels", flush=True)
        install = ("-m", "pip", "install", "--only-binary=:all:", "--no-compile")
        # On armhf, pip learns which wheels fit from its Python's ELF header, which a script lacks.
        run(*emulator, venv / "bin/python3", *install, f"--constraint={constraints}", *needs)
        run(python, *install, "--no-deps", "--editable", PROJECT)
        stamp.write_text(wanted)
    return python


def _unpacked(suite: str, architecture: str) -> Path:
    root = CACHE / f"arm-root-{suite}-{architecture}"
    if not root.exists():
        print(f"Unpacking Python from Debian {suite} for {architecture}", flush=True)
        with making(root) as draft:
            flags = ("--variant=extract", "--skip=check/qemu", f"--arch={architecture}")
            run("mmdebstrap", *flags, f"--include={_PACKAGES}", suite, draft, *mirror())
            # qemu prefers a path in the root to this machine's own, which only libraries should do.
            remove(*(path for path in draft.iterdir() if path.name not in ("usr", "lib")))
            if not (draft / "lib").exists():
                (draft / "lib").symlink_to("usr/lib")
    return root
