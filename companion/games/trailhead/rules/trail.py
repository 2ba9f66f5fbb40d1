"""The trail's shape in each variant, and what it costs to walk and to stay."""

from companion.core.errors import Refused
from companion.core.fields import Json
from companion.core.messages import msg
from companion.games.trailhead.rules.state import (
    BRANCHES,
    MAX_MOVE_COST,
    MOVE_COST,
    TILE_COSTS,
    TILES_OF_EACH_COST,
    Effect,
    Game,
    Hiker,
    Tile,
)


def lay_tiles(options: Json) -> list[Tile]:
    if options["variant"] == "two_trails":
        lengths = options["branches"]
        forks = [Tile(n + 1, branch) for branch in BRANCHES for n in range(lengths[branch])]
        return [Tile(0), *forks, Tile(max(lengths.values()) + 1, water=0, trailhead=True)]
    length = options["trail"]
    if options["variant"] == "dutchman":
        between = [Tile(n) for n in range(1, length)]
        return [Tile(0, water=0, trailhead=True), *between, Tile(length, mine=True)]
    return [*(Tile(n) for n in range(length)), Tile(length, water=0, trailhead=True)]


def route(game: Game, branch: str | None) -> list[Tile]:
    """The tile at each step from the start to the win. At the fork, by the shorter branch."""
    if game.variant == "standard":
        return game.tiles
    if game.variant == "dutchman":
        return game.tiles + game.tiles[-2::-1]
    if branch is None:
        return min((route(game, side) for side in BRANCHES), key=len)
    return [tile for tile in game.tiles if tile.branch in (None, branch)]


def tile_of(game: Game, hiker: Hiker) -> Tile:
    return route(game, hiker.branch)[hiker.step] if hiker.step else game.tiles[0]


def tile_number(game: Game, hiker: Hiker) -> int:
    return to_go(game, hiker) if returning(game, hiker) else hiker.step


def to_go(game: Game, hiker: Hiker) -> int:
    return len(route(game, hiker.branch)) - 1 - hiker.step


def returning(game: Game, hiker: Hiker) -> bool:
    return game.variant == "dutchman" and hiker.step >= len(game.tiles) - 1


def at_fork(game: Game, hiker: Hiker) -> bool:
    return game.variant == "two_trails" and hiker.step == 0


def ways(game: Game, hiker: Hiker) -> tuple[str | None, ...]:
    """The branches by which this pawn may go on."""
    return BRANCHES if at_fork(game, hiker) else (hiker.branch,)


def resting(game: Game) -> bool:
    """The Lost Dutchman's first turn, which has no move."""
    return game.variant == "dutchman" and game.hiker.step == 0 and game.hiker.turns == 0


def must_set_out(game: Game) -> bool:
    return game.variant == "dutchman" and game.hiker.step == 0 and game.hiker.turns > 0


def arrived(game: Game) -> list[int]:
    return [
        seat
        for seat, hiker in enumerate(game.hikers)
        if hiker.alive and hiker.step and tile_of(game, hiker).trailhead
    ]


def face_down(game: Game) -> Tile | None:
    """The tile that must be revealed before play goes on."""
    for hiker in (game.hiker, *game.hikers):
        if hiker.alive and (tile := tile_of(game, hiker)).water is None:
            return tile
    return None


def place(game: Game, hiker: Hiker, step: int, branch: str | None) -> None:
    """Puts a pawn on a step of its route, or on the nearer end if there is no such step."""
    if branch and game.variant != "two_trails":
        raise Refused(msg("This trail has no fork."))
    if step > 0 and branch is None and at_fork(game, hiker):
        raise Refused(msg("The trail forks here. Say which branch: left or right."))
    branch = branch or hiker.branch
    hiker.step = max(0, min(step, len(route(game, branch)) - 1))
    hiker.branch = branch if hiker.step else None


def unseen(game: Game) -> dict[int, int]:
    """How many tiles of each cost are not face up. Less than 0 if the trail shows too many."""
    seen = [tile.water for tile in game.tiles if not tile.mine]
    return {cost: TILES_OF_EACH_COST - seen.count(cost) for cost in TILE_COSTS}


def in_force(game: Game, hiker: Hiker) -> list[Effect]:
    """The standing effects on a player."""
    cards = [game.explore_card, *hiker.hand("gold")]
    return [card.effect for card in cards if card and card.effect]


def _cost_effects(game: Game, hiker: Hiker) -> list[Effect]:
    return in_force(game, hiker) + (game.turn.used if hiker is game.hiker else hiker.next_turn)


def fee(game: Game, hiker: Hiker, water: int) -> int:
    """What a tile of this many drops costs a player. The changes of several cards add up."""
    if water not in TILE_COSTS:
        return water
    changes = (
        effect.pays[water - 1] - water for effect in _cost_effects(game, hiker) if effect.pays
    )
    return max(0, water + sum(changes))


def fee_here(game: Game, hiker: Hiker) -> int | None:
    water = tile_of(game, hiker).water
    return None if water is None else fee(game, hiker, water)


def move_cost(game: Game) -> int:
    """Markers for a move by the active player, other than the free one off the trailhead."""
    costs = [effect.move_cost for effect in _cost_effects(game, game.hiker) if effect.move_cost]
    return max(1, min(MOVE_COST + sum(cost - MOVE_COST for cost in costs), MAX_MOVE_COST))


def next_move_cost(game: Game) -> int:
    return 0 if must_set_out(game) else move_cost(game)
