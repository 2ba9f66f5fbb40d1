"""The form that starts a game, from a sheet or with none."""

from functools import partial

from companion.core.errors import GameError
from companion.core.fields import Json, normalize, spelling
from companion.core.messages import Message, from_data, msg, verbatim
from companion.games.scores import RULES
from companion.games.scores.rules.library import FILE, Sheets
from companion.games.scores.rules.sheet import MAX_LINES, Sheet, overridden, sheet_from
from companion.panel.clock_form import ClockForm
from companion.panel.keys import Item, Key
from companion.panel.scene import ScreenContext
from companion.panel.seats import Seats, SetUpForm
from companion.panel.spelling import Speller
from companion.panel.widgets import choice

_WAYS = {
    "tally": msg("a tally"),
    "rounds": msg("rounds"),
    "lines": msg("lines"),
    "result": msg("only a result"),
}
_WINS = {"highest": msg("highest"), "lowest": msg("lowest")}
_ENDS = (10, 15, 21, 25, 30, 40, 50, 66, 75, 100, 121, 150, 200, 250, 300, 500, 1000, 5000, 10_000)
_ROUNDS = range(1, 31)
_DEFAULT_LINES = 5


class SetUp(SetUpForm):
    def __init__(self, context: ScreenContext) -> None:
        self._seats = Seats(context, RULES.kind, RULES.seats)
        last = self._seats.last_options
        if (RULES.clock_alone or {}).items() <= last.items():
            last = {}
        self._clock = ClockForm(last, self._seats.names)
        self._last_clock = self._clock.options()
        self._sheets = _read_sheets(context)
        self._name = spelling(self._sheets, last.get("sheet", "")) or ""
        # What was chosen in place of the sheet's values. It goes with the sheet, if that has gone.
        kept = last if self._name or "sheet" not in last else {}
        self._own = {
            k: v for k, v in kept.items() if k not in ("sheet", "copy", "refresh", "clock")
        }
        try:
            self._sheet()
        except GameError:  # the sheet has been rewritten since
            self._own = {}
        begin = Key(self._begin, msg("start"))
        super().__init__(context, RULES.title, self._seats, self._lines, begin)

    def _sheet(self) -> Sheet:
        return sheet_from(overridden(self._sheets.get(self._name, {}), self._own))

    def _lines(self) -> list[Item]:
        sheet = self._sheet()
        lines = [choice(msg("Sheet"), ["", *self._sheets], self._name, self._choose, self._called)]
        if not self._name:
            spell = partial(self._spell_title, sheet.title)
            lines.append(Item(msg("Title"), spell, sheet.title or msg("none"), verb=msg("spell")))
            lines.append(choice(msg("Keep"), list(_WAYS), sheet.way, self._keep, _WAYS.__getitem__))
        if sheet.way != "result":
            wins = partial(self._own.__setitem__, "wins")
            lines.append(choice(msg("Winner"), list(_WINS), sheet.wins, wins, _WINS.__getitem__))
        if sheet.way in ("tally", "rounds"):
            lines.append(self._limit(msg("Ends at"), "ends_at", list(_ENDS), sheet.ends_at))
        if sheet.way == "rounds":
            lines.append(self._limit(msg("Rounds"), "rounds", list(_ROUNDS), sheet.rounds))
        if sheet.way == "lines" and not self._name:
            counts = range(1, MAX_LINES + 1)
            lines.append(choice(msg("Lines"), counts, len(sheet.lines), self._count_lines))
            lines += [
                Item(verbatim(line.name), partial(self._spell_line, row), verb=msg("spell"))
                for row, line in enumerate(sheet.lines)
            ]
        return [*lines, *self._clock.items()]

    def _called(self, name: str) -> str:
        return from_data(self._sheets[name]["title"]) if name else msg("none")

    def _choose(self, name: str) -> None:
        self._name, self._own = name, {}
        if self._clock.options() == self._last_clock:  # it was another game's
            self._clock = ClockForm({}, self._seats.names)

    def _keep(self, way: str) -> None:
        self._own = {key: self._own[key] for key in ("title", "wins") if key in self._own}
        self._own["way"] = way
        if way == "lines":
            self._count_lines(_DEFAULT_LINES)

    def _limit(self, label: Message, key: str, steps: list[int], now: int | None) -> Item:
        """A sheet's own end can be moved, but not taken away."""
        sheets_own = self._sheets.get(self._name, {}).get(key, 0)

        def take(value: int) -> None:
            self._own.pop(key, None)
            if value != sheets_own:
                self._own[key] = value

        values = sorted({*steps, sheets_own, now or 0})
        return choice(label, values, now or 0, take, lambda n: str(n) if n else msg("none"))

    def _count_lines(self, count: int) -> None:
        lines = self._own.get("lines", [])[:count]
        numbered = (str(msg("Line {number}", number=n + 1)) for n in range(len(lines), 2 * count))
        self._own["lines"] = [*lines, *(n for n in numbered if not spelling(lines, n))][:count]

    def _spell_title(self, now: str) -> None:
        def take(title: str) -> bool:
            self._own.pop("title", None)
            self._own |= {"title": title} if title else {}
            self.cursor += 1  # to a line on which GO starts the game
            return True

        self.context.push(Speller(self.context, msg("Spell the title"), take, now))

    def _spell_line(self, row: int) -> None:
        def take(name: str) -> bool:
            lines = list(self._own["lines"])
            lines[row] = name or lines[row]
            overridden({}, {"lines": lines})  # refuses a name that is given twice
            self._own["lines"] = lines
            self.cursor += 1
            return True

        self.context.push(Speller(self.context, msg("Spell the line"), take))

    def _begin(self) -> None:
        options = ({"sheet": self._name} if self._name else {}) | self._own
        self.context.new_game(RULES.kind, self._seats.names(), options | self._clock.options())


def _read_sheets(context: ScreenContext) -> dict[str, Json]:
    """In the order of their titles. A game with no sheet does without the file."""
    mistake = msg("{file} has a mistake. See Cards and boards on a phone.", file=FILE)
    try:
        sheets: Sheets = context.library(RULES)
    except GameError:
        context.say(mistake)
        return {}
    if sheets.faults:
        context.say(mistake)
    return dict(sorted(sheets.entries.items(), key=lambda entry: normalize(entry[1]["title"])))
