import pytest

from companion.core.errors import Refused
from tests.cards import ann_escapes, known_paths


def clock(box):
    timer = box.state["timer"]
    return timer["running"], timer["remaining_ms"]


@pytest.fixture
def racing(box):
    known_paths(box)
    box.send("start")
    return box


def test_time_up_sounds_at_zero_and_ends_the_turn_a_moment_later(racing):
    cues = []
    racing.box.engine.publisher.on_cue.add(cues.append)
    racing.wait(29.999)
    assert cues == []
    racing.wait(0.002)
    assert (cues, racing.game["active"]) == (["time_up"], "Ann")
    racing.wait(0.05)
    assert (cues, racing.game["active"]) == (["time_up"], "Bo")


def test_a_press_just_before_zero_counts_though_it_arrives_after(racing):
    pressed = racing.loop.now() + 29.99
    racing.wait(30.02)
    racing.box.engine.table.send({"type": "step", "direction": "right"}, "box", at=pressed)
    assert racing.game["position"] == "b1"


def test_a_press_just_after_zero_does_not_count(racing):
    racing.wait(30.02)
    with pytest.raises(Refused, match="Time is up"):
        racing.send("step", direction="right")


def test_a_pause_keeps_the_time_left(racing):
    racing.wait(20)
    racing.send("pause")
    racing.wait(100)
    assert clock(racing) == (False, 10_000)
    with pytest.raises(Refused, match="paused"):
        racing.send("step", direction="right")
    racing.send("resume")
    racing.wait(1)
    assert clock(racing) == (True, 9000)


def test_undo_within_a_turn_gives_no_time_back(racing):
    racing.wait(5)
    racing.send("step", direction="right")
    racing.wait(5)
    racing.send("undo")
    assert (racing.game["position"], clock(racing)) == ("a1", (True, 20_000))


def test_undo_across_a_turns_end_comes_back_paused_at_the_recorded_time(racing):
    racing.wait(12)
    racing.send("time_up")
    racing.wait(7)
    racing.send("undo")
    assert (racing.game["active"], clock(racing)) == ("Ann", (False, 18_000))


def test_a_clock_paused_at_zero_never_fires(racing):
    racing.wait(31)
    racing.send("undo")
    racing.wait(60)
    assert (racing.game["active"], clock(racing)) == ("Ann", (False, 0))


def test_undo_passes_over_pause_and_resume(racing):
    racing.send("step", direction="right")
    racing.send("pause")
    racing.send("resume")
    racing.send("undo")
    assert (racing.game["position"], racing.state["timer"]["running"]) == ("a1", True)


def test_undoing_an_accidental_start_sets_the_clock_back(racing):
    racing.wait(3)
    racing.send("undo")
    racing.wait(60)
    assert (racing.game["active"], clock(racing)) == ("Ann", (False, 30_000))


def test_a_sender_cannot_set_the_clock(racing):
    racing.wait(20)
    racing.send("pause", remaining_ms=30_000)
    assert clock(racing) == (False, 10_000)


@pytest.mark.parametrize("crash", [True, False])
def test_after_a_restart_the_clock_is_paused_where_it_stood(racing, crash):
    racing.send("step", direction="right")
    racing.wait(12.3)
    racing.restart(crash=crash)
    running, left = clock(racing)
    assert (running, racing.game["position"]) == (False, "b1")
    assert 17_700 <= left <= 18_200
    racing.restart(crash=True)
    assert clock(racing) == (False, left)


def test_a_crash_does_not_take_an_earlier_turns_time_for_this_ones(box):
    known_paths(box)
    box.send("start")
    box.wait(31)
    box.send("start")
    box.restart(crash=True)
    assert clock(box) == (False, 30_000)


def test_a_shelved_race_stops_and_the_new_game_is_left_alone(racing):
    racing.wait(10)
    known_paths(racing)
    racing.wait(60)
    assert (racing.game["active"], clock(racing)) == ("Ann", (False, 30_000))


def test_the_seconds_setting_is_the_default_for_new_games(box):
    box.box.engine.preferences.change({"seconds": 45})
    known_paths(box)
    assert clock(box) == (False, 45_000)
    known_paths(box, seconds=20)
    ann_escapes(box)
    assert clock(box) == (False, 20_000)
