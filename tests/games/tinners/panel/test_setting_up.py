"""From the set-up to the first action: quick rolls, and the questions about the map."""

from contextlib import closing

from companion.games.tinners.panel.pips import PIP_BUTTONS
from companion.settings import Settings
from companion.tools.simulation import Simulation
from tests.games.tinners.rules.helpers import NAMES


def roll_until(box, area):
    box.new_game("tinners", NAMES, mode="referee", order=NAMES)
    while (box.game["roll"] or {}).get("area", "") != area and box.game["roll"]:
        box.send("roll", tin=2, copper=2, water=3)


def cubes(box, area):
    return [box.game["areas"][area][cube] for cube in ("tin", "copper", "water")]


def test_a_roll_takes_one_press_for_each_die(box):
    roll_until(box, "JUS")
    box.press("knife", "kit", "kit")
    assert cubes(box, "JUS") == [1, 5, 4]
    assert box.shows("St Ives", "St Just tin1 cop5 wat4")


def test_a_wrong_die_is_taken_back_and_the_roll_before_stands(box):
    roll_until(box, "IVE")
    box.press("knife", "back", "bone", "kit", "back", "nose", "jump")
    assert (cubes(box, "JUS"), cubes(box, "IVE")) == ([3, 3, 3], [2, 3, 3])


def test_pressing_the_last_die_twice_does_not_begin_the_next_roll(box):
    roll_until(box, "JUS")
    box.press("bone", "bone")
    box.double_press("kit")
    box.press("nose", "nose", "nose")
    assert cubes(box, "IVE") == [3, 3, 2]


def test_a_price_takes_one_press_for_each_die_too(box):
    box.new_game("tinners", NAMES)
    box.press("kit", "back", "knife", "bone")
    assert box.shows("0+1+?")
    box.press("bone", "nose", "nose", "nose")
    assert box.game["prices"] == {"tin": 4, "copper": 8}


def test_a_doubtful_area_is_asked_about_at_its_roll_and_never_again(box):
    roll_until(box, "CAM")
    assert not box.shows("check")
    roll_until(box, "TRU")
    box.wait(2.6)
    assert box.shows("LOST check the cubes")
    box.press("bone", "lost")
    assert box.shows("Truro", "print 1 tin")
    box.press("go")
    assert box.game["areas"]["TRU"]["unconfirmed"] == ["neighbours"]
    box.press("nose", "nose", "nose")
    assert cubes(box, "TRU") == [3, 3, 2]
    roll_until(box, "TRU")
    box.wait(2.6)
    assert not box.shows("check")


def test_no_corrects_the_printed_cubes_for_this_game_and_later_ones(box):
    roll_until(box, "SAL")
    box.press("lost", "back", "left", "go", "bone", "bone", "bone")
    assert cubes(box, "SAL") == [1, 3, 1]
    roll_until(box, "SAL")
    assert (cubes(box, "SAL"), box.game["areas"]["SAL"]["unconfirmed"]) == ([0, 2, 0], [])


def test_an_area_that_starts_empty_needs_no_roll(box):
    roll_until(box, "TRU")
    box.press("lost", "back", "up", "right", "go")
    assert (cubes(box, "TRU"), box.game["roll"]["area"]) == ([0, 0, 0], "NEW")


def test_a_wrong_yes_is_corrected_from_the_menu(box):
    roll_until(box, "RED")
    box.press("lost", "go", "bone", "bone", "bone")
    box.hold("back")
    box.choose("Correct")
    box.choose("Printed map")
    box.press("up", "right", "right", "go")
    box.choose("Printed cubes")
    box.press("down", "right", "go")
    assert cubes(box, "RED") == [2, 4, 1]


def test_doubtful_borders_are_asked_about_when_a_train_or_adit_is_placed(box):
    roll_until(box, None)
    box.send("set_developments", trains=1)
    box.press("go")
    box.choose("Train")
    assert not box.shows("check")
    box.press("up", "right", "lost")
    assert box.shows("Falmouth", "4 neighbours")
    box.press("back")
    while not box.shows("Truro"):
        box.press("right")
    box.press("go")
    assert "FAL" in box.game["areas"]["TRU"]["neighbours"]
    box.press("go")
    box.choose("Train")
    box.press("up", "right")
    assert not box.shows("check")
    box.press("go")
    assert cubes(box, "TRU") == [3, 3, 2]


def test_mine_ore_is_greyed_with_its_reason_until_there_is_a_mine(box):
    roll_until(box, None)
    box.press("go")
    assert box.shows("Mine ore", "Auction an area.")
    box.press("left")
    assert box.shows("Build a mine first.")
    box.press("go")
    assert box.game["players"][0]["time"] == 0


def test_without_the_action_buttons_each_die_is_one_hold(tmp_path):
    pins = {name: pin for name, pin in Settings().buttons.items() if name not in PIP_BUTTONS}
    with closing(Simulation(tmp_path, Settings(buttons=pins))) as box:
        roll_until(box, "JUS")
        assert box.shows("hold ←0 ↑1 ↓2 →3 ●4")
        for button in ("left", "go", "go"):
            box.hold(button)
        box.press("up", "right", "right", "go")
        assert (cubes(box, "JUS"), cubes(box, "IVE")) == ([1, 5, 4], [1, 2, 2])
        box.new_game("tinners", NAMES)
        for button in ("up", "down", "right"):
            box.hold(button)
        assert box.game["prices"]["tin"] == 6
