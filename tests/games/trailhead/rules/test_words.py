"""What a player reads can be translated, and what the box stores is plain text."""

import pytest

from companion.core.errors import Malformed
from companion.core.messages import translate
from companion.games.trailhead import RULES
from companion.games.trailhead.rules.effects import effect_words
from companion.games.trailhead.rules.known import name_for
from companion.games.trailhead.rules.state import Effect
from tests.games.trailhead.rules.helpers import Hike
from tests.languages import english_in


@pytest.mark.parametrize("who", ["self", "chosen", "others", "all"])
def test_a_cards_effect_is_translated_in_a_hand_in_an_offer_and_in_the_log(dots_language, who):
    effect = {"water": -1, "steps": 2, "skip": 1, "pays": [1, 2, 1], "move_cost": 2, "who": who}
    hike = Hike(odds=True).final("ccw").do("buy", deck="green", cost=1, name="Hat", effect=effect)
    use = hike.offered("use")[0]
    held = hike.player("Ann")["cards"][0]
    assumes = hike.game["odds"]["assumes"]
    for text in (held["text"], use.label, use.detail["text"], hike.event.text, assumes):
        assert text
        assert not english_in(translate(text, dots_language), but=["Ann", "Bo", "Hat"])


def test_a_name_made_from_an_effect_is_the_same_in_every_language(dots_language):
    name = name_for(Hike().state, effect_words("gold", Effect(water=1)))
    assert translate(name, dots_language) == "+1 water a turn"


@pytest.mark.parametrize("text", ["Hat", "green = 1", "[green]\nHat = 1", "[green.Hat]\npays = 1"])
def test_a_fault_in_the_card_file_is_translated(dots_language, text):
    with pytest.raises(Malformed) as fault:
        RULES.library.read(text)
    said = translate(fault.value.message, dots_language)
    assert not english_in(said, but=["Hat", RULES.library.file])
