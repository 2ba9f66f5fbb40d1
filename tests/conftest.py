import logging
import os
import shutil

import pytest

from companion import languages
from companion.tools.simulation import Simulation
from tests.languages import install_dots
from tests.running import Running

_MEMORY = "/dev/shm"


def pytest_configure():
    """Keeps the tests' folders in memory, if there is room and their scripts may run there.

    A shared disk can stall for seconds, and a box on the real clock then rightly answers 503.
    """
    roomy = os.access(_MEMORY, os.W_OK) and shutil.disk_usage(_MEMORY).free > 4 * 2**30
    if roomy and not os.statvfs(_MEMORY).f_flag & os.ST_NOEXEC:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", _MEMORY)


@pytest.fixture
def box(tmp_path):
    """The whole box on mock pins, a fake bus and a virtual clock."""
    simulation = Simulation(tmp_path / "data")
    yield simulation
    simulation.close()


@pytest.fixture
def running(tmp_path):
    """The same with real threads, and its page on a loopback port. Its clock is still virtual."""
    with Running(tmp_path / "data") as running:
        yield running


@pytest.fixture(scope="session")
def _locales(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locales")
    install_dots(folder)
    return folder


@pytest.fixture
def dots_language(_locales, monkeypatch):
    """Gives the box a language called "de", in which each English letter is a dot."""
    monkeypatch.setattr(languages, "LOCALES", _locales)
    return languages.translations_for(["de"])


@pytest.fixture(autouse=True)
def _no_swallowed_faults(request, caplog):
    """The box survives a part that throws, so a test would not notice one without this."""
    yield
    if not request.node.get_closest_marker("faulty"):
        logged = caplog.get_records("call")
        faults = [r for r in logged if r.exc_info and r.levelno >= logging.ERROR]
        assert not [r for r in faults if r.name.startswith("companion")], caplog.text
