import pytest

from tests.firmware_notes.pico import Pico


@pytest.fixture
def pico(tmp_path):
    pico = Pico(tmp_path)
    yield pico
    pico.power_off()
