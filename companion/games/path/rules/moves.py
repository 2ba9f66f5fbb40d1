"""A turn: the start, steps and their verdicts, and the end.

Everyone reads the log, so no text here tells where a step went or how it turned out.
"""

from companion.core.errors import Malformed, Refused
from companion.core.fields import NAME, Choice, Int, quote
from companion.core.messages import msg, one_of
from companion.core.moves import Event, Move
from companion.core.rules import RENAME
from companion.games.path.rules.cards import (
    ANY_ACTION,
    DEFAULT_TRAPS,
    DIRECTIONS,
    WORD,
    Card,
    beside,
)
from companion.games.path.rules.corrections import CORRECTIONS
from companion.games.path.rules.state import PathState, Step, Verdict
from companion.games.path.rules.words import VERDICT_LABELS, duration

# Names the round that a tap was meant for, in case it arrives late.
_ROUND = Int(1, 100_000)


def _start(state: PathState) -> Event:
    name = state.names[state.up]
    if state.racing:
        raise Refused(msg("{player}'s turn has already started.", player=name))
    state.racing, state.steps, state.step = True, 0, None
    return Event(msg("{player} set off in round {round}.", player=name, round=state.round), "start")


def _time_up(state: PathState) -> Event:
    if not state.racing:
        raise Refused(msg("No turn has started."))
    name = state.names[state.up]
    _end_turn(state)
    return Event(msg("Time is up for {player}.", player=name), "time_up")


def _step(
    state: PathState,
    direction: str,
    remaining_ms: int,
    action: str | None = None,
    round: int | None = None,
) -> Event:
    # The box's own action buttons stay harmless at a table that has changed the pairs.
    if action not in (None, ANY_ACTION, *state.actions, *DEFAULT_TRAPS.values()):
        known = one_of([*state.actions, ANY_ACTION])
        raise Malformed(
            msg("step.action must be {actions}, not {action}.", actions=known, action=quote(action))
        )
    if not state.racing:
        raise Refused(msg("The clock is not running. Start the turn first."))
    if round not in (None, state.round):
        raise Refused(msg("That step was for round {round}, and came too late.", round=round))
    player, text = state.player, msg("{player} took a step.", player=state.names[state.up])
    step = state.step = Step(state.up, state.round, direction, state.run, player.best)
    state.steps += 1
    if state.human or player.card is None:
        return Event(text, "go", minor=True)
    verdict, trap = _judge(state, player.card, direction, action)
    _record_verdict(state, step, verdict, trap)
    if verdict == "exit":
        return _escape(state, step, remaining_ms)
    return Event(text, verdict, minor=True)


def _judge(
    state: PathState, card: Card, direction: str, action: str | None
) -> tuple[Verdict, str | None]:
    player = state.player
    space = beside(card.spaces[state.run], direction, player.size)
    if space is None:
        raise Refused(msg("That step would leave the board."))
    if space != card.spaces[state.run + 1]:
        return "lost", None
    if trap := card.traps.get(space):
        if space not in player.met:
            player.met.append(space)
            return "trap", trap
        if action != state.traps[trap] and (state.strict or action != ANY_ACTION):
            return "trap", trap
    return "exit" if space == card.spaces[-1] else "ok", None


def _verdict(
    state: PathState,
    result: Verdict,
    remaining_ms: int,
    trap: str | None = None,
    player: str | None = None,
    round: int | None = None,
) -> Event:
    if trap is not None and result != "trap":
        raise Malformed(msg("A verdict of {result} names no trap.", result=result))
    if trap is not None and trap not in state.traps:
        raise Malformed(
            msg(
                "verdict.trap must be {traps}, not {trap}.",
                traps=one_of(state.traps),
                trap=quote(trap),
            )
        )
    if state.over and (result != "exit" or state.late_exit is None):
        raise Refused(msg("The game is over."))
    if not state.human:
        raise Refused(msg("The box is the guide in this game."))
    step = state.step
    if round is not None and (
        (step.round if step else state.round) != round
        or (player is not None and state.seat(player) != (step.seat if step else state.up))
    ):
        raise Refused(
            msg("That verdict came after its turn. A missed exit can still be corrected.")
        )
    if step is None:
        raise Refused(msg("There is no step to judge yet."))
    name = state.names[step.seat]
    if player is not None and state.seat(player) != step.seat:
        raise Refused(msg("The last step was {player}'s.", player=name))
    if step.verdict == "exit":
        raise Refused(msg("{player} has escaped. Undo takes that back.", player=name))
    if not state.racing and result != "exit":
        raise Refused(msg("Time is up for {player}. Only an exit can still be given.", player=name))
    _record_verdict(state, step, result, trap)
    if result == "exit":
        return _escape(state, step, remaining_ms if state.racing else 0)
    return Event(msg("The guide judged {player}'s step.", player=name), result, minor=True)


def _record_verdict(state: PathState, step: Step, verdict: Verdict, trap: str | None) -> None:
    step.verdict, step.trap = verdict, trap
    state.run = step.run + 1 if verdict in ("ok", "exit") else 0
    state.players[step.seat].best = max(step.best, state.run)


def _escape(state: PathState, step: Step, left_ms: int) -> Event:
    player = state.players[step.seat]
    player.escaped, player.left_ms = True, left_ms
    # A late exit ends the same turn afresh, and this time it may end the game.
    state.up, state.round = step.seat, step.round
    _end_turn(state)
    name = state.names[step.seat]
    if not left_ms:
        return Event(msg("{player} escaped as time ran out.", player=name), "exit")
    return Event(
        msg("{player} escaped with {time} left.", player=name, time=duration(left_ms)), "exit"
    )


def _end_turn(state: PathState) -> None:
    state.racing = False
    round_ends = state.up == len(state.players) - 1
    state.over = round_ends and state.last_round
    if not state.over:
        state.up = 0 if round_ends else state.up + 1
        state.round += round_ends
        state.run = 0


MOVES = {
    "start": Move(_start),
    "time_up": Move(_time_up),
    "step": Move(
        _step,
        {"direction": Choice(*DIRECTIONS), "action?": WORD, "round?": _ROUND},
        needs_clock=True,
        stamped=True,
    ),
    "verdict": Move(
        _verdict,
        {"result": Choice(*VERDICT_LABELS), "trap?": WORD, "player?": NAME, "round?": _ROUND},
        after_end=True,
        stamped=True,
    ),
    "rename": RENAME,
    **CORRECTIONS,
}
