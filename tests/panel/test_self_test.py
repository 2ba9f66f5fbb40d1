from companion.settings import DiceSettings, Settings
from companion.tools.simulation import Simulation


def begin(box):
    box.choose("Self-test")
    box.wait(0.5)


def press_what_is_asked(box, **instead):
    while box.shows("Press"):
        asked = box.box.panel.canvas.texts[1].lower()
        box.press(instead.get(asked, asked))
        box.wait(0.5)


def read_to_the_end(box):
    words = []
    while not box.shows("close"):
        box.press("go")
        words += box.box.panel.canvas.texts[2:-1]
    return " ".join(words)


def test_a_sound_box_passes_and_the_presses_start_no_game(box):
    begin(box)
    press_what_is_asked(box)
    for words, pin in [("green LED", 25), ("red LED", 26), ("two notes", 12)]:
        assert box.shows(words)
        lit = set()
        for _ in range(25):
            box.wait(0.1)
            lit |= {output for output in (25, 26, 12) if box.pins.level(output)}
        assert lit == {pin}
        box.press("go")
    assert box.picture().crop((0, 63, 128, 64)).getextrema()[0]
    box.press("go")
    assert box.shows("All is well")
    box.press("go")
    assert box.shows("START timer", "GO choose") and box.game is None


def test_each_problem_is_shown_with_the_whole_of_its_fix(box):
    box.pins.down("kit")
    box.choose("Self-test")
    assert box.shows("Let go")
    box.wait(2)
    press_what_is_asked(box, left="right", right="left")
    box.press("go", "start", "go", "go")
    assert box.shows("4 problems")
    words = read_to_the_end(box)
    for expected in ("KIT is stuck", "LEFT is swapped", "left = 13", "red = false under [pins]."):
        assert expected in words


def test_it_moves_on_from_a_dead_button_by_itself(box):
    begin(box)
    box.wait(8)
    assert box.shows("Press DOWN", "UP: failed")
    assert not box.shows("To skip")


def test_a_muted_box_says_that_its_buzzer_was_not_tested(box):
    box.box.engine.preferences.change({"sound": False})
    begin(box)
    press_what_is_asked(box)
    box.press("go", "go", "go")
    assert "sound is off" in read_to_the_end(box)


def test_the_systems_findings_are_shown_too(tmp_path):
    box = Simulation(
        tmp_path,
        Settings(green=None, red=None, buzzer=None, dice=DiceSettings(str(tmp_path / "pad"))),
    )
    (tmp_path / "trailhead-cards.toml").write_text("[oops")
    (tmp_path / "pad").touch()
    box.box.dice.reader.step()
    box.wait(5)
    begin(box)
    press_what_is_asked(box)
    box.press("go")
    words = read_to_the_end(box)
    box.close()
    assert "trailhead-cards.toml" in words and "Check its name and its cable." in words


def test_the_virtual_box_can_take_the_test_but_a_phone_only_ends_it(box):
    begin(box)
    box.box.panel.press("up", hold=False, trusted=True)
    box.wait(0.5)
    assert box.shows("UP: ok", "To skip it, press UP")
    box.box.panel.press("down", hold=False, trusted=False)
    box.wait()
    assert box.shows("START timer", "GO choose")
