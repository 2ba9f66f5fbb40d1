import json

import pytest

from companion.web import answers, streams
from tests.languages import dotted

pytestmark = pytest.mark.usefixtures("dots_language")
GERMAN = {"Accept-Language": "de-CH,de;q=0.9,en;q=0.8"}


def frames(response):
    lines = response.iter_lines()
    return (json.loads(next(lines)[5:]) for line in lines if line == "event: frame")


def test_two_phones_read_their_own_languages_at_once(running):
    running.new_game("timer", ["Ann", "Bo"])
    running.send("rename", player="Bo", name="Cy")
    running.restart()  # so that the first line of the log comes from the disk
    with (
        running.phone("a").stream("GET", "/ui/stream") as english,
        running.phone("b").stream("GET", "/ui/stream", headers=GERMAN) as german,
    ):
        phones = frames(english), frames(german)
        for phone in phones:
            next(phone)
        running.send("rename", player="Ann", name="Di")
        plain, dots = (next(f for f in phone if f["table"]["news"]) for phone in phones)
    log = [line["text"] for line in plain["table"]["log"]]
    assert log == ["Ann is now called Di.", "Bo is now called Cy."]
    log = [line["text"] for line in dots["table"]["log"]]
    assert log == ["Ann ·· ··· ······ Di.", "Bo ·· ··· ······ Cy."]
    assert dots["table"]["news"]["text"] == log[0]
    assert (plain["table"]["title"], dots["table"]["title"]) == ("Timer", "·····")
    assert dots["state"]["legal"][-1] == {"command": {"type": "undo"}, "label": "····"}


def test_the_pages_answers_and_refusals_are_in_its_language(running):
    phone = running.phone()
    phone.headers.update(GERMAN)
    assert phone.get("/ui/lobby").json()["games"][0]["title"] == "·····"
    assert phone.post("/ui/rematch", json={}).json() == {
        "error": dotted("There is no earlier game to play again.")
    }
    foreign = phone.get("/ui/lobby", headers={"Origin": "http://elsewhere"})
    assert foreign.json() == {"error": dotted("Another web site may not use the box.")}
    running.new_game("timer", ["Ann"])
    running.send("rename", player="Ann", name="Di")
    assert phone.post("/ui/seat", json={"name": "Di"}).json()["legal"][-1]["label"] == "····"


@pytest.mark.parametrize(
    ("header", "title"),
    [
        ("fr, DE ; Q=0.5", "·····"),
        ("en;q=0.3, de;q=0.7", "·····"),
        ("en-GB,de", "Timer"),
        ("de;q=0", "Timer"),
        ("*", "Timer"),
        (";;q=,", "Timer"),
    ],
)
def test_a_phone_gets_the_language_that_it_likes_best(running, header, title):
    lobby = running.http.get("/ui/lobby", headers={"Accept-Language": header}).json()
    assert lobby["games"][0]["title"] == title


def test_the_api_is_english_whatever_the_header(running):
    program = running.phone()
    program.headers.update(GERMAN)
    refused = program.post("/api/commands", json={"type": "start"})
    assert refused.json() == {"error": "No game has been started."}
    running.new_game("timer", ["Ann"])
    running.send("rename", player="Ann", name="Di")
    for route in ("/api/state", "/api/history/current"):
        assert "Ann is now called Di." in program.get(route).text
    with program.stream("GET", "/api/events") as events:
        assert "Ann is now called Di." in next(events.iter_lines())


def test_english_phones_share_one_frame_which_is_never_translated(running, mocker):
    translating, serialising = mocker.spy(answers, "translate_all"), mocker.spy(streams, "in_words")
    with (
        running.phone("a").stream("GET", "/ui/stream") as first,
        running.phone("b").stream("GET", "/ui/stream") as second,
    ):
        phones = frames(first), frames(second)
        running.new_game("timer", ["Ann"])
        for phone in phones:
            next(frame for frame in phone if frame["table"]["news"])
    sent = [call.args[0] for call in serialising.call_args_list]
    assert len([frame for frame in sent if frame.get("table", {}).get("news")]) == 1
    translating.assert_not_called()
