"""A touch counts only for the control that the finger was aimed at."""

import pytest
from playwright.sync_api import expect

from companion.games.fields import fold
from tests.browser.clumsy import DoubleTapper, caught_up, look, pace
from tests.browser.phones import tap, visit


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
    assert folded == [fold(name) for name in names]
