"""What the game waits for, and the commands that are legal now.

Corrections are always legal, and are not listed. Nor is a card taken for nothing, or every way
to enter a single throw.
"""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from companion.core.fields import Json
from companion.core.moves import Offer
from companion.games.trailhead.rules import dice, trail
from companion.games.trailhead.rules.cards import touched
from companion.games.trailhead.rules.effects import PRICE, card_words, effect_fields, effect_words
from companion.games.trailhead.rules.state import (
    DICE,
    FACES,
    HAND_LIMITS,
    OVERRIDE_COST,
    REFRESH_COST,
    TILE_COSTS,
    Card,
    Effect,
    Game,
    Hiker,
    dice_words,
)
from companion.games.trailhead.rules.turn import cannot_pay_water, why_not_end, why_not_move

_FINAL_DICE = {
    faces: dice_words(list(faces)) for faces in combinations_with_replacement(FACES, DICE)
}


def phase(game: Game) -> str:
    if trail.face_down(game):
        return "reveal"
    if game.roll_off:
        return "roll_off"
    if game.turn.maybe_kept:
        return "keep"
    if game.turn.banked:
        return "act"
    return "reroll" if game.turn.rolls else "roll"


def may_act(game: Game) -> bool:
    return phase(game) in ("reroll", "act")


def waiting(game: Game) -> str:
    if tile := trail.face_down(game):
        if tile.mine:
            return "Set the mine's cost: 1, 2 or 3 water."
        return f"Reveal {trail.tile_words(tile)}: 1, 2 or 3 water?"
    now = phase(game)
    if now == "act":
        choice = "end the turn" if why_not_move(game) else "move, or end the turn"
        next_up = (
            "has too little water for this tile" if cannot_pay_water(game) else f"may {choice}"
        )
        return why_not_end(game) or f"{game.name} {next_up}."
    return {
        "roll_off": f"{game.name} rolls to see who starts.",
        "keep": f"Which dice did {game.name} keep?",
        "reroll": f"{game.name} may roll again, or play on.",
        "roll": f"{game.name} to roll.",
    }[now]


def offers(game: Game) -> Iterator[Offer]:
    now = phase(game)
    if now == "reveal":
        yield from _reveals(game)
    else:
        yield from _rolls(game, now)
    if may_act(game):
        yield from _walking(game)
        yield from _market(game)
        yield from _hand(game)
    if now not in ("reveal", "roll_off"):
        yield from _exploring(game)
    yield Offer(
        {"type": "odds", "on": not game.odds}, "Hide the odds" if game.odds else "Show the odds"
    )


def _reveals(game: Game) -> Iterator[Offer]:
    for water in TILE_COSTS:
        yield Offer({"type": "reveal", "water": water}, f"{water} water")
    if not any(tile.mine for tile in game.tiles):
        for water in TILE_COSTS:
            yield Offer({"type": "reveal", "water": water, "mine": True}, f"Mine: {water} water")


def _rolls(game: Game, now: str) -> Iterator[Offer]:
    for kept in game.turn.maybe_kept:
        yield Offer({"type": "keep", "dice": list(kept)}, f"Kept {dice_words(kept)}")
    if dice.may_roll(game):
        for faces, label in _FINAL_DICE.items():
            yield Offer({"type": "roll", "dice": list(faces), "final": True}, label)
        yield Offer({"type": "box_roll"}, "Let the box roll")
    if now == "reroll":
        for count in range(1, DICE):
            for kept in dice.keepable(game, count):
                label = f"Keep {dice_words(kept)}, and let the box roll"
                yield Offer({"type": "box_roll", "keep": kept}, label)
        yield Offer({"type": "bank"}, "Take these dice")
    if dice.may_roll_off(game):
        yield Offer({"type": "roll_off"}, "Roll to see who starts")


def _walking(game: Game) -> Iterator[Offer]:
    if not why_not_move(game):
        detail = {"markers": trail.next_move_cost(game)}
        if trail.at_fork(game, game.hiker):
            for branch in trail.ways(game, game.hiker):
                yield Offer({"type": "move", "branch": branch}, f"Move {branch}", detail)
        else:
            yield Offer({"type": "move"}, "Move", detail)
    if not why_not_end(game):
        fee = trail.fee_here(game, game.hiker) or 0
        yield Offer({"type": "end_turn"}, "End turn", {"water": fee, "out": cannot_pay_water(game)})


def _market(game: Game) -> Iterator[Offer]:
    compasses = game.holding("compasses")
    for card in game.known:
        if card.deck in HAND_LIMITS and card.cost is not None and card.cost <= compasses:
            command = {"type": "buy", "deck": card.deck, "cost": card.cost, "name": card.name}
            effect = card.effect and effect_fields(card.effect)
            yield Offer(command, f"Buy {card.name}", _text(card) | {"effect": effect})
    for deck in HAND_LIMITS if compasses else ():
        detail = {"most": min(compasses, PRICE.schema()["maximum"])}
        yield Offer({"type": "buy", "deck": deck, "cost": 1}, f"Buy a {deck} card", detail)
    for deck in HAND_LIMITS if compasses >= REFRESH_COST else ():
        yield Offer({"type": "refresh", "deck": deck}, f"Change the {deck} market")


def _hand(game: Game) -> Iterator[Offer]:
    # Of cards that are alike in every way, the first stands for all.
    distinct: dict[tuple[object, ...], Card] = {}
    for card in game.hiker.cards:
        distinct.setdefault((card.deck, card.name, card.cost, repr(card.effect)), card)
    for card in distinct.values():
        which = {**({"name": card.name} if card.name else {}), "card": card.id}
        words = held_words(game.hiker, card)
        if card.deck == "green":
            for choice, how in _choices(game, card.effect or Effect()):
                yield Offer({"type": "use", **which, **choice}, f"Use {words}{how}", _text(card))
        yield Offer({"type": "discard", "deck": card.deck, **which}, f"Discard {words}")


def held_words(hiker: Hiker, card: Card) -> str:
    """Cards with no name are told apart by what they cost."""
    alike = (c for c in hiker.cards if c is not card and c.deck == card.deck and not c.name)
    if card.name or not any(alike):
        return card_words(card)
    return f"the {card.deck} card that cost {card.cost or 0}"


def _choices(game: Game, effect: Effect) -> Iterator[tuple[Json, str]]:
    """On whom a green card can be played, and down which branch."""
    targets: list[int | None] = [None]
    if effect.who == "chosen":
        targets = [*sorted(game.living(), key=lambda seat: seat == game.active)]
    for seat in targets:
        choice = {} if seat is None else {"target": game.names[seat]}
        words = "" if seat is None else f" on {game.names[seat]}"
        moved = [game.hikers[s] for s in touched(game, effect, seat)] if effect.steps > 0 else []
        if forked := next((hiker for hiker in moved if trail.at_fork(game, hiker)), None):
            for branch in trail.ways(game, forked):
                yield {**choice, "branch": branch}, f"{words}, going {branch}"
        else:
            yield choice, words


def _exploring(game: Game) -> Iterator[Offer]:
    if game.turn.draw != "triple":
        label = "Thrown together: explore" if game.turn.draw == "maybe" else "Draw an explore card"
        yield Offer({"type": "explore"}, label)
    if game.explore_card is None:
        return
    for card in game.known if game.explore_card.name is None else ():
        if card.deck == "explore":
            command = {"type": "describe", "deck": "explore", "name": card.name}
            yield Offer(command, f"It is {card.name}", _text(card))
    seats = sorted(game.living(), key=lambda seat: seat != game.active)
    purses = {game.names[seat]: game.hikers[seat].compasses for seat in seats}
    purses[game.name] = game.holding("compasses")
    pay: dict[str, int] = {}
    for name, purse in purses.items():
        if share := min(purse, OVERRIDE_COST - sum(pay.values())):
            pay[name] = share
    if sum(pay.values()) == OVERRIDE_COST:
        yield Offer({"type": "override", "pay": pay}, "Override", {"compasses": purses})


def _text(card: Card) -> Json:
    return {"text": effect_words(card.deck, card.effect)}
