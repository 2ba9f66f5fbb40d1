"""The form that starts a game."""

from companion.core.messages import msg
from companion.games.trailhead import RULES
from companion.games.trailhead.panel.form import Values
from companion.games.trailhead.rules import DEFAULT_BRANCH, LONGEST_BRANCH, TRAIL_LENGTHS
from companion.games.trailhead.rules.state import BRANCHES
from companion.panel.clock_form import ClockForm
from companion.panel.keys import Item, Key, appended
from companion.panel.scene import Scene, ScreenContext
from companion.panel.seats import Seats, SetUpForm

_VARIANTS = {
    "standard": msg("One trail"),
    "two_trails": msg("Two trails"),
    "dutchman": msg("Dutchman"),
}
_BRANCH_LABELS = {"left": msg("Left tiles"), "right": msg("Right tiles")}


def setup(context: ScreenContext) -> Scene:
    seats = Seats(context, RULES.kind, RULES.seats)
    clock = ClockForm(seats.last_options, seats.names)
    values = Values(
        variant="standard", trail=TRAIL_LENGTHS[0], left=DEFAULT_BRANCH, right=DEFAULT_BRANCH
    )
    values.update(roll_off=False, odds=False)
    values.update(seats.last_options, **seats.last_options.get("branches", {}))

    def lines() -> list[Item]:
        lengths = [values.line(msg("Tiles"), "trail", TRAIL_LENGTHS)]
        if values["variant"] == "two_trails":
            tiles = range(1, LONGEST_BRANCH + 1)
            lengths = [values.line(_BRANCH_LABELS[side], side, tiles) for side in BRANCHES]
        return [
            values.pick(msg("Game"), "variant", _VARIANTS),
            *lengths,
            values.flag(msg("Roll-off"), "roll_off"),
            values.flag(msg("Show odds"), "odds"),
            *appended(clock.items()),
        ]

    def start() -> None:
        options = {key: values[key] for key in ("variant", "trail", "roll_off", "odds")}
        if values["variant"] == "two_trails":
            options["branches"] = {side: values[side] for side in BRANCHES}
        context.new_game(RULES.kind, seats.names(), options | clock.options())

    return SetUpForm(context, RULES.title, seats, lines, Key(start, msg("start")))
