"""The cards that a game knows by name: its own copy of the library, and what it has learned."""

from dataclasses import replace
from difflib import SequenceMatcher
from itertools import count

from companion.core.fields import NAME, normalize, normalize_keeping_marks, spelling
from companion.core.messages import Message
from companion.games.trailhead.rules.effects import effect_words
from companion.games.trailhead.rules.state import Card, Effect, EffectFields, Game

MAX_CARDS = 60  # in a deck; the largest printed one has 27
LONGEST_NAME: int = NAME.schema()["maxLength"]
_MIN_SIMILARITY = 0.8
_CUT = "…"


def named(cards: list[Card], name: str) -> Card | None:
    found = spelling(dict.fromkeys(card.name for card in cards if card.name), name)
    return next((card for card in cards if card.name == found), None) if found else None


def deck_of(game: Game, deck: str) -> list[Card]:
    return [known for known in game.known if known.deck == deck]


def entry_for(game: Game, deck: str, name: str | None) -> Card | None:
    return named(deck_of(game, deck), name) if name else None


def _copies(game: Game, deck: str, name: str) -> list[Card]:
    """A deck may hold several of one card, and they all do the same thing."""
    cards = [card for hiker in game.hikers for card in hiker.cards]
    cards += [game.explore_card] if game.explore_card else []
    names = {card.name for card in cards if card.name}
    alike = {
        other for other in names if normalize_keeping_marks(other) == normalize_keeping_marks(name)
    }
    return [card for card in cards if card.deck == deck and card.name in alike]


def identify(game: Game, card: Card, name: str | None, effect: EffectFields | None) -> None:
    """Fills a card in from what was said and what is known, and remembers whatever is new."""
    known = entry_for(game, card.deck, card.name or name)
    if known and card.name is None:
        card.name, card.effect = known.name, known.effect or card.effect
        known.named_once = False
    elif card.name is None:
        card.name = name
    if effect is not None:
        card.effect = Effect(**effect)
    if known is None:
        if card.name and len(deck_of(game, card.deck)) < MAX_CARDS:
            game.known.append(replace(card, id=None, named_once=True))
        return
    if effect is not None:
        set_effect(game, known, Effect(**effect))
    if known.cost is None:  # a discount leaves a known price alone
        known.cost = card.cost


def set_effect(game: Game, known: Card, effect: Effect) -> None:
    if known.name and known.effect != effect:
        for card in (known, *_copies(game, known.deck, known.name)):
            card.effect = effect


def is_mistyped(game: Game, known: Card, right_name: str) -> bool:
    """Whether a new name corrects a typo. If not, one real card was taken for another."""
    right = entry_for(game, known.deck, right_name)
    if known.named_once or right is known:
        return True
    if right or not known.name or is_named_after_effect(known):
        return False  # names that the box makes from effects are all much alike
    wrong, mended = normalize(known.name), normalize(right_name)
    likeness = SequenceMatcher(None, wrong, mended).ratio()
    return likeness >= _MIN_SIMILARITY or sorted(wrong) == sorted(mended)


def rename(game: Game, known: Card, name: str) -> Card:
    """Renames every copy too. If the name is another known card's, they become that card."""
    copies = _copies(game, known.deck, known.name or "")
    right = entry_for(game, known.deck, name)
    if right is None or right is known:
        right, known.name = known, name
    else:
        game.known.remove(known)
        right.named_once = False
        right.cost = known.cost if right.cost is None else right.cost
        if known.effect and not right.effect:
            set_effect(game, right, known.effect)
    for card in copies:
        card.name, card.effect = right.name, right.effect or card.effect
    return right


def name_for(game: Game, words: Message) -> str:
    """A card's name, made from its effect. It is stored, so it is plain English.

    Two may begin alike, so one that is cut short gets a number.
    """
    if len(words) <= LONGEST_NAME:
        return str(words)
    taken = {card.name for card in game.known}
    endings = (f"{_CUT} {number}" for number in count(len(game.known) + 1))
    names = (words[: LONGEST_NAME - len(ending)] + ending for ending in endings)
    return next(name for name in names if name not in taken)


def is_named_after_effect(card: Card) -> bool:
    words = effect_words(card.deck, card.effect)
    start, cut, _ = (card.name or "").partition(_CUT)
    return words.startswith(start) if cut else words == start
