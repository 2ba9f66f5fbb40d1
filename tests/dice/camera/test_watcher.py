import itertools
import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.dice_watching import play_throws
from companion.dice.camera.drawn.tray import HEIGHT, RATE, WIDTH, Tray, pipped
from companion.dice.camera.watcher import Watcher


@pytest.fixture
def tray(request):
    """With three dice left lying in it."""
    tray = Tray(pipped(), getattr(request, "param", 11))
    tray.picture(["2", "3", "5"])
    return tray


@pytest.fixture
def watch(reader, tray):
    """Plays those actions and a second more, and gives each throw's thrown and still faces."""
    watcher, clock = Watcher(reader), (frame / RATE for frame in itertools.count())

    def watch(*actions):
        frames = itertools.chain(*actions, tray.wait(1))
        throws = filter(None, [watcher.feed(frame, next(clock)) for frame in frames])
        return [(faces(throw.thrown), faces(throw.still)) for throw in throws]

    assert watch() == []
    return watch


def faces(dice):
    return "".join(sorted(die.face or "?" for die in dice))


def test_a_throw_counts_once_within_a_second(tray, watch):
    assert watch(tray.throw("146")) == [("146", "")]
    assert watch(tray.wait(2)) == []


def test_the_same_faces_thrown_again_are_a_throw(tray, watch):
    assert watch(tray.throw("235")) == [("235", "")]
    assert watch(tray.throw("5", keep=[0, 1])) == [("5", "23")]


def test_kept_dice_may_stay_or_be_taken_out(tray, watch):
    assert watch(tray.throw("66", keep=[0])) == [("66", "2")]
    assert watch(tray.take([0, 1])) == []
    assert watch(tray.throw("1")) == [("1", "")]


def test_hands_nudges_and_gathering_are_not_throws(tray, watch):
    assert watch(tray.wave()) == []
    assert watch(tray.wave(linger=2)) == []
    assert watch(tray.nudge(0)) == []
    assert watch(tray.nudge(1, widths=4)) == []
    assert watch(tray.gather()) == []
    assert watch(tray.throw("44", keep=[2])) == [("44", "5")]


def test_a_change_of_light_is_not_a_throw(tray, watch):
    assert watch(tray.relight(0.5)) == []
    assert watch(tray.relight(0.02)) == []
    assert watch(tray.relight(1.1, frames=10)) == []
    assert watch(tray.throw("16")) == [("16", "")]


def test_a_bumped_tray_is_not_a_throw(tray, watch):
    assert watch(np.roll(frame, 90, axis=1) for frame in tray.wait(1)) == []


def test_dice_that_are_snatched_up_still_count(tray, watch):
    assert watch(tray.throw("126"), tray.wait(0.2), tray.take([0, 1, 2])) == [("126", "")]


def test_dice_that_appear_between_two_frames_are_a_throw(tray, watch):
    assert watch(tray.take([0, 1, 2])) == []
    assert watch([tray.picture("235")]) == [("235", "")]


@pytest.mark.parametrize("pixels", [3, 40])
def test_a_lone_die_counts_again_with_the_same_face_wherever_it_lands(tray, watch, mocker, pixels):
    assert watch(tray.take([1, 2])) == []
    (die,) = tray.dice
    x = die.x + math.copysign(pixels, WIDTH / 2 - die.x)
    mocker.patch.object(tray, "_landing", return_value=[replace(die, x=x, spin=die.spin + 0.8)])
    assert watch(tray.throw("2")) == [("2", "")]


@pytest.mark.parametrize("tray", [1019], indirect=True)  # in which the hand is hard to see
def test_fingertips_that_nudge_a_die_by_the_edge_are_not_a_throw(tray, watch):
    tray.dice[0] = replace(tray.dice[0], x=120, y=HEIGHT - 64)
    watch()
    for _ in range(2):
        assert watch(tray.nudge(0)) == []


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(1005, id="an unseen hand covers a die"),
        pytest.param(1018, id="five picked up and one rolled short"),
        pytest.param(2001, id="one slips while five are being gathered"),
        pytest.param(3019, id="a hand of the tray's colour gathers four"),
        pytest.param(4007, id="a nudge from where a hand had rested"),
        pytest.param(4019, id="a dark hand gathers six on wood in dim light"),
        pytest.param(6024, id="a brighter lamp changes the hue of the tray's rim"),
        pytest.param(7003, id="a lone die tumbles on the spot to the face that it had"),
    ],
)
def test_each_of_ten_awkward_throws_counts_once(reader, seed):
    tally = Counter()
    play_throws(seed, 10, reader, tally, [])
    assert +tally == {"once": 10, "right": 10}
