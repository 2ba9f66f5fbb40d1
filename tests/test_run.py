"""Which extras `./run` installs, in a copy whose venv only writes down what it is asked."""

import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def installed_by(tmp_path):
    for name in ("run", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    tools = ["pip", "python", "companion", "pytest", "ruff", "mypy", "lint-imports"]
    for program in [tmp_path / ".ci/lint-js", *(tmp_path / ".venv/bin" / tool for tool in tools)]:
        program.parent.mkdir(parents=True, exist_ok=True)
        program.write_text('#!/bin/bash\necho "${0##*/} ${!#}"\n')
        program.chmod(0o755)

    def run(words):
        done = subprocess.run([tmp_path / "run", *words.split()], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        asked = [line for line in done.stderr.splitlines() if line.startswith("pip ")]
        return [line.removeprefix(f"pip {tmp_path}") for line in asked]

    return run


@pytest.mark.parametrize(
    ("extras", "commands"),
    [
        ("[uvloop]", ["", "--port 1", "doctor", "bench idle", "backup see"]),
        (
            "[camera,uvloop]",
            ["see a.jpg", "teach a b c", "--camera pi", "serve --camera=pi", "camera"],
        ),
        ("[camera,uvloop]", ["bench dice photos", "bench idle camera", "camera-python -V"]),
        (
            "[test,camera,uvloop]",
            ["test", "bench", "bench touches"],
        ),  # touches are counted in a browser
        ("[lint,camera,uvloop]", ["lint"]),
    ],
)
def test_the_camera_is_installed_only_for_what_needs_it(installed_by, tmp_path, extras, commands):
    for words in commands:
        assert (installed_by(words), installed_by(words)) == ([extras], []), words
        next(tmp_path.glob(".venv/installed-*")).unlink()


def test_once_installed_it_follows_the_pinned_versions(installed_by, tmp_path):
    installed_by("camera")
    (tmp_path / "constraints.txt").write_text("numpy==9")
    assert installed_by("") == ["[camera,uvloop]"]
