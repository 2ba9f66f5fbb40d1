"""The path game's `Rules`: its set-up, offers and outcome, and its public and secret views."""

from collections import Counter
from collections.abc import Callable, Iterable
from random import Random
from typing import Any

from companion.core.fields import Json
from companion.core.help import Help
from companion.core.messages import Message, all_of, msg
from companion.core.moves import Command, Offer
from companion.core.rules import Outcome, Rules, Turn, ranks_by
from companion.games.path.rules.cards import DIRECTIONS, beside, card_of, read_card
from companion.games.path.rules.children import usual_guide
from companion.games.path.rules.corrections import CORRECTIONS
from companion.games.path.rules.help import CARDBOARD, help_for
from companion.games.path.rules.library import CardLibrary
from companion.games.path.rules.limits import LIMITS
from companion.games.path.rules.moves import MOVES
from companion.games.path.rules.options import (
    MAX_PLAYERS,
    OPTIONS,
    prepare,
    setting,
)
from companion.games.path.rules.state import PathState, Player
from companion.games.path.rules.words import VERDICT_LABELS, duration, label_of

_STEP_LABELS = {
    "up": msg("Step up"),
    "right": msg("Step right"),
    "down": msg("Step down"),
    "left": msg("Step left"),
}
_FORMAT_1_SEAT = {"size", "seconds", "trail", "guided_by"}


class PathRules(Rules[PathState]):
    kind = "path"
    title = msg("The path game")
    seats = (1, MAX_PLAYERS)
    options = OPTIONS
    moves = MOVES
    library = CardLibrary()
    limits = LIMITS
    score_name = msg("steps")
    has_secrets = True
    cardboard = CARDBOARD
    state_type = PathState

    def prepare(
        self, names: list[str], options: Json, library: Callable[[], Any], chance: Random
    ) -> Json:
        return prepare(names, options, library, chance)

    def begin(self, names: list[str], options: Json) -> PathState:
        players = []
        each = [options["each"].get(name, {}) for name in names]
        children = [own.get("child", False) for own in each]
        for seat, name in enumerate(names):
            size, text = setting(options, name, "size"), options["cards"].get(name)
            guided_by = each[seat].get("guided_by")
            players.append(
                Player(
                    size=size,
                    seconds=setting(options, name, "seconds"),
                    trail=bool(setting(options, name, "trail")),
                    guide=names.index(guided_by) if guided_by else usual_guide(seat, children),
                    card=read_card(text, size, options["traps"], card_of(name)) if text else None,
                    child=children[seat],
                    animal=each[seat].get("animal"),
                )
            )
        return PathState(
            names=list(names),
            players=players,
            human=options["guide"] == "human",
            strict=options["strict"],
            tie=options["tie"],
            traps=dict(options["traps"]),
            from_library=options["library"],
        )

    def again(self, state: PathState) -> Json:
        """No card comes back, typed ones included: the end of a game shows them all.

        The trap pairs come afresh from the library, where the table may have put them right.
        """
        keys, children = ("size", "seconds", "trail"), [player.child for player in state.players]
        grown_ups = [player for player in state.players if not player.child]
        usual = {
            key: Counter(getattr(player, key) for player in grown_ups).most_common(1)[0][0]
            for key in keys
            if grown_ups
        }
        each = {}
        for seat, (name, player) in enumerate(zip(state.names, state.players, strict=True)):
            own = {
                key: value
                for key in keys
                if (value := getattr(player, key)) != usual.get(key) or player.child
            }
            own |= {key: value for key in ("child", "animal") if (value := getattr(player, key))}
            if player.guide != usual_guide(seat, children):
                own["guided_by"] = _name(state, player.guide)
            if own:
                each[name] = own
        revealed = state.over and state.from_library
        seen = [str(player.card) for player in state.players if player.card and revealed]
        return {
            **usual,
            **({"seen": seen} if seen else {}),
            "guide": "human" if state.human else "box",
            "library": state.from_library,
            "strict": state.strict,
            "tie": state.tie,
            "each": each,
        }

    def active(self, state: PathState) -> int | None:
        return None if state.over else state.up

    def turn(self, state: PathState) -> Turn:
        return Turn(state.player.seconds * 1000, state.racing)

    def stage(self, state: PathState) -> Message:
        return msg("Round {round}", round=state.round)

    def scores(self, state: PathState) -> list[int]:
        return [player.best for player in state.players]

    def waiting(self, state: PathState) -> Message:
        name, space = state.names[state.up], state.position
        if state.racing:
            return msg("{player} is in the forest.", player=name)
        if state.last_round and space:
            return msg("{player} has one last try, from {space}.", player=name, space=space)
        if state.last_round:
            return msg("{player} has one last try.", player=name)
        if space:
            return msg("{player} is next, from {space}.", player=name, space=space)
        return msg("{player} is next.", player=name)

    def waiting_paused(self, state: PathState) -> Message:
        return msg("{player}'s turn is paused.", player=state.names[state.up])

    def help(self, state: PathState) -> Help:
        return help_for(state)

    def offers(self, state: PathState) -> list[Offer]:
        offers = []
        if state.racing:
            here = state.position
            offers += [
                Offer({"type": "step", "direction": direction}, _STEP_LABELS[direction])
                for direction in DIRECTIONS
                if here is None or beside(here, direction, state.player.size)
            ]
            if state.human and state.step:
                offers += _verdict_offers(state)
            offers.append(Offer({"type": "time_up"}, msg("Give up the turn")))
        elif not state.over:
            label = msg("Start {player}'s turn", player=state.names[state.up])
            offers.append(Offer({"type": "start"}, label))
        if state.late_exit is not None:
            label = msg("{player} reached the exit", player=state.names[state.late_exit])
            offers.append(Offer({"type": "verdict", "result": "exit"}, label))
        return offers

    def outcome(self, state: PathState) -> Outcome | None:
        if not state.over:
            return None
        by_time = state.tie == "time"
        ranks = ranks_by(
            [(True, p.left_ms * by_time) if p.escaped else (False, p.best) for p in state.players]
        )
        winners = tuple(seat for seat, rank in enumerate(ranks) if rank == 1)
        names = all_of(state.names[seat] for seat in winners)
        if len(winners) > 1:
            reason = msg("{players} escaped, and share the win.", players=names)
            caption = msg("escaped, and share the win.")
        elif sum(player.escaped for player in state.players) > 1:
            left = duration(state.players[winners[0]].left_ms)
            reason = msg(
                "{player} escaped with the most time left: {time}.", player=names, time=left
            )
            caption = msg("escaped with the most time left: {time}.", time=left)
        else:
            reason = msg("{player} escaped in round {round}.", player=names, round=state.round)
            caption = msg("escaped in round {round}.", round=state.round)
        return Outcome(winners, ranks, reason, caption)

    def show(self, state: PathState) -> Json:
        step, trail = state.shown_step, state.trail()
        trap = step.trap if step else None
        return {
            "round": state.round,
            "last_round": state.last_round,
            "racing": state.racing,
            "judge": "human" if state.human else "box",
            "guide": None if state.over else _name(state, state.player.guide),
            "strict": state.strict,
            "tie": state.tie,
            "library": state.from_library,
            "traps": list(state.traps),
            "actions": state.actions,
            "remedies": dict(state.traps),
            "start": state.start,
            "position": state.position,
            "steps": state.steps,
            "stepper": _name(state, step.seat) if step else None,
            "direction": step.direction if step else None,
            "verdict": step.verdict if step else None,
            "trap": trap,
            "remedy": state.traps[trap] if trap else None,
            **({} if trail is None else {"trail": trail}),
        }

    def show_player(self, state: PathState, seat: int) -> Json:
        player = state.players[seat]
        shown: Json = {
            "best": player.best,
            "escaped": player.escaped,
            "left_ms": player.left_ms if player.escaped else None,
            "size": player.size,
            "seconds": player.seconds,
            "guide": _name(state, player.guide),
            "child": player.child,
            "animal": player.animal,
        }
        if state.over:
            shown["card"] = str(player.card) if player.card else None
        return shown

    def library_secrets(self, options: Json) -> set[str]:
        return set(options["cards"].values())

    def draws_secrets(self, asked: Json) -> bool:
        seats = asked.get("each", {}).values()
        return asked.get("library", False) or any("card" in own for own in seats)

    def fits_format_1(self, options: Json, commands: Iterable[Command]) -> bool:
        return all(own.keys() <= _FORMAT_1_SEAT for own in options["each"].values()) and all(
            command["type"] not in CORRECTIONS and "round" not in command for command in commands
        )

    def secret(self, state: PathState, seat: int) -> Json | None:
        cards = {
            name: str(player.card)
            for name, player in zip(state.names, state.players, strict=True)
            if player.guide == seat and player.card
        }
        return {"cards": cards} if cards else None


def _name(state: PathState, seat: int | None) -> str | None:
    return None if seat is None else state.names[seat]


def _verdict_offers(state: PathState) -> list[Offer]:
    plain = [
        Offer({"type": "verdict", "result": result}, label)
        for result, label in VERDICT_LABELS.items()
    ]
    return plain + [
        Offer({"type": "verdict", "result": "trap", "trap": trap}, label_of(trap))
        for trap in state.traps
    ]
