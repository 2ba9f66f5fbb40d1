"""A hand on a phone at a game of Tinners' Trail."""

import re

from playwright.sync_api import expect

from tests.browser.clumsy import caught_up, double_tap
from tests.browser.phones import tap, taps
from tests.games.tinners.rules.helpers import NAMES
from tests.running import eventually


class Hand:
    """Taps a phone. A step is a button's first words, (group, button), or "@ID" on the map."""

    def __init__(self, page, box, *, clumsy=False):
        """A clumsy hand touches twice where it means once, on the last step of each command."""
        self.page, self.box, self.clumsy = page, box, clumsy

    def catch_up(self):
        caught_up(self.page, self.box)

    def find(self, step):
        scope = self.page.locator("body:not(:has(dialog[open])), dialog[open]").last
        if isinstance(step, tuple):
            scope, step = scope.get_by_role("group", name=step[0], exact=True), step[1]
        if step.startswith("@"):
            return scope.locator(f"[data-area={step[1:]}]")
        name = re.compile(rf"^{re.escape(step)}(?!\w)")
        button, switch = (scope.get_by_role(role, name=name) for role in ("button", "switch"))
        return button.or_(switch).or_(scope.locator("summary", has_text=name)).first

    def tap(self, *steps):
        self.catch_up()
        for step in steps:
            tap(self.page, self.find(step))

    def play(self, *steps):
        """Taps that make one command. Gives how many times a finger came down."""
        seq, before = self.box.state["seq"], taps(self.page)
        if self.clumsy:
            self.tap(*steps[:-1])
            double_tap(self.page, self.find(steps[-1]), self.box)
        else:
            self.tap(*steps)
        eventually(lambda: self.box.state["seq"] > seq)
        self.catch_up()
        assert self.box.state["seq"] == seq + 1, steps
        return taps(self.page) - before

    def roll(self, tin, copper, water):
        self.play(("Tin die", str(tin)), ("Copper die", str(copper)), ("Water die", str(water)))

    def correct(self, what, *steps):
        self.play("Correct something", what, *steps, "Save the correction")
        expect(self.page.locator("dialog")).to_have_count(0)


def start_referee(box, names=NAMES, **options):
    """The first player to act. Each starting area rolled 2, 2, 3; tin is £5 and copper £8."""
    box.new_game("tinners", names, mode="referee", order=names, **options)
    while box.game["phase"] == "setup":
        box.send("roll", tin=2, copper=2, water=3)
    box.send("set_prices", tin=5, copper=8)


def figures(box, field):
    return [player[field] for player in box.game["players"]]


def rows(page, table):
    found = page.get_by_role("table", name=table).locator("tbody tr").all_inner_texts()
    return [" ".join(row.split()) for row in found]
