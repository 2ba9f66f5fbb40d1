from random import Random

from companion.dice.link import DiceLink
from hardware.reader.fake import FakeReader
from tests.games.tinners.rules.helpers import NAMES, random_command

ASKS = {"start": "Set-up roll", "mine": "New mine roll", "prospect": "Prospect roll"}


def test_a_whole_refereed_game_with_every_roll_arriving_over_a_pty(box, tmp_path):
    chance, purposes = Random(4), []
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
        link.close()
    assert (purposes.count("start"), purposes.count("price")) == (11, 8)
    assert {"mine", "prospect"} <= set(purposes)
