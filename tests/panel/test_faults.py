"""A fault that the box runs on with stays on the screen, with the whole of its cure."""

from hardware.gpio.pins import lgpio_missing

NO_LGPIO = str(lgpio_missing(ImportError("No module named 'lgpio'")))
PORT = "No phone page on port 8080. Choose another."


def seen_over(box, seconds):
    screens = []
    for _ in range(seconds):
        box.wait(1)
        screens.append(box.words)
    return screens


def without_buttons(box, why=NO_LGPIO):
    box.no_pins = why
    box.restart()


def test_with_no_buttons_the_cure_stays_and_a_phone_can_still_join(box):
    without_buttons(box)
    screens, join_info = seen_over(box, 200), box.box.join_info
    assert all("sudo apt install python3-lgpio" in screen for screen in screens)
    for needed in ("No buttons", "--system-site-packages.", join_info.address, join_info.code):
        assert any(needed in screen for screen in screens[-20:])


def test_a_long_fault_turns_its_pages_and_loses_no_word(box):
    words = [f"word{number}." for number in range(60)]
    without_buttons(box, " ".join(words))
    assert set(words) <= set(" ".join(seen_over(box, 40)).split())


def test_it_makes_way_for_a_game_on_phones_and_comes_back(box):
    without_buttons(box)
    box.new_game("timer", ["Ann", "Bo"])
    box.send("start")
    assert not any("lgpio" in screen for screen in seen_over(box, 35))
    assert box.shows("Time up")
    box.wait(30)
    assert box.shows("python3-lgpio")


def test_a_press_closes_it_and_does_not_act_on_the_screen_beneath(box):
    home = box.words
    box.box.engine.health.notice("page", PORT)
    box.wait(300)
    assert box.shows(PORT)
    box.double_press("go")
    assert box.words == home
    box.wait(31)
    assert box.shows(PORT)
    box.box.engine.health.notice("page", None)
    box.wait()
    assert box.shows("Timer")


def test_the_timer_is_still_one_press_away_and_the_game_is_left_in_peace(box):
    box.box.engine.health.notice("page", PORT)
    box.press("start")
    assert box.state["timer"]["running"]
    box.wait(300)
    assert box.shows("Time up")


def test_words_that_a_message_covers_are_not_read_out(box):
    box.new_game("path", ["Ann", "Bo"])
    box.press("back")
    assert "Ann" not in box.box.virtual_panel.words()
    assert box.shows("undo", "START begin")
    box.wait(8)
    assert "Ann" in box.box.virtual_panel.words()
