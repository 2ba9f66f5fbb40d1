"""The dice camera's routes, and who may see what it sees."""

import json
import socket
from concurrent.futures import Future, ThreadPoolExecutor
from http.client import HTTPResponse

import pytest

from companion.core.errors import Malformed
from companion.core.messages import msg
from companion.engine.camera import Face, Place, Question, ShownDie
from companion.engine.view import News
from tests.fake_camera import FakeCamera
from tests.fake_camera_port import FakePort
from tests.running import Running

DIE = ShownDie(Face("sun", msg("Sun")), False, place=Place(0.2, 0.3, 0.1))
QUESTION = Question("q1", msg("One die is unclear."), (DIE,))
COMMANDS = {
    "answer": ({"question": "q1", "faces": ["sun", "-"]}, ("answer", "q1", ["sun", "-"])),
    "dismiss": ({"question": "q1"}, ("dismiss", "q1")),
    "teach": ({"name": " <b>/é ", "faces": ["sun"]}, ("teach", "<b>/é", ["sun"])),
    "step": ({"action": "skip", "step": 3}, ("teaching_act", "skip", 3)),
    "forget": ({"name": "../x"}, ("forget", "../x")),
    "throw": ({"keep": [0, 2]}, ("throw_in_tray", [], [0, 2])),
}


@pytest.fixture
def camera(running):
    camera = FakeCamera(running.box.engine)
    camera.show(tray=True, question=QUESTION)
    running.wait()
    return camera


def frames(stream):
    lines = (line for line in stream.iter_lines() if line.startswith("data: "))
    return (data for line in lines if "table" in (data := json.loads(line[6:])))


def test_each_command_reaches_the_camera_once_however_often_it_is_sent(running, camera):
    phone = running.phone()
    for name, (body, _call) in COMMANDS.items():
        for _ in range(2):
            assert phone.post(f"/ui/camera/{name}", json=body | {"id": name}).status_code == 204
    assert camera.calls == [call for _body, call in COMMANDS.values()]


def test_nothing_of_the_camera_is_reached_without_the_code(running, camera):
    watcher = running.phone(joined=False)
    for name, (body, _call) in COMMANDS.items():
        assert watcher.post(f"/ui/camera/{name}", json=body).status_code == 403
    assert watcher.post("/ui/camera/photograph", content=b"x").status_code == 403
    assert watcher.get(f"/ui/camera/picture?code={running.code}").status_code == 403
    assert camera.calls == []
    assert "unclear" not in running.http.get("/api/state").text
    assert "/ui/camera" not in running.http.get("/openapi.json").text


def test_only_a_joined_phone_is_told_what_the_camera_sees(running, camera):
    with (
        running.phone("ann").stream("GET", "/ui/stream") as joined,
        running.phone("bo", joined=False).stream("GET", "/ui/stream") as watching,
    ):
        ann, bo = frames(joined), frames(watching)
        die = next(ann)["table"]["camera"]["question"]["dice"][0]
        assert (die["face"]["label"], die["place"]["y"]) == ("Sun", 0.3)
        assert next(bo)["table"]["camera"] is None
        publisher = running.box.engine.publisher
        news = News(QUESTION.text, "ask", "camera")
        running.on_table(lambda: publisher.publish(news=news))
        assert next(ann)["table"]["news"]["text"] == "One die is unclear."
        assert "unclear" not in json.dumps(next(bo))


def test_a_picture_is_not_to_be_stored(running, camera):
    answer = running.phone().get("/ui/camera/picture?sight=q1")
    assert answer.headers["content-type"] == "image/jpeg"
    assert answer.content.startswith(b"\xff\xd8")
    assert "no-store" in answer.headers["cache-control"]


def test_a_malformed_request_says_what_is_wrong(running, camera):
    for name, body, says in [
        ("answer", {"faces": ["sun"]}, "needs question"),
        ("teach", {"name": "a\nb"}, "one line"),
        ("step", {"action": "next"}, "needs step"),
        ("throw", {"keep": [-1]}, "keep"),
    ]:
        answer = running.http.post(f"/ui/camera/{name}", json=body)
        assert (answer.status_code, camera.calls) == (422, [])
        assert says in answer.json()["error"]


def test_two_phones_answering_together_count_once_and_a_late_answer_is_refused(tmp_path):
    with Running(tmp_path, camera=FakePort) as running, ThreadPoolExecutor() as hands:

        def ask():
            running.wait()
            seen = running.box.camera.port.see("1", "3?", "5")
            running.wait()
            return seen.id

        def agree(phone):
            return phone.post("/ui/camera/answer", json={"question": first})

        running.new_game("trailhead", ["Ann", "Bo"])
        seq = running.send("reveal", water=1)["seq"]
        first, phones = ask(), [running.phone("ann"), running.phone("bo")]
        assert sorted(answer.status_code for answer in hands.map(agree, phones)) == [204, 409]
        assert running.state["seq"] == seq + 1
        second = ask()
        assert "settled" in agree(phones[0]).json()["error"]
        assert running.box.engine.view.camera.question.id == second


def test_a_box_with_no_camera_says_so(running):
    for answer in (
        running.http.get("/ui/camera/picture"),
        running.http.post("/ui/camera/throw", json={}),
        running.http.post("/ui/camera/photograph", content=b"x"),
    ):
        assert (answer.status_code, answer.json()["error"]) == (404, "This box has no camera.")


def test_a_photograph_is_for_the_tray_alone_and_a_bad_one_says_why(running, camera):
    def send():
        return running.http.post("/ui/camera/photograph", content=b"picture")

    assert (send().status_code, camera.calls) == (204, [("read_photograph", b"picture")])
    failed = Future()
    failed.set_exception(Malformed(msg("That is not a picture.")))
    camera.read_photograph = lambda data: failed
    assert send().json() == {"error": "That is not a picture."}
    camera.show(tray=False)
    running.wait()
    assert send().status_code == 409


def test_a_huge_photograph_is_refused_before_it_is_sent(running, camera):
    head = "POST /ui/camera/photograph HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n"
    with socket.create_connection(("127.0.0.1", running.port), timeout=10) as link:
        link.sendall(head.format(20 * 2**20 + 1).encode())
        answer = HTTPResponse(link)
        answer.begin()
        assert answer.status == 413
        assert b"20 MiB" in answer.read()
