"""The guest's root and disk. All of it is made without emulation, and what can be is cached."""

import hashlib
import shutil
import tomllib
from pathlib import Path
from shlex import join

from trial.debian import CACHE, PROJECT, bootstrap, inside, making, remove, run

FIRST_RELEASE = "0ae7d56"

_SCRIPTS = PROJECT / "trial/pi"
_NEEDED = ("README.md", "pyproject.toml", "constraints.txt", "companion", "hardware", "systemd")


def share_the_project(to: Path) -> None:
    """Today's files, committed or not, with the first release's in `first-release/`."""
    first = to / "first-release"
    first.mkdir(parents=True, exist_ok=True)
    for name in (*_NEEDED, "trial", "tests/samples/1"):
        if (PROJECT / name).is_dir():
            bytecode = shutil.ignore_patterns("__pycache__")
            shutil.copytree(PROJECT / name, to / name, ignore=bytecode, dirs_exist_ok=True)
        else:
            shutil.copy(PROJECT / name, to)
    archive = to.with_suffix(".tar")
    # Root may not own the clone.
    git = ("git", "-c", f"safe.directory={PROJECT}", "-C", PROJECT)
    run(*git, "archive", "--output", archive, FIRST_RELEASE)
    run("tar", "--extract", "--file", archive, "--directory", first, "--exclude", "tests")


def bare_root(suite: str, project: Path, root: Path) -> Path:
    """A Pi that has never seen the box, with the wheels that the installer will ask for."""
    pi = _pi(suite)
    _copy(pi, root)
    _copy(_wheels(suite, pi, project), root / "wheels")
    return root


def stocked_root(suite: str, project: Path, root: Path) -> Path:
    """The same with the box's libraries in place: emulated, pip would take many minutes on them."""
    pi = _pi(suite)
    wheels = _wheels(suite, pi, project)
    stocked = _cached(f"{suite}-stocked", pi.name, wheels.name, *_texts("stock.sh"))
    if not stocked.exists():
        print("Installing the libraries", flush=True)
        with making(stocked) as draft:
            _copy(pi, draft)
            shared = {"/pi": _SCRIPTS, "/wheels": wheels}
            inside(draft, "bash /pi/stock.sh", online=False, shared=shared)
    _copy(stocked, root)
    return root


def install_the_first_release(root: Path, project: Path) -> None:
    """By its own installer. It is then given the games and settings that it once saved."""
    script = """
        bash /source/trial/pi/stand_ins.sh
        /source/first-release/systemd/install &>/install.log || { tail /install.log && exit 1; }
        systemctl stop tabletop-companion
        rm /usr/local/sbin/* /var/lib/tabletop-companion/*
        cp /source/tests/samples/1/data/* /var/lib/tabletop-companion
        cp /source/tests/samples/1/settings.toml /etc/tabletop-companion"""
    inside(root, script, online=False, shared={"/source": project})


def make_disk(root: Path, folder: Path) -> None:
    """Turns the root into the files that `Machine` boots."""
    folder.mkdir(exist_ok=True)
    (root / "usr/sbin/policy-rc.d").unlink()
    for name in ("vmlinuz", "initrd.img"):
        shutil.copyfile(root / name, folder / name)
    remove(folder / "root.img")
    run("mke2fs", "-q", "-t", "ext4", "-d", root, folder / "root.img", "4G")
    remove(root)


def _cached(name: str, *inputs: str) -> Path:
    """Its place in the cache. One that was made from other inputs is dropped."""
    path = CACHE / f"{name}-{hashlib.sha256(repr(inputs).encode()).hexdigest()[:8]}"
    remove(*(old for old in CACHE.glob(f"{name}-*") if old != path))
    return path


def _copy(folder: Path, to: Path) -> None:
    remove(to)
    run("cp", "--archive", folder, to)


def _texts(*scripts: str) -> list[str]:
    return [(_SCRIPTS / name).read_text() for name in scripts]


def _pi(suite: str) -> Path:
    scripts = {"/pi": _SCRIPTS}
    base = _cached(f"{suite}-base", *_texts("base.sh"))
    if not base.exists():
        with making(base) as draft:
            _copy(bootstrap(suite), draft)
            print("Adding a kernel and NetworkManager", flush=True)
            inside(draft, "bash /pi/base.sh", shared=scripts)
    built = _cached(f"{suite}-built", base.name, *_texts("build.sh", "pi_board.c"))
    if not built.exists():
        print("Building gpio-sim, an I2C bus and lgpio", flush=True)
        with making(built) as draft:
            _made_in_a_copy(base, "bash /pi/build.sh", scripts, "built", draft)
    pi = _cached(f"{suite}-pi", built.name, *_texts("furnish.sh"))
    if not pi.exists():
        with making(pi) as draft:
            _copy(base, draft)
            inside(draft, "bash /pi/furnish.sh", online=False, shared=scripts | {"/built": built})
    return pi


def _wheels(suite: str, pi: Path, project: Path) -> Path:
    listed = tomllib.loads((project / "pyproject.toml").read_text())
    wanted = listed["build-system"]["requires"] + listed["project"]["dependencies"]
    for extra in ("camera", "uvloop"):
        wanted += listed["project"]["optional-dependencies"][extra]
    wheels = _cached(f"{suite}-wheels", *wanted, (project / "constraints.txt").read_text())
    if not wheels.exists():
        print("Fetching the wheels", flush=True)
        script = f"""
            {{ apt-get update && apt-get install --yes python3-venv; }} &>/dev/null
            rm /etc/pip.conf
            python3 -m venv /venv
            /venv/bin/pip download --quiet --only-binary :all: --dest /wheels \\
              --constraint /source/constraints.txt {join(wanted)}"""
        with making(wheels) as draft:
            _made_in_a_copy(pi, script, {"/source": project}, "wheels", draft)
    return wheels


def _made_in_a_copy(root: Path, script: str, shared: dict[str, Path], made: str, to: Path) -> None:
    copy = CACHE / "workshop"
    _copy(root, copy)
    inside(copy, script, shared=shared)
    (copy / made).rename(to)
    remove(copy)
