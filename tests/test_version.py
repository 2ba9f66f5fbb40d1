import tomllib
from pathlib import Path

import pytest

from companion.cli import main


def test_the_version_is_the_projects(capsys):
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"companion {project['version']}\n"
