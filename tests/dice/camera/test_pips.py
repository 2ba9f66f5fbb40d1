import math

import cv2
import numpy as np
import pytest

from companion.dice.camera.drawn.die import Material
from companion.dice.camera.drawn.tray import BLUE, ORANGE, WHITE, Tray, pipped, with_symbols
from companion.dice.camera.networks import MODELS
from companion.dice.camera.quality import focus_fault, light_fault

CLEAR_RED = Material(body=(30, 20, 170), ink=(240, 240, 240), clear=0.8, ball=1.45)


@pytest.mark.parametrize(("seed", "material"), list(enumerate([WHITE, ORANGE, BLUE], 1)))
def test_twelve_dice_of_any_colour_are_read_where_they_lie(reader, seed, material):
    tray = Tray(pipped(material), seed)
    reading = reader.read(tray.picture(list("123456") * 2))
    assert reading.sure
    assert len(reading.dice) == 12
    for die in tray.dice:
        seen = min(reading.dice, key=lambda seen: math.dist((seen.x, seen.y), (die.x, die.y)))
        assert seen.face == die.face
        assert math.dist((seen.x, seen.y), (die.x, die.y)) < 8


@pytest.mark.xfail(reason="The pips that show through a clear die leave it unsure of some faces.")
def test_twelve_clear_dice_are_read_surely(reader):
    assert reader.read(Tray(pipped(CLEAR_RED)).picture(list("123456") * 2)).sure


@pytest.mark.parametrize("seed", [0, 9, 17, 41])
def test_clear_dice_are_all_found_and_none_is_misread(reader, seed):
    tray = Tray(pipped(CLEAR_RED), seed)
    seen = reader.read(tray.picture(list("123456") * 2)).dice
    assert len(seen) == 12
    for die in tray.dice:
        nearest = min(seen, key=lambda each: math.dist((each.x, each.y), (die.x, die.y)))
        assert nearest.face in (die.face, None)


@pytest.mark.parametrize(("border", "zoom"), [(0, 0.6), (0, 4), (500, 1)])
def test_the_camera_may_be_near_or_far(reader, border, zoom):
    picture = cv2.resize(Tray(pipped(), 5).picture(["2", "5", "6"]), None, fx=zoom, fy=zoom)
    picture = cv2.copyMakeBorder(picture, *[border] * 4, cv2.BORDER_REPLICATE)
    assert sorted(reader.read(picture).faces) == ["2", "5", "6"]


@pytest.mark.parametrize("count", [2, 4])
def test_too_many_or_too_few_dice_are_shown_but_not_trusted(reader, count):
    reading = reader.read(Tray(pipped(), 6).picture(["1", "3", "4"]), count)
    assert not reading.sure
    assert sorted(reading.faces) == ["1", "3", "4"]


def test_an_empty_tray_is_no_roll(reader):
    reading = reader.read(Tray(pipped()).picture([]))
    assert (reading.dice, reading.sure) == ((), False)


def test_symbols_are_not_pips(reader):
    faces = list("abcdefgh")
    reading = reader.read(Tray(with_symbols(faces), 7).picture(faces), 8)
    assert reading.faces == [None] * 8


def test_blur_makes_it_unsure_and_not_wrong(reader):
    picture = Tray(pipped(), 8).picture(list("123456"))
    readings = [reader.read(cv2.GaussianBlur(picture, (0, 0), blur), 6) for blur in range(1, 9)]
    assert {"".join(sorted(each.faces)) for each in readings if each.sure} == {"123456"}
    assert not readings[-1].sure


def test_light_and_focus_are_judged(reader):
    good = Tray(pipped(), 9).picture(["2", "4", "5"])
    soft = cv2.GaussianBlur(good, (0, 0), 3.5)
    assert light_fault(good) is None
    assert "black" in light_fault(np.zeros_like(good))
    assert "too dark" in light_fault(good // 6)
    assert "glares" in light_fault(cv2.convertScaleAbs(good, alpha=7))
    assert focus_fault(good, reader.read(good)) is None
    assert "out of focus" in focus_fault(soft, reader.read(soft))


def test_the_models_are_small():
    assert 0 < sum(file.stat().st_size for file in MODELS.glob("*.onnx")) < 2_000_000
