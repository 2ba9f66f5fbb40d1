"""Played in a made-up language, nothing that a player reads is left in English."""

import json
import re
from random import Random

import pytest

from companion.core.errors import GameError
from companion.core.messages import msg, translate
from companion.languages import Catalogue, Entry
from companion.panel.canvas import Canvas
from companion.panel.fonts import LARGE
from companion.registry import KINDS, folder_of, rules_for
from companion.storage.language_note import noted_language
from companion.tools.gallery import tours
from tests.languages import english_in

NAMES = ["Ann", "Bo", "Cy"]
GAMES = [(kind, {}) for kind in KINDS] + [
    ("path", {"guide": "human"}),
    ("tinners", {"mode": "referee"}),
]
# What is printed on the box's lid, and what no language would change.
LID = "GO OK LOST START BACK KNIFE BONE NOSE JUMP KIT EN DE"


def printed_or_typed(box, kind):
    """Names of players, and the values in a game's card or board file."""
    game = box.box.engine.view.game
    files = [*folder_of(kind).glob("*.toml"), *box.folder.glob("*.toml")]
    values = [re.sub(r"#.*", "", file.read_text("utf-8")) for file in files]
    return [LID, *(game.state.names if game else []), *values]


def left_over(text, allowed):
    """A word that was cut short may be the beginning of a name."""
    known = {word.lower() for each in allowed for word in re.findall("[A-Za-z]+", each)}
    return {
        word for word in english_in(text) if word.lower() not in known and f"{word}…" not in text
    }


@pytest.mark.parametrize("name", tours())
def test_every_screen_of_the_gallery(box, dots_language, name):
    left = {}
    box.box.engine.preferences.choose_language("de")
    for caption in tours()[name].tour(box):
        box.wait()
        allowed = [*printed_or_typed(box, name), *getattr(tours()[name], "TYPED", ())]
        if words := left_over(box.words, allowed):
            left[caption] = words
    assert left == {}


@pytest.mark.parametrize(("kind", "options"), GAMES)
def test_every_offer_event_and_refusal_of_a_random_game(box, dots_language, kind, options):
    chance, rules, said, seen = Random(1), rules_for(kind), set(), []
    box.new_game(kind, NAMES, **options)
    for _ in range(250):
        game = box.box.engine.view.game
        offers = game.playable()
        texts = [rules.title, rules.score_name, rules.stage(game.state), game.public()["waiting"]]
        texts += [*(offer.label for offer in offers), game.undoes or ""]
        seen += [offer.command for offer in offers]
        command = chance.choice(
            seen if chance.random() < 0.3 or not offers else seen[-len(offers) :]
        )
        try:
            box.box.engine.table.send(json.loads(json.dumps(command)), "phone")
        except GameError as error:
            texts.append(error.message)
        said |= {translate(text, dots_language) for text in texts}
    allowed = printed_or_typed(box, kind)
    assert {text for text in said if left_over(text, allowed)} == set()


def test_the_boxs_language_is_found_by_its_codes_and_kept(box, dots_language):
    box.restart()
    box.move_to("Language")
    assert box.shows("EN DE")
    box.press("go")
    box.choose("Deutsch")
    box.restart(crash=True)
    assert box.shows("·····") and not box.shows("Timer")
    assert noted_language(box.folder) == "de"  # for the screens before the database is open
    box.choose("Language")
    assert box.shows("English", "Deutsch")
    box.press("up", "go")
    assert box.shows("Standings") and noted_language(box.folder) == "en"


def test_a_translation_that_is_too_long_gets_a_smaller_font_and_then_shows_in_parts():
    def shown(words, turn=0):
        canvas = Canvas(Catalogue("xx", [Entry("Menu", (words,), for_page=False)]), turn)
        canvas.text(0, 0, msg("Menu"), LARGE, width=50)
        return canvas.texts[0]

    assert shown("Hauptmenü") == "Hauptmenü"
    parts = [shown("Spielerreihenfolge", turn) for turn in range(3)]
    assert parts == ["Spielerre…", "…ihenfolge", "Spielerre…"]
