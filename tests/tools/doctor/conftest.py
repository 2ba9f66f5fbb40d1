from types import SimpleNamespace

import pytest

from tests.tools.doctor.made_up_pi import Pi


@pytest.fixture
def disk(mocker):
    disk = SimpleNamespace(f_bavail=2**20, f_frsize=4096, f_flag=0)
    mocker.patch("os.statvfs", return_value=disk)
    return disk


@pytest.fixture
def pi(tmp_path, disk):
    return Pi(tmp_path)
