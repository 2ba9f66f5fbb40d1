from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.core.errors import Malformed, NotFound
from companion.dice.camera.drawn.tray import BLUE, ORANGE, WHITE, Tray, coloured, with_symbols
from companion.dice.camera.examples import Examples

SYMBOLS = ["compass", "marker", "water"]
ORES = coloured({"tin": WHITE, "copper": ORANGE, "water": BLUE})
CROP = np.zeros((64, 64, 3), np.uint8)


def teach(reader, examples, tray, faces):
    dice = {face: reader.dice_to_teach(tray.picture([face] * 3)) for face in faces}
    return [examples.add("ours", face, die.crop) for face in faces for die in dice[face]]


def read(reader, tray, faces):
    """What it makes of each of those faces, in their order."""
    seen = reader.read(tray.picture(faces), len(faces)).dice
    return [min(seen, key=lambda s: abs(s.x - d.x) + abs(s.y - d.y)).face for d in tray.dice]


def test_symbols_are_read_at_any_angle_and_untaught_ones_are_refused(reader, examples):
    tray = Tray(with_symbols([*SYMBOLS, "x", "y", "z"]), 1)
    teach(reader, examples, tray, SYMBOLS)
    reader.use(examples, "ours")
    assert read(reader, tray, SYMBOLS * 4) == SYMBOLS * 4
    assert read(reader, tray, ["x", "y", "z"] * 2) == [None] * 6


def test_colour_tells_the_ores_apart_even_when_blank_and_in_dimmer_light(reader, examples):
    tray = Tray(ORES, 2)
    teach(reader, examples, tray, [face for face in ORES if face != "tin=3"])
    reader.use(examples, "ours")
    list(tray.relight(0.7))
    for pips in (0, 1, 2, 4):
        faces = [f"tin={pips}", f"copper={pips}", f"water={pips}"]
        assert read(reader, tray, faces) == faces
    assert read(reader, tray, ["tin=3", "copper=3"]) == [None, "copper=3"]


def test_marbling_that_differs_from_die_to_die_is_no_mark(reader, examples):
    def marbled(seed):
        swirls = np.random.default_rng(seed).random((8, 8), np.float32)
        material = replace(BLUE, veins=cv2.resize(swirls, (96, 96)).round(), vein=(60, 10, 0))
        return Tray(with_symbols([*SYMBOLS, "x"], material), 1)

    teach(reader, examples, marbled(1), SYMBOLS)
    reader.use(examples, "ours")
    assert read(reader, marbled(2), [*SYMBOLS, "x"] * 2) == [*SYMBOLS, None] * 2


def test_colours_may_stray_further_if_they_did_during_teaching(reader, examples):
    tray = Tray(with_symbols(SYMBOLS), 2)

    def tinted(blue):
        return cv2.transform(tray.picture(["marker"]), np.diag([blue, 1, 1]))

    def taught_under(*blues):
        for blue in blues:
            examples.add("ours", "marker", reader.dice_to_teach(tinted(blue))[0].crop)
        reader.use(examples, "ours")

    taught_under(0.75, 0.75)
    assert reader.read(tinted(0.35)).faces == [None]
    taught_under(1.1)
    assert reader.read(tinted(0.35)).faces == ["marker"]


def test_a_running_reader_follows_teaching_undo_and_removal(reader, examples, tmp_path):
    tray = Tray(with_symbols(SYMBOLS), 3)
    teach(reader, examples, tray, ["marker"])
    reader.use(Examples(tmp_path / "data"), "ours")
    assert read(reader, tray, ["water"]) == [None]
    added = teach(reader, examples, tray, ["water"])
    assert read(reader, tray, ["water"]) == ["water"]
    for example in added:
        examples.remove(example)
    assert read(reader, tray, ["water"]) == [None]
    examples.forget("ours")
    with pytest.raises(NotFound, match="No dice called ours"):
        reader.read(tray.picture())


def test_a_damaged_example_does_not_spoil_the_others(reader, examples):
    tray = Tray(with_symbols(SYMBOLS), 4)
    first, second, _ = teach(reader, examples, tray, ["marker"])
    examples.file(first).write_bytes(b"")
    examples.file(second).write_bytes(b"not a picture")
    reader.use(examples, "ours")
    assert read(reader, tray, ["marker"]) == ["marker"]


@pytest.mark.parametrize("name", ["..", "../up", "/a/b", "*", "[a]", "%2e", "骰子", "tin=2", ".x"])
def test_any_name_stays_in_its_own_folder(examples, tmp_path, name):
    examples.add("other", "1", CROP)
    example = examples.add(name, name, CROP)
    assert examples.file(example).resolve().parents[2] == tmp_path / "data" / "dice"
    assert [(each.name, each.face) for each in examples.of(name)] == [(name, name)]
    examples.forget(name)
    assert examples.names() == ["other"]


def test_case_and_stray_spaces_do_not_make_other_dice(examples):
    example = examples.add(" Trailhead", "Marker ", CROP)
    assert examples.of("TRAILHEAD") == [example]
    assert example.face == "marker"


@pytest.mark.parametrize("name", ["", "  ", "a\0", "x" * 300])
def test_a_name_that_cannot_be_kept_is_refused(examples, name):
    with pytest.raises(Malformed):
        examples.add("ours", name, CROP)
    assert examples.names() == []


@pytest.mark.parametrize("seed", [14, 63, 79])
def test_a_die_with_a_large_ring_on_it_is_not_overlooked(reader, seed):
    tray = Tray(with_symbols(["star", "ring", "arrow"]), seed)
    assert len(reader.dice_to_teach(tray.picture(["ring"] * 9))) == 9
