import pytest

from companion.core.errors import Malformed, Refused
from companion.games.path import RULES
from companion.games.path.rules.cards import DEFAULT_TRAPS
from tests.games.path.rules.playing import SHIPPED, Game, prepared

TWO = ["Ann", "Bo"]


def added(text, name, path, size=4):
    return RULES.library.edit(text, {"add": {"name": name, "size": size, "path": path}})


@pytest.fixture(scope="module")
def library():
    return added(added(SHIPPED, "Red", "a1 b1:wolf c1"), "Blue", "a4 a3")


def test_more_than_five_players_get_the_small_board():
    assert [prepared(list("ABCDEF")[:n], {})["size"] for n in (5, 6)] == [6, 4]


def test_each_player_may_have_their_own_board_and_seconds():
    game = Game(TWO, {"each": {"bo": {"size": 4, "seconds": 45}}})
    assert [(p["size"], p["seconds"]) for p in game.players] == [(6, 30), (4, 45)]
    assert RULES.turn(game.start().time_up().state).length_ms == 45_000


def test_the_box_makes_the_cards_that_were_not_typed():
    cards = prepared(TWO, {"cards": {"ANN": " A1,  b1 : Wolf\tC1\n"}})["cards"]
    assert cards["Ann"] == "a1 b1:wolf c1"
    assert len(cards["Bo"].split()) >= 12


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cards": {"Ann": "a1 b2"}}, "space 2 is not straight beside"),
        ({"cards": {"Ann": "a1 b1 a1"}}, "space 3 repeats"),
        ({"cards": {"Ann": "d1 e1"}, "size": 4}, "space 2 is off the 4×4 board"),
        ({"cards": {"Ann": "a1 a0"}}, "off the 6×6 board"),
        ({"cards": {"Ann": "a1 1b"}}, "not written like"),
        ({"cards": {"Ann": "a1 b1:dragon"}}, 'no trap called "dragon"'),
        ({"cards": {"Ann": "a1"}}, "at least two"),
        ({"cards": {"Ann": ["a1", "b1"]}}, "must be text"),
        ({"cards": {"Zed": "a1 b1"}}, "not playing"),
        ({"each": {"Ann": {"guided_by": "Ann"}}}, "own guide"),
        ({"each": {"Ann": {"guided_by": "Zed"}}}, "not playing"),
        ({"each": {"Ann": {"card": "Red"}}, "cards": {"Ann": "a1 b1"}}, "Give one"),
        ({"traps": {}}, "at least one"),
        ({"traps": {"wolf": "any"}}, '"any"'),
        ({"traps": {"big bad wolf": "bone"}}, "one word"),
        ({"seconds": 601}, "1 to 600"),
        ({"size": 5}, "4 or 6"),
    ],
)
def test_a_bad_set_up_names_its_fault(options, message):
    with pytest.raises(Malformed, match=message):
        prepared(TWO, options)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"guide": "human"},
        {"library": True, "size": 4},
        {"each": {"ann": {"card": "red", "guided_by": "BO"}}, "seed": 3},
    ],
)
def test_a_saved_set_up_needs_no_library_and_no_chance(options, library):
    saved = prepared(TWO, options, library)
    assert prepared(TWO, saved, library="not even TOML", chance=99) == saved


def test_a_rematch_keeps_the_choices_and_none_of_the_paths():
    each = {"Cy": {"size": 4, "seconds": 60, "trail": True, "guided_by": "Bo"}}
    game = Game([*TWO, "Cy"], {"seed": 7, "cards": {"Ann": "a1 b1"}, "tie": "time", "each": each})
    again = RULES.again(game.send("rename", player="Bo", name="Bob").state)
    assert not {"seed", "cards", "traps"} & again.keys()
    assert again["each"] == {"Cy": {**each["Cy"], "guided_by": "Bob"}}
    assert Game(["Ann", "Bob", "Cy"], again).players == game.players


def test_cards_are_dealt_from_the_library_or_chosen_by_name(library):
    deals = {
        prepared(TWO, {"library": True, "size": 4}, library, n)["cards"]["Ann"] for n in range(9)
    }
    assert deals == {"a1 b1:wolf c1", "a4 a3"}
    chosen = prepared(TWO, {"library": True, "size": 4, "each": {"Bo": {"card": "red"}}}, library)
    assert chosen["cards"] == {"Ann": "a4 a3", "Bo": "a1 b1:wolf c1"}


def test_two_players_cannot_choose_one_card(library):
    each = {"Ann": {"card": "Red"}, "Bo": {"card": "red"}}
    with pytest.raises(Refused, match="Ann and Bo cannot have the same card"):
        prepared(TWO, {"each": each}, library)


def test_too_few_cards_to_deal(library):
    with pytest.raises(Refused, match="2 to deal, and 3 needed"):
        prepared([*TWO, "Cy"], {"library": True, "size": 4}, library)


def test_the_library_shows_names_and_sizes_only(library):
    assert RULES.library.show(RULES.library.read(library)) == {
        "traps": DEFAULT_TRAPS,
        "cards": [{"name": "Red", "size": 4}, {"name": "Blue", "size": 4}],
    }


def test_an_edit_keeps_the_comments(library):
    text = RULES.library.edit(library, {"remove": "RED"})
    assert [card.name for card in RULES.library.read(text).cards] == ["Blue"]
    assert text.startswith(SHIPPED)


@pytest.mark.parametrize(
    "text",
    [
        "",
        '[Cards." Old "]\nSize = 4\nPath = "a1 b1"\n',
        'cards = { Old = { size = 4, path = "a1 b1" } }\n',
        '[cards.Old]\nsize =\u00a0"4 x 4"\npath = "a1 b1"\n',
        'cards.Old.size = 4\ncards.Old.path = "a1 b1"\n',
        '[cards.Old]\nsize = 4\npath = "a1 b1"\n[traps]\nx = "y"\n[cards.B]\nsize=4\npath="a1 a2"',
    ],
)
def test_a_file_in_any_layout_takes_an_edit(text):
    name = 'a "b" . [c] # é'
    before = RULES.library.read(text)
    text = added(text, name, "a1 a2")
    assert RULES.library.read(text).named(name).size == 4
    text = RULES.library.edit(text, {"rename": {"name": name, "to": "New"}})
    text = RULES.library.edit(text, {"retrace": {"name": "New", "size": 6, "path": "f1 f2"}})
    assert RULES.library.read(text).named("New").size == 6
    assert RULES.library.read(RULES.library.edit(text, {"remove": "New"})) == before


@pytest.mark.parametrize(
    "text",
    [SHIPPED, "", '[Traps]\n" Hole " = "jump"\n', 'traps = { hole = "jump" }', 'traps.hole = "x"'],
)
def test_a_traps_action_can_be_changed(text):
    text = added(text, "Red", "a1 b1:hole c1")
    before = RULES.library.read(text)
    after = RULES.library.read(RULES.library.edit(text, {"traps": {"HOLE": "Rope"}}))
    assert (after.traps, after.cards) == (before.traps | {"hole": "rope"}, before.cards)


@pytest.mark.parametrize(("typed", "size"), [("4", 4), ("4X4", 4), (" 6 × 6", 6)])
def test_a_size_is_read_as_people_type_it(typed, size):
    assert RULES.library.read(f'[cards.A]\nsize = "{typed}"\npath = "a1 b1"').cards[0].size == size


def test_bad_edits_are_refused(library):
    with pytest.raises(Refused, match="already has"):
        added(library, "red", "a1 a2")
    with pytest.raises(Refused, match="no card called"):
        RULES.library.edit(library, {"remove": "Green"})
    with pytest.raises(Refused, match='no trap called "dragon"'):
        RULES.library.edit(library, {"traps": {"dragon": "sword"}})
    with pytest.raises(Malformed, match="one of add, retrace, rename, remove and traps"):
        RULES.library.edit(library, {})


def test_a_card_is_renamed_or_traced_again_and_nothing_else_changes(library):
    def cards(change):
        text = RULES.library.edit(library, change)
        assert text.startswith(SHIPPED)
        return {one.name: (one.size, str(one.card)) for one in RULES.library.read(text).cards}

    red, blue = (4, "a1 b1:wolf c1"), (4, "a4 a3")
    assert cards({"rename": {"name": "red", "to": "Rose"}}) == {"Rose": red, "Blue": blue}
    assert cards({"rename": {"name": "Red", "to": "RED"}}) == {"RED": red, "Blue": blue}
    again = {"name": "red", "size": 6, "path": "f1 f2"}
    assert cards({"retrace": again}) == {"Red": (6, "f1 f2"), "Blue": blue}
    with pytest.raises(Refused, match="already has"):
        cards({"rename": {"name": "Red", "to": "blue"}})


@pytest.mark.parametrize("chance", range(8))
@pytest.mark.parametrize("spare", [1, 2])
def test_a_rematch_deals_cards_that_were_not_just_revealed(library, spare, chance):
    fresh = {"b1 b2", "c1 c2"} if spare == 2 else {"b1 b2"}
    for path in sorted(fresh):
        library = added(library, path, path)
    cards = {"Ann": "a4 a3", "Bo": "a1 b1:wolf c1"}
    game = Game(TWO, {"library": True, "size": 4, "cards": cards}).start().step("up")
    assert "a4" not in str(RULES.again(game.state))  # any phone may read the next set-up
    saved = prepared(TWO, RULES.again(game.start().time_up().state), library, chance)
    assert fresh <= set(saved["cards"].values())
    assert len(set(saved["cards"].values())) == 2
    assert "seen" not in saved
