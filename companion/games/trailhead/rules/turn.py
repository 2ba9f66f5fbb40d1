"""Moving, revealing, paying water and passing the dice on."""

from companion.core.errors import Refused
from companion.core.fields import counted, listed
from companion.core.moves import Event
from companion.core.rules import Outcome, ranks_by
from companion.games.trailhead.rules import trail
from companion.games.trailhead.rules.dice import start_acting
from companion.games.trailhead.rules.effects import give
from companion.games.trailhead.rules.state import (
    CAPS,
    HAND_LIMITS,
    MAX_MARKERS,
    SUPPLIES,
    TILES_OF_EACH_COST,
    Game,
    ThisTurn,
    Tile,
    amount,
)


def outcome(game: Game) -> Outcome | None:
    """Worked out afresh each time, so that a correction can take a win back."""
    winners, feat = trail.arrived(game), "reached the trailhead"
    if not winners:
        winners, feat = game.living(), "is the last one alive"
        if len(winners) > 1:
            return None
    elif game.variant == "dutchman":
        feat = "got back from the mine"
    ranks = ranks_by([(hiker.alive, -trail.to_go(game, hiker)) for hiker in game.hikers])
    return Outcome(tuple(winners), ranks, f"{listed(game.names[s] for s in winners)} {feat}.")


def why_not_move(game: Game) -> str | None:
    if trail.resting(game):
        return "The first turn is spent at the trailhead."
    cost, markers = trail.next_move_cost(game), game.holding("markers")
    if markers < cost:
        return f"A move costs {amount(cost, 'markers')}, and {game.name} has {markers}."
    return None


def why_not_end(game: Game) -> str | None:
    if trail.must_set_out(game):
        return f"{game.name} must leave the trailhead. The move is free."
    markers = game.holding("markers")
    if markers > MAX_MARKERS and not trail.resting(game):
        return f"{game.name} has {markers} markers, and must move."
    if deck := game.hiker.too_many():
        return f"{game.name} may keep only {counted(HAND_LIMITS[deck], f'{deck} card')}."
    return None


def cannot_pay_water(game: Game) -> bool:
    """Whether ending the turn here would put the player out."""
    return game.holding("water") < (trail.fee_here(game, game.hiker) or 0)


def move(game: Game, branch: str | None = None) -> Event:
    start_acting(game)
    hiker = game.hiker
    if reason := why_not_move(game):
        raise Refused(reason)
    if branch and hiker.branch not in (None, branch):
        raise Refused(f"{game.name} took the {hiker.branch} branch.")
    hiker.markers -= trail.next_move_cost(game)
    trail.place(game, hiker, hiker.step + 1, branch)
    return Event(f"{game.name} moved to {trail.tile_words(trail.tile_of(game, hiker))}.")


def reveal(game: Game, water: int, mine: bool = False) -> Event:
    tile = trail.face_down(game)
    if tile is None:
        raise Refused("Nobody stands on a face-down tile.")
    return turn_up(game, tile, water, mine or tile.mine, "costs")


def turn_up(game: Game, tile: Tile, water: int, mine: bool, verb: str) -> Event:
    tile.water, tile.mine = water, mine
    text = f"{trail.tile_words(tile).capitalize()} {verb} {water} water."
    if mine and sum(other.mine for other in game.tiles) > 1:
        return Event(f"{text} Check it: the deck has only one mine.", "warn")
    if not mine and trail.unseen(game).get(water, 0) < 0:
        return Event(f"{text} Check it: the deck has only {TILES_OF_EACH_COST} of those.", "warn")
    return Event(text)


def end_turn(game: Game) -> Event:
    start_acting(game)
    if reason := why_not_end(game):
        raise Refused(reason)
    hiker, name = game.hiker, game.name
    fee = trail.fee_here(game, hiker) or 0
    hiker.turns += 1
    hiker.alive = hiker.water >= fee
    hiker.water = max(0, hiker.water - fee)
    cut = [amount(cap, supply) for supply, cap in CAPS.items() if getattr(hiker, supply) > cap]
    for supply, cap in CAPS.items():
        setattr(hiker, supply, min(cap, getattr(hiker, supply)))
    if not hiker.alive:
        text = f"{name} could not pay {fee} water, and is out."
    elif cut:
        text = f"{name} paid {fee} water, and may keep only {listed(cut)}."
    else:
        text = f"{name} paid {fee} water, and has {hiker.water} left."
    to_miss = sum(other.skip for other in game.hikers)
    text = " ".join([text, *pass_dice(game)])
    if not hiker.alive:
        return Event(text, "lost")
    return Event(text, "warn" if sum(other.skip for other in game.hikers) < to_miss else "ok")


def pass_dice(game: Game) -> list[str]:
    """Starts the next turn, and tells of what happened on the way to it."""
    game.turn = ThisTurn()
    living = game.living()
    if len(living) == 1:
        game.passing_from, game.active = game.active, living[0]
        return []
    missed = []
    while True:
        game.active = (game.active + 1) % len(game.hikers)
        game.round += game.active == game.first
        if game.hiker.alive:
            if not game.hiker.skip:
                break
            game.hiker.skip -= 1
            missed.append(game.name)
    game.turn.used, game.hiker.next_turn = game.hiker.next_turn, []
    news = [f"{n} misses {counted(missed.count(n), 'turn')}." for n in dict.fromkeys(missed)]
    if effects := trail.in_force(game, game.hiker):
        sums = {supply: sum(getattr(effect, supply) for effect in effects) for supply in SUPPLIES}
        if changes := give(game.hiker, sums):
            news.append(f"Cards give {game.name} {listed(changes)}.")
    return news
