"""Whole games from drawn pictures of taught dice, through the real reader."""

from itertools import chain, count
from random import Random

import cv2
import pytest

from companion.dice.camera.drawn import tray
from companion.dice.camera.frame import Frame
from companion.dice.camera.inline import InlineCamera
from companion.tools.simulation import Simulation
from tests.games.tinners.rules.helpers import random_command

cv2.setNumThreads(1)
SYMBOLS = ("marker", "compass", "water")
CUBES = {"tin": tray.WHITE, "copper": tray.ORANGE, "water": tray.BLUE}


class Filmed(Simulation):
    """A box whose camera looks down on a drawn tray."""

    def __init__(self, folder, kit):
        super().__init__(folder, camera=self._open)
        self.tray, self._ticks = tray.Tray(kit), count()
        self.film(self.tray.wait(0.1))

    @staticmethod
    def _open(folder, on_event):
        camera = InlineCamera(folder, on_event)
        camera.tray = False
        return camera

    camera = property(lambda self: self.box.engine.view.camera)

    def film(self, *scenes):
        for picture in chain(*scenes):
            self.box.camera.port.worker.feed_filmed(Frame(next(self._ticks) / tray.RATE, picture))
        self.wait()

    def throw(self, faces, keep=()):
        self.film(self.tray.throw(faces, keep), self.tray.wait(0.9))
        assert self.camera.question is None, self.camera.question.text
        assert self.camera.sight.counted, self.camera.sight.text

    def teach(self, name, together, lacking=()):
        link = self.box.camera
        link.teach(name)
        link.teaching_act("next")
        while (step := self.camera.teaching).stage == "show":
            if (face := step.faces[0].word) in lacking:
                link.teaching_act("skip")
                continue
            self.tray.picture([face] * together)
            self.film(self.tray.wait(0.8))
            for _ in range(5):
                if self.camera.teaching.step == step.step:
                    self.wait(0.25)
            assert self.camera.teaching.step != step.step, self.camera.teaching.advice
        link.teaching_act("finish")
        self.wait()


@pytest.fixture
def filmed(tmp_path, request):
    box = Filmed(tmp_path, request.param)
    yield box
    box.close()


@pytest.mark.parametrize("filmed", [tray.with_symbols(SYMBOLS)], indirect=True, ids=[""])
def test_a_whole_game_of_trailhead_with_no_die_entered_by_hand(filmed):
    box = filmed
    box.teach("trailhead", 3)
    box.new_game("trailhead", ["Ann", "Bo"])
    box.send("reveal", water=1)

    def position(face):
        return next(n for n, die in enumerate(box.tray.dice) if die.face == face)

    box.throw(SYMBOLS)  # Ann leaves her kept dice in the tray
    box.throw(["marker", "water"], keep=[position("marker")])
    box.throw(["marker"], keep=[0, 1])
    assert (box.game["dice"], box.game["banked"], box.game["explore"]) == (["marker"] * 3, True, 0)
    box.send("end_turn")

    box.throw(SYMBOLS)  # Bo takes his out
    box.film(box.tray.take([position("water")]), box.tray.wait(0.9))
    box.throw(["compass", "marker"])
    box.film(box.tray.take([position("compass")]), box.tray.wait(0.9))
    box.throw(["water"])
    assert (sorted(box.game["dice"]), box.game["banked"]) == (["compass", "water", "water"], True)
    box.send("end_turn")

    while not box.game["over"]:
        legal = {offer["command"]["type"] for offer in box.state["legal"]}
        if box.game["phase"] == "roll":
            faces = ["marker", "marker", "compass"] if box.game["active"] == "Ann" else SYMBOLS
            box.throw(faces)
            assert sorted(box.game["dice"]) == sorted(faces)
        elif "reveal" in legal:
            box.send("reveal", water=1 if box.game["active"] == "Ann" else 3)
        else:
            box.send("move" if "move" in legal else "end_turn")
    assert box.game["winners"] == ["Ann"]


@pytest.mark.parametrize("filmed", [tray.coloured(CUBES)], indirect=True, ids=[""])
def test_a_whole_refereed_game_of_tinners_trail_with_no_die_entered_by_hand(filmed):
    box, chance, purposes = filmed, Random(4), []
    faces = {"tin": (0, 1, 2), "copper": (0, 2, 3), "water": (1, 3, 4)}
    lacking = [f"{die}={n}" for die in CUBES for n in range(5) if n not in faces[die]]
    box.teach("tinners", 1, lacking)
    box.new_game("tinners", ["Ann", "Bo", "Cy"], mode="referee")
    while not (game := box.game)["over"]:
        if game["roll"]:
            purposes.append(game["roll"]["for"])
            dice = {die: chance.choice(faces[die]) for die in CUBES}
            box.throw([f"{die}={n}" for die, n in dice.items()])
            assert box.box.engine.table.session.play.last_move == {"type": "roll", **dice}
        else:
            command = random_command(box.box.engine.view.game.state, chance)
            box.send(command.pop("type"), **command)
    assert (purposes.count("start"), purposes.count("price")) == (11, 8)
    assert {"mine", "prospect"} <= set(purposes)
