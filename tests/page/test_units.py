"""Runs the page's unit tests, which are JavaScript, under Node."""

import subprocess
from pathlib import Path

import pytest

from tests import needs


@pytest.mark.parametrize(
    "file", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda f: f.name
)
def test_in_node(file):
    command = [needs.program("node"), "--test", file]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
