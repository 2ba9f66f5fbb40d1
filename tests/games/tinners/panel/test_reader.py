from random import Random

import pytest

from companion.dice.link import DiceLink
from hardware.reader.fake import FakeReader
from tests.games.tinners.rules.helpers import NAMES, random_command

ASKS = {"start": "Set-up roll", "mine": "New mine roll", "prospect": "Prospect roll"}


@pytest.fixture
def answer_to(box, tmp_path):
    """Sends a line from a reader on a pty, and gives the box's answers."""
    with FakeReader(tmp_path / "pad") as pad:
        link = DiceLink(box.box.engine, pad.path, {})

        def answer_to(line):
            pad.say(line)
            for _ in range(200):
                link.reader.step()
                box.wait()
                if answers := pad.answers(0.005):
                    return answers
            return None

        link.reader.step()
        yield answer_to
        link.close()


@pytest.mark.parametrize(
    ("lines", "prices"),
    [
        (["ROLL a 1 1 1", "TALLY b 1 1 1"], (4, None)),
        (["ROLL a 1 2 0", "TALLY b water=0 copper=2 tin=1"], (4, None)),
        (["ROLL a 1 1 1", "TALLY b 1 1 1", "ROLL c 1 1 1", "TALLY d 1 1 1"], (4, 2)),
        (["ROLL a 1 1 1", "TALLY b 1 1 1", "TALLY c 1 1 1"], (4, 2)),
        (["ROLL a 1 1 1", "ROLL b 1 1 1"], (4, 2)),
        (["TALLY a 1 1 1", "TALLY b 1 1 1"], (4, 2)),
        (["ROLL a 1 2 0", "TALLY b 2 1 0"], (4, 2)),
    ],
)
def test_only_a_tally_that_repeats_its_roll_is_not_a_new_roll(box, answer_to, lines, prices):
    box.new_game("tinners", NAMES)
    for line in lines:
        assert answer_to(line) == [f"ACK {line.split()[1]}"]
    assert (box.game["prices"]["tin"], box.game["prices"]["copper"]) == prices


def test_a_whole_refereed_game_with_every_roll_arriving_over_a_pty(box, answer_to):
    chance, purposes = Random(4), []
    box.new_game("tinners", NAMES, mode="referee")
    while not (game := box.game)["over"]:
        if not (roll := game["roll"]):
            command = random_command(box.box.engine.view.game.state, chance)
            box.send(command.pop("type"), **command)
            continue
        if roll["for"] == "price":
            assert box.shows(f"Roll for {roll['ore']}")
        else:
            assert box.shows(ASKS[roll["for"]], game["areas"][roll["area"]]["name"])
        purposes.append(roll["for"])
        tin, copper, water = (chance.randint(0, 4) for _ in range(3))
        name = f"pad-{len(purposes)}"
        line = f"TALLY {name} water={water} tin={tin} copper={copper}"
        assert answer_to(line) == [f"ACK {name}"]
        if roll["for"] == "price":
            assert box.game["prices"][roll["ore"]] == roll["prices"][tin + copper + water]
        elif roll["for"] == "start":
            assert box.game["areas"][roll["area"]]["water"] == water
    assert answer_to("TALLY pad-late tin=1 copper=1 water=1")[0].startswith("NAK pad-late")
    assert (purposes.count("start"), purposes.count("price")) == (11, 8)
    assert {"mine", "prospect"} <= set(purposes)
