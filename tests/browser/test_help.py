"""A newcomer's help on a phone, and a child's game in pictures."""

from playwright.sync_api import expect

from tests.browser.phones import check_view, control, picture, tap
from tests.running import eventually

ASK = "What can I do now?"


def test_help_greys_what_is_not_possible_and_leaves_when_the_race_starts(running, phone):
    running.new_game("path", ["Ann", "Bo"])
    page = phone("Ann", size=(320, 640))
    tap(page, ASK)
    sheet = page.get_by_role("dialog")
    expect(sheet.locator(".greyed").first).to_contain_text("Start the turn first.")
    sheet.get_by_text("Setting up the table").tap()
    expect(sheet.get_by_text("Lay out the board")).to_be_visible()
    picture(page, "help")
    check_view(page)
    running.send("start")
    expect(sheet).to_have_count(0)
    expect(control(page, ASK)).to_be_disabled()
    running.send("time_up")
    expect(control(page, ASK)).to_be_enabled()
    expect(sheet).to_have_count(0)


def test_one_tap_seats_a_child_whose_game_is_in_pictures(running, phone):
    running.new_game("scores", ["Kim", "Ann"])
    page = phone("Kim", view="new/path", size=(320, 640))
    tap(page, "Kim is a child")
    page.locator("summary", has_text="Kim").tap()
    tap(page, "Frog")
    picture(page, "path-child-set-up")
    check_view(page)
    tap(page, "Start the game")
    eventually(lambda: running.game["kind"] == "path")
    seats = [(p["size"], p["seconds"], p["animal"]) for p in running.game["players"]]
    assert seats == [(4, 90, "frog"), (6, 30, "rabbit")]

    each = {"Kim": {"child": True}}
    running.new_game("path", ["Kim", "Ann"], cards={"Kim": "a2 b2:wolf c2"}, each=each)
    tv = phone(view="tv", joined=False, size=(1280, 720))
    running.send("start")
    running.send("step", direction="right")
    for screen in (page, tv):
        expect(screen.locator(".pawn .animal")).to_be_visible()
        expect(screen.locator("[data-space=b2] .remedy")).to_have_attribute("data-action", "bone")
        expect(screen.locator(".portrait").get_by_role("img", name="Rabbit")).to_be_visible()
    picture(page, "path-child")
    picture(tv, "path-child-tv")
