from random import Random

import pytest

from companion.games.errors import Malformed
from companion.games.tinners import RULES
from companion.games.typed_text import decode
from tests.games.tinners.helpers import (
    BOARD_TEXT,
    FACES,
    NAMES,
    Game,
    area,
    new_play,
    refereed,
    standard_board,
)

FILE = RULES.library


def test_the_traced_board_has_19_areas_11_starts_and_35_borders():
    places = standard_board().places.values()
    assert (len(places), sum(place.start for place in places)) == (19, 11)
    assert sum(len(place.neighbours) for place in places) == 2 * 35
    assert [place.id for place in places if not place.coast] == ["DEN", "BOD", "LAU"]
    assert (standard_board().edition, standard_board().faces) == ("2008", None)
    assert all(bool(place.note) == bool(place.unconfirmed) for place in places)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('["IVE"]', "[]", r"St Ives \(IVE\) borders St Just \(JUS\), but St Just"),
        ('["IVE"]', '["IVE", "ZZZ"]', r'St Just \(JUS\) borders "ZZZ"'),
        ('["IVE"]', '["IVE", "JUS"]', r"St Just \(JUS\) cannot border itself"),
        ('["IVE"]', '["IVE", "ive"]', r"St Just \(JUS\) lists St Ives \(IVE\) twice"),
        ("start = true", "start = false", r"St Just \(JUS\) has printed cubes"),
        ('id = "IVE"', 'id = "jus"', 'two areas with the id "jus"'),
        ('"St Ives"', '"st just"', r"\(IVE\) has the same name as JUS"),
        ("x = 11", "x = 111", 'x of Area "JUS" must be'),
        ("coast = true", "cost = true", 'Area "JUS" has no field "cost"'),
        ("up_to = 6", "up_to = 3", "up_to in prices must rise"),
        ("[5, 10, 15, 20, 30, 40, 50],", "[5],", "points for 1 in turn 2"),
        ("[[areas]]", "[[areas]", "not valid TOML"),
    ],
)
def test_a_board_that_contradicts_itself_names_the_fault(old, new, message):
    with pytest.raises(Malformed, match=message):
        FILE.read(BOARD_TEXT.replace(old, new, 1))


def test_a_file_as_people_save_it_reads_and_edits_like_a_clean_one():
    typed = BOARD_TEXT.replace("coast =", "Coast\xa0=").replace('["IVE"]', '[" st ives "]')
    text = decode(typed.replace("\n", "\r\n").encode("utf-8-sig"), "board")
    assert FILE.read(text) == standard_board()
    assert not FILE.read(FILE.edit(text, {"area": "JUS", "coast": False})).places["JUS"].coast


def test_an_edit_keeps_borders_symmetric_and_the_tables_comments():
    text = BOARD_TEXT.replace('id = "FAL"', 'id = "FAL"  # checked')
    text = FILE.edit(text, {"area": "fal", "name": 'The "Fal"', "neighbours": ["KEV", "Truro"]})
    places = FILE.read(text).places
    assert (places["FAL"].name, places["FAL"].neighbours) == ('The "Fal"', ["KEV", "TRU"])
    assert ("FAL" in places["TRU"].neighbours, "FAL" in places["RED"].neighbours) == (True, False)
    assert (places["FAL"].unconfirmed, places["FAL"].note) == ([], "")
    assert "# checked" in text


def test_an_edit_can_mend_a_one_sided_border():
    text = FILE.edit(BOARD_TEXT.replace('["IVE"]', "[]"), {"area": "JUS", "neighbours": ["IVE"]})
    assert FILE.read(text) == standard_board()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"area": "Devon", "tin": 1}, 'no area "Devon"'),
        ({"area": "JUS", "neighbours": ["JUS"]}, "cannot border itself"),
        ({"area": "JUS", "start": False, "tin": 2}, "has printed cubes"),
        ({"faces": {**FACES, "tin": [1, 2]}}, "must list 6"),
        ({}, "needs area"),
    ],
)
def test_a_bad_edit_is_refused(change, message):
    with pytest.raises(Malformed, match=message):
        FILE.edit(BOARD_TEXT, change)


def test_corrections_made_in_a_game_are_kept_for_later_ones():
    state, text = refereed().play.state, BOARD_TEXT
    for command in (
        {"type": "set_area", "area": "SAL", "tin": 0, "reason": "checked"},
        {"type": "set_faces", **FACES, "tin": [0] * 6},
        {"type": "set_faces", **FACES},
    ):
        text = FILE.edit(text, *FILE.learn(state, state, command))
    board = FILE.read(text)
    assert (board.places["SAL"].tin, board.places["SAL"].unconfirmed) == (0, ["copper"])
    assert FILE.show(board)["faces"] == FACES
    assert FILE.learn(state, state, {"type": "pasties"}) == []


def test_a_games_own_board_has_the_standard_tables_and_leaves_the_file_alone():
    game = refereed(board={"areas": [area("a", "B", start=True, tin=2, x=1.5), area("b", "a")]})
    assert (game.cubes("a"), game["prices"]) == ((4, 2, 3), {"tin": 5, "copper": 8})
    state = game.play.state
    assert FILE.learn(state, state, {"type": "set_area", "area": "a", "tin": 1}) == []
    assert list(Game(**RULES.again(game.play.state))["areas"]) == ["a", "b"]
    assert RULES.again(refereed().play.state) == {"mode": "referee"}


@pytest.mark.parametrize("options", [{}, {"mode": "referee", "board": {"areas": [area("A")]}}])
def test_a_saved_game_carries_its_own_board(options):
    saved = new_play(**options).setup.options
    again = RULES.prepare(NAMES, RULES.options.read(saved, "options"), pytest.fail, Random(9))
    assert again == saved


def test_a_game_changes_neither_its_options_nor_the_library():
    game = refereed()
    game.set_area(area="JUS", neighbours=[])
    game.pump(areas=["JUS"])
    assert game.play.setup == refereed().play.setup
    assert standard_board() == FILE.read(BOARD_TEXT)


def test_an_area_can_be_renamed_though_its_neighbours_list_it_by_name():
    text = FILE.edit(BOARD_TEXT.replace('["IVE"]', '["St Ives"]'), {"area": "IVE", "name": "Hayle"})
    places = FILE.read(text).places
    assert (places["IVE"].name, places["JUS"].neighbours) == ("Hayle", ["IVE"])


def test_a_file_that_names_no_edition_still_keeps_corrections():
    board = FILE.read(BOARD_TEXT.replace('edition = "2008"', ""))
    options = RULES.prepare(NAMES, {"mode": "referee"}, lambda: board, Random(0))
    state = RULES.begin(NAMES, options)
    (learnt,) = FILE.learn(state, state, {"type": "set_area", "area": "SAL", "tin": 0})
    assert learnt == {"area": "SAL", "tin": 0}
