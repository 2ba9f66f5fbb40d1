"""The program as a user gets it: installed outside the checkout."""

import os
import shutil
import site
import subprocess
import sys
from pathlib import Path

import pytest

from companion.registry import KINDS
from tests import needs
from tests.running import Process

ROOT = Path(__file__).parent.parent


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


def files(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def source(tmp_path):
    """A copy, so that the test needs no commit and leaves no build in the checkout."""
    copy = tmp_path / "source"
    for name in ("companion", "hardware"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    return copy


def from_a_wheel(source, pip):
    run(*pip, "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", source / "dist", source)
    return next((source / "dist").glob("*.whl"))


def from_git(source, _pip):
    git = [needs.program("git"), "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]):
        run(*git, *step, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [from_a_wheel, from_git])
def test_it_serves_its_page_fonts_and_data_outside_the_checkout(tmp_path, source, package):
    pip, target = [sys.executable, "-m", "pip"], tmp_path / "installed"
    flags = ["--no-deps", "--no-build-isolation", "--no-index", "--no-compile", "--target", target]
    run(*pip, "install", *flags, package(source, pip))
    for name in ("companion", "hardware"):
        assert files(target / name) == files(source / name)
    assert len(list(target.glob("companion/dice/camera/models/*.onnx"))) == 2
    shutil.rmtree(source)
    # With -S Python reads no .pth file, so the checkout itself cannot be imported.
    path = os.pathsep.join([str(target), *site.getsitepackages()])
    program = [sys.executable, "-S", target / "bin/companion"]
    environment = os.environ | {"PYTHONPATH": path}
    with Process(tmp_path / "data", program=program, env=environment, cwd=tmp_path) as box:
        assert f"Join code:       {box.code}" in box.printed
        assert "<title>" in box.http.get("/").text
        for kind in KINDS:
            box.new_game(kind, ["Zoë", "Дмитрий", "美咲"])
            assert box.http.get(f"/static/games/{kind}/index.js").status_code == 200
            assert box.http.get("/api/panel/oled.png").status_code == 200


def test_a_second_copy_on_the_same_folder_refuses_to_start(tmp_path):
    with Process(tmp_path) as first:
        command = [sys.executable, "-m", "companion", "serve", "--simulate", "--data-dir", tmp_path]
        second = subprocess.run(command, capture_output=True, text=True, timeout=60)
        assert (second.returncode, "already running" in second.stderr) == (1, True)
        assert first.new_game("timer", [])["seq"] == 1
