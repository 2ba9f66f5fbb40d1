"""Lays what the camera saw against the throw that a game awaits, and finds what is in doubt."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.core.dice import Awaited
from companion.core.messages import Message, msg, plural
from companion.dice.camera_link.faces import GameDice, die_name, lies_at
from companion.engine.camera import NOT_THROWN, Face, ShownDie

_KEPT = Face(NOT_THROWN, msg("not thrown"))
_UNSEEN = ShownDie(None, sure=False)


@dataclass(frozen=True)
class Verdict:
    dice: tuple[ShownDie, ...]  # one for each of the game's dice
    sources: tuple[int | None, ...]  # the position of each among the dice in the tray
    doubt: Message | None  # why somebody must be asked


class TrayMemory:
    """The dice of the last throw that counted, and which of them have since left the tray."""

    def __init__(self, dice: Sequence[ShownDie] = ()) -> None:
        self.dice = tuple(dice)
        self._stages = [self.dice]

    def note(self, lying: Sequence[ShownDie]) -> None:
        """The tray has come to rest without a throw."""
        left = tuple(old for die in lying if (old := self._lay_there(die)))
        if len(left) == len(lying):
            # A die that is back in sight was only hidden by a hand.
            self._stages = [*(stage for stage in self._stages if set(left) < set(stage)), left]

    def recognise(self, die: ShownDie) -> ShownDie:
        """A die that has not moved shows what it counted as, though the camera may doubt it."""
        old = None if die.thrown or die.sure else self._lay_there(die)
        return replace(die, face=old.face, sure=True) if old and old.sure else die

    def kept(self, awaited: Awaited, thrown: int, still: Sequence[ShownDie]) -> list[str]:
        """As many of the kept dice as are known. The last to leave the tray are those thrown."""
        lying, staying = Counter(awaited.lying), _faces(still)
        for stage in reversed(self._stages):
            picked_up = _faces(stage) - staying
            fits = len(stage) - len(still) == picked_up.total() == thrown
            if fits and not picked_up - lying and lying.total() > thrown:
                return list((lying - picked_up).elements())
        return list(staying.elements())

    def _lay_there(self, die: ShownDie) -> ShownDie | None:
        return next((old for old in self.dice if lies_at(old.place, die.place, 0.3)), None)


def judge(
    game: GameDice, awaited: Awaited, tray: Sequence[ShownDie], memory: TrayMemory
) -> Verdict:
    count = game.dice.count
    if awaited.again:
        tray = [_kept_or_not(die, awaited) for die in tray]
    # The likeliest to belong to the throw come first.
    ranked = sorted(range(len(tray)), key=lambda n: (not tray[n].thrown, not tray[n].sure))
    if game.dice.names:
        sources = _by_name(game.dice.names, tray, ranked)
        choices = [game.faces_of(name) for name in game.dice.names]
    else:
        sources = [*sorted(ranked[:count]), *[None] * (count - len(tray))]
        choices = [(*game.faces, _KEPT) if awaited.again else game.faces] * count
    # Kept dice stay or go together. If only some have gone, one may have rolled out of sight.
    all_there = len(tray) >= (len(memory.dice) or count) or all(die.thrown for die in tray)
    dice = []
    for source, faces in zip(sources, choices, strict=True):
        die = _UNSEEN if source is None else tray[source]
        if awaited.again and (source is None or not die.thrown):
            die = replace(die, face=_KEPT, sure=source is not None or all_there, thrown=False)
        elif die.face not in faces:
            die = replace(die, face=None, sure=False)
        elif not die.thrown or len(tray) > count:
            die = replace(die, sure=False)
        dice.append(replace(die, choices=faces))
    return Verdict(tuple(dice), tuple(sources), _doubt(dice, tray))


def _kept_or_not(die: ShownDie, awaited: Awaited) -> ShownDie:
    """A die that shows what no die showed before cannot simply have been kept."""
    if die.thrown or not (die.sure and die.face) or die.face.word in awaited.may_keep:
        return die
    return replace(die, thrown=True, sure=False)


def _by_name(names: Sequence[str], tray: Sequence[ShownDie], ranked: list[int]) -> list[int | None]:
    """A die that was not recognised goes to the name that is left, if only one is."""
    found = [
        next((n for n in ranked if (face := tray[n].face) and die_name(face) == name), None)
        for name in names
    ]
    spare = [n for n in ranked if n not in found]
    if found.count(None) == len(spare) == 1:
        found[found.index(None)] = spare[0]
    return found


def _doubt(dice: Sequence[ShownDie], tray: Sequence[ShownDie]) -> Message | None:
    doubtful = [die for die in dice if not die.sure]
    if not doubtful and len(tray) <= len(dice):
        return None
    if len(tray) != len(dice) and (len(tray) > len(dice) or any(not d.place for d in doubtful)):
        return plural(
            "The camera sees {count} die, not {wanted}.",
            "The camera sees {count} dice, not {wanted}.",
            len(tray),
            wanted=len(dice),
        )
    if any(not die.thrown for die in doubtful):
        return msg("Not all the dice were seen to roll.")
    return plural(
        "The camera is unsure of {count} die.",
        "The camera is unsure of {count} dice.",
        len(doubtful),
    )


def _faces(dice: Sequence[ShownDie]) -> Counter[str]:
    return Counter(die.face.word for die in dice if die.face and die.sure)
