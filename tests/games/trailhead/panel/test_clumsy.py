"""Trailhead on the box, for players who press twice, press late and enter the wrong thing."""

from companion.games.trailhead import RULES

MARKER, COMPASS, WATER = "left", "up", "right"


def supplies(box, seat):
    player = box.game["players"][seat]
    return player["markers"], player["compasses"], player["water"]


def dice(box, first, second, third):
    box.press(first)
    box.hurry(second)
    box.double_press(third)


def more(box, *lines):
    box.press("down")
    for line in lines:
        box.choose(line)


def test_clumsy_players_reach_the_right_winner_on_the_buttons(box):
    box.choose("Trailhead")
    box.double_press("go")
    box.double_press("left")

    # Double presses count once, but the new tile gets the wrong cost.
    dice(box, MARKER, MARKER, MARKER)
    box.double_press("go")
    box.double_press("right")
    box.double_press("ok")
    assert (supplies(box, 0), box.game["phase"]) == ((0, 0, 5), "roll")

    # Wrong dice are undone. Then a phone ends the turn just as GO is pressed, which would roll.
    dice(box, COMPASS, COMPASS, WATER)
    box.double_press("back")
    dice(box, MARKER, WATER, WATER)
    box.send("end_turn")
    box.hurry("go")
    assert (supplies(box, 1), box.game["rolls"]) == ((1, 0, 9), 0)

    # The tile cost 1, so Player 1 has overpaid.
    more(box, "Change a tile", "Tile 1")
    box.hurry("left", "left")
    box.double_press("go")
    more(box, "Correct Player 1")
    box.hurry("down", "down", "right", "right")
    box.double_press("go")
    assert (supplies(box, 0), box.game["rolls"]) == ((0, 0, 7), 0)

    # A slip on a pawn would hand Player 2 the game.
    more(box, "Correct Player 2")
    box.move_to("On tile")
    box.hurry(*["right"] * 6)
    box.double_press("go")
    assert box.shows("End the game?", "Player 2 reached")
    box.press("back", "back", "back")

    for cost in ("left", "left", "up", "up"):
        dice(box, MARKER, MARKER, MARKER)
        for button in ("go", cost, "ok"):
            box.double_press(button)
        dice(box, WATER, COMPASS, COMPASS)
        box.double_press("ok")
    dice(box, MARKER, MARKER, MARKER)
    box.double_press("go")
    assert box.game["winners"] == ["Player 1"]
    assert (supplies(box, 0), supplies(box, 1)) == ((0, 0, 1), (1, 6, 9))


def test_a_double_press_does_not_answer_the_warning_before_going_out(box):
    box.new_game("trailhead", ["Ann", "Bo"])
    box.press("right")
    box.send("adjust", player="Ann", water=-8)
    dice(box, MARKER, COMPASS, COMPASS)
    box.double_press("ok")
    assert box.shows("Out of water!")


def test_a_correction_ends_the_game_once_that_is_agreed(box):
    box.new_game("trailhead", ["Ann", "Bo"])
    more(box, "Correct Ann")
    box.move_to("In the game")
    box.press("right", "go")
    assert not box.game["over"]
    box.press("go")
    assert box.game["winners"] == ["Bo"]


def shopping(box):
    box.new_game("trailhead", ["Ann", "Bo"])
    box.send("adjust", player="Ann", compasses=6)
    box.press("left", COMPASS, COMPASS, WATER)


def test_the_second_of_two_nameless_cards_is_the_one_used(box):
    shopping(box)
    for cost in (1, 3):
        box.send("buy", deck="green", cost=cost)
    more(box, "Use the green card that cost 3")
    box.press("right", "go")
    assert [card["cost"] for card in box.game["players"][0]["cards"]] == [1]
    assert box.box.panel.context.library(RULES)["green"]["+1 marker"] == {"cost": 3, "markers": 1}


def test_a_cards_form_opens_on_what_it_does_and_changes_only_what_is_touched(box):
    shopping(box)
    box.send("buy", deck="gold", cost=5, name="+1 marker a turn", effect={"markers": 1})
    more(box, "Correct a card", "Ann: +1 marker a turn")
    assert box.shows("Markers", "+1")
    box.move_to("Water")
    box.press("right")
    box.move_to("Price")
    box.press("left", "go")
    assert supplies(box, 0)[1] == 4
    gold = box.box.panel.context.library(RULES)["gold"]
    assert list(gold) == ["Water Saver", "+1 marker, +1 water a turn"]
    assert gold["+1 marker, +1 water a turn"] == {"cost": 4, "markers": 1, "water": 1}


def test_a_form_that_is_left_alone_changes_nothing(box):
    shopping(box)
    box.send("buy", deck="green", cost=3, name="Held in Place")
    seq = box.state["seq"]
    for lines in (
        ["Correct Bo"],
        ["Change a tile", "Tile 0"],
        ["Correct a card", "Ann: Held in Place"],
    ):
        more(box, *lines)
        box.press("go")
    assert box.state["seq"] == seq
