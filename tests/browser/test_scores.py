"""The score pad on phones and a TV."""

from playwright.sync_api import expect

from tests.browser.clumsy import caught_up, double_tap
from tests.browser.phones import check_view, control, held_back, picture, tap, taps, visit
from tests.running import eventually

NAMES = ["Ann", "Bo", "Cy"]
SIGNS = {"+": "Plus", "-": "Minus"}


def key_in(page, text):
    for key in text:
        tap(page, SIGNS.get(key, key))


def enter(page, *numbers):
    for text in numbers:
        key_in(page, text)
        tap(page, "Enter")


def scores_become(running, *scores):
    eventually(lambda: [player["score"] for player in running.game["players"]] == list(scores))


def test_hearts_by_a_scorekeeper_then_on_two_phones_and_corrected_after_the_end(phone, running):
    running.new_game("scores", NAMES, sheet="hearts")
    ann, bo = phone("Ann"), phone("Bo")
    tap(ann, "Enter round 1")
    enter(ann, "12+7-3", "-4", "14")
    scores_become(running, 16, -4, 14)
    assert taps(ann) == 1 + len("12+7-3" + "-4" + "14") + 3
    caught_up(bo, running)
    with held_back(bo, "/api/commands"):
        tap(bo, "My points")
        enter(bo, "9")
        tap(ann, "My points")
        key_in(ann, "80+10")
        picture(ann, "scores-keypad")
        check_view(ann)
        double_tap(ann, "Enter", running)
    scores_become(running, 106, 5, 14)
    picture(ann, "scores-rounds")
    tap(ann, "The others scored 0")
    expect(bo.get_by_role("heading", name="Bo wins")).to_be_visible()
    tap(bo, "Ann, Round 2: 90")
    enter(bo, "9999999")
    expect(bo.get_by_role("dialog", name="Ann, Round 2")).to_contain_text("Points go from")
    bo.get_by_role("textbox").fill("9")
    bo.keyboard.press("Enter")
    scores_become(running, 25, 5, 14)
    assert not running.game["over"]
    with held_back(bo, "/api/commands"):
        tap(bo, "Cy, Round 1: 14")
        enter(bo, "7")
        running.send("set", player="Cy", line=1, points=1)
    expect(bo.get_by_role("textbox")).to_have_value("7")  # it was refused, and is not lost


def test_yahtzee_by_hand_with_a_second_throw_and_a_further_yahtzee(phone, running):
    running.new_game("scores", NAMES, sheet="yahtzee")
    running.send("set", player="Bo", line="yahtzee", points=50)
    page = phone("Ann")
    for face in "62616":
        tap(page, f"A die shows {face}")
    caught_up(page, running)
    tap(page, "Pick up die 1, a 1")
    tap(page, "A die shows 2")
    expect(control(page, "Take 25 for full house")).to_be_visible()
    picture(page, "scores-dice")
    check_view(page)
    double_tap(page, "Take 25 for full house", running)
    running.send("roll", dice=[4, 4, 4, 4, 1])
    running.send("rethrow", dice=[4])
    tap(page, "Kept 4 4 4 4")
    tap(page, "Bo, Fours: take 20")
    scores_become(running, 25, 170, 0)


def test_a_sheet_is_made_in_the_set_up_and_filled_in_by_twelve(phone, running):
    names = [*NAMES, "Dominique-Alexandra", *(f"Player {n}" for n in range(5, 13))]
    running.new_game("scores", names, sheet="chess")
    page = phone("Player 12", size=(320, 640))
    tap(page, "Bo")
    tap(page, "Record the result")
    eventually(lambda: running.game["winners"] == ["Bo"])
    visit(page, "new/scores")
    page.get_by_label("Which game?").fill("Garden <b>")
    tap(page, "Make a sheet")
    page.get_by_label("Line 1", exact=True).focus()
    page.keyboard.type("roses\nRoses\n")
    page.go_back()  # a slip, which loses nothing
    tap(page, "Make a sheet")
    tap(page, "Save the sheet")
    expect(page.locator(".toast")).to_contain_text('"Roses" twice')
    page.get_by_label("Line 2", exact=True).fill("tulips")
    check_view(page)
    tap(page, "Save the sheet")
    expect(control(page, "Change this sheet")).to_be_visible()
    tap(page, "Start the game")
    tap(page, "My points")
    enter(page, "3", "40")
    scores_become(running, *[0] * 11, 43)
    assert running.game["title"] == "Garden <b>"
    expect(control(page, "Player 12, Tulips: 40")).to_be_in_viewport()
    check_view(page)
