"""The form that says what a card does. With no keyboard, a new card is named after its effect."""

from companion.core.fields import Json
from companion.core.messages import msg
from companion.core.moves import Command
from companion.games.trailhead.panel.form import SUPPLY_LABELS, Values, game_on
from companion.games.trailhead.rules.effects import (
    MAX_CHANGE,
    MAX_FEE,
    PRICE,
    effect_fields,
    effect_words,
)
from companion.games.trailhead.rules.known import is_named_after_effect, name_for
from companion.games.trailhead.rules.state import (
    BRANCHES,
    MAX_MOVE_COST,
    MOVE_COST,
    SUPPLIES,
    TILE_COSTS,
    Card,
    Effect,
)
from companion.games.trailhead.rules.words import BRANCH_WORDS
from companion.panel.keys import Item, Key, appended
from companion.panel.scene import ScreenContext
from companion.panel.widgets import Menu

_CHANGES = range(-MAX_CHANGE, MAX_CHANGE + 1)
_AMOUNTS = (*SUPPLIES, "steps", "skip")
_WHO: dict[str | int, str] = {
    "self": msg("this player"),
    "others": msg("the others"),
    "all": msg("everyone"),
}


def ask_and_use(context: ScreenContext, command: Command, start: Effect | None = None) -> None:
    """For a green card that the box knows nothing of. It may be for one player, by name."""
    game = game_on(context)
    values = _values(start or Effect())
    values["branch"] = BRANCHES[0]
    whom: dict[str | int, str] = {
        **_WHO,
        **{seat: game.names[seat] for seat in game.living() if seat != game.active},
    }

    def forks() -> bool:
        return bool(values["steps"] > 0 and game.variant == "two_trails")

    def lines() -> list[Item]:
        way = [values.pick(msg("At the fork"), "branch", BRANCH_WORDS)] * forks()
        return [*_amount_lines(values, "green", whom), *way, *_cost_lines(values)]

    def use() -> None:
        fields: Json = {"branch": values["branch"]} if forks() else {}
        effect = _effect(values)
        if values["who"] not in _WHO:
            effect.who, fields["target"] = "chosen", game.names[values["who"]]
        use_as(context, command | fields, effect)

    context.push(Menu(context, msg("What does it do?"), lines, Key(use, msg("use"))))


def use_as(context: ScreenContext, command: Command, effect: Effect) -> None:
    if words := effect_words("green", effect):
        name = command.get("name") or name_for(game_on(context), words)
        command = command | {"name": name, "effect": effect_fields(effect)}
    context.submit(command)


def describe(context: ScreenContext, card: Card, which: Command) -> None:
    """Opens on the card as it is, and sends what was changed. `which` says where it lies."""
    game = game_on(context)
    before = card.effect or Effect()
    values = _values(before)
    values["cost"] = card.cost or 0
    whom: dict[str | int, str] = {**_WHO, "chosen": msg("one player")}

    def lines() -> list[Item]:
        prices = range(PRICE.maximum + 1)
        price = [values.line(msg("Price"), "cost", prices)] * (card.deck != "explore")
        return [*_amount_lines(values, card.deck, whom), *_cost_lines(values), *appended(price)]

    def done() -> None:
        fields: Json = {} if values["cost"] == (card.cost or 0) else {"cost": values["cost"]}
        if (effect := _effect(values)) != _effect(_values(before)):
            fields["effect"] = effect_fields(effect)
            words = effect_words(card.deck, effect)
            if words and (card.name is None or is_named_after_effect(card)):
                fields["new_name" if card.name else "name"] = name_for(game, words)
        if fields:
            context.submit({"type": "describe", "deck": card.deck, **which, **fields})
        else:
            context.close_all()

    title = msg("What does it do?") if card.deck == "green" else msg("Its effect each turn")
    context.push(Menu(context, title, lines, Key(done, msg("done"))))


def _values(effect: Effect) -> Values:
    values = Values({key: getattr(effect, key) for key in (*_AMOUNTS, "who")})
    values.update(zip(map(str, TILE_COSTS), effect.pays or TILE_COSTS, strict=True))
    values["move_cost"] = effect.move_cost or MOVE_COST
    return values


def _effect(values: Values) -> Effect:
    pays = [values[str(cost)] for cost in TILE_COSTS]
    return Effect(
        **{key: values[key] for key in (*_AMOUNTS, "who")},
        pays=None if pays == list(TILE_COSTS) else pays,
        move_cost=None if values["move_cost"] == MOVE_COST else values["move_cost"],
    )


def _amount_lines(values: Values, deck: str, whom: dict[str | int, str]) -> list[Item]:
    lines = [values.line(SUPPLY_LABELS[key], key, _CHANGES, "{:+}".format) for key in SUPPLIES]
    if deck == "green":
        lines += [
            values.line(msg("Tiles forward"), "steps", _CHANGES, "{:+}".format),
            values.line(msg("Turns to miss"), "skip", range(MAX_CHANGE + 1)),
            values.pick(msg("For"), "who", whom),
        ]
    return lines


def _cost_lines(values: Values) -> list[Item]:
    fees = range(MAX_FEE + 1)
    return [
        *(values.line(msg("{cost}-water tile", cost=cost), str(cost), fees) for cost in TILE_COSTS),
        values.line(msg("A move costs"), "move_cost", range(1, MAX_MOVE_COST + 1)),
    ]
