"""The faces that a set of dice has, and what they mean to its game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from companion.core.dice import Dice, Throw
from companion.core.messages import Message, joined, msg, verbatim
from companion.dice.camera.port import Seen, SeenDie
from companion.engine.camera import Face, Place, ShownDie

PIPS = tuple("123456")


@dataclass(frozen=True)
class GameDice:
    dice: Dice
    chosen_pips: Mapping[int, str]  # the settings' symbol for a number

    @property
    def faces(self) -> tuple[Face, ...]:
        words = PIPS if self.dice.ordinary else self.dice.symbols
        symbols = tuple(Face(word, self.label(word)) for word in words)
        return symbols + tuple(face for name in self.dice.names for face in self.faces_of(name))

    @property
    def pips(self) -> dict[str, str]:
        """The symbol that each ordinary face stands for. Empty if pips cannot stand in."""
        if self.dice.ordinary:
            return {pips: pips for pips in PIPS}
        symbols = {**self.dice.pips, **self.chosen_pips} if self.dice.pips else {}
        return {str(pips): symbol for pips, symbol in symbols.items()}

    def label(self, word: str) -> Message:
        return self.dice.labels.get(word) or verbatim(word)

    def faces_of(self, name: str) -> tuple[Face, ...]:
        """Of one named die."""
        die = self.label(name)
        return tuple(
            Face(
                f"{name}={number}",
                msg("{die} {number}", die=die, number=number)
                if number
                else msg("{die} blank", die=die),
            )
            for number in range(self.dice.max_number + 1)
        )

    def shown(self, seen: Seen) -> list[ShownDie]:
        """A face that this game's dice do not have is an unread one."""
        faces = {face.word: face for face in self.faces}
        if seen.name is None:
            faces = {pips: faces[word] for pips, word in self.pips.items() if word in faces}
        return [_shown(die, faces.get(die.face or die.guess or "")) for die in seen.dice]

    def throw(self, words: Sequence[str], kept: Sequence[str]) -> Throw:
        if self.dice.names:
            pairs = (word.split("=") for word in words)
            return Throw(False, named={name: int(number) for name, number in pairs})
        if self.dice.ordinary:
            return Throw(False, pips=tuple(map(int, words)), kept=tuple(kept))
        return Throw(False, faces=tuple(words), kept=tuple(kept))


def plain_face(word: str) -> Face:
    return Face(word, verbatim(word))


def shown_plainly(seen: Seen) -> list[ShownDie]:
    """For dice that belong to no game."""
    return [
        _shown(die, plain_face(word) if (word := die.face or die.guess) else None)
        for die in seen.dice
    ]


def die_name(face: Face) -> str:
    return face.word.partition("=")[0]


def in_words(dice: Sequence[ShownDie]) -> Message:
    return joined((die.face.label if die.face and die.sure else "?" for die in dice), ", ")


def lies_at(one: Place | None, other: Place | None, widths: float) -> bool:
    """Whether two places are within so many widths of a die."""
    if one is None or other is None:
        return False
    return max(abs(one.x - other.x), abs(one.y - other.y)) <= widths * one.width


def _shown(die: SeenDie, face: Face | None) -> ShownDie:
    return ShownDie(face, bool(die.face and face), die.thrown, Place(die.x, die.y, die.width))
