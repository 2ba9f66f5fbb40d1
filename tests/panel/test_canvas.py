import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.panel import icons
from companion.panel.canvas import Canvas, break_lines
from companion.panel.fonts import GIANT, HUGE, LARGE, MEDIUM, SMALL

FONTS = [SMALL, MEDIUM, LARGE, HUGE, GIANT]
every_font = pytest.mark.parametrize("font", FONTS, ids=repr)


def drawn(method, *arguments, **options):
    canvas = Canvas()
    getattr(canvas, method)(*arguments, **options)
    return canvas


def box(*arguments, **options):
    return drawn(*arguments, **options).render().getbbox()


@every_font
@pytest.mark.parametrize("letters", ["£ëŁłÉ’“…←↑→↓", "ДмитрйΣοφία", "美咲민준", "שלוםمحد", "🐺🎲❤"])
def test_each_letter_has_a_picture_of_its_own(font, letters):
    pictures = [drawn("text", 0, 0, letter, font).render().tobytes() for letter in letters + "? "]
    assert len(set(pictures)) == len(pictures)


@every_font
def test_ascii_has_a_fixed_pitch(font):
    for code in range(128):
        assert len(font.columns(chr(code))) == len(font.columns("M"))


def test_marks_and_invisible_characters_take_no_room():
    assert LARGE.columns("Zoe\u0308") == LARGE.columns("Zoë")
    assert LARGE.columns("👍🏽\u200d\ufe0f") == LARGE.columns("👍")
    assert LARGE.width("q\u0301") == LARGE.width("q")
    assert LARGE.columns("q\u0301") != LARGE.columns("q")


def test_hebrew_and_arabic_run_right_to_left_and_arabic_joins():
    assert LARGE.columns("Go דן!") == b"".join(map(LARGE.columns, "Go ןד!"))
    assert LARGE.columns("علي") == b"".join(map(LARGE.columns, "\ufef2\ufee0\ufecb"))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(st.characters(), max_size=40), st.integers(1, 100), st.integers(8, 40))
def test_any_name_stays_inside_its_box(name, width, height):
    for align in ("left", "center", "right"):
        lit = box("fit", 10, 10, width, height, name, align=align) or (10, 10, 10, 10)
        assert min(lit[:2]) >= 10 and lit[2] <= 10 + width and lit[3] <= 10 + height


def test_text_is_cut_at_its_width_or_the_edge():
    assert drawn("text", 0, 0, "Bartholomew", width=30).texts == ["Barth…"]
    assert drawn("text", 98, 0, "Bartholomew").texts == ["Barth…"]
    assert drawn("text", 30, 0, "Bartholomew", align="right").texts == ["Barth…"]
    assert Canvas().text(64, 0, "Ann", LARGE, align="center") == 24


@pytest.mark.parametrize(
    ("name", "font"),
    [("Ann", GIANT), ("Harriet", HUGE), ("Bartholomew", LARGE), ("Mary-Elizabeth", MEDIUM)],
)
def test_a_name_gets_the_largest_font_that_fits(name, font):
    assert drawn("fit", 0, 0, 96, 32, name) == drawn("text", 0, (32 - font.height) // 2, name, font)


def test_a_name_is_cut_rather_than_shrunk_past_reading():
    assert drawn("fit", 0, 0, 40, 16, "김민준이") == drawn("text", 0, 0, "김민…", LARGE)


def test_wrapping_breaks_at_spaces_and_marks_what_is_left_out():
    assert break_lines("one two three\nabcdefghij", SMALL, 35) == [
        "one two",
        "three",
        "abcdefg",
        "hij",
    ]
    assert drawn("wrap", 0, 0, 35, "one two three four", lines=2).texts == ["one two", "three…"]
    assert Canvas().wrap(0, 48, 35, "one two three four five") == 2


@pytest.mark.parametrize("height", [16, 24, 40, 48, 64])
def test_digits_are_as_tall_as_asked_and_all_different(height):
    images = [drawn("digits", 0, 0, digit, height=height).render() for digit in "0123456789"]
    assert {image.getbbox()[1::2] for image in images} == {(0, height)}
    assert len({image.tobytes() for image in images}) == 10
    assert Canvas().digits(0, 0, "11", height=height) == box("digits", 0, 0, "88", height=height)[2]
    assert Canvas().digits(0, 0, "88", height=height) <= 56


def test_shapes_cover_exactly_their_boxes():
    assert box("rect", 3, 4, 10, 5) == box("ellipse", 3, 4, 10, 5) == (3, 4, 13, 9)
    assert box("rect", 3, 4, 10, 1) == box("line", 3, 4, 12, 4) == (3, 4, 13, 5)
    assert box("rect", 3, 4, 0, 5, fill=True) is None
    assert box("polygon", [(0, 0), (9, 0), (0, 9)]) == (0, 0, 10, 10)
    assert box("bitmap", -2, 1, icons.RIGHT, scale=2) == (0, 1, 12, 15)


def test_dark_ink_cuts_out_of_a_lit_shape():
    canvas = drawn("rect", 0, 0, 128, 64, fill=True)
    canvas.text(5, 5, "LOST", HUGE, ink=False)
    lit = drawn("text", 5, 5, "LOST", HUGE).render()
    assert canvas.render().tobytes() == bytes(255 - byte for byte in lit.tobytes())


def test_canvases_are_equal_when_they_draw_the_same():
    assert drawn("text", 0, 0, "Ann") == drawn("text", 0, 0, "Ann")
    assert drawn("text", 0, 0, "Ann") != drawn("text", 0, 0, "Ann", ink=False)
