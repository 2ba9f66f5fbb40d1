import io
import json
from contextlib import ExitStack

import pytest
from PIL import Image

from companion.web import streams
from tests.cards import known_paths
from tests.running import eventually


def states(response):
    return (json.loads(x[5:]) for x in response.iter_lines() if x.startswith("data:"))


def test_before_the_first_game_there_is_none(running):
    state = running.state
    assert (state["seq"], state["game"], state["timer"]["running"]) == (0, None, False)
    assert state["devices"] == {"oled": "ok", "dice": "absent"}
    assert running.http.post("/api/commands", json={"type": "start"}).status_code == 409


def test_a_new_game_is_created_and_the_one_before_is_shelved(running):
    known_paths(running)
    answer = running.http.post("/api/games", json={"game": "trailhead", "players": ["Cy", "Di"]})
    assert (answer.status_code, answer.json()["seq"], answer.json()["game"]["active"]) == (
        201,
        2,
        "Cy",
    )
    games = running.http.get("/api/history").json()["games"]
    assert [game["kind"] for game in games] == ["trailhead", "path"]


@pytest.mark.parametrize(
    ("route", "body", "status", "words"),
    [
        ("commands", b'{"type": "step", "direction": "right"}', 409, "Start the clock"),
        ("commands", b'{"type": "start", "seq": 0}', 409, "got there first"),
        ("commands", b'{"type": "step", "direction": "north"}', 422, "north"),
        ("commands", b'{"type": "start", "playr": "Ann"}', 422, "playr"),
        ("commands", b'{"type": "fly"}', 422, "fly"),
        ("commands", b'{"type": ["start"]}', 422, "type"),
        ("commands", b'{"type": "start", "seq": NaN}', 422, "NaN"),
        ("commands", b"{}", 422, "needs a type"),
        ("commands", b"", 422, "JSON"),
        ("commands", b"[" * 100_000, 422, "nested"),
        ("commands", b'{"type": "\xff"}', 422, "UTF-8"),
        ("commands", b" " * 262_145, 413, "256 KiB"),
        ("games", b'{"game": "path", "players": ["\\ud800"]}', 422, "Unicode"),
        ("games", b'{"game": "path", "players": ["Ann", " ann"]}', 422, "twice"),
        ("games", b'{"game": "path", "players": [" "]}', 422, "empty"),
        ("games", b'{"game": "path", "players": ["%s"]}' % (b"x" * 41), 422, "40"),
        ("games", b'{"game": "tinners", "players": ["Ann"]}', 422, "2 to 4"),
        ("games", b'{"game": "path", "players": ["Ann"], "options": {"sise": 4}}', 422, "sise"),
        ("panel/press", b'{"button": "fire"}', 422, "fire"),
        ("settings", b'{"brightness": 9}', 422, "1 to 5"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause_and_changes_nothing(running, route, body, status, words):
    before = known_paths(running)
    answer = running.http.post(f"/api/{route}", content=body)
    assert (answer.status_code, list(answer.json())) == (status, ["error"])
    assert words in answer.json()["error"]
    assert running.state == before


def test_a_body_of_no_stated_length_stops_at_the_limit(running):
    answer = running.http.post("/api/commands", content=iter([b" " * 100_000] * 3))
    assert answer.status_code == 413


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("commands", {"type": "start", "seq": 1}),
        ("games", {"game": "timer"}),
        ("panel/press", {"button": "start"}),
    ],
)
def test_a_repeated_id_is_answered_but_applied_once_across_a_restart(running, route, body):
    known_paths(running)
    first = running.http.post(f"/api/{route}", json=body | {"id": "tap"})
    assert running.http.post(f"/api/{route}", json=body | {"id": "tap"}).json() == first.json()
    running.restart()
    before = running.state
    again = running.http.post(f"/api/{route}", json=body | {"id": "tap"})
    assert (again.status_code, again.json()) == (first.status_code, before)


def test_a_stalled_disk_gives_503_and_the_retry_counts_once(running):
    known_paths(running)
    with running.stalled_disk():
        for _ in range(2):
            tap = {"type": "start", "id": "tap"}
            answer = running.ask_as_time_passes("POST", "/api/commands", tap)
            assert (answer.status_code, running.state["timer"]["running"]) == (503, True)
    assert running.send("start", id="tap")["seq"] == 2


def test_a_request_waits_a_second_and_a_half_for_the_disk_by_the_boxs_clock(running):
    known_paths(running)
    store = running.box.store
    with running.stalled_disk():
        timeouts = store.timeouts(store.caught_up())
        assert [next(timeouts), next(timeouts)] == [1.5, 1.5]
        running.skip(1)
        assert next(timeouts) == 0.5
        running.skip(0.5)
        assert list(timeouts) == []


def test_the_stream_gives_the_state_on_connecting_and_after_each_change(running):
    with running.http.stream("GET", "/api/events") as response:
        heard = states(response)
        assert next(heard) == running.state
        assert [known_paths(running), running.send("start")] == [next(heard), next(heard)]


def test_there_is_a_limit_on_streams_and_leaving_frees_a_place(running, mocker):
    mocker.patch.object(streams, "MAX_STREAMS", 3)

    def status():
        with running.http.stream("GET", "/api/events") as response:
            return response.status_code

    with ExitStack() as phones:
        for _ in range(3):
            phones.enter_context(running.http.stream("GET", "/api/events"))
        assert status() == 429
    eventually(lambda: status() == 200)


def test_a_virtual_press_works_the_box_and_the_picture_is_the_oleds(running):
    assert running.http.post("/api/panel/press", json={"button": "start"}).json()["timer"][
        "running"
    ]
    held = running.http.post("/api/panel/press", json={"button": "start", "hold": True})
    assert held.json()["timer"]["paused"]
    png = Image.open(io.BytesIO(running.http.get("/api/panel/oled.png").content))
    assert png.tobytes() == running.picture().tobytes()
    assert png.getbbox()


def test_settings_are_kept(running):
    assert running.http.post("/api/settings", json={"sound": False}).json()["sound"] is False
    running.restart()
    assert running.http.get("/api/settings").json()["sound"] is False
    assert running.box.signals.muted


def test_the_description_lists_the_api_and_none_of_the_pages_own_routes(running):
    paths = running.http.get("/openapi.json").json()["paths"]
    assert "/api/commands" in paths
    assert all(path.startswith("/api/") for path in paths)
    assert running.http.get("/docs").status_code == 404
