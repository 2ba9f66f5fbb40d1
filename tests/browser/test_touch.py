"""A touch counts only for the control that the finger was aimed at."""

import pytest
from playwright.sync_api import expect

from companion.core.fields import normalize
from tests.browser.clumsy import DoubleTapper, caught_up, double_tap, look, pace, spot, touch
from tests.browser.phones import held_back, tap, visit
from tests.running import eventually


def test_every_control_of_the_timer_takes_a_double_tap_as_one(running, phone):
    def racing():
        running.new_game("timer", ["Ann", "Bo"])
        running.send("start")

    page = phone()
    for stage, restore in enumerate([lambda: running.new_game("timer", ["Ann", "Bo"]), racing]):
        restore()
        clumsy = DoubleTapper(page, running, restore=restore)
        clumsy.everything(stage)
    assert {"Pause", "End the turn", "Close"} <= {kind[-1] for kind in clumsy.tried}


def test_the_driver_notices_a_page_without_a_guard(running, phone):
    def unguarded(page):
        page.add_init_script("Event.prototype.stopPropagation = () => {}")

    running.new_game("timer", [])
    clumsy = DoubleTapper(phone(before=unguarded), running, skip=["(?!Rules)"])
    with pytest.raises(AssertionError, match="The second touch on"):
        clumsy.everything()


def test_quick_taps_on_go_the_arrows_and_a_stepper_all_count(running, phone):
    page = phone(view="new/timer")
    look(page)
    with pace(page, 160):
        for _ in range(3):
            tap(page, "Each turn: more")
    tap(page, "Start the game")
    tap(page, "Start")
    caught_up(page, running)
    assert running.game["seconds"] == 45
    with pace(page, 160):
        for name in ["GO"] * 4 + ["Left", "GO", "Up", "GO"]:
            tap(page, name)
    expect(page.locator(".timer-count")).to_have_text("6GOs")


def two_turns(running):
    running.new_game("timer", ["Ann", "Bo", "Cy"])
    for command in ("start", "time_up", "start", "time_up"):
        running.send(command)
    return running.state["seq"]


def test_every_control_of_the_shells_views_takes_a_double_tap_as_one(running, phone):
    running.new_game("trailhead", ["Ann", "Bo"])
    page = phone()
    for view in ("new/timer", "game/current"):
        visit(page, view)
        skip = ["Start the game", "Game record", r"\d+ s", "Rules"]
        clumsy = DoubleTapper(page, running, skip=skip, depth=1)
        clumsy.everything()
        assert clumsy.tried
    double_tap(page, "Delete")
    expect(page.get_by_role("dialog")).to_be_visible()
    assert running.game


@pytest.mark.parametrize("finger", [True, False])
def test_a_double_tap_on_undo_undoes_once_and_a_later_tap_again(running, phone, finger):
    seq, page = two_turns(running), phone()
    where = spot(page, "Undo")
    press = page.touchscreen.tap if finger else page.mouse.click
    for gap_ms, undone in [(2000, 1), (180, 1), (180, 1), (500, 2)]:
        with pace(page, gap_ms):
            press(*where)
        caught_up(page, running)
        assert running.state["seq"] == seq + undone


def test_the_keyboard_is_never_held_back(running, phone):
    seq, page = two_turns(running), phone()
    tap(page, "Undo")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    caught_up(page, running)
    assert running.state["seq"] == seq + 3


def test_an_impatient_tap_on_a_slow_link_adds_nothing(running, phone):
    seq, page = two_turns(running), phone()
    where = spot(page, "Undo")
    with held_back(page, "**/api/commands"):
        touch(page, where, after_ms=2000)
        touch(page, where, after_ms=900)
    caught_up(page, running)
    touch(page, where, after_ms=100)  # it was on its way down as the answer came
    caught_up(page, running)
    assert running.state["seq"] == seq + 1


def test_a_late_finger_does_not_press_what_has_just_come_by_itself(running, phone):
    two_turns(running)
    running.send("start")
    page = phone()
    look(page)
    running.send("time_up")
    where = spot(page, "Start")
    touch(page, where, after_ms=500)
    caught_up(page, running)
    assert not running.game["racing"]
    touch(page, where, after_ms=500)
    eventually(lambda: running.game["racing"])


def test_a_release_does_not_press_what_came_under_the_finger(running, phone):
    two_turns(running)
    page = phone()
    x, y = spot(page, "Start")
    running.send("start")
    caught_up(page, running)
    finger = page.context.new_cdp_session(page)
    down = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    finger.send("Input.dispatchTouchEvent", down)
    running.send("time_up")
    caught_up(page, running)
    look(page)
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    caught_up(page, running)
    assert not running.game["racing"]


def test_a_double_tap_removes_one_player_and_not_the_next_too(running, phone):
    running.new_game("trailhead", ["Ann", "Bo", "Cy"])
    page = phone(view="new/trailhead")
    double_tap(page, "Remove Ann")
    expect(page.locator("ol.list li")).to_have_text(["Bo", "Cy"])


def test_back_closes_a_sheet_and_then_leaves_the_view(running, phone):
    page = phone()
    visit(page, "new/timer")
    page.get_by_label("Add a player").fill("Ann")
    tap(page, "Rules")
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.get_by_label("Add a player")).to_have_value("Ann")
    tap(page, "Rules")
    tap(page, "Close")
    page.go_back()
    expect(page.get_by_text("What shall we play?")).to_be_visible()


def test_the_page_and_the_box_agree_on_which_names_are_the_same(phone):
    names = ["O’Neil", " o'NEIL ", "Straße", "STRAẞE", "ΟΔΟΣ", "οδος", "Işık", "İpek", "Zoe\u0308"]
    names += ["Ann–Marie", "ann \u00a0 marie", "“Ｂｏ”", "d´Arc", "ﬁn"]
    folded = phone().evaluate(
        "async (names) => names.map((await import('/static/names.js')).foldName)", names
    )
    assert folded == [normalize(name) for name in names]
