"""The timer alone, on phones."""

from playwright.sync_api import expect

from tests.browser.clumsy import caught_up, double_tap, spot, touch
from tests.browser.phones import check_view, control, picture, tap


def test_the_timer_counts_down_and_its_go_card_counts(running, phone):
    page, tv = phone(view="new/timer"), phone(view="tv", joined=False, size=(1280, 720))
    tap(page, "60 s")
    tap(page, "Each turn: less")
    check_view(page)
    tap(page, "Start the game")
    expect(page.get_by_role("timer")).to_contain_text("55")
    expect(page.get_by_role("button", name="GO", exact=True)).to_be_disabled()
    tap(page, "Start")
    for name in ("GO", "Left", "GO"):
        tap(page, name)
    expect(tv.locator(".timer-count")).to_have_text("2GOs")
    running.press("go")
    expect(page.locator(".timer-count")).to_have_text("3GOs")
    assert running.game["direction"] == "left"
    running.wait(12)
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Space")
    expect(page.locator(".timer-count")).to_have_text("4GOs")
    picture(page, "timer-page")
    check_view(page)
    check_view(tv)
    tap(page, "Pause")
    expect(tv.get_by_role("timer")).to_have_text("43Paused")
    expect(tv.locator(".tv-turn")).to_have_text("Paused.")
    tap(page, "Resume")
    expect(page.get_by_text("The clock is running.")).to_be_visible()
    running.wait(44)
    expect(page.locator(".turn")).to_contain_text("Time is up")
    expect(page.locator(".timer-count")).to_have_text("4GOs last turn")


def test_turns_go_round_named_players(running, phone):
    names = ["<i>Ann</i>", "W" * 40]
    running.new_game("timer", names)
    second = phone(names[1])
    for name in ("Start", "GO", "End the turn"):
        tap(second, name)
    expect(second.get_by_role("heading", name="Your turn")).to_be_visible()
    expect(second.locator(".scoreboard li")).to_have_text([f"{names[0]}1", f"{names[1]}0"])
    tap(second, "Rules")
    expect(second.get_by_role("dialog")).to_contain_text("sand timer")


def test_a_clumsy_table_keeps_its_turns_and_its_count(running, phone):
    running.new_game("timer", ["Ann", "Bo"])
    page = phone(size=(320, 500))
    double_tap(page, "Start", running)
    expect(control(page, "Down")).to_be_in_viewport(ratio=0.99)
    go = spot(page, "GO")
    page.route("**/api/commands", lambda route: route.abort())
    for _ in range(7):
        touch(page, go, after_ms=160)
    page.unroute("**/api/commands")
    caught_up(page, running)
    for name, count in (("Undo", 6), ("Redo", 7)):
        double_tap(page, name, running)
        assert running.game["count"] == count

    double_tap(page, "Pause", running)
    assert running.game["waiting"] == "The clock is paused."
    double_tap(page, "Resume", running)
    double_tap(page, "End the turn", running)
    assert (running.game["active"], running.game["racing"]) == ("Bo", False)


def test_the_tv_holds_six_players_with_their_names_whole(running, phone):
    names = ["Christopher", "Maximiliana", "Grandma Josephine", "Bartholomew", "Ann", "W" * 40]
    running.new_game("timer", names)
    running.send("start")
    tv = phone(view="tv", joined=False, size=(1920, 1080))
    picture(tv, "timer-tv")
    assert tv.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [1920, 1080]
    shapes = tv.locator(".scoreboard bdi").evaluate_all(
        "(all) => all.map((name) => [name.offsetHeight, name.scrollWidth > name.clientWidth])"
    )
    assert shapes == [[shapes[4][0], False]] * 5 + [[shapes[4][0], True]]
