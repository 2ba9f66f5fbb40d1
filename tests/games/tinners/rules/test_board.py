from random import Random

import pytest

from companion.core.errors import Malformed
from companion.core.parsing import decode
from companion.games.tinners import RULES
from tests.games.tinners.rules.helpers import (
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
        ('["IVE"]', "[]", "St Ives borders St Just, but St Just does not list it. List a border"),
        ('["IVE"]', '["IVE", "ZZZ"]', 'St Just borders "ZZZ", which is not on the board. Check'),
        ('["IVE"]', '["IVE", "JUS"]', "St Just cannot border itself. Take it out"),
        ('["IVE"]', '["IVE", "ive"]', "St Just lists St Ives twice. List each"),
        ('["IVE"]', '"IVE"', 'neighbours of the area "St Just" must be a list'),
        ('["IVE"]', "[IVE]", "Put each name in quotes"),
        ('["JUS", "HEL"', '["JUS" "HEL"', "Put a comma between"),
        ("start = true", "start = false", "St Just has printed cubes, .* Make it one"),
        ('id = "IVE"', 'id = "jus"', 'two areas with the id "jus". Give each'),
        ('"St Ives"', '"st just"', 'Two areas cannot both be called "st just". Rename'),
        ('"St Ives"', "“St Ives”", "Use straight quotes"),
        ("x = 11", "x = 111", 'x of the area "St Just" must be'),
        ("x = 11", 'x = "11"', "Leave out the quotes"),
        ("coast = true", "coast = Yes", "Write true or false"),
        ("coast = true", "cost = true", 'area "St Just" has no field "cost". It takes id'),
        ("up_to = 6", "up_to = 3", "up_to in prices must rise"),
        ("[5, 10, 15, 20, 30, 40, 50],", "[5],", "points for 1 in turn 2. Give each"),
        ("[[areas]]", "[[areas]", r"Begin each area with a line \[\[areas\]\]"),
        ("[[areas]]", "[areas]", r"Begin each area with a line \[\[areas\]\]"),
        ('[[areas]]\nid = "IVE"', 'id = "IVE"', r"Begin each area with a line \[\[areas\]\]"),
        ("x = 11", "x = 11\nx = 12", "give each of its keys once"),
        pytest.param(BOARD_TEXT, "", "is empty", id="empty"),
        pytest.param(BOARD_TEXT[BOARD_TEXT.index("[[areas]]") :], "", "no areas", id="cut short"),
    ],
)
def test_a_slip_in_the_file_names_the_file_and_the_cure_and_blocks_only_the_referee(
    old, new, message
):
    def prepare(mode):
        return RULES.prepare(NAMES, {"mode": mode}, lambda: FILE.read(text), Random(0))

    text = BOARD_TEXT.replace(old, new, 1)
    with pytest.raises(Malformed, match=rf"^tinners-board\.toml.*{message}.* or delete it"):
        prepare("referee")
    options = RULES.options.read(prepare("score"), "options")
    assert RULES.begin(NAMES, options).board == Game().play.state.board


def test_score_only_keeps_a_tables_own_points_while_its_map_is_broken():
    text = BOARD_TEXT.replace("[6, 12,", "[7, 12,").replace('["IVE"]', "[]")
    options = RULES.prepare(NAMES, {}, lambda: FILE.read(text), Random(0))
    assert RULES.begin(NAMES, options).board.points_for(1, 5) == 7


def test_the_referee_needs_a_map():
    with pytest.raises(Malformed, match="no areas"):
        new_play(mode="referee", board={"areas": []})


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


def taught(game, text, kind, **fields):
    """The file, after a correction in that game."""
    before = game.play.state
    game.send(kind, **fields)
    for edit in FILE.learn(before, game.play.state, game.play.last_move):
        text = FILE.edit(text, edit)
    return text


def test_corrections_made_in_a_game_are_kept_for_later_ones():
    game = refereed()
    text = taught(game, BOARD_TEXT, "set_area", area="SAL", tin=0, reason="checked")
    text = taught(game, text, "set_area", area="Redruth", confirm=["tin", "copper"])
    text = taught(game, text, "set_faces", **{**FACES, "tin": [0] * 6})
    text = taught(game, text, "set_faces", **FACES)
    board = FILE.read(text)
    assert (board.places["SAL"].tin, board.places["SAL"].unconfirmed) == (0, ["copper"])
    assert (board.places["RED"].unconfirmed, FILE.show(board)["faces"]) == ([], FACES)
    assert taught(game, text, "pasties") == text


def test_a_game_in_progress_does_not_overwrite_what_the_file_has_learnt_since():
    game = refereed()
    text = taught(game, BOARD_TEXT, "set_faces", **FACES)
    text = FILE.edit(text, {"area": "TRU", "remove_neighbours": ["RED"], "tin": 4})
    text = FILE.edit(text, {"faces": {"water": [4] * 6}})
    text = taught(game, text, "set_area", area="TRU", neighbours=["RED", "NEW", "FAL"], tin=1)
    board = FILE.read(taught(game, text, "set_faces", **{**FACES, "tin": [1] * 6}))
    assert (board.places["TRU"].neighbours, board.places["TRU"].tin) == (["NEW", "FAL"], 4)
    assert board.faces == {**FACES, "tin": [1] * 6, "water": [4] * 6}


def test_one_die_corrected_in_a_game_brings_the_others_to_a_file_that_has_none():
    game = refereed()
    assert "copper and water are needed" in game.refusal("set_faces", Malformed, tin=[1] * 6)
    game.set_faces(**FACES)
    text = taught(game, BOARD_TEXT, "set_faces", tin=[1] * 6)
    assert FILE.read(text).faces == {**FACES, "tin": [1] * 6}


@pytest.mark.parametrize(
    ("change", "note"),
    [
        ({"area": "TRU", "copper": 2}, "A mine hides the print. Read as not bordering Falmouth."),
        ({"area": "TRU", "start": False}, "Read as not bordering Falmouth."),
        ({"area": "SAL", "tin": 2}, "A mine hides part of the print."),
        ({"area": "SAL", "copper": 1}, "A mine hides part of the print. The tin is a placeholder."),
    ],
)
def test_a_corrected_area_keeps_only_the_warnings_that_still_hold(change, note):
    assert FILE.read(FILE.edit(BOARD_TEXT, change)).places[change["area"]].note == note


def test_a_warning_left_in_the_file_is_not_shown_once_its_fact_is_confirmed():
    text = BOARD_TEXT.replace('"tin", "copper", "neighbours"]', '"tin", "neighbours"]')
    notes = {area["id"]: area["note"] for area in FILE.show(FILE.read(text))["areas"]}
    assert ("placeholder" in notes["TRU"], "placeholder" in notes["SAL"]) == (False, True)


def test_a_games_own_board_has_the_standard_tables_and_leaves_the_file_alone():
    game = refereed(board={"areas": [area("a", "B", start=True, tin=2, x=1.5), area("b", "a")]})
    assert (game.cubes("a"), game["prices"]) == ((4, 2, 3), {"tin": 5, "copper": 8})
    assert taught(game, BOARD_TEXT, "set_area", area="a", tin=1) == BOARD_TEXT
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
    command = {"type": "set_area", "area": "SAL", "tin": 0}
    assert FILE.learn(state, RULES.apply(state, command)[0], command) == [{"area": "SAL", "tin": 0}]
