"""Every language that the box ships is whole, and fits its screen."""

import re
from io import BytesIO

import pytest
from babel.messages.pofile import write_po

from companion import languages
from companion.core.errors import Malformed
from companion.core.messages import from_data, msg, msg_in, plural, translate
from companion.languages import Catalogue, Entry, read_entries, translations_for
from companion.panel.canvas import break_lines
from companion.panel.fonts import GIANT, HUGE, LARGE, MEDIUM, SMALL
from companion.tools.catalogues import extraction, files
from companion.tools.catalogues.extraction import found_in_source, template_catalog
from companion.tools.catalogues.fitting import measure

SHIPPED = sorted(languages.LOCALES.glob("*.po"))
ITALIAN = r"""msgid ""
msgstr ""
"Language-Team: Italiano <it@example.org>\n"
"Plural-Forms: nplurals=3; "
"plural=(n==1 ? 0 : n==2 ? 1 : 2);\n"

#: web/static/app.js
msgid "Say \"{word}\"."
msgstr ""
"Di' "
"\"{word}\".\n"

msgctxt "verb"
msgid "Mine"
msgstr "Scava"

msgctxt "data"
msgid "birds"
msgstr "uccelli"

#, fuzzy
msgid "Draft"
msgstr "Bozza"

msgid "{count} tap"
msgid_plural "{count} taps"
msgstr[0] "un tocco"
msgstr[1] "due tocchi"
msgstr[2] "{count} tocchi"

msgid "Empty"
msgstr ""

#~ msgid "Mine"
#~ msgstr "Mio"
"""


def test_every_template_can_be_extracted():
    assert [found for found in found_in_source() if not found.is_whole] == []


@pytest.mark.parametrize("file", SHIPPED, ids=lambda file: file.stem)
def test_every_message_is_extracted_and_translated_with_its_placeholders(file):
    catalog = files.read(file)
    assert list(files.faults(catalog, template_catalog())) == [], "Run ./run messages."
    read_by_box = {entry.forms for entry in read_entries(file.read_text("utf-8-sig")) if entry.key}
    assert read_by_box == {files.forms(message.string) for message in catalog if message.id}


def test_every_screen_and_hint_fits_in_every_language():
    """A made-up language with one word that is too long shows that a misfit would be found."""
    wordy = Catalogue("xx", [Entry("Settings", ("Long" * 10,), for_page=False)])
    measures = measure([wordy, *(translations_for([file.stem]) for file in SHIPPED)])
    assert measures.screens > 500
    assert [str(misfit) for misfit in measures.misfits.values()] == [
        f"xx: '{'Long' * 10}' has room for 25 letters. It is 'Settings'."
    ]


@pytest.mark.parametrize("font", [SMALL, MEDIUM, LARGE, HUGE, GIANT], ids=repr)
def test_every_letter_of_these_languages_has_a_glyph_of_its_own(font):
    accented = "äöüàâæçéèêëîïôœùûÿáíñóú"
    letters = accented + accented.upper() + "ß¿¡«»?aeiouycnAEIOUYCN"
    assert all(map(font.is_legible, letters))
    alike = {}
    for letter in letters:
        alike.setdefault(font.columns(letter), []).append(letter)
    assert [group for group in alike.values() if len(group) > 1] == []


def test_a_french_question_mark_stays_on_the_line_of_its_word():
    question = translate(msg("What can I do now?"), translations_for(["fr"]))
    *_, last = break_lines(question, SMALL, SMALL.width(question) - 1)
    assert last.endswith("?")
    assert last != "?"
    assert SMALL.is_legible(question)


@pytest.mark.parametrize("saved_as", [ITALIAN, "\ufeff" + ITALIAN.replace("\n", "\r\n")])
def test_one_file_adds_a_language(saved_as, tmp_path, monkeypatch):
    monkeypatch.setattr(languages, "LOCALES", tmp_path)
    (tmp_path / "it_CH.po").write_bytes(saved_as.encode())
    assert languages.language_names() == {"en": "English", "it-CH": "Italiano"}
    said = {
        msg('Say "{word}".', word="ciao"): 'Di\' "ciao".\n',
        msg_in("verb", "Mine"): "Scava",
        msg_in("noun", "Mine!"): "Mine!",
        from_data("birds"): "uccelli",
        from_data("our {own} line"): "our {own} line",
        msg("Draft"): "Draft",
        msg("Empty"): "Empty",
        plural("{count} tap", "{count} taps", 2): "due tocchi",
        plural("{count} tap", "{count} taps", 7): "7 tocchi",
    }
    italian = translations_for(["it-ch"])
    assert [translate(message, italian) for message in said] == list(said.values())
    assert translate(msg("Mine"), italian) == "Mine"
    assert [key for key, entry in italian.entries.items() if entry.for_page] == ['Say "{word}".']


@pytest.mark.parametrize(
    ("right", "slip", "cause"),
    [
        (b"Scava", "Scavà".encode("cp1252"), r"line \d+: it.po is not UTF-8"),
        (b"plural=", b"plural=EXPRESSION; ", "plural form"),
    ],
)
def test_a_catalogue_that_cannot_be_used_is_named_and_stops_nothing(
    right, slip, cause, tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr(languages, "LOCALES", tmp_path)
    (tmp_path / "it.po").write_bytes(ITALIAN.encode().replace(right, slip))
    assert translate(msg_in("verb", "Mine"), translations_for(["it"])) == "Mine"
    assert re.search(f"it.po cannot be used.*{cause}", caplog.text)
    with pytest.raises((Malformed, ValueError), match=cause):
        files.read(tmp_path / "it.po")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_catalogue_is_written_back_as_utf_8_whatever_its_header_says(encoding, tmp_path):
    file = tmp_path / "de.po"
    header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=ISO-8859-1\\n"\n'
    file.write_text(f'{header}\nmsgid "GREEN"\nmsgstr "GRÜN"\n', encoding)
    files.write(files.read(file), file)
    assert 'msgstr "GRÜN"' in file.read_text("utf-8")


def test_a_catalogue_that_an_editor_has_wrapped_reads_the_same(dots_language):
    file, wrapped = languages.LOCALES / "de.po", BytesIO()
    write_po(wrapped, files.read(file), width=40)
    entries = {entry.key: entry for entry in read_entries(wrapped.getvalue().decode())}
    assert entries | {"": None} == dots_language.entries | {"": None}


def test_each_kind_of_fault_is_named(tmp_path):
    template, catalog = template_catalog(), files.read(tmp_path / "nl.po")
    files.update(catalog, template)
    for message in filter(lambda message: message.id, catalog):
        message.string = message.id
    catalog.delete("Settings")
    catalog["History"].string = ""
    catalog["Player {number}"].string = "Speler {nummer}"
    catalog["{count} tap waiting."].string = ("Een tik wacht.", "Tikken wachten.")
    catalog["Menu"].flags.add("fuzzy")
    assert {re.sub(r"^\S+ ", "", fault) for fault in files.faults(catalog, template)} == {
        "'Settings' is not extracted.",
        "'History' is not translated.",
        "'Player {number}' must have the placeholders {number}.",
        "'{count} tap waiting.' must have the placeholders {count}.",
        "'Menu' is marked as fuzzy.",
    }


def test_a_scripts_templates_are_found_inside_one_another():
    script = 'msg("A {b}", { b: plural(\n"c", "d", n) }); `${msgIn("e", "f")}`; msg(g); h.msg(i)'
    found = [(each.literals, each.is_whole) for each in extraction._in_script(script, "")]
    assert found == [(("A {b}",), True), (("c", "d"), True), (("e", "f"), True), ((), False)]
