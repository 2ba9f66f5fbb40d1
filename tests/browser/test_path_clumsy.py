"""The path game with double taps, late taps, small screens, and wrong entries put right."""

import pytest
from playwright.sync_api import expect

from tests.browser.clumsy import DoubleTapper, caught_up, double_tap, look, pace, spot, touch
from tests.browser.phones import check_view, control, picture, settled, tap, taps, visit
from tests.browser.test_path_cards import add_players, saved, space
from tests.running import eventually

CARDS = {"Red": "a1 b1 c1", "Blue": "a2 b2 c2"}


def heading(page, words):
    expect(page.get_by_role("heading", name=words, exact=True)).to_be_visible()


def trace(running, cards):
    for name, path in cards.items():
        change = {"add": {"name": name, "size": 4, "path": path}}
        running.http.post("/ui/library/path", json=change).raise_for_status()


def tap_after_zero(page, running, name, after_ms):
    """The page's own timers stand still, however slow the test is."""
    caught_up(page, running)
    where = spot(page, name)
    look(page)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    running.wait(31)
    caught_up(page, running)
    assert spot(page, "Exit") and page.get_by_text("Time up").is_visible()
    picture(page, "path-zero")
    touch(page, where, after_ms=after_ms)
    caught_up(page, running)
    page.clock.run_for(3000)
    page.clock.resume()


@pytest.mark.parametrize(
    ("verdict", "after_ms", "result"), [("Lost", 500, "Ann wins"), ("Exit", 300, "Ann and Bo win")]
)
def test_a_verdict_just_after_zero_means_what_it_said(running, phone, verdict, after_ms, result):
    running.new_game("path", ["Ann", "Bo"], guide="human")
    for command in ({"result": "exit"}, {"result": "ok"}):
        running.send("start")
        running.send("step", direction="up")
        running.send("verdict", **command)
    ann = phone("Ann", size=(390, 720), before=lambda page: page.clock.install())
    tap_after_zero(ann, running, verdict, after_ms)
    heading(ann, result)
    picture(ann, f"path-after-{verdict}")


def test_quick_gos_count_in_full_and_the_last_does_not_play_again(running, phone):
    running.new_game("path", ["Ann"], cards={"Ann": "a3 b3 c3 d3 e3 f3"})
    running.send("start")
    ann = phone("Ann", size=(844, 340))
    x, y = where = spot(ann, "GO")
    for _ in range(4):
        touch(ann, where, after_ms=160)
    eventually(lambda: running.game["position"] == "e3")
    finger = ann.context.new_cdp_session(ann)
    with pace(ann, 160):
        finger.send(
            "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
        )
    heading(ann, "Ann wins")
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    for _ in range(6):
        touch(ann, where, after_ms=160)
    caught_up(ann, running)
    assert running.game["winners"] == ["Ann"]
    heading(ann, "Ann wins")


def test_a_race_fits_a_small_screen(running, phone):
    running.new_game("path", ["Ann", "Bo", "Cy"])
    running.send("start")
    pad, guide = phone("Ann"), phone("Bo")
    for width, height in ((320, 500), (667, 320), (844, 340)):
        for page, names in ((pad, ["Down", "GO", "Kit"]), (guide, ["Hold to see Ann's card"])):
            page.set_viewport_size({"width": width, "height": height})
            picture(page, f"path-{width}-{len(names)}")
            for name in (*names, page.locator(".path-board"), page.get_by_role("timer")):
                expect(control(page, name)).to_be_in_viewport(ratio=0.99)


def test_a_child_lent_the_pad_cannot_reach_their_own_card(running, phone):
    running.new_game("path", ["Ann", "Bo"], cards={"Ann": "a1 b1 c1"})
    bo = phone("Bo")
    peek = control(bo, "Hold to see Ann's card")
    tap(bo, "Lend the pad to Ann")
    tap(bo, "Take the pad back from Ann")
    expect(control(bo, "Lend the pad to Ann")).to_be_visible()
    expect(peek).to_have_count(0)
    bo.reload()
    settled(bo)
    expect(peek).to_have_count(0)
    tap(bo, "Ask the box to show Ann's card")
    running.allow()
    expect(peek).to_be_visible()


def test_a_clumsy_table_with_a_person_guiding_reaches_the_right_winner(running, phone):
    page = phone(view="new/path", size=(390, 720), before=lambda page: page.clock.install())
    add_players(page, "Ann", "Bo")
    double_tap(page, control(page, "A person guides", exact=False))
    double_tap(page, "Start the game", running)
    double_tap(page, "Start", running)
    tap(page, "GO")
    double_tap(page, "Exit", running)  # by mistake
    double_tap(page, "Start", running)
    tap(page, "GO")
    tap_after_zero(page, running, "Lost", 500)
    heading(page, "Ann wins")

    page.get_by_text("Put something right").tap()
    double_tap(page, "Correct Ann")
    double_tap(page, control(page, "Escaped", exact=False))
    picture(page, "path-correction")
    check_view(page)
    double_tap(page, "Save", running)
    heading(page, "Ann's turn")
    double_tap(page, "Start", running)
    tap(page, "GO")
    caught_up(page, running)
    page.route("**/api/commands", lambda route: route.abort())
    tap(page, "Exit")  # the wrong button again, on a phone that has dropped out
    for _ in range(2):
        running.send("time_up")
        running.send("start")
    running.send("step", direction="up")
    page.unroute("**/api/commands")
    expect(page.get_by_role("alert").filter(has_text="came after its turn")).to_be_visible()
    double_tap(page, "End the turn", running)
    tap(page, "Start")
    tap(page, "GO")
    tap_after_zero(page, running, "Exit", 300)
    heading(page, "Bo wins")
    assert running.game["round"] == 3


def test_a_clumsy_table_with_printed_cards_reaches_the_right_winner(running, phone):
    trace(running, {"Red": CARDS["Red"]})
    page = phone(view="new/path", size=(390, 720))
    add_players(page, "Ann", "Bo")
    tap(page, "The box guides printed cards", exact=False)
    tap(page, page.get_by_role("group", name="Board", exact=True).get_by_text("4×4"))
    trace(running, {"Green": "d4 d3 d2"})  # on another phone
    page.get_by_role("combobox", name="Ann's card").select_option("Green")
    tap(page, "Trace Bo's card")
    for corner in ("a2", "c2"):  # the printed card turns down at b2
        double_tap(page, space(page, corner))
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    tap(page, "Trace Bo's card")
    double_tap(page, "Save", running)
    expect(page.get_by_role("combobox", name="Bo's card")).to_have_value("Card 3")
    assert (running.game, saved(running)["Card 3"]) == (None, "a2 b2 c2")
    double_tap(page, "Start the game", running)

    double_tap(page, "Start", running)
    double_tap(page, "Pause", running)
    double_tap(page, "Resume", running)
    double_tap(page, "End the turn", running)
    page.get_by_text("Put something right").tap()
    tap(page, "Correct Bo")
    tap(page, "Trace the card again")
    for corner in ("a2", "b2", "b3"):
        tap(page, space(page, corner))
    double_tap(page, "Save", running)
    tap(page, "Start")
    caught_up(page, running)
    page.route("**/api/commands", lambda route: route.abort())
    for name in ("Right", "GO", "Down", "GO"):
        tap(page, name)
    page.unroute("**/api/commands")
    heading(page, "Bo wins")
    assert running.game["players"][1]["card"] == "a2 b2 b3"


@pytest.mark.parametrize("guide", ["box", "human"])
def test_no_second_touch_acts_anywhere_in_a_game(running, phone, guide):
    start, step = {"type": "start"}, {"type": "step", "direction": "right"}
    escape = step if guide == "box" else {"type": "verdict", "result": "exit"}
    stages = [[], [start, step], [escape, start, step, {"type": "time_up"}]]
    played = []

    def replay():
        cards = {"Ann": "a2 b2 c2", "Bo": "a1 b1 c1"}
        running.new_game("path", list(cards), size=4, guide=guide, cards=cards)
        for command in played:
            running.http.post("/api/commands", json=command).raise_for_status()

    replay()
    page = phone("Bo" if guide == "human" else None, size=(390, 720))
    tapper = DoubleTapper(page, running, skip=["Rules$", "Whole log$"], depth=1, restore=replay)
    for commands in stages:
        played += commands
        replay()
        tapper.everything(len(played))
    assert running.game["winners"] == ["Ann"]
    own = "GO" if guide == "box" else "Exit"
    assert {"Start", "Pause", "How it went", own} <= {name for _, name in tapper.tried}


@pytest.mark.parametrize(("guide", "needed"), [("box", 5), ("human", 7)])
def test_the_taps_that_a_careful_player_needs(running, phone, guide, needed):
    running.new_game("path", ["Ann"], size=4, guide=guide, cards={"Ann": "a2 b2 b3"})
    page = phone()
    names = {
        "box": ["Start", "GO", "Down", "GO"],
        "human": ["Start", "GO", "OK", "Down", "GO", "Exit"],
    }
    for name in names[guide]:
        tap(page, name)
        caught_up(page, running)
    heading(page, "Ann wins")
    tap(page, "Play again")
    heading(page, "Ann's turn")
    assert taps(page) == needed


def test_the_library_saves_only_what_changed_and_survives_a_bad_card(running, phone):
    trace(running, CARDS)
    file = running.folder / "path-cards.toml"
    file.write_text(file.read_text().replace("a2 b2 c2", "a2 c2"))
    page = phone(view="library/path")
    expect(page.get_by_text('The card "Blue" in path-cards.toml')).to_be_visible()
    picture(page, "path-bad-card")
    check_view(page)
    tap(page, "Change the actions")
    page.get_by_label("Hole").fill("rope")
    running.http.post("/ui/library/path", json={"traps": {"wolf": "stick"}}).raise_for_status()
    tap(page, "Save")
    expect(page.locator(".path-pairs")).to_contain_text("WolfStickRiverNoseHoleRope")
    tap(page, "Change Red")
    page.get_by_label("Name").fill("Rose")
    tap(page, "Save")
    tap(page, "Trace Blue again")
    for corner in ("f1", "f2"):
        tap(page, space(page, corner))
    tap(page, "Save")
    eventually(lambda: saved(running) == {"Rose": "a1 b1 c1", "Blue": "f1 f2"})
    file.write_text("junk")
    visit(page, "new/path")
    page.reload()
    expect(page.get_by_text("path-cards.toml").first).to_be_visible()
    add_players(page, "Ann")
    tap(page, "Start the game")
    heading(page, "Ann's turn")
