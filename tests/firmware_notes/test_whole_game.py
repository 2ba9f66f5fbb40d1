"""The tally pad's firmware in MicroPython, a pty, and the real `companion serve`."""

from collections import Counter

from hardware.reader.fake import FakeReader
from tests.running import Process, eventually

ANNS_DICE, BOS_DICE = ["marker", "marker", "marker"], ["marker", "compass", "water"]


class Cable:
    """Carries lines both ways while a test waits. It can lose answers, or be pulled."""

    def __init__(self, pico, port):
        self._pico, self._port = pico, port
        self.plugged = True
        self.losing_answers = False
        self.sent, self.lost, self.delivered = Counter(), [], []

    def pull(self):
        self.plugged = False
        self._port.unplug()

    def plug(self):
        self.plugged = True
        self._port.plug()

    def carry_until(self, condition):
        eventually(lambda: self._carry() or condition())

    def _carry(self):
        while line := self._pico.line(timeout=0):
            if line.startswith(b"TALLY"):
                self.sent[line.split()[1].decode()] += 1
            if self.plugged:
                self._port.write(line)
        for answer in self._port.answers() if self.plugged else ():
            if self.losing_answers:
                self.lost.append(answer)
            else:
                self.delivered.append(answer)
                self._pico.hear(f"{answer}\n".encode())

    def all_acknowledged(self):
        return {f"ACK {roll_id}" for roll_id in self.sent} == set(self.delivered)


def test_a_game_of_trailhead_with_lost_answers_a_pulled_cable_and_two_restarts(pico, tmp_path):
    with (
        FakeReader(tmp_path / "pad") as port,
        Process(tmp_path / "data", "--dice-port", port.path) as box,
    ):
        cable = Cable(pico, port)
        box.new_game("trailhead", ["Ann", "Bo"], trail=6)
        box.send("reveal", water=1)

        for turn in range(11):
            anns = turn % 2 == 0
            if turn == 3:
                cable.pull()
                cable.carry_until(lambda: box.state["devices"]["dice"] == "absent")
            if turn == 8:
                pico.power_off()
                pico.power_on()

            cable.losing_answers, lost_before = turn in (1, 4, 6), len(cable.lost)
            pico.press(*(ANNS_DICE if anns else BOS_DICE), "send")
            cable.carry_until(lambda turn=turn: len(cable.sent) == turn + 1)
            if turn == 3:
                assert box.game["rolls"] == 0
                cable.plug()
            cable.carry_until(lambda: box.game["rolls"] == 1)
            if cable.losing_answers:
                cable.carry_until(lambda before=lost_before: len(cable.lost) > before)

            if anns and not box.send("move")["game"]["over"]:
                box.send("reveal", water=1)
            if not box.game["over"]:
                box.send("end_turn")
            if turn == 6:
                box.kill()
                box.start()

            # A roll whose answer was lost comes again now, when the next player is due to roll.
            cable.losing_answers = False
            cable.carry_until(cable.all_acknowledged)
            assert box.game["over"] or box.game["rolls"] == 0

        game = box.game

    assert (game["over"], game["winners"]) == (True, ["Ann"])
    assert [(p["markers"], p["compasses"], p["water"]) for p in game["players"]] == [
        (0, 0, 3),
        (5, 5, 8),
    ]
    assert len({roll_id.split("-")[0] for roll_id in cable.sent}) == 2
    assert sum(times > 1 for times in cable.sent.values()) >= 4
