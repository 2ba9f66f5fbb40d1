"""Words are measured in the language that they are drawn in, which may be wordier than English."""

from gettext import NullTranslations

import pytest

from companion.core.messages import msg
from tests.cards import ann_wins

WORDY = {
    "Join by phone": "Mit dem eigenen Telefon am Spiel teilnehmen",
    "timer": "die Sanduhr starten",
    "choose": "diese Zeile nehmen",
    "Paused": "Der Zug ist angehalten, bis jemand wieder die Taste START auf der Kiste antippt.",
    "escaped in round {round}.": "ist in Runde {round} als Allererste heil aus dem Wald entkommen.",
}


class Wordy(NullTranslations):
    def gettext(self, message):
        return WORDY.get(message, message)


@pytest.fixture(autouse=True)
def _wordy(box):
    box.box.panel.translations = Wordy()
    box.box.panel.redraw_soon()
    box.wait()


def test_a_menu_line_opens_out(box):
    box.move_to("Join by phone")
    assert box.shows(WORDY["Join by phone"])


def test_the_hint_line_takes_more_pages(box):
    assert box.shows("START die Sanduhr starten")
    box.wait(2.5)
    assert box.shows("GO diese Zeile nehmen")


def test_a_toast_takes_the_smaller_font(box):
    box.box.panel.context.say(msg("Paused"))
    box.wait()
    assert box.shows(WORDY["Paused"])


def test_the_winners_caption_takes_a_third_line(box):
    ann_wins(box)
    assert box.shows("Ann", "aus dem Wald entkommen.")
