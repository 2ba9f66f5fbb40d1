import json

import pytest

from tests.cards import ANN, BO, ann_wins, known_paths

GUARDED = [
    ("POST", "/api/games"),
    ("POST", "/api/commands"),
    ("POST", "/api/panel/press"),
    ("GET", "/api/panel/oled.png"),
    ("GET", "/api/join"),
    ("POST", "/api/settings"),
    ("POST", "/api/history"),
    ("POST", "/api/history/current/resume"),
    ("DELETE", "/api/history/current"),
    ("GET", "/api/history/current/record"),
    ("GET", "/api/backup"),
    ("POST", "/api/restore"),
    ("POST", "/ui/seat"),
    ("POST", "/ui/rematch"),
    ("DELETE", "/ui/question"),
    ("POST", "/ui/library/path"),
]


def frames(response):
    lines = response.iter_lines()
    return (json.loads(next(lines)[5:]) for line in lines if line == "event: frame")


def first_frame(phone):
    with phone.stream("GET", "/ui/stream") as response:
        return next(frames(response))


def test_anyone_may_watch_but_changing_needs_the_code(running):
    known_paths(running)
    stranger = running.phone(joined=False)
    assert stranger.get("/api/state").json() == running.state
    assert {stranger.request(*route, json={}).status_code for route in GUARDED} == {403}
    assert running.phone().post("/api/commands", json={"type": "start"}).status_code == 200


def test_a_forwarded_request_is_not_loopback(running):
    assert running.http.get("/api/join", headers={"Forwarded": "for=phone"}).status_code == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "elsewhere.example"},
        {"Host": "localhost.elsewhere.example"},
        {"Host": "192.0.2.7:8080"},
    ],
)
def test_a_foreign_origin_or_host_is_refused_even_from_loopback(running, headers):
    assert running.http.get("/api/state", headers=headers).status_code == 403


@pytest.mark.parametrize("host", ["localhost", "Companion.local:8080", "companion", "[::1]:8080"])
def test_the_box_answers_to_its_own_names(running, host):
    headers = {"Host": host, "Origin": f"http://{host}"}
    assert running.http.get("/api/state", headers=headers).status_code == 200


def test_wrong_codes_slow_down_the_guesser_alone(running):
    guesser, right = running.phone("guesser", joined=False), f"Bearer {running.code}"

    def attempt(code):
        return guesser.get("/api/join", headers={"Authorization": code}).status_code

    assert [attempt("Bearer x") for _ in range(6)] == [403] * 5 + [429]
    assert attempt(right) == 429
    assert running.phone("guest").get("/api/join").status_code == 200
    running.wait(5)
    assert [attempt("Bearer x"), attempt(right)] == [403, 429]
    running.wait(10)
    assert attempt(right) == 200


def test_only_the_guides_phone_gets_the_card_and_a_new_code_takes_it_away(running):
    known_paths(running)
    ann, bo = running.phone("ann"), running.phone("bo")
    ann.post("/ui/seat", json={"name": "Ann"})
    bo.post("/ui/seat", json={"name": "Bo"})
    assert ANN not in json.dumps(first_frame(ann))
    assert ANN not in json.dumps(first_frame(running.phone("bo", joined=False)))
    with bo.stream("GET", "/ui/stream") as response:
        heard = frames(response)
        assert ANN in json.dumps(next(heard)["you"])
        running.on_table(running.box.engine.preferences.new_code)
        assert next(heard)["you"]["secret"] is None
    assert bo.get("/api/join").status_code == 403


def test_nothing_that_a_phone_can_read_gives_an_unfinished_games_paths_away(running):
    known_paths(running)
    running.send("start")
    running.send("step", direction="right")
    running.send("step", direction="down")
    running.send("undo")
    running.send("time_up")
    shelved = running.http.get("/api/history/current").json()["id"]
    routes = ["/api/state", "/api/history", f"/api/history/{shelved}", "/api/history.csv"]
    routes += ["/ui/lobby", "/ui/library/path", f"/api/history/{shelved}/record"]
    phone = running.phone()
    seen = [phone.get(route).text for route in routes] + [json.dumps(first_frame(phone))]
    running.new_game("timer", [])
    seen += [phone.get(route).text for route in routes]
    for space in {*ANN.split(), *BO.replace(":wolf", "").split()} - {"a1", "a4"}:
        assert not [text for text in seen if f'"{space}' in text or f" {space}" in text]


def test_a_finished_game_is_exported_without_a_press(running):
    ann_wins(running)
    assert ANN in running.phone().get("/api/history/current/record").text


@pytest.mark.parametrize("route", ["/api/backup", "/api/history/current/record"])
def test_secrets_leave_the_box_once_for_each_real_press(running, route):
    known_paths(running)
    phone, other = running.phone("one"), running.phone("two")
    assert phone.get(route).status_code == 403
    assert "A phone asks" in running.words
    running.wait(1)
    phone.post("/api/panel/press", json={"button": "go"})
    assert phone.get(route).status_code == 403
    running.press("go")
    assert [client.get(route).status_code for client in (other, phone, phone)] == [403, 200, 403]


def test_a_taken_seat_changes_hands_only_with_a_real_press(running):
    known_paths(running)
    first, second = running.phone("one"), running.phone("two")
    first.post("/ui/seat", json={"name": "Bo"})
    assert second.post("/ui/seat", json={"name": "Bo"}).status_code == 409
    take_over = {"name": "Bo", "take_over": True}
    assert second.post("/ui/seat", json=take_over).status_code == 403
    running.allow()
    assert second.post("/ui/seat", json=take_over).status_code == 200
    assert (first_frame(first)["you"]["seat"], first_frame(second)["you"]["seat"]) == (None, 1)


def test_the_table_can_say_no(running):
    phone = running.phone()
    phone.get("/api/backup")
    running.press("back")
    assert "said no" in phone.get("/api/backup").json()["error"]
    assert "A phone asks" not in running.words


def test_only_the_phone_that_asked_can_take_its_question_back(running):
    asker, other = running.phone("one"), running.phone("two")
    asker.get("/api/backup")
    other.delete("/ui/question")
    assert "A phone asks" in running.words
    asker.delete("/ui/question")
    assert "A phone asks" not in running.words


def test_giving_up_drops_a_yes_but_not_a_no(running):
    phone = running.phone()
    phone.get("/api/backup")
    running.allow()
    phone.delete("/ui/question")
    assert "press GO" in phone.get("/api/backup").json()["error"]
    running.press("back")
    phone.delete("/ui/question")
    assert "said no" in phone.get("/api/backup").json()["error"]


def test_a_question_waits_for_the_race_to_end_and_a_hurried_go_allows_nothing(running):
    known_paths(running, seconds=5)
    running.send("start")
    phone = running.phone()
    phone.get("/api/backup")
    running.press("right", "go")
    assert running.game["position"] == "b1"
    running.wait(5)
    running.hurry("go")
    assert phone.get("/api/backup").status_code == 403
    assert "A phone asks" in running.words


def test_a_phones_virtual_button_cannot_shut_the_box_down(running):
    running.on_table(running.box.panel.menus.offer_shut_down)
    running.phone().post("/api/panel/press", json={"button": "go"})
    assert "needs a press" in running.words
    assert not running.power.is_off
