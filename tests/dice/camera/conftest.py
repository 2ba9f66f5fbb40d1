import cv2
import pytest

from companion.dice.camera.examples import Examples
from companion.dice.camera.reader import Reader

cv2.setNumThreads(1)


@pytest.fixture
def reader():
    return Reader()


@pytest.fixture
def examples(tmp_path):
    return Examples(tmp_path / "data")
