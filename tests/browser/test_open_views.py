"""A view that is open follows the box, and keeps the reader's place."""

import pytest
from playwright.sync_api import expect

from companion.storage.libraries import with_libraries
from tests.browser.clumsy import caught_up
from tests.browser.phones import tap, visit

FOCUS = "document.activeElement.ariaLabel ?? document.activeElement.innerText"


@pytest.mark.parametrize("rules", with_libraries(), ids=lambda rules: rules.kind)
def test_a_broken_library_says_so_and_can_go_back_to_the_original(running, phone, rules):
    page, file = phone(), running.folder / rules.library.file
    file.write_text("[[oops")
    visit(page, f"library/{rules.kind}")
    expect(page.locator(".note.bad")).to_contain_text(file.name)
    tap(page, "Go back to the original")
    tap(page, "Cancel")
    assert file.read_text() == "[[oops"
    tap(page, "Go back to the original")
    tap(page, "Go back")
    expect(page.locator(f".game-{rules.kind}")).to_be_visible()
    expect(page.locator(".note.bad")).to_have_count(0)
    assert file.with_suffix(".old-1.toml").read_text() == "[[oops"


def test_an_open_library_follows_another_phones_edits(running, phone):
    page = phone(view="library/trailhead")
    card = {"deck": "green", "name": "Tall Hat", "card": {"cost": 2}}
    running.http.post("/ui/library/trailhead", json=card).raise_for_status()
    expect(page.get_by_text("Tall Hat")).to_be_visible()
    running.http.post("/ui/library/trailhead", json={"reset": True}).raise_for_status()
    expect(page.get_by_text("Tall Hat")).to_have_count(0)


def test_history_follows_a_rename_and_a_deletion_elsewhere(running, phone):
    running.new_game("trailhead", ["Ann", "Bo"])
    shelved = running.http.get("/api/history/current").json()["id"]
    running.new_game("trailhead", ["Cy", "Di"])
    page = phone(view="history")
    running.send("rename", player="Cy", name="Cyril")
    expect(page.get_by_text("Cyril and Di")).to_be_visible()
    running.http.delete(f"/api/history/{shelved}").raise_for_status()
    expect(page.get_by_text("Ann and Bo")).to_have_count(0)


def test_settings_shows_a_new_join_code(running, phone):
    page = phone(view="settings", local=True)
    expect(page.locator("p.code")).to_be_visible()
    running.on_table(running.box.engine.preferences.new_code)
    expect(page.locator("p.code")).to_have_text(f"{running.code[:3]} {running.code[3:]}")


def test_deleting_the_game_in_play_warns_and_tells_the_others(running, phone):
    running.new_game("trailhead", ["Ann", "Bo"])
    ann, bo = phone("Ann"), phone("Bo")
    tap(ann, "Whole log")
    tap(ann, "Delete")
    expect(ann.get_by_role("dialog")).to_contain_text("It is being played")
    tap(ann, "Delete")
    expect(bo.get_by_role("alert")).to_have_text("The game was deleted.")


def test_the_keyboard_keeps_its_place_on_joining_sitting_and_changing_players(running, phone):
    def press(name):
        page.get_by_role("button", name=name, exact=True).press("Enter")

    running.new_game("trailhead", ["Ann", "Bo", "Cy"])
    page = phone(joined=False, shared=False)
    page.get_by_label("Join code").press_sequentially(running.code)
    expect(page.locator("section:focus")).to_contain_text("Who are you?")
    press("Ann")
    expect(page.locator(".turn")).to_be_focused()
    visit(page, "new/trailhead")
    press("Move Cy earlier")
    assert page.evaluate(FOCUS) == "Move Cy earlier"
    press("Remove Cy")
    assert page.evaluate(FOCUS) == "Bo"
    press("Add Cy")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Add a player")).to_be_focused()


def test_the_page_stays_scrolled_through_moves_and_sheets(running, phone):
    running.new_game("timer", ["Ann", "Bo", "Cy"])
    running.send("start")
    page = phone(size=(390, 400))
    page.evaluate("scrollTo(0, 150)")
    running.send("go")
    caught_up(page, running)
    page.get_by_role("button", name="Rules").dispatch_event("click")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert page.evaluate("scrollY") == 150


def test_a_name_is_the_same_with_either_apostrophe(running, phone):
    running.new_game("trailhead", ["O'Neil", "Bo"])
    page = phone(view="new/trailhead")
    page.get_by_label("Add a player").fill("o’neil")
    tap(page, "Add")
    expect(page.get_by_role("alert")).to_contain_text("already playing")


def test_a_tv_fits_five_players_and_breaks_no_name(running, phone):
    names = ["Alexandria", "Bartholomew", "Christopher", "Maximiliane", "Wilhelmina"]
    running.new_game("timer", names)
    running.send("start")
    page = phone(view="tv", joined=False, size=(1920, 1080))
    assert page.evaluate("document.documentElement.scrollHeight") == 1080
    cut = "names => names.filter((name) => name.scrollWidth > name.clientWidth).length"
    assert page.locator(".chip bdi").evaluate_all(cut) == 0
