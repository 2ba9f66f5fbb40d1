"""The ways by which a player might come to read a library card that is in play."""

import json

import pytest

RED, BLUE = "a1 b1 b2:wolf c2", "d4 d3"


@pytest.fixture
def ann(running):
    for name, path in (("Red", RED), ("Blue", BLUE)):
        change = {"add": {"name": name, "size": 4, "path": path}}
        running.http.post("/ui/library/path", json=change).raise_for_status()
    running.new_game("path", ["Ann"], each={"Ann": {"card": "Red"}})
    return running.phone("ann")


def solo(**options):
    return {"game": "path", "players": ["Zed"], "options": {"size": 4, **options}}


def test_another_game_with_that_card_needs_a_press_even_under_a_new_name(running, ann):
    renamed = ann.post("/ui/library/path", json={"rename": {"name": "Red", "to": "Rose"}})
    answer = ann.post("/api/games", json=solo(each={"Zed": {"card": "Rose"}}))
    assert (answer.status_code, answer.headers["X-Needs"]) == (403, "press")
    assert "b2" not in renamed.text + answer.text + ann.get("/ui/lobby").text


def test_a_deal_passes_over_it_and_an_import_cannot_name_it(ann):
    assert ann.post("/api/games", json=solo(library=True)).json()["game"]["start"] == "d4"
    answer = ann.post("/api/history", content=json.dumps(solo(each={"Zed": {"card": "Red"}})))
    assert answer.status_code == 422
    assert "no card called" in answer.text


@pytest.mark.parametrize("options", [{"seed": 7}, {"cards": {"Zed": "a1 b1 c1"}}])
def test_a_program_may_start_the_same_game_again_with_paths_of_its_own(ann, options):
    assert [ann.post("/api/games", json=solo(**options)).status_code for _ in range(2)] == [201] * 2
