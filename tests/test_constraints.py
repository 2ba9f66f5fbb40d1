"""constraints.txt names the versions that the tests run on, and that a box gets."""

import tomllib
from importlib.metadata import requires, version
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
LINES = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
PINS = [Requirement(line) for line in LINES if line and not line.startswith("#")]
FROM_THE_SYSTEM = {"pillow", "setuptools"}


def applies(requirement):
    return not requirement.marker or requirement.marker.evaluate({"extra": ""})


def with_their_needs(lines):
    direct = {canonicalize_name(each.name) for each in map(Requirement, lines) if applies(each)}
    return direct.union(*(with_their_needs(requires(name) or []) for name in direct))


BOX = with_their_needs(PROJECT["dependencies"])
CAMERA = with_their_needs(PROJECT["optional-dependencies"]["camera"])
UVLOOP = with_their_needs(PROJECT["optional-dependencies"]["uvloop"])


def test_every_library_that_the_box_or_its_camera_needs_is_pinned():
    pinned = {canonicalize_name(pin.name) for pin in PINS}
    assert (BOX | CAMERA | UVLOOP) - pinned - FROM_THE_SYSTEM == set()


def test_only_the_extra_brings_numpy_and_opencv():
    assert {"numpy", "opencv-python-headless"} == CAMERA - BOX


def test_the_tests_run_on_the_pinned_versions():
    assert [str(pin) for pin in PINS if version(pin.name) not in pin.specifier] == []


def test_no_library_is_chosen_by_the_processor_since_a_32_bit_pi_may_name_a_64_bit_one():
    assert [line for line in (*PROJECT["dependencies"], *LINES) if "platform_machine" in line] == []
