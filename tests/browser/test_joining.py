"""Getting a phone in, and keeping it in its seat."""

import zxingcpp
from PIL import ImageOps
from playwright.sync_api import expect

from tests.browser.phones import check_view, picture, settled, tap, taps, visit
from tests.cards import ann_wins, known_paths
from tests.running import eventually

MARKUP = ["<img src=x onerror=alert(1)>", "</li><script>alert(2)</script>", "\"'&amp; ${x} `y`"]


def open_join_screen(running):
    running.hold("back")
    while running.on_table(lambda: running.box.panel.scene().chosen().label) != "Join by phone":
        running.press("down")
    running.press("go")


def seat_of(page):
    return page.locator("header small")


def test_a_guest_scans_the_oled_taps_a_name_and_keeps_the_seat(phone, running):
    known_paths(running)
    open_join_screen(running)
    photo = ImageOps.expand(running.picture().convert("L"), 8).resize((576, 320), 0)
    (code,) = zxingcpp.read_barcodes(photo)
    page = phone(url=code.text, shared=False)
    assert "code" not in page.url
    check_view(page)
    picture(page, "joining")
    tap(page, "Bo")
    expect(seat_of(page)).to_contain_text("Bo")
    assert taps(page) == 1

    page.reload()
    settled(page)
    expect(seat_of(page)).to_contain_text("Bo")
    running.restart()
    running.send("rename", player="Bo", name="Bob")
    expect(seat_of(page)).to_contain_text("Bob")


def test_a_typed_code_joins_and_wrong_ones_are_slowed_down(phone, running):
    known_paths(running)
    page = phone(joined=False, shared=False)
    check_view(page)
    field, wrong = page.get_by_label("Join code"), f"{(int(running.code) + 1) % 10**6:06}"
    for _ in range(5):
        field.fill(wrong)
        expect(field).to_have_value("")
    expect(page.get_by_text("not the box's join code")).to_be_visible()
    field.fill(running.code)
    expect(page.get_by_text("Try again in 5 s")).to_be_visible()
    running.wait(5)
    field.fill(f"{running.code[:3]} {running.code[3:]}")  # as the OLED spaces it
    expect(page.get_by_role("heading", name="Who are you?")).to_be_visible()


def test_a_new_code_sends_a_phone_back_to_the_door_and_its_seat_waits(phone, running):
    known_paths(running)
    page = phone("Ann")
    open_join_screen(running)
    running.press("go", "lost", "go")
    expect(page.get_by_text("The box has a new code.")).to_be_visible()
    page.get_by_label("Join code").fill(running.code)
    expect(seat_of(page)).to_contain_text("Ann")


def test_a_taken_seat_changes_hands_only_at_a_real_press(phone, running):
    known_paths(running)
    first, second = phone("Bo"), phone(shared=False)
    tap(second, "Bo Has a phone")
    tap(second, "Take over")
    eventually(lambda: running.box.approvals.asking)
    check_view(second)
    running.wait(1)
    running.phone().post("/api/panel/press", json={"button": "go"})
    assert running.box.approvals.asking
    expect(seat_of(first)).to_contain_text("Bo")

    running.allow()
    expect(seat_of(second)).to_contain_text("Bo")
    expect(seat_of(first)).not_to_contain_text("Bo")
    expect(first.locator(".log")).to_contain_text("A phone took over Bo's seat.")


def test_a_seat_from_the_box_is_named_as_it_is_taken(phone, running):
    running.new_game("path", ["Player 1", "Player 2"])
    page = phone(shared=False)
    tap(page, "Player 2")
    page.get_by_label("Name", exact=True).fill("Zoë")
    check_view(page)
    tap(page, "Save")
    expect(seat_of(page)).to_contain_text("Zoë")
    assert [player["name"] for player in running.game["players"]] == ["Player 1", "Zoë"]


def test_a_rematch_is_one_tap_and_everyone_keeps_their_seat(phone, running):
    ann_wins(running)
    ann, bo = phone("Ann"), phone("Bo")
    tap(ann, "Play again")
    expect(ann.get_by_role("heading", name="Your turn")).to_be_visible()
    expect(seat_of(bo)).to_contain_text("Bo")
    assert (taps(ann), running.game["over"]) == (1, False)


def test_regulars_are_offered_for_another_game(phone, running):
    running.new_game("trailhead", ["Cy", "Di"])
    ann_wins(running)
    page = phone(view="new")
    check_view(page)
    picture(page, "new-game")
    tap(page, "Trailhead", exact=False)
    tap(page, "Add Di")
    tap(page, "Move Di earlier")
    tap(page, "Start the game")
    eventually(lambda: running.game["kind"] == "trailhead")
    assert [player["name"] for player in running.game["players"]] == ["Ann", "Di", "Bo"]


def test_names_made_of_markup_stay_text_in_every_view(phone, running):
    page = phone(view="new/path", shared=False)
    for name in MARKUP:
        page.get_by_label("Add a player").fill(name)
        tap(page, "Add")
    tap(page, "Start the game")
    tap(page, MARKUP[0])
    expect(seat_of(page)).to_contain_text(MARKUP[0])
    running.new_game("path", MARKUP, size=4, cards={MARKUP[0]: "a1 b1"})
    running.send("start")
    running.send("step", direction="right")
    for _ in MARKUP[1:]:
        running.send("start")
        running.send("time_up")
    game_id = running.http.get("/api/history/current").json()["id"]
    for view in ("", "tv", "history", f"game/{game_id}", "new/trailhead"):
        visit(page, view)
        for name in MARKUP:
            expect(page.locator("main")).to_contain_text(name)
        assert page.locator("main script, main img:not(.game-emblem)").count() == 0
