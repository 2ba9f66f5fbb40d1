"""Carries the camera's throws to the table: at once if they are sure, or else once agreed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from companion.core.dice import Awaited
from companion.core.errors import GameError, Malformed, Refused
from companion.core.fields import quote
from companion.core.messages import Message, joined, msg
from companion.dice.camera.port import Seen, Watch
from companion.dice.camera_link.faces import GameDice, in_words, shown_plainly
from companion.dice.camera_link.judging import TrayMemory, Verdict, judge
from companion.dice.camera_link.taught_dice import TaughtDice
from companion.engine.camera import NOT_THROWN, Question, ShownDie, Sight
from companion.engine.engine import Engine
from companion.engine.view import News, View


class CameraRolls:
    """For the engine's thread. It calls `show` with each change, and any news of it."""

    def __init__(
        self,
        engine: Engine,
        taught: TaughtDice,
        chosen_pips: Mapping[int, str],
        show: Callable[[News | None], None],
    ) -> None:
        self._engine, self._taught, self._show = engine, taught, show
        self._chosen_pips = chosen_pips
        self.kind: str | None = None  # of the game on the table, if it has dice
        self.game: GameDice | None = None
        self.awaited: Awaited | None = None
        self.sight: Sight | None = None
        self._opening: object = None
        self._token = 0  # changes whenever a throw would come to mean something else
        self._memory = TrayMemory()
        self._asked: tuple[Seen, Verdict] | None = None

    @property
    def readable(self) -> bool:
        return self.game is not None and (bool(self.game.pips) or self.kind in self._taught.faces)

    @property
    def question(self) -> Question | None:
        if self._asked and (doubt := self._asked[1].doubt):
            return Question(self._asked[0].id, doubt, self._asked[1].dice)
        return None

    @property
    def watch(self) -> Watch:
        if not (self.game and self.awaited):
            return Watch(self.kind, token=self._token)
        again = self.awaited.again  # kept dice may be taken out, so there is no telling how many
        count = None if again else self.game.dice.count
        return Watch(self.kind, count, self.readable, self._token, follow=again)

    def follow(self, view: View) -> None:
        game = view.game
        dice = game.rules.dice_in(game.state) if game else None
        awaited = game.rules.awaited(game.state) if game and dice else None
        opening, command = game and game.opening, view.news and view.news.command
        rewound = command and command["type"] in ("undo", "redo")
        if rewound or awaited != self.awaited or opening is not self._opening:
            self.start_afresh()
        if opening is not self._opening:
            self.sight = None
        self.awaited, self._opening = awaited, opening
        self.kind = game.rules.kind if game and dice else None
        self.game = GameDice(dice, self._chosen_pips) if dice else None

    def start_afresh(self) -> None:
        """Whatever was thrown until now does not count."""
        self._token += 1
        self._asked, self._memory = None, TrayMemory()

    def rested(self, seen: Seen) -> None:
        if self.game and seen.token == self._token:
            self._memory.note(self.game.shown(seen))

    def thrown(self, seen: Seen) -> None:
        game, table = self.game, self._engine.view.game
        if not (game and table):
            self._ignore(seen, shown_plainly(seen), None)
            return
        if seen.name is None and not game.pips:
            why = msg("Teach the camera the dice of {title} first.", title=table.title)
            self._ignore(seen, shown_plainly(seen), why)
            return
        tray = [self._memory.recognise(die) for die in game.shown(seen)]
        if seen.token != self._token:
            self._ignore(seen, tray, msg("The game moved on as the dice were thrown."))
            return
        if not self.awaited:
            why = joined([msg("No roll is needed."), table.public()["waiting"]])
            self._ignore(seen, tray, why)
            return
        verdict = judge(game, self.awaited, tray, self._memory)
        if self._asked and not verdict.doubt and not all(die.thrown for die in verdict.dice):
            # It may be the next throw of the turn, or the same one put right.
            verdict = replace(verdict, doubt=msg("The throw before this one was not counted."))
        self.sight = Sight(seen.id, tuple(tray), verdict.doubt or in_words(tray))
        if verdict.doubt:
            self._asked = seen, verdict
            self._show(News(verdict.doubt, "ask", "camera"))
            return
        self._count(verdict)

    def answer(self, question: str, words: Sequence[str] | None) -> None:
        seen, asked = self._open(question)
        verdict = replace(asked, dice=_answered(asked.dice, words))
        self._count(verdict)
        learnt = {
            source: new.face.word
            for source, old, new in zip(asked.sources, asked.dice, verdict.dice, strict=True)
            if source is not None and new.face and new.thrown
            if new.face != old.face or seen.dice[source].face is None
        }
        if seen.name and learnt:
            self._taught.learn(seen.id, seen.name, learnt)

    def dismiss(self, question: str) -> None:
        self._open(question)
        self._asked = None
        self._show(News(msg("That throw does not count."), "undo", "camera"))

    def _open(self, question: str) -> tuple[Seen, Verdict]:
        if not self._asked or self._asked[0].id != question:
            raise Refused(msg("That throw has been settled already."))
        return self._asked

    def _count(self, verdict: Verdict) -> None:
        game, awaited, sight, asked = self.game, self.awaited, self.sight, self._asked
        assert game and awaited and sight
        tray = {
            source: replace(die, choices=()) if die.thrown else sight.dice[source]
            for source, die in zip(verdict.sources, verdict.dice, strict=True)
            if source is not None and (die.thrown or not sight.dice[source].thrown)
        }
        words = [die.face.word for die in verdict.dice if die.face and die.thrown]
        still = [die for die in tray.values() if not die.thrown]
        kept = self._memory.kept(awaited, len(words), still) if awaited.again else []
        shown = tuple(tray.get(n, die) for n, die in enumerate(sight.dice))
        text = in_words([die for die in verdict.dice if die.thrown])
        # Shown first, so that the roll's own news is the last word.
        self._asked, self.sight = None, Sight(sight.id, shown, text, counted=True)
        self._show(None)
        try:
            self._engine.table.throw(game.throw(words, kept))
        except GameError:
            self._asked, self.sight = asked, sight
            self._show(None)
            raise
        self._memory = TrayMemory(list(tray.values()))

    def _ignore(self, seen: Seen, tray: Sequence[ShownDie], why: Message | None) -> None:
        text = joined([msg("Roll not counted."), why]) if why else in_words(tray)
        self._asked, self.sight = None, Sight(seen.id, tuple(tray), text)
        self._show(News(text, "refuse", "camera") if why else None)


def _answered(dice: Sequence[ShownDie], words: Sequence[str] | None) -> tuple[ShownDie, ...]:
    if words is None:
        words = [die.face.word for die in dice if die.face]
        if len(words) < len(dice):
            raise Refused(msg("Say what the unread die shows first."))
    if len(words) != len(dice):
        raise Malformed(msg("Give a face for each of the {count} dice.", count=len(dice)))
    if set(words) == {NOT_THROWN}:
        raise Refused(msg("At least one die must have been thrown."))
    answered = []
    for die, word in zip(dice, words, strict=True):
        face = next((face for face in die.choices if face.word == word), None)
        if face is None:
            raise Malformed(msg("That die has no face {face}.", face=quote(word)))
        answered.append(replace(die, face=face, sure=True, thrown=word != NOT_THROWN))
    return tuple(answered)
