"""The dice camera on a phone: a doubtful throw, teaching, and the virtual box's tray."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from companion.core.messages import msg, verbatim
from companion.dice.camera.inline import InlineCamera
from companion.engine.camera import NOT_THROWN, Face, Place, Question, ShownDie, Sight
from tests.browser.phones import check_view, control, picture, tap
from tests.fake_camera import FakeCamera
from tests.running import Running, eventually

SIZE = (390, 720)


@pytest.fixture
def with_tray(tmp_path):
    with Running(tmp_path / "tray", camera=InlineCamera) as running:
        running.box.camera._chance.seed(0)
        yield running


def shows_a_picture(page):
    expect(page.locator(".tray-picture img").last).to_have_js_property("naturalWidth", 640)


def test_a_doubtful_throw_is_changed_and_counted_or_put_aside(running, phone, tmp_path):
    words, seen = ["marker", "compass", "water"], []
    tray = InlineCamera(tmp_path, seen.append)
    tray.throw(words, words).result()
    faces = (*(Face(w, verbatim(w.title())) for w in words), Face(NOT_THROWN, msg("Not thrown")))
    dice = tuple(
        ShownDie(faces[n], n != 1, place=Place(die.x, die.y, die.width), choices=faces)
        for n, die in enumerate(seen[-1].dice)
    )
    question = Question("q1", msg("One die is hard to read."), dice)
    camera = FakeCamera(running.box.engine)
    camera.picture = lambda sight: tray.picture()
    running.new_game("trailhead", ["Ann", "Bo"])
    page = phone("Ann", size=SIZE)

    camera.show(question=question)
    expect(control(page, "Die 2: Compass, unsure")).to_have_attribute("aria-pressed", "true")
    shows_a_picture(page)
    picture(page, "camera-question")
    check_view(page)
    tap(page, "Water")
    tap(page, "Close")  # which answers nothing, and loses nothing
    tap(page, "Check")
    tap(page, "Count it")
    expect(page.locator("dialog")).to_have_count(0)
    assert camera.calls == [("answer", "q1", ["marker", "water", "water"])]

    unread = replace(dice[0], face=None, sure=False)
    camera.show(question=replace(question, id="q2", dice=(unread, *dice[1:])))
    expect(control(page, "Die 2: Compass, unsure")).to_be_visible()
    expect(control(page, "Count it")).to_be_disabled()
    tap(page, "Ignore it")
    expect(page.locator("dialog")).to_have_count(0)
    assert camera.calls[1:] == [("dismiss", "q2")]

    camera.show(sight=Sight("q3", dice, msg("Marker, compass and water."), counted=True))
    expect(page.locator(".last-throw")).to_have_text("Marker, compass and water.")
    tap(page, "Show the picture")
    shows_a_picture(page)


def test_dice_of_ones_own_are_taught_and_removed(with_tray, phone):
    name, engine = "<i>sky</i>", with_tray.box.engine
    page = phone(box=with_tray, size=SIZE)
    tap(page, "Menu")
    tap(page, "Camera")
    tap(page, "Teach: Trailhead")
    tap(page, "Next")
    tap(page, "Throw")
    expect(page.get_by_text("Seen 3 of 6")).to_be_visible()
    shows_a_picture(page)
    check_view(page)
    picture(page, "camera-teaching")
    tap(page, "Stop")
    tap(page, "Stop teaching")

    tap(page, page.get_by_text("Teach other dice"))
    page.get_by_label("Name").fill(name)
    page.get_by_label("Faces").fill(" Sun, <b>rain ,")
    check_view(page)
    tap(page, "Teach these dice")
    tap(page, "Next")
    expect(page.get_by_role("heading", name="sun")).to_be_visible()
    while (before := engine.view.camera.teaching).stage == "show":
        tap(page, "Throw")
        eventually(lambda: engine.view.camera.teaching.step != before.step)
    tap(page, "Throw")
    expect(page.locator(".die-mark")).to_have_count(3)
    expect(page.locator("[role=status] .note")).to_contain_text("The camera")
    tap(page, "Finish")
    expect(page.locator(".dice-set", has_text=name)).to_contain_text("<b>rain")
    tap(page, f"Remove: {name}")
    tap(page, "Cancel")
    assert name in [dice.name for dice in engine.view.camera.dice_sets]
    tap(page, f"Remove: {name}")
    tap(page, "Remove")
    expect(page.locator(".dice-set", has_text=name)).to_have_count(0)


def test_the_virtual_tray_throws_keeps_dice_and_reads_a_photograph(with_tray, phone):
    def give(data):
        with page.expect_file_chooser() as chooser:
            tap(page, "Read a photograph")
        chooser.value.set_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": data})

    def next_sight(last=None):
        eventually(lambda: engine.view.camera.sight and engine.view.camera.sight.id != last)
        return engine.view.camera.sight

    engine = with_tray.box.engine
    with_tray.new_game("trailhead", ["Ann", "Bo"])
    with_tray.send("reveal", water=1)
    page = phone("Ann", box=with_tray, size=SIZE, view="box")
    tap(page, "Throw")
    first = next_sight()
    shows_a_picture(page)
    tap(page, "Keep die 1", exact=False)
    check_view(page)
    tap(page, "Throw")
    second = next_sight(first.id)
    assert sorted(die.thrown for die in second.dice) == [False, True, True]

    give(b"not a picture")
    expect(page.locator(".note.bad")).to_contain_text("not a picture")
    give(with_tray.http.get("/ui/camera/picture").content)
    assert len(next_sight(second.id).dice) == 3
    expect(page.locator(".note.bad")).to_have_count(0)
