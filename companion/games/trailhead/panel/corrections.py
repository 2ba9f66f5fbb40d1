"""Correcting a player or a tile from the buttons."""

from functools import partial

from companion.core.messages import msg
from companion.core.moves import Command
from companion.games.trailhead import RULES
from companion.games.trailhead.panel import cards
from companion.games.trailhead.panel.form import SUPPLY_LABELS, Values, game_on
from companion.games.trailhead.rules import trail
from companion.games.trailhead.rules.corrections import MAX_AMOUNT
from companion.games.trailhead.rules.effects import MAX_FEE
from companion.games.trailhead.rules.state import BRANCHES, SUPPLIES, Game, Tile
from companion.games.trailhead.rules.turn import outcome
from companion.games.trailhead.rules.words import (
    BRANCH_WORDS,
    tile_title,
)
from companion.panel.keys import Item, Key, appended
from companion.panel.scene import ScreenContext
from companion.panel.widgets import Menu, confirm, yes_no

_FACE_DOWN = -1


def items(context: ScreenContext) -> list[Item]:
    game = game_on(context)
    seats = [*range(game.active, len(game.names)), *range(game.active)]
    choices = cards.to_correct(context)
    which_card = Menu(context, msg("Which card?"), lambda: choices)
    card = Item(
        msg("Correct a card"),
        lambda: context.push(which_card),
        note=msg("Its effect or its price."),
    )
    return [
        *(
            Item(
                msg("Correct {player}", player=game.names[s]),
                partial(_correct_player, context, s),
                note=msg("Supplies, pawn, or turns to miss."),
            )
            for s in seats
        ),
        Item(
            msg("Change a tile"),
            partial(_choose_tile, context),
            note=msg("Its cost, or whether it is the mine."),
        ),
        *appended([card] if choices else []),
    ]


def _amounts(game: Game, seat: int) -> dict[str, int]:
    hiker = game.hikers[seat]
    amounts = {key: getattr(hiker, key) for key in (*SUPPLIES, "skip")}
    return amounts | {"tile": trail.tile_number(game, hiker)}


def _correct_player(context: ScreenContext, seat: int) -> None:
    """The lines show what the player should have, and the command carries the difference."""
    game = game_on(context)
    hiker, before = game.hikers[seat], _amounts(game, seat)
    flags = {"alive": hiker.alive, "returning": trail.returning(game, hiker)}
    values = Values(before | flags, branch=hiker.branch or BRANCHES[0])
    forks, turns_back = game.variant == "two_trails", game.variant == "dutchman"

    def lines() -> list[Item]:
        return [
            *(
                values.line(SUPPLY_LABELS[supply], supply, range(MAX_AMOUNT + 1))
                for supply in SUPPLIES
            ),
            values.line(msg("On tile"), "tile", range(game.tiles[-1].number + 1)),
            *[values.pick(msg("Branch"), "branch", BRANCH_WORDS)] * forks,
            *[values.flag(msg("Heading back"), "returning")] * turns_back,
            values.line(msg("Turns to miss"), "skip", range(MAX_AMOUNT + 1)),
            values.line(msg("In the game"), "alive", (True, False), yes_no),
        ]

    def done() -> None:
        changes = {key: values[key] - held for key, held in before.items() if values[key] != held}
        changes |= {key: values[key] for key, was in flags.items() if values[key] != was}
        if forks and values["tile"] and values["branch"] != hiker.branch:
            changes["branch"] = values["branch"]
        if changes:
            _adjust(context, {"type": "adjust", "player": game.names[seat], **changes})
        else:
            context.close_all()

    context.push(
        Menu(
            context, msg("Correct {player}", player=game.names[seat]), lines, Key(done, msg("done"))
        )
    )


def _adjust(context: ScreenContext, command: Command) -> None:
    game = game_on(context)
    ending = None if outcome(game) else outcome(RULES.apply(game, command)[0])
    if ending is None:
        context.submit(command)
    else:
        context.signal("warn")
        end = partial(context.submit, command)
        confirm(
            context,
            msg("End the game?"),
            msg("It would mean: {reason}", reason=ending.reason),
            msg("end it"),
            end,
        )


def _cost_words(water: int | None) -> str:
    return msg("face down") if water in (None, _FACE_DOWN) else str(water)


def _choose_tile(context: ScreenContext) -> None:
    game = game_on(context)
    tiles = [tile for tile in game.tiles if not tile.trailhead]
    lines = [
        Item(
            tile_title(t),
            partial(_change_tile, context, t),
            _cost_words(t.water),
        )
        for t in tiles
    ]
    menu = Menu(context, msg("Which tile?"), lambda: lines)
    if (here := trail.tile_of(game, game.hiker)) in tiles:
        menu.cursor = tiles.index(here)
    context.push(menu)


def _change_tile(context: ScreenContext, tile: Tile) -> None:
    values = Values(water=_FACE_DOWN if tile.water is None else tile.water, mine=tile.mine)
    before = dict(values)

    def lines() -> list[Item]:
        return [
            values.line(msg("Water"), "water", range(_FACE_DOWN, MAX_FEE + 1), _cost_words),
            values.flag(msg("The mine"), "mine"),
        ]

    def done() -> None:
        command = {"type": "set_tile", "tile": tile.number, "branch": tile.branch}
        if values == before:
            context.close_all()
        else:
            context.submit(command if values["water"] == _FACE_DOWN else command | values)

    context.push(Menu(context, tile_title(tile), lines, Key(done, msg("done"))))
