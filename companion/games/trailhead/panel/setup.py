"""The form that starts a game."""

from companion.games.trailhead import RULES
from companion.games.trailhead.panel.form import Values
from companion.games.trailhead.rules import LONGEST_BRANCH, TRAIL_LENGTHS
from companion.games.trailhead.rules.state import BRANCHES
from companion.panel.context import ScreenContext
from companion.panel.scene import Item, Key, Scene
from companion.panel.seats import Seats
from companion.panel.widgets import Menu, yes_no

_VARIANTS = {"standard": "One trail", "two_trails": "Two trails", "dutchman": "Dutchman"}


def setup(context: ScreenContext) -> Scene:
    seats = Seats(context, RULES.kind, RULES.seats)
    values = Values(variant="standard", trail=TRAIL_LENGTHS[0], left=5, right=5)
    values.update(roll_off=False, odds=False)
    values.update(seats.last_options, **seats.last_options.get("branches", {}))

    def lines() -> list[Item]:
        lengths = [values.line("Tiles", "trail", TRAIL_LENGTHS)]
        if values["variant"] == "two_trails":
            tiles = range(1, LONGEST_BRANCH + 1)
            lengths = [values.line(f"{side.title()} tiles", side, tiles) for side in BRANCHES]
        return [
            seats.item(),
            values.line("Game", "variant", list(_VARIANTS), _VARIANTS.__getitem__),
            *lengths,
            values.line("Roll-off", "roll_off", (False, True), yes_no),
            values.line("Show odds", "odds", (False, True), yes_no),
        ]

    def start() -> None:
        options = {key: values[key] for key in ("variant", "trail", "roll_off", "odds")}
        if values["variant"] == "two_trails":
            options["branches"] = {side: values[side] for side in BRANCHES}
        context.new_game(RULES.kind, seats.names(), options)

    return Menu(context, RULES.title, lines, Key(start, "start"))
