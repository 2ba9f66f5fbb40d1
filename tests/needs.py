"""Programs that some tests need. A user's machine may lack them; CI may not."""

import os
import shutil
import subprocess

import pytest


def program(name, *commands):
    """Its path, from the variable of that name (MICROPYTHON, CHROMIUM) or the first on PATH."""
    variable = name.upper().replace("-", "_")
    for candidate in (os.environ.get(variable), *(commands or [name])):
        if candidate and (path := shutil.which(candidate)):
            return path
    return _lacking(f"{name} is not installed. Put it on PATH, or name it with {variable}=...")


def private_mounts():
    if subprocess.call([program("unshare"), "--map-root-user", "--mount", "true"]):
        _lacking("This machine does not let `unshare` make private mounts.")


def _lacking(message):
    if os.environ.get("CI"):
        pytest.fail(message)
    pytest.skip(message)
