"""What the box stored reaches a reader in their own language."""

import shutil

import pytest

from companion.core.messages import (
    all_of,
    msg,
    plural,
    to_stored,
    translate,
    translate_all,
    verbatim,
)
from companion.registry import rules_for
from companion.storage import history, repair, templates
from companion.storage.record import read_record, write_record
from tests.cards import ann_wins
from tests.faults.backups import changed, notes, repeated
from tests.running import Running
from tests.storage.test_versions import FIRST_RELEASE, alter, select


def words(detail):
    return [
        *(detail[key] for key in ("title", "score_name", "result")),
        *(point["stage"] for point in detail["course"]),
        *(line["text"] for line in detail["log"]),
    ]


def stored_words(box):
    """Those of the one game: as the history lists it, and as it opens."""
    store = box.box.store
    assert store.catch_up()
    (listed,) = history.overview(store, 0)["games"]
    return words(history.detail(history.load(store, listed["id"])) | listed)


@pytest.fixture
def played(tmp_path, dots_language):
    """A stopped box with a finished game, its backup, and that game's words in dots."""
    with Running(tmp_path / "played") as box:
        ann_wins(box)
        english = words(history.detail(box.box.engine.table.session))
        backup = box.http.get("/api/backup").content
    dots = translate_all(english, dots_language)
    assert not set(dots) & set(english)
    assert any("Ann" in text for text in dots)
    return box.folder, backup, dots


def test_after_a_restart(played, dots_language):
    folder, _, dots = played
    with Running(folder) as box:
        assert translate_all(stored_words(box), dots_language) == dots


def test_after_a_restore(played, running, dots_language):
    _, backup, dots = played
    running.http.post("/api/restore", content=backup).raise_for_status()
    assert translate_all(stored_words(running), dots_language) == dots


def test_after_a_repair(played, dots_language):
    folder, _, dots = played
    (folder / repair.SPARE).unlink(missing_ok=True)
    alter(folder, "DROP TABLE totals")
    with Running(folder) as box:
        assert "damaged" in box.state["notices"][0]
        assert translate_all(stored_words(box), dots_language) == dots


def test_after_a_record_is_replayed(played, dots_language):
    folder, _, dots = played
    with Running(folder) as box:
        record = write_record(box.box.engine.table.session)
    replayed = history.detail(read_record(record.encode()))
    assert translate_all(words(replayed), dots_language) == dots


def test_the_first_release_s_lines_read_as_they_were_written(tmp_path, dots_language):
    folder = shutil.copytree(FIRST_RELEASE, tmp_path / "data")
    with Running(folder) as box:
        game = history.finished(box.box.store)[0]
        lines = history.load(box.box.store, game["id"]).lines
    written = select(folder, f"SELECT text FROM log WHERE game = '{game['id']}' ORDER BY n")
    assert [(translate(line.text, dots_language),) for line in lines] == written
    title = translate(game["title"], dots_language)
    assert title == translate(rules_for(game["kind"]).title, dots_language) != game["title"]


def test_plurals_lists_and_a_player_s_braces_come_back():
    message = plural("{who}: {count} go", "{who}: {count} goes", 2, who=all_of(["{count}", "Zoë"]))
    loaded = templates.Loader(10**6).load(templates.dump(message), str(message))
    assert to_stored(loaded) == to_stored(message)


def nested(template, depth):
    return '"Hi"' if not depth else f'["{template}",{{"a":{nested(template, depth - 1)}}}]'


JUNK = {
    "not JSON": b"\xff[",
    "a number": 7,
    "another shape": '[["Hi"], 1]',
    "other words": '["Bye", {}]',
    "a plural with no count": '["Hi", {}, "His"]',
    "broken Unicode": '["Hi", {"a": "\\ud800"}]',
    "too deep": nested("{a}", 100),
    "far too deep": "[" * 50_000,
    "one that multiplies": nested("{a}" * 100, 10),
}


@pytest.mark.parametrize("what", JUNK)
def test_a_junk_template_reads_as_its_text(what):
    assert to_stored(templates.Loader(2**25).load(JUNK[what], "Hi")) == to_stored(verbatim("Hi"))


def test_templates_past_their_room_read_as_their_text():
    loader, template = templates.Loader(500), templates.dump(msg("Hi"))
    first, second = (to_stored(loader.load(template, "Hi")) for _ in range(2))
    assert (first, second) == (to_stored(msg("Hi")), to_stored(verbatim("Hi")))


def test_so_do_those_of_a_replay():
    loader = templates.Loader(500)
    first, second = (to_stored(loader.keep(msg("Hi"))) for _ in range(2))
    assert (first, second) == (to_stored(msg("Hi")), to_stored(verbatim("Hi")))


def test_garbled_templates_are_no_damage(played):
    folder, _, dots = played
    alter(folder, "UPDATE log SET template = CAST(x'ff' AS TEXT)")
    alter(folder, "UPDATE games SET summary = json_set(summary, '$.result_template', '[')")
    with Running(folder) as box:
        assert (len(stored_words(box)), box.state["notices"]) == (len(dots), [])


def test_a_backup_with_huge_templates_is_restored_without_them(played, running, tmp_path):
    padding = f"{notes(20)} UPDATE log SET template = {repeated('x', 2**20)}"
    backup = changed(played[1], tmp_path / "unpacked", padding)
    running.http.post("/api/restore", content=backup).raise_for_status()
    assert select(running.folder, "SELECT count(template) FROM log") == [(0,)]
