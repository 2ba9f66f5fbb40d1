import pytest

from companion.registry import KINDS, folder_of


@pytest.mark.parametrize("kind", KINDS)
def test_a_games_page_is_served_and_its_source_and_cards_are_not(running, kind):
    folder, route = folder_of(kind), f"/static/games/{kind}"
    files = [f for f in folder.rglob("*") if f.is_file() and "__pycache__" not in f.parts]
    assert folder / "__init__.py" in files
    for file in files:
        if file.is_relative_to(folder / "static"):
            served = running.http.get(f"{route}/{file.relative_to(folder / 'static')}")
            assert (served.status_code, served.content) == (200, file.read_bytes())
            continue
        name = file.relative_to(folder)
        for path in (name, f"..%2f{name}", f"..%2f..%2f..%2fgames/{kind}/{name}"):
            assert running.http.get(f"{route}/{path}").status_code == 404, path
        assert running.http.get(f"/static/..%2f..%2fgames/{kind}/{name}").status_code == 404
