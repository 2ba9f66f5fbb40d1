"""The sheets that a table keeps between games, in score-sheets.toml."""

from dataclasses import asdict, dataclass, field

from companion.core.errors import Malformed, Refused
from companion.core.fields import NAME, Anything, Flag, Json, Object, normalize, quote, spelling
from companion.core.library import Library, editable, rewrite, with_tables
from companion.core.messages import Message, all_of, joined, msg
from companion.core.parsing import read_toml
from companion.games.scores.rules.sheet import ENTRY, sheet_from

FILE = "score-sheets.toml"
_CHANGE = Object({"name?": NAME, "sheet?": Anything(), "remove?": Flag()})
_HEADING = msg('Begin each sheet with its name in straight quotes, as in ["my game"].')
_SLIPS = (
    (r"^\s*\[", _HEADING),
    (r"^\s*ends\s+at", msg("Write ends_at, with no space.")),
    (r"^\s*(lines\b|[{\"])", msg('List lines with quotes and commas, as in ["birds", "eggs"].')),
)


@dataclass
class Sheets:
    """A sheet with a mistake is set aside, so that the others can still be played."""

    entries: dict[str, Json] = field(default_factory=dict)
    faults: dict[str, Message] = field(default_factory=dict)

    def name_of(self, typed: str) -> str | None:
        """A sheet answers to its name, or else to its title."""
        titles = {entry["title"]: name for name, entry in self.entries.items()}
        name = spelling([*self.entries, *self.faults], typed)
        return name or titles.get(spelling(titles, typed))

    def entry(self, typed: str) -> Json:
        name = self.name_of(typed)
        if name is None:
            missing = msg("There is no sheet called {name}.", name=quote(typed))
            known = msg("The sheets are {names}.", names=all_of(self.entries))
            raise Malformed(joined([missing, known if self.entries else ""]))
        if name in self.faults:
            raise Malformed(self.faults[name])
        return self.entries[name]


class SheetLibrary(Library[Sheets]):
    file = FILE

    def read(self, text: str) -> Sheets:
        sheets = Sheets()
        for key, entry in read_toml(text + "\n", FILE, _SLIPS).items():
            where = msg("{entry} in {whole}", entry=quote(key), whole=FILE)
            try:
                name = NAME.read(key, where)
                if not isinstance(entry, dict):
                    stray = msg("{entry} belongs to no sheet.", entry=where)
                    raise Malformed(joined([stray, _HEADING]))
                if spelling(sheets.entries, name):
                    raise Malformed(msg("{entry} is given twice. Rename one.", entry=where))
                sheets.entries[name] = {"title": name} | ENTRY.read(entry, where)
            except Malformed as error:
                sheets.faults[key] = error.message
        return sheets

    def faults(self, contents: Sheets) -> list[Message]:
        return list(contents.faults.values())

    def show(self, contents: Sheets) -> Json:
        sheets = [{"name": name, **asdict(sheet_from(e))} for name, e in contents.entries.items()]
        sheets.sort(key=lambda sheet: normalize(sheet["title"]))
        return {"sheets": sheets, "faults": self.faults(contents)}

    def edit(self, text: str, change: Json) -> str:
        """`{sheet}` adds a sheet, `{name, sheet}` rewrites one, `{name, remove: true}` drops it."""
        change = _CHANGE.read(change, msg("The change"))
        sheets, document = self.read(text), editable(text)
        key = spelling(document, change["name"]) if "name" in change else None
        if ("sheet" in change) == change.get("remove", False):
            raise Malformed(msg("The change needs either sheet or remove."))
        if "sheet" not in change:
            if key is None:
                name = quote(change.get("name", ""))
                raise Refused(msg("There is no sheet called {name}.", name=name))
            del document[key]
            return str(document.as_string())
        entry = ENTRY.read(change["sheet"], msg("this sheet"))
        if "title" not in entry:
            raise Malformed(msg("The sheet needs a title."))
        if sheets.name_of(entry["title"]) not in (None, key and key.strip()):
            raise Refused(msg("There is a sheet called {name} already.", name=entry["title"]))
        entry = {k: _toml(value) for k, value in entry.items()}
        if key is None or not isinstance(document[key], dict):
            name = change.get("name", entry["title"].lower())
            document.pop(key or name, None)
            return with_tables(document, {name: entry})
        rewrite(document[key], entry)
        return str(document.as_string())


def _toml(value: object) -> object:
    """A list gets a row for each item, which is how a person would write it."""
    import tomlkit  # slow to load, and seldom needed

    if not isinstance(value, list):
        return value
    rows = tomlkit.array()
    rows.extend(value)
    return rows.multiline(True)
