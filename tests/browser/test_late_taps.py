"""Taps that arrive late, or beside another phone's."""

from playwright.sync_api import expect

from tests.browser.clumsy import caught_up
from tests.browser.phones import held_back, settled, tap
from tests.running import eventually


def game_id(running):
    return running.http.get("/api/history/current").json()["id"]


def racing(running):
    running.new_game("timer", ["Ann", "Bo"])
    running.send("start")


def test_a_start_made_offline_does_not_replace_the_game_that_the_others_began(running, phone):
    page = phone(view="new/timer")
    page.context.set_offline(True)
    tap(page, "Start the game")
    expect(page.get_by_text("1 tap waiting.")).to_be_visible()
    racing(running)
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_contain_text("no new game was started")
    assert running.game["racing"]


def test_two_phones_that_play_again_together_start_one_game(running, phone):
    running.new_game("trailhead", ["Ann", "Bo"])
    ann, bo = phone(view="new"), phone(view="new")
    with held_back(bo, "**/ui/rematch"):
        tap(bo, "Trailhead again", exact=False)
        tap(ann, "Trailhead again", exact=False)
        expect(ann.get_by_role("button", name="Undo")).to_be_visible()
        started = game_id(running)
    expect(bo.get_by_role("button", name="Undo")).to_be_visible()
    expect(bo.locator(".toast:not(.bad)")).to_contain_text("has just started this game")
    assert game_id(running) == started


def test_pause_wins_over_a_step_and_is_content_with_a_paused_clock(running, phone):
    racing(running)
    page = phone()
    with held_back(page, "**/api/commands"):
        tap(page, "Pause")
        running.send("go")
    eventually(lambda: running.state["timer"]["paused"])
    running.send("resume")
    caught_up(page, running)
    with held_back(page, "**/api/commands"):
        tap(page, "Pause")
        running.send("pause")
    caught_up(page, running)
    expect(page.get_by_role("alert")).to_be_empty()


def test_a_waiting_tap_shows_at_once_and_outlives_a_reload(running, phone):
    racing(running)
    page = phone()
    page.route("**/api/commands", lambda route: route.abort())
    tap(page, "GO")
    assert page.locator(".sending").is_visible()
    tap(page, "GO")
    expect(page.get_by_text("2 taps waiting.")).to_be_visible()
    page.reload()
    settled(page)
    page.unroute("**/api/commands")
    caught_up(page, running)
    page.reload()
    settled(page)
    caught_up(page, running)
    assert running.game["count"] == 2


def test_a_tap_that_a_reload_made_too_late_is_reported(running, phone):
    racing(running)
    page = phone()
    page.route("**/api/commands", lambda route: route.abort())
    tap(page, "End the turn")
    running.send("time_up")
    running.send("start")
    page.reload()
    page.unroute("**/api/commands")
    expect(page.get_by_role("alert")).to_contain_text("Somebody else got there first.")
    assert running.game["racing"]


def test_a_start_outlives_a_reload(running, phone):
    page = phone(view="new/timer")
    page.route("**/api/games", lambda route: route.abort())
    tap(page, "Start the game")
    page.reload()
    page.unroute("**/api/games")
    expect(page.get_by_role("timer")).to_be_visible()


def test_quick_taps_on_a_setting_all_count_on_a_slow_link(running, phone):
    page = phone(view="settings")
    with held_back(page, "**/api/settings"):
        for _ in range(4):
            tap(page, "Seconds a turn: more")
        expect(page.get_by_role("group", name="Seconds a turn")).to_have_text("50")
    eventually(lambda: running.http.get("/api/settings").json()["seconds"] == 50)
