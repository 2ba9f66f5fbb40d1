"""path-cards.toml with the slips that people make in an editor."""

import pytest

from companion.core.errors import Malformed, Refused
from companion.games.path import RULES
from companion.games.path.rules.cards import DEFAULT_TRAPS
from tests.games.path.rules.playing import prepared

TRAPS = '[traps]\nwolf = "stick"\n'
GOOD = '[cards.Good]\nsize = 4\npath = "a4 b4:wolf c4"\n'
RED = "[cards.Red]\n"
DEAL = {"library": True, "size": 4}


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (RED + 'size = 4\npath = "d1 d2 b3"', ['"Red"', "space 3", "List every space"]),
        (RED + 'size = 4\npath = "d1 d2 d1"', ['"Red"', "List each space once"]),
        (RED + 'size = 4\npath = "d1 d2 e2"', ['"Red"', "off the 4×4", "the size"]),
        (RED + 'size = 4\npath = "d1-d2"', ['"Red"', "a gap before the next"]),
        (RED + 'size = 4\npath = "d1 d2:wolve"', ['"Red"', '"wolve"', "Use wolf"]),
        (RED + 'size = "4x6"\npath = "d1 d2"', ['"Red"', "size = 4 or size = 6"]),
        (RED + 'size = "d1 d2"\npath = 4', ['"Red"', "size = 4 or size = 6"]),
        (RED + 'path = "d1 d2"', ['"Red"', "size = 4 or size = 6"]),
        (RED + "size = 4", ['"Red"', "needs its path"]),
        (RED + 'size = 4\npath = ["d1", "d2"]', ['"Red"', "as text"]),
        (RED + 'size = 4\npth = "d1 d2"', ['"Red"', '"pth"', "then the lines"]),
        (RED + "size = 4\npath = d1 d2", ['"Red"', "line 5", "in quotes"]),
        (RED + "size = 4\npath = “d1 d2”", ['"Red"', "line 5", "straight quotes"]),
        (RED + 'size = 4\npath = "d1 d2', ['"Red"', "line 5", "then the lines"]),
        (RED + 'size: 4\npath = "d1 d2"', ['"Red"', "line 4", "not a colon"]),
        ('[cards.Red 3]\nsize = 4\npath = "d1 d2"', ['"Red 3"', "line 3", '[cards."Blue 3"]']),
        ('[card.Red]\nsize = 4\npath = "d1 d2"', ['"card"', '[cards."Blue 3"]']),
        ('[Red]\nsize = 4\npath = "d1 d2"', ['"Red"', '[cards."Blue 3"]']),
        ('[cards]\nRed = "d1 d2"', ['"Red"', '[cards."Blue 3"]']),
        ('# [cards.Red]\nsize = 4\npath = "d1 d2"', ["no heading", '[cards."Blue 3"]']),
        (GOOD, ['two cards called "Good"', "Rename the second"]),
    ],
)
def test_a_slip_is_named_with_its_cure_and_spoils_nothing_else(slip, words):
    text = f"{TRAPS}{slip}\n{GOOD}"
    [fault] = RULES.library.faults(RULES.library.read(text))
    assert [word for word in ["path-cards.toml", *words] if word not in fault] == []
    assert "d2" not in fault
    assert prepared(["Ann"], {}, text)["traps"] == {"wolf": "stick"}
    assert prepared(["Ann"], DEAL, text)["cards"] == {"Ann": "a4 b4:wolf c4"}
    with pytest.raises(Refused) as refusal:
        prepared(["Ann", "Bo"], DEAL, text)
    assert fault in str(refusal.value)


@pytest.mark.parametrize("traps", ["wolf = bone", 'wolf = "big bone"', ""])
def test_the_usual_actions_stand_in_for_spoiled_ones_and_the_library_says_so(traps):
    text = f"[traps]\n{traps}\n{GOOD}"
    [fault] = RULES.library.faults(RULES.library.read(text))
    assert "path-cards.toml" in fault
    assert "usual actions" in fault
    assert prepared(["Ann"], DEAL, text)["traps"] == DEFAULT_TRAPS


def test_a_file_of_junk_stops_only_a_game_that_deals_from_it():
    assert prepared(["Ann"], {}, "{\\rtf1 junk")["traps"] == DEFAULT_TRAPS
    with pytest.raises(Malformed, match=r"path-cards\.toml.*plain text"):
        prepared(["Ann"], DEAL, "{\\rtf1 junk")


def test_a_spoiled_card_is_explained_when_chosen_and_can_be_mended_from_a_phone():
    text = f'{RED}size = 4\npath = "d1 b3"\n{GOOD}'
    with pytest.raises(Refused, match="List every space"):
        prepared(["Ann"], {"each": {"Ann": {"card": "red"}}}, text)
    for change in ({"remove": "Red"}, {"retrace": {"name": "Red", "size": 4, "path": "d1 d2"}}):
        assert RULES.library.read(RULES.library.edit(text, change)).faults == []


def test_a_file_with_a_broken_line_is_never_rewritten():
    with pytest.raises(Refused, match=r"until its file is mended.*line 2"):
        RULES.library.edit(f"{RED}size: 4\n{GOOD}", {"remove": "Good"})
