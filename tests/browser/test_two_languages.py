"""Phones in different languages at one table."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from companion.languages import LOCALES
from companion.registry import KINDS, folder_of
from tests.browser.phones import LAYOUT, picture, settled, visit
from tests.browser.test_views import TRANSFERRED
from tests.languages import dotted, english_in
from tests.running import eventually

NAMES = ["Ann", "Bo", "Cy"]
OPTIONS = {"scores": {"sheet": "yahtzee"}}
VIEWS = ["new", "history", "library", "settings", "box", "tv"]
# The lid's buttons, names of languages and programs, and what Intl gives in German.
AS_THEY_ARE = (
    "GO OK LOST START BACK KNIFE BONE NOSE JUMP KIT "
    "English Deutsch EN DE BG Stats und oder Freitag Januar Jänner"
)
READ = """() => {
  const texts = [document.title];
  const walk = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walk.nextNode()) {
    if (!walk.currentNode.parentNode.matches("noscript")) texts.push(walk.currentNode.data);
  }
  for (const name of ["aria-label", "title", "placeholder", "alt"]) {
    for (const node of document.querySelectorAll(`[${name}]`)) texts.push(node.getAttribute(name));
  }
  return texts;
}"""
SEQ_SHOWN = """async (seq) => {
  const { live } = await import("/static/store.js");
  for (let tries = 0; live.state.seq < seq; tries++) {
    if (tries > 2000) throw new Error(`The page stayed at ${live.state.seq}, and not ${seq}.`);
    await new Promise((later) => setTimeout(later, 10));
  }
}"""
# As a tap does, whichever button it is on.
SEND = 'async (command) => (await import("/static/taps.js")).send(command)'


def play_at_random(running, pages, moves):
    """The phones take turns to send something legal. It yields whenever a new kind of move has."""
    chance, seen = Random(1), set()
    for move in range(moves):
        offers = [offer.command for offer in running.box.engine.view.game.playable()]
        offers = [command for command in offers if command["type"] not in ("undo", "redo")]
        if not offers:
            return
        command = chance.choice([each for each in offers if each["type"] not in seen] or offers)
        page = pages[move % len(pages)]
        page.evaluate(SEQ_SHOWN, running.state["seq"])
        page.evaluate(SEND, command)
        if command["type"] not in seen:
            seen.add(command["type"])
            for page in pages:
                page.evaluate(SEQ_SHOWN, running.state["seq"])
                settled(page)
            yield command["type"]


def typed_or_printed(running, kind):
    """Names, and what the cardboard says: the values in a game's card or board file."""
    files = [] if kind == "scores" else folder_of(kind).glob("*.toml")
    values = [re.sub(r"#.*", "", file.read_text("utf-8")) for file in files]
    return english_in(" ".join([*NAMES, AS_THEY_ARE, running.box.join_info.named_address, *values]))


def english_on(page, allowed):
    """A map cuts a long name short, with a full stop."""
    cut_short = {f"{word[:length]}." for word in allowed for length in range(3, len(word))}
    texts = {text for text in page.evaluate(READ) if text.removeprefix("St ") not in cut_short}
    return {text for text in texts if english_in(text) - allowed}


@pytest.mark.parametrize("kind", KINDS)
def test_a_german_and_an_english_phone_play_together(dots_language, phone, running, kind):
    running.new_game(kind, NAMES, **OPTIONS.get(kind, {}))
    german, english = phone("Ann", locale="de-AT"), phone("Bo")
    allowed, left = typed_or_printed(running, kind), set()

    def read_german():
        left.update(english_on(german, allowed))

    read_german()
    for _ in play_at_random(running, [german, english], 15):
        read_german()
        assert "··" not in english.locator("#app").inner_text()
    assert running.state["undo"], "Nothing was played."
    assert german.evaluate(SEND, {"type": "rename", "player": "Ann", "name": "Bo"}) is False
    read_german()
    for view in (f"new/{kind}", f"library/{kind}", "game/current", "tv"):
        visit(german, view)
        read_german()
    assert not left, "\n".join(sorted(left))


def test_a_phone_and_the_box_are_each_told_their_language(dots_language, phone, running):
    running.new_game("timer", ["Player 1", "Bo"])
    page = phone(view="settings")
    own, boxes = page.get_by_label("Language").all()
    boxes.select_option(label="Deutsch")
    eventually(lambda: "······ 1" in running.box.virtual_panel.words())
    expect(page.get_by_role("heading", name="This phone")).to_be_visible()
    own.select_option(label="Deutsch")
    expect(page.get_by_role("heading", name=dotted("This phone"))).to_be_visible()
    assert page.locator("html").get_attribute("lang") == "de"
    left = set()
    for view in ["", *VIEWS]:
        visit(page, view)
        left |= english_on(page, typed_or_printed(running, "timer"))
    assert not left, "\n".join(sorted(left))
    assert running.state["game"]["active"] == "Player 1"
    visit(page, "settings")
    page.locator("select").first.select_option("")
    expect(page.get_by_role("heading", name="This phone")).to_be_visible()


@pytest.mark.parametrize("code", sorted(file.stem for file in LOCALES.glob("*.po")))
def test_the_page_fits_320_px_and_150_kb(phone, running, code):
    """With PICTURES=/a/folder, it leaves a picture of each view."""
    problems = []

    def look(page, name):
        problems.extend(f"{name}: {problem}" for problem in page.evaluate(LAYOUT))
        picture(page, f"{code}-{name.replace('/', '-')}", whole=True)

    for kind in KINDS:
        running.new_game(kind, NAMES, **OPTIONS.get(kind, {}))
        page = phone(locale=code.replace("_", "-"), size=(320, 640))
        assert sum(size for _, size in page.evaluate(TRANSFERRED)) < 150_000, kind
        look(page, kind)
        for move in play_at_random(running, [page], 3):
            look(page, f"{kind}-{move}")
        for view in [f"new/{kind}", *(VIEWS if kind == KINDS[-1] else [])]:
            visit(page, view)
            look(page, view)
        page.close()
    assert problems == []
