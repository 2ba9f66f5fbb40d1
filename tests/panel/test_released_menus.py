"""Each line of commit 0ae7d56's menus is as many presses of ↓, and of ↑, away as it was there."""

import pytest

NAMES = ["Ann", "Bo", "Cy"]
BOX = ["Join by phone", "Shelved games", "Settings", "Self-test", "Shut down"]


def press(box, *buttons):
    """As `/api/panel/press` does."""
    for button in buttons:
        box.box.panel.press(button, hold=False, trusted=True)
        box.loop.run_pending()


def visit(box, button, count):
    """The lines that so many presses from the first one pass, with the first."""
    menu = box.box.panel.scene()
    menu.cursor, lines = 0, []
    for _ in range(count):
        lines.append(menu.chosen().label)
        press(box, button)
    return lines


def check(box, *released):
    assert visit(box, "down", len(released)) == list(released)
    assert visit(box, "up", len(released) + 1) == [released[0], *reversed(released)]


def test_home_counts_down_to_the_games_and_up_to_the_rest(box):
    assert visit(box, "down", 4) == ["The path game", "Trailhead", "Tinners' Trail", "Timer"]
    assert visit(box, "up", 6)[:0:-1] == BOX


def test_the_menu_in_a_game(box):
    box.new_game("path", NAMES)
    box.send("start")
    box.hold("back")
    check(box, "New game", "End this turn", "Undo", *BOX)
    press(box, "down")  # from Shut down
    assert box.box.panel.scene().chosen().label == "Correct a player"


def test_the_set_ups(box):
    box.choose("Trailhead")
    check(box, "Players", "Game", "Tiles", "Roll-off", "Show odds")
    press(box, "back")
    box.choose("Tinners")
    press(box, "down", "right")
    check(box, "Players", "Mode", "Edition")
    press(box, "back")
    box.choose("The path game")
    box.choose("Player 1")
    check(box, "Board", "Seconds", "Show trail")


@pytest.mark.parametrize(
    ("form", "lines"),
    [("Prices", ["Tin", "Copper"]), ("Pieces", ["Mine", "Miner", "Port", "Train"])],
)
def test_tinners_corrections(box, form, lines):
    box.new_game("tinners", NAMES, mode="referee")
    while box.game["roll"]:
        box.send("roll", tin=1, copper=1, water=1)
    box.send("pass")
    box.hold("back")
    box.choose("Correct")
    check(
        box, "Prices", "Investment", "Money or time", "Cubes", "Pieces", "Developments left",
        "Overrule: port", "Overrule: adit", "Dice faces",
    )  # fmt: skip
    box.choose(form)
    if form == "Pieces":
        press(box, "go")
    assert box.box.panel.scene().chosen().label == lines[0]
    check(box, *lines)
