def players(box, *fields):
    return [tuple(player[field] for field in fields) for player in box.game["players"]]


def test_two_presses_from_home_start_a_game_for_two(box):
    box.press("go", "go")
    assert players(box, "name", "size", "seconds") == [("Player 1", 6, 30), ("Player 2", 6, 30)]
    assert box.game["judge"] == "box"


def test_six_players_are_offered_the_small_board(box):
    box.press("go", "left", "left", "go")
    assert players(box, "size") == [(4,)] * 6


def test_a_child_gets_a_small_board_more_time_and_need_not_guide(box):
    box.press("go", "right")
    box.choose("Player 2")
    box.press("right", "down", "right", "right", "down", "right", "go")
    box.choose("Player 3")
    box.press("go")
    box.choose("Player 1")
    box.move_to("Guide")
    box.press("right", "go", "ok")
    assert players(box, "size", "seconds", "guide") == [
        (6, 30, "Player 3"),
        (4, 40, "Player 3"),
        (6, 30, "Player 1"),
    ]
    box.send("start")
    box.send("time_up")
    assert box.game["trail"] == [box.game["start"]]


def test_the_form_remembers_the_last_game_and_drops_a_guide_who_has_left(box):
    each = {"Ann": {"guided_by": "Cy", "seconds": 45}, "Cy": {"size": 4}}
    box.new_game("path", ["Ann", "Bo", "Cy"], guide="human", each=each)
    box.hold("back")
    box.choose("New game")
    box.choose("The path game")
    box.press("left", "go")
    assert players(box, "name", "seconds", "guide") == [("Ann", 45, "Bo"), ("Bo", 30, "Ann")]
    assert box.game["judge"] == "human"


def test_an_empty_library_is_explained_and_the_form_stays(box):
    box.press("go")
    box.move_to("Paths")
    box.press("right", "go")
    assert box.shows("too few")
    box.press("left", "go")
    assert box.game["kind"] == "path"
