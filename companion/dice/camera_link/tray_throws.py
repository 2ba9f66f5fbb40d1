"""Chooses which dice the virtual tray draws, and what they show."""

from collections.abc import Sequence
from random import Random

from companion.core.errors import Refused
from companion.core.messages import msg
from companion.dice.camera_link.faces import PIPS, die_name
from companion.dice.camera_link.rolls import CameraRolls
from companion.dice.camera_link.teaching import TeachingSession

_WITH_NO_GAME = 3  # dice


def faces_to_draw(
    teaching: TeachingSession | None,
    rolls: CameraRolls,
    taught: bool,
    given: Sequence[str],
    keep: Sequence[int],
    chance: Random,
) -> tuple[Sequence[str], Sequence[str]]:
    """Every face that the dice have, and those to throw: the given ones, or else any that suit."""
    game = teaching.game if teaching else rolls.game
    count = game.dice.count if game else _WITH_NO_GAME
    if len(keep) >= count and not given:
        raise Refused(msg("At least one die must have been thrown."))
    if teaching:
        faces = game.faces if game else teaching.faces
        if shown := teaching.view.faces:
            given = given or [face.word for face in shown] * (1 if teaching.named else count)
    elif game and (taught or not game.pips):
        faces = game.faces
    else:
        pips = {symbol: pips for pips, symbol in game.pips.items()} if game else {}
        chosen = [pips.get(word, word) for word in given]
        return PIPS, chosen or chance.choices(PIPS, k=count - len(keep))
    kit = [face.word for face in faces]
    if given:
        return kit, given
    if game and game.dice.names:
        lying = rolls.sight.dice if rolls.sight else ()
        kept = {die_name(die.face) for n, die in enumerate(lying) if n in keep and die.face}
        names = [name for name in game.dice.names if name not in kept]
        return kit, [chance.choice(game.faces_of(name)).word for name in names]
    return kit, chance.choices(kit, k=count - len(keep))
