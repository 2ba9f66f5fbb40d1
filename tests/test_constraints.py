"""constraints.txt names the versions that the tests run on, and that a box gets."""

from importlib.metadata import requires, version
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

LINES = (Path(__file__).parents[1] / "constraints.txt").read_text("utf-8").splitlines()
PINS = [Requirement(line) for line in LINES if line and not line.startswith("#")]
FROM_THE_SYSTEM = {"pillow", "setuptools"}


def applies(requirement, extra=""):
    return not requirement.marker or requirement.marker.evaluate({"extra": extra})


def needed_by(package, extra=""):
    direct = [
        each.name for each in map(Requirement, requires(package) or []) if applies(each, extra)
    ]
    return {canonicalize_name(name) for each in direct for name in (each, *needed_by(each))}


def test_every_library_that_the_box_needs_is_pinned():
    pinned = {canonicalize_name(pin.name) for pin in PINS}
    assert needed_by("tabletop-companion", "camera") - FROM_THE_SYSTEM <= pinned


def test_only_the_extra_brings_numpy_and_opencv():
    added = needed_by("tabletop-companion", "camera") - needed_by("tabletop-companion")
    assert added == {"numpy", "opencv-python-headless"}


def test_the_tests_run_on_the_pinned_versions():
    assert [
        str(pin) for pin in PINS if applies(pin) and version(pin.name) not in pin.specifier
    ] == []
