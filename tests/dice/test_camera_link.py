"""What the camera's throws mean to a game, on a camera that sees what it is told to."""

from dataclasses import replace

import pytest

from companion.core.errors import Malformed, NotFound, Refused
from companion.core.messages import msg
from companion.dice.camera.examples import Example, Examples
from companion.dice.camera.port import SeenDie
from companion.tools.simulation import Simulation
from tests.fake_camera_port import FakePort

SYMBOLS = ("marker", "compass", "water")
PLAYERS = ["Ann", "Bo", "Cy"]


def die(face, place, thrown=True):
    """ "marker?" is in doubt. Places are numbered from the left."""
    guess = face.removesuffix("?")
    return SeenDie(face if face == guess else None, guess or None, place / 20, 0.5, 0.04, thrown)


def lying(face, place):
    return die(face, place, thrown=False)


class Table(Simulation):
    def __init__(self, folder):
        super().__init__(folder, camera=FakePort)
        self.cues = []
        self.box.engine.publisher.on_cue.add(self.cues.append)

    link = property(lambda self: self.box.camera)
    port = property(lambda self: self.box.camera.port)
    shown = property(lambda self: self.box.engine.view.camera)
    teaching = property(lambda self: self.shown.teaching)

    def already_taught(self, name, faces):
        for face in faces:
            file = Examples(self.folder).file(Example(name, face, "0"))
            file.parent.mkdir(parents=True)
            file.write_bytes(b"crop")
        self.wait(5)

    def set_out(self, **options):
        self.new_game("trailhead", PLAYERS, **options)
        self.send("reveal", water=1)

    def examples(self, name):
        return sorted(example.face for example in Examples(self.folder).of(name))

    def see(self, *dice, **more):
        dice = [die(d, n) if isinstance(d, str) else d for n, d in enumerate(dice)]
        seen = self.port.see(*dice, **more)
        self.wait()
        return seen

    def leave(self, *dice):
        self.port.leave(*dice)
        self.wait()

    def lay(self, *faces, at, **more):
        self.port.lay(*(lying(face, at + n) for n, face in enumerate(faces)), **more)
        self.wait(1.5)

    def asked(self):
        return [(d.face and d.face.word, d.sure) for d in self.shown.question.dice]

    def answer(self, *faces):
        self.link.answer(self.shown.question.id, faces or None)
        self.wait()

    def act(self, action):
        self.link.teaching_act(action, self.teaching.step)
        self.wait()


@pytest.fixture
def table(tmp_path):
    table = Table(tmp_path / "data")
    yield table
    table.close()


@pytest.fixture
def hike(table):
    table.already_taught("trailhead", SYMBOLS)
    table.set_out()
    return table


@pytest.fixture
def mines(table):
    faces = [f"{name}={n}" for name in ("tin", "copper", "water") for n in range(5)]
    table.already_taught("tinners", faces)
    table.new_game("tinners", PLAYERS, mode="referee")
    return table


def test_a_sure_throw_counts_once_with_a_sound(hike):
    hike.cues.clear()
    seen = hike.see("marker", "water", "water")
    assert hike.box.engine.view.game.log[0].text == "Ann rolled 1 marker and 2 water."
    assert (hike.cues, hike.shown.sight.counted) == (["ok"], True)
    hike.restart(crash=True)
    hike.port._on_event(seen)
    hike.wait()
    assert (hike.game["rolls"], hike.shown.sight) == (1, None)


def test_a_new_game_does_not_show_the_last_games_throw(hike):
    hike.see("marker", "water", "water")
    hike.set_out()
    hike.wait()
    assert (hike.shown.sight, hike.shown.awaiting) == (None, True)


def test_pips_stand_in_until_the_dice_are_taught(table):
    table.set_out()
    assert table.port.wanted.awaited
    table.see("1", "4", "6?")
    table.answer()
    assert table.game["dice"] == ["marker", "compass", "water"]
    assert table.examples("trailhead") == []


def test_three_throws_with_the_kept_dice_left_in_the_tray(hike):
    hike.see("marker", "compass", "water")
    hike.see(lying("marker?", 0), die("marker", 5), die("water", 6))
    hike.see(lying("marker", 0), lying("marker", 5), die("marker", 9))
    assert (hike.game["dice"], hike.game["banked"]) == (["marker"] * 3, True)
    assert (hike.game["ask_together"], hike.game["explore"]) == (False, 0)


def test_three_throws_with_the_kept_dice_taken_out(hike):
    hike.see("marker", "compass", "water")
    hike.leave(lying("marker", 0), lying("water", 2))
    hike.leave()
    hike.see(die("marker", 5), die("water", 6))
    hike.leave(lying("marker", 5))
    hike.see(die("compass", 9))
    assert sorted(hike.game["dice"]) == ["compass", "compass", "water"]
    assert hike.game["banked"]


def test_it_asks_which_were_kept_if_all_left_the_tray_together(hike):
    hike.see("marker", "compass", "water")
    hike.leave(lying("marker", 0), lying("water", 2))  # a hand hid one
    hike.leave(lying("marker", 0), lying("compass", 1), lying("water", 2))
    hike.leave()
    hike.see(die("marker", 5), die("water", 6))
    assert hike.game["phase"] == "keep"


def test_a_triple_in_one_throw_draws_a_card_and_the_player_just_plays_on(hike):
    hike.see("water", "water", "water")
    assert (hike.game["explore"], hike.game["ask_together"]) == (1, False)
    hike.press("ok")
    assert hike.game["active"] == "Bo"
    assert hike.game["players"][0]["water"] == 8 + 3 - 1


def test_the_roll_off(table):
    table.set_out(roll_off=True)
    for faces in ("156", "126", "125", "345", "135"):
        table.see(*faces)
    assert (table.game["active"], table.game["phase"]) == ("Cy", "roll")


def test_a_doubtful_die_is_asked_about_and_settled_once(hike):
    hike.see("marker", "water?", "?")
    question = hike.shown.question
    assert hike.asked() == [("marker", True), ("water", False), (None, False)]
    assert (hike.game["rolls"], hike.cues[-1]) == (0, "ask")
    with pytest.raises(Refused, match="unread"):
        hike.answer()
    for wrong in (["marker"], ["marker", "water", "gold"], ["marker", "water", "-"]):
        with pytest.raises(Malformed):
            hike.answer(*wrong)
    hike.answer("marker", "water", "compass")
    with pytest.raises(Refused, match="settled"):
        hike.link.answer(question.id, SYMBOLS)
    assert (hike.game["rolls"], hike.game["dice"]) == (1, ["marker", "water", "compass"])


@pytest.mark.parametrize(
    ("dice", "why"),
    [
        (["marker", "water"], "sees 2 dice, not 3"),
        (["marker", "water", "water", "compass"], "sees 4 dice, not 3"),
        (["marker", "water", lying("water", 7)], "seen to roll"),
        (["marker", "water", "gold"], "unsure of 1 die"),
    ],
)
def test_a_throw_that_does_not_fit_is_a_question(hike, dice, why):
    hike.see(*dice)
    assert why in hike.shown.question.text
    hike.link.dismiss(hike.shown.question.id)
    assert (hike.shown.question, hike.game["rolls"]) == (None, 0)


def test_a_die_that_rolled_out_of_sight_is_not_taken_for_a_kept_one(hike):
    hike.see("marker", "compass", "water")
    hike.see(lying("marker", 0), die("water", 6))
    assert hike.asked() == [("-", True), ("water", True), ("-", False)]
    hike.answer("-", "water", "water")
    assert hike.game["dice"] == ["marker", "water", "water"]


def test_a_kept_die_that_was_knocked_over_is_asked_about(hike):
    hike.see("marker", "marker", "water")
    hike.see(lying("marker", 0), lying("compass", 1), die("water", 6))
    assert hike.asked() == [("-", True), ("compass", False), ("water", True)]


def test_a_rethrow_over_an_open_question_is_not_taken_for_that_throw(hike):
    hike.see("marker", "compass", "water")
    hike.see(lying("marker", 0), lying("compass", 1), die("water?", 6))
    hike.see(lying("marker", 0), lying("compass", 1), die("marker", 8))
    assert (hike.game["rolls"], "not counted" in hike.shown.question.text) == (1, True)


def test_a_roll_from_a_phone_withdraws_the_question_and_a_rename_does_not(hike):
    hike.see("marker", "water?", "water")
    hike.send("rename", player="Bo", name="Bob")
    assert hike.shown.question
    hike.send("roll", dice=["marker", "compass", "water"])
    assert hike.shown.question is None
    hike.see(lying("marker", 0), lying("water", 2), die("water", 7))
    assert hike.game["dice"] == ["marker", "water", "water"]


def test_a_throw_made_before_an_undo_does_not_count_after_it(hike):
    before = hike.port.wanted
    hike.send("roll", dice=list(SYMBOLS))
    hike.send("undo")
    hike.port.wanted = before
    hike.see(*SYMBOLS)
    assert (hike.game["rolls"], hike.cues[-1]) == (0, "refuse")


def test_a_throw_that_nobody_awaits_is_refused_aloud(hike):
    hike.send("roll", dice=list(SYMBOLS), final=True)
    hike.see("water", "water", "water?")
    assert "No roll is needed" in hike.shown.sight.text
    assert (hike.shown.question, hike.shown.awaiting, hike.cues[-1]) == (None, False, "refuse")


def test_undo_takes_back_what_an_answer_taught_even_after_a_restart(hike):
    hike.see("marker", "water?", "water")
    hike.answer("marker", "water", "compass")
    assert hike.examples("trailhead") == ["compass", "compass", "marker", "water", "water"]
    hike.send("bank")
    hike.restart(crash=True)
    hike.send("undo")
    assert len(hike.examples("trailhead")) == 5
    hike.send("undo")
    assert hike.examples("trailhead") == sorted(SYMBOLS)


def test_an_undo_that_overtakes_the_examples_takes_them_back_too(hike):
    hike.see("marker", "water?", "water")
    hike.link.answer(hike.shown.question.id)
    hike.send("undo")
    assert hike.examples("trailhead") == sorted(SYMBOLS)


def test_the_set_up_and_price_rolls_need_no_press(mines):
    for _ in range(11 + 2):
        assert mines.shown.awaiting
        mines.see("water=3", "tin=0", "copper=2")
    assert not mines.shown.awaiting
    rolls = [line.command for line in mines.box.engine.table.session.lines if line.command]
    assert rolls == [{"type": "roll", "tin": 0, "copper": 2, "water": 3}] * 13


def test_a_colour_seen_twice_leaves_the_missing_one_to_be_asked(mines):
    mines.see("tin=1", "tin=2", "water=3")
    assert mines.asked() == [("tin=1", True), (None, False), ("water=3", True)]
    mines.answer("tin=1", "copper=2", "water=3")
    assert mines.examples("tinners").count("copper=2") == 2


def test_coloured_dice_must_be_taught_first(table):
    table.new_game("tinners", PLAYERS, mode="referee")
    table.see("1", "2", "3")
    assert "Teach the camera" in table.shown.sight.text
    assert not table.shown.awaiting


def test_play_goes_on_while_the_camera_is_away_and_the_box_says_so(hike):
    hike.port.report("absent", msg("The camera is unplugged."))
    hike.send("roll", dice=list(SYMBOLS))
    assert hike.state["devices"]["camera"] == "absent"
    assert hike.state["notices"][0].startswith("The camera is unplugged.")
    hike.port.report("ok", msg("The camera is watching the tray."))
    hike.wait()
    assert (hike.state["devices"]["camera"], hike.state["notices"]) == ("ok", [])


def test_to_a_program_a_camera_that_is_starting_is_not_there_yet(table):
    table.port.report("starting", msg("The camera is starting."))
    table.wait()
    assert (table.state["devices"]["camera"], table.state["notices"]) == ("absent", [])


def test_a_box_without_a_camera_names_none(box):
    assert "camera" not in box.state["devices"]


def show_symbols(table):
    for n, face in enumerate(SYMBOLS):
        table.lay(*[f"{face}?"] * 3, at=0)
        assert table.teaching.done == n
        table.lay(*[face] * 3, at=5)


def test_teaching_moves_on_by_itself_and_replaces_the_old_examples_only_at_the_end(hike):
    hike.link.teach("Trailhead ")
    hike.lay("?", "?", "?", at=9, advice=msg("The tray is too dark. Add some light."))
    assert "too dark" in hike.teaching.advice
    hike.act("next")
    hike.wait(3)
    assert hike.teaching.shown == 0  # they lie as they did for aiming
    show_symbols(hike)
    hike.see(*SYMBOLS)
    assert hike.teaching.advice == "The camera reads: marker, compass, water."
    assert (hike.game["rolls"], len(hike.examples("trailhead"))) == (0, 3)
    hike.act("finish")
    assert hike.examples("trailhead") == sorted(SYMBOLS * 6)
    assert Examples(hike.folder).names() == ["trailhead"]
    hike.see(*SYMBOLS)
    assert hike.game["rolls"] == 1


def test_teaching_waits_for_dice_that_are_still_being_turned(table):
    table.link.teach("trailhead")
    table.act("next")
    table.lay("?", "?", "?", at=0)
    table.lay("marker", "marker", "marker", at=5)
    table.lay("?", "?", "marker", at=0)
    assert table.teaching.advice == "A die seems to show marker."
    table.lay("?", "?", at=9)
    assert (table.teaching.advice, table.teaching.shown) == ("Put 3 dice in the tray.", 0)


def test_a_step_is_taken_back_once_however_often_it_is_tapped(table):
    table.link.teach("trailhead")
    table.act("next")
    show_symbols(table)
    step = table.teaching.step
    table.act("back")
    with pytest.raises(Refused, match="passed"):
        table.link.teaching_act("back", step)
    assert table.teaching.faces[0].word == "water"
    assert "water" not in table.examples("~trailhead")


@pytest.mark.parametrize(
    "stop", [lambda t: t.act("cancel"), lambda t: t.restart(crash=True), lambda t: t.wait(610)]
)
def test_a_teaching_that_is_not_finished_changes_nothing(hike, stop):
    hike.link.teach("trailhead")
    hike.act("next")
    show_symbols(hike)
    stop(hike)
    assert (hike.teaching, Examples(hike.folder).names()) == (None, ["trailhead"])
    assert hike.examples("trailhead") == sorted(SYMBOLS)


GREY, ORANGE, BLUE, GREEN = (200, 200, 200), (40, 120, 230), (200, 90, 30), (40, 200, 40)


def lay_colours(table, *colours, at):
    table.port.lay(*(replace(lying("?", at + n), colour=c) for n, c in enumerate(colours)))
    table.wait(1.5)


def show_colours(table):
    table.link.teach("tinners")
    table.act("next")
    for place, colour in enumerate((GREY, ORANGE, BLUE)):
        assert "skip" not in table.teaching.actions
        lay_colours(table, colour, at=10 + place)


def test_coloured_dice_are_shown_together_in_any_order_and_one_may_come_late(table):
    show_colours(table)
    lay_colours(table, BLUE, at=0)
    lay_colours(table, GREY, at=2)
    assert table.teaching.advice == "The camera does not see water 1."
    lay_colours(table, BLUE, GREY, at=4)
    lay_colours(table, GREY, BLUE, at=7)
    assert table.examples("~tinners") == ["tin=1"] * 2 + ["water=1"] * 3
    assert table.teaching.brief == "Show 2"


@pytest.mark.parametrize("colours", [(GREY, GREY), (GREY, GREEN), ((120, 160, 215),)])
def test_it_says_so_when_it_cannot_tell_which_die_is_which(table, colours):
    show_colours(table)
    lay_colours(table, *colours, at=0)
    assert "cannot tell which die is which" in table.teaching.advice
    assert "next" not in table.teaching.actions
    assert table.examples("~tinners") == []


def test_the_same_die_shown_for_two_colours_is_refused(table):
    table.link.teach("tinners")
    table.act("next")
    lay_colours(table, GREY, at=0)
    lay_colours(table, GREY, at=5)
    assert table.teaching.advice == "This looks like the tin die. Show another."


def test_a_die_left_lying_is_not_taken_for_another_but_one_put_in_its_place_is(table):
    table.link.teach("tinners")
    table.act("next")
    lay_colours(table, GREY, at=0)
    lay_colours(table, ORANGE, at=0)
    assert table.teaching.brief == "Show the water die"
    table.act("back")
    table.act("back")
    table.wait(3)
    assert table.teaching.brief == "Show the tin die"


def test_faces_that_a_coloured_die_lacks_are_skipped_but_not_all_of_them(table):
    show_colours(table)
    while "skip" in table.teaching.actions:
        table.act("skip")
    lay_colours(table, GREY, ORANGE, at=0)
    assert table.teaching.advice == "The camera does not see water blank."
    for place in (3, 6):
        lay_colours(table, GREY, ORANGE, BLUE, at=place)
    table.act("finish")
    assert table.examples("tinners") == sorted(["tin=0", "copper=0", "water=0"] * 2)


def test_other_dice_have_any_faces_and_can_be_removed(table):
    for name, faces in (("fate", ["plus", " Plus"]), ("~fate", "ab"), (" ", "ab")):
        with pytest.raises(Malformed):
            table.link.teach(name, faces)
    table.link.teach("Fate", ["plus", "minus"])
    table.act("next")
    table.lay(*"????", at=0)
    table.lay(*"????", at=5)
    table.act("finish")
    assert [(d.name, d.examples) for d in table.shown.dice_sets if d.examples] == [("fate", 8)]
    table.link.forget("fate")
    table.wait()
    with pytest.raises(NotFound):
        table.link.forget("fate")


def test_the_virtual_tray_draws_the_dice_that_suit_the_moment(table):
    with pytest.raises(Refused, match="no virtual tray"):
        table.link.throw_in_tray()
    table.port.tray = True
    table.set_out()

    def throw(*faces, keep=()):
        table.link.throw_in_tray(faces, keep)
        table.wait()
        return table.port.calls[-1][1:3]

    assert throw(*SYMBOLS) == (tuple("123456"), ("2", "4", "6"))
    assert len(throw(keep=[0, 1])[1]) == 1
    assert (table.game["rolls"], table.game["dice"][:2]) == (2, ["marker", "compass"])
    table.link.teach("trailhead")
    table.act("next")
    assert [throw()[1] for _ in range(6)][::2] == [(face,) * 3 for face in SYMBOLS]
    table.act("finish")
    assert throw()[0] == SYMBOLS
