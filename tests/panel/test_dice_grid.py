"""Dice as tiles on the OLED."""

import pytest

from companion.panel.canvas import Canvas
from companion.panel.dice_grid import Tile, draw_dice


@pytest.mark.parametrize("height", [21, 38])
def test_a_face_with_a_long_name_is_shown_whole(height):
    canvas, labels = Canvas(), ["tin blank", "copper blank", "water blank"]
    draw_dice(canvas, 9, height, [Tile(label) for label in labels])
    assert " ".join(canvas.texts) == " ".join(labels)
