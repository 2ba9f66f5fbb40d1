"""The one writer. Every method runs on the loop's thread, unless it says otherwise."""

import secrets
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cache, partial
from itertools import count, islice
from random import Random

from companion.core.errors import RESTORING, GameError, HistoryChanged, Refused, SeatTaken, TooLarge
from companion.core.fields import Json, spelling
from companion.core.dice import Throw
from companion.engine.health import Health
from companion.engine.in_play import CardsInPlay
from companion.engine.lessons import Lessons
from companion.engine.loop import Loop, guarded
from companion.engine.memory import Memory
from companion.engine.timer import Timer, left_ms
from companion.engine.view import GameView, News, View
from companion.session.commands import CommandHistory, prepare
from companion.session.game_session import MAX_LINES, GameSession
from companion.session.log import Line, open_envelope
from companion.storage import rows
from companion.storage.libraries import Libraries
from companion.storage.opening import open_saved
from companion.storage.receipts import Receipt, Receipts
from companion.storage.remembered import BOX_KEYS
from companion.storage.store import Store

_LOG_LINES_SHOWN = 12
_DEVICE_NAMES = {"oled": "screen", "dice": "dice reader"}


@dataclass(frozen=True)
class Reply:
    """Acknowledge it only once `saved` is done."""

    view: View
    saved: Future[None]
    refusal: str | None = None


def _carried_seats(before: GameSession, names: list[str]) -> dict[str, int]:
    """Phones keep their present seats, by name, in whichever game comes to the table."""
    old_names, phones = before.play.state.names, dict[str, str]()
    # Where O'Neil and O’Neil both had phones, the one whose spelling it is comes first.
    for phone, seat in sorted(before.seats.items(), key=lambda it: old_names[it[1]] not in names):
        if name := spelling(names, old_names[seat]):
            phones.setdefault(name, phone)
    return {phone: names.index(name) for name, phone in phones.items()}


class Table:
    def __init__(
        self,
        loop: Loop,
        store: Store,
        chance: Random | None = None,
        wall_clock: Callable[[], float] = time.time,
    ) -> None:
        self._loop, self._store = loop, store
        self._chance = chance or Random()
        self.wall_clock = wall_clock
        self._listeners: list[Callable[[View], object]] = []
        self._sounders: list[Callable[[str], object]] = []
        self._views = count(1)
        self._receipts = Receipts(store)
        self._timer = Timer(loop, lambda: self._sound("time_up"), self._time_up, self._note_clock)
        self.health = Health(loop, store, self.publish)
        self.libraries = Libraries(store, lambda: loop.soon(self._library_changed))
        saved = open_saved(store)
        self.memory = Memory(store, saved.memory)
        self._seq: int = self.memory.get("seq")
        # They start from the seq so that they differ after a restart too.
        self._versions = dict.fromkeys(("library", "history", "code"), self._seq)
        self._lessons = Lessons(loop, self.libraries, self.memory, self.health)
        self._in_play = CardsInPlay(self.memory)
        self.session: GameSession | None = None
        self._restoring = False
        store.on_recovered = lambda message: loop.soon(lambda: self._save_again(message))
        self._take_up(saved.session, self.memory.get("clock"))
        self.view = self._look(None)  # the latest, for any thread
        self.health.notice("recovery", saved.recovery)
        self.health.watch_saving()

    def subscribe(self, listener: Callable[[View], object]) -> None:
        self._listeners.append(listener)

    def on_cue(self, sounder: Callable[[str], object]) -> None:
        """Called before anything else is done about a command, since a player is waiting."""
        self._sounders.append(sounder)

    # Commands

    def receipt(self, sent_id: str) -> Receipt | None:
        """For the sender's thread, since it may read the disk. Hand the answer in as `known`."""
        return self._receipts.find(sent_id)

    def send(
        self, sent: Json, source: str, *, at: float | None = None, known: Receipt | None = None
    ) -> Reply:
        """Plays a command that was given at the moment `at`, or raises and changes nothing."""
        command, envelope = open_envelope(sent)
        sent_id = envelope.get("id")
        if repeat := self._repeat(sent_id, known):
            if repeat.refusal:
                raise Refused(repeat.refusal)
            return repeat
        session = self._current()
        at = self._loop.now() if at is None else at
        late = self._timer.deadline is not None and at >= self._timer.deadline
        if late and command["type"] != "time_up" and self._stops_at_zero(session, command):
            raise Refused("Time is up.")
        self._check_seq(envelope.get("seq"))
        return self._play(session, session.play.check(command, self._chance), source, at, sent_id)

    def throw(self, throw: Throw, sent_id: str | None, known: Receipt | None) -> Reply:
        """A reader's roll. A refusal is remembered, or a repeat might count for the next player."""
        if repeat := self._repeat(sent_id, known):
            return repeat
        try:
            session = self._current()
            play = session.play
            meant = play.rules.read_throw(play.state, throw)
            if meant is None:
                return Reply(self.view, self._save(sent_id=sent_id))
            command = play.check(meant, self._chance)
            return self._play(session, command, "reader", self._loop.now(), sent_id)
        except GameError as error:
            refusal = str(error)
        self.announce(f"Roll not counted. {refusal}", "refuse", "reader")
        return Reply(self.view, self._save(sent_id=sent_id, refusal=refusal), refusal)

    def once(
        self, action: Callable[[], object], sent_id: str | None, known: Receipt | None
    ) -> Reply:
        """For something that may or may not come to a command, such as a virtual press."""
        if repeat := self._repeat(sent_id, known):
            return repeat
        with self._store.transaction():  # saved without its id, it would count again after a crash
            action()
            saved = self._save(sent_id=sent_id) if sent_id else self._store.caught_up()
        return Reply(self.view, saved)

    def remaining_ms(self, at: float | None = None) -> int:
        if self._timer.deadline is None:
            return self.session.play.remaining_ms if self.session else 0
        return left_ms(self._timer.deadline, self._loop.now() if at is None else at)

    # Games

    def new_game(
        self,
        body: Json,
        source: str,
        sent_id: str | None = None,
        known: Receipt | None = None,
        *,
        seq: int | None = None,
        require_press: Callable[[str], object] = lambda _what: None,
    ) -> Reply:
        if repeat := self._repeat(sent_id, known):
            return repeat
        self._check_seq(seq)
        self._check_not_restoring()
        defaults = {"seconds": self.memory.preferences.seconds}
        contents = cache(self.libraries.contents)
        play = CommandHistory(
            self._in_play.deal(lambda: prepare(body, contents, self._chance, defaults))
        )
        if self._in_play.gives_away(play.setup):
            require_press("use a card that is secret in an unfinished game")
        session = GameSession(f"g{secrets.token_hex(8)}", play, play.rules.version, self._date())
        return self._put_on_table(session, f"{play.rules.title}: a new game.", source, sent_id)

    def resume(self, session: GameSession, source: str, *, seen: View) -> Reply:
        """`seen` is from before the game was read, which may have changed or gone since."""
        self._check_not_restoring()
        on_table = self.session and self.session.id == session.id
        if seen.versions["history"] != self._versions["history"] and not on_table:
            raise HistoryChanged("The saved games have just changed. Choose the game again.")
        return self._put_on_table(
            session, f"{session.play.rules.title} is back on the table.", source
        )

    def _put_on_table(
        self, session: GameSession, text: str, source: str, sent_id: str | None = None
    ) -> Reply:
        """Shelves the game before."""
        if self.session and self.session.id == session.id:
            return Reply(self.view, self._store.caught_up())
        with self._store.transaction():
            self._stop_clock()
            before, jobs = self.session, {}
            session.seats = _carried_seats(before, session.play.state.names) if before else {}
            if before and not before.play.rules.kept:
                jobs[f"game {before.id}"] = rows.delete_game(before.id)
            self._seq += 1
            self._changed("history")
            self._take_up(session, None)
            guarded(partial(self.memory.note_players, session.play))
            jobs |= self.memory.jobs({"current": session.id})
            saved = self._save(len(session.lines), sent_id=sent_id, latest=jobs)
        self.health.notice("recovery", None)
        self.announce(text, "click", source)
        return Reply(self.view, saved)

    def delete(self, game_id: str) -> Future[None]:
        self._check_not_restoring()
        jobs = {f"game {game_id}": rows.delete_game(game_id)}
        self._changed("history")
        self._in_play.forget(game_id)
        news = None
        if self.session and self.session.id == game_id:
            self._timer.stop()
            self._seq += 1
            self.session = None
            jobs |= self.memory.jobs({"current": None})
            news = News("The game was deleted.", "", "phone")
        saved = self._save(latest=jobs)
        self.publish(news)
        self._store.keep_spare()
        return saved

    def shelve(self, session: GameSession) -> Future[None]:
        """Adds a game to the history without playing it."""
        self._check_not_restoring()
        saved = self._save(latest={f"game {session.id}": rows.save_whole(session)})
        self._changed("history")
        self.publish()
        return saved

    def begin_restore(self) -> None:
        """Refuses every change until `end_restore`."""
        self._stop_clock()
        self._restoring = True

    def replace_all(self, memory: Json, session: GameSession | None) -> None:
        """Takes on a backup's contents, which the store has by now."""
        before = self.session
        self._seq += 1
        self._changed("history", "library")
        self.memory.replace(memory, but=BOX_KEYS)
        if before and session:
            session.seats = _carried_seats(before, session.play.state.names)
        with self._store.transaction():
            self._take_up(session, self.memory.get("clock"))
            self._store.write(*self._receipts.jobs())
            self._save(len(session.lines) if session else None)
        self._store.keep_spare()
        self.end_restore()
        self._sound("ok")
        self.announce("The backup is restored.", "", "phone")

    def end_restore(self) -> None:
        self._restoring = False
        self.health.notice("restore", None)

    def jobs_from_memory(self) -> list[rows.Job]:
        """Saves again all that the table has in memory."""
        whole = [rows.save_whole(self.session)] if self.session else []
        return [*whole, *self._receipts.jobs(), *self.memory.all_jobs().values()]

    # Seats

    def claim(self, phone: str, name: str | None, *, take_over: bool = False) -> Reply:
        """Seats a phone, or with no name lets it go. Every change shows in the log."""
        session = self._current()
        state, before = session.play.state, session.seats.get(phone)
        seat = None if name is None else state.seat(name)
        if seat == before:
            return Reply(self.view, self._store.caught_up())
        if len(session.lines) >= MAX_LINES:
            raise TooLarge("This game's log is full. Start a new game.")
        taken = seat in session.seats.values()
        if seat is None:
            text = f"A phone left {state.names[session.seats[phone]]}'s seat."
        elif taken and not take_over:
            raise SeatTaken(f"Another phone is in {state.names[seat]}'s seat.")
        else:
            who = "A phone" if before is None else f"{state.names[before]}'s phone"
            text = f"{who} took {'over ' if taken else ''}{state.names[seat]}'s seat."
        others = {key: held for key, held in session.seats.items() if key != phone and held != seat}
        session.seats = others if seat is None else {**others, phone: seat}
        session.add(Line(self._date(), "phone", None, self.remaining_ms(), text))
        saved = self._save(len(session.lines) - 1)
        self.announce(text, "", "phone")
        return Reply(self.view, saved)

    # The box

    def prefer(self, changes: Json) -> Reply:
        self._check_not_restoring()
        return self._remembered(self.memory.prefer(changes))

    def new_code(self) -> Reply:
        self._check_not_restoring()
        self._changed("code")
        return self._remembered(self.memory.new_code())

    def set_device(self, name: str, status: str) -> None:
        before = self.health.devices[name]
        if status != before:
            self.health.devices = {**self.health.devices, name: status}
            words = {
                "ok": "is connected",
                "absent": "is unplugged",
                "failed": "has stopped working",
            }
            self.announce(f"The {_DEVICE_NAMES[name]} {words[status]}.", "", name)

    def announce(self, text: str, cue: str, source: str) -> None:
        self._sound(cue)
        self.publish(News(text, cue, source))

    def publish(self, news: News | None = None) -> None:
        view = self.view = self._look(news)
        for listener in self._listeners:
            guarded(partial(listener, view))

    def close(self) -> None:
        self._stop_clock()
        self._store.write(latest=self.memory.jobs({"seq": self._seq, "closed": True}))

    def _check_not_restoring(self) -> None:
        if self._restoring:
            raise Refused(RESTORING)

    def _current(self) -> GameSession:
        self._check_not_restoring()
        if self.session is None:
            raise Refused("No game has been started.")
        return self.session

    def _repeat(self, sent_id: str | None, known: Receipt | None) -> Reply | None:
        receipt = (self._receipts.recent(sent_id) or known) if sent_id else None
        return Reply(self.view, receipt.saved, receipt.refusal) if receipt else None

    def _check_seq(self, seq: int | None) -> None:
        """Refuses what was meant for an earlier state of the table."""
        if seq not in (None, self._seq):
            lines = reversed(self.session.lines) if self.session else iter(())
            latest = next((line.text for line in lines if line.command), "")
            raise Refused(f"Somebody else got there first. {latest}".strip())

    def _changed(self, *subjects: str) -> None:
        self._versions = self._versions | {key: self._versions[key] + 1 for key in subjects}

    def _library_changed(self) -> None:
        self._changed("library")
        self.health.watch_saving()
        self.publish()

    def _stops_at_zero(self, session: GameSession, command: Json) -> bool:
        move = session.play.rules.moves.get(command["type"])
        return command["type"] == "pause" or (move is not None and move.needs_clock)

    def _play(
        self,
        session: GameSession,
        command: Json,
        source: str,
        at: float,
        sent_id: str | None = None,
    ) -> Reply:
        play, before, was_over = session.play, session.play.state, session.ended is not None
        remaining_ms = min(self.remaining_ms(at), play.remaining_ms)
        event = play.send(command, remaining_ms)
        if not (source == "table" and command["type"] == "time_up"):  # that sounded at zero
            self._sound(event.cue)
        if not play.running:
            self._timer.stop()
        elif self._timer.deadline is None:
            self._timer.run(play.remaining_ms)
        self._seq += 1
        session.add(Line(self._date(), source, command, remaining_ms, event.text, event.minor))
        renamed = play.state.names != before.names
        if renamed or was_over or play.over:
            self._changed("history")
        self.publish(News(event.text, event.cue, source, command, sent_id))
        with self._store.transaction():
            saved = self._save(len(session.lines) - 1, sent_id=sent_id)
            # The command counts by now, so a fault in what follows must not refuse it.
            if renamed or play.over != was_over:
                guarded(partial(self.memory.note_players, play))
                guarded(partial(self._in_play.note, session))
            guarded(partial(self._lessons.follow, session, before, command["type"]))
        # It copies every game, so a correction that leaves the ranks alone waits for the next copy.
        outcome, earlier = play.rules.outcome(play.state), play.rules.outcome(before)
        if outcome and outcome.ranks != (earlier and earlier.ranks):
            self._store.keep_spare()
        self._loop.soon(play.copy_ahead)
        return Reply(self.view, saved)

    def _save(
        self,
        first_line: int | None = None,
        *,
        sent_id: str | None = None,
        refusal: str | None = None,
        latest: dict[str, rows.Job] | None = None,
    ) -> Future[None]:
        """One transaction, so that a command, its id and its snapshot are saved all or none."""
        jobs = [rows.save_receipt(sent_id, refusal)] if sent_id else []
        latest = (latest or {}) | self.memory.jobs({"seq": self._seq})
        if self.session and first_line is not None:
            jobs.append(rows.save_lines(self.session, first_line))
            latest[f"game {self.session.id}"] = rows.save_game(self.session)
        saved = self._store.write(*jobs, latest=latest)
        if sent_id:
            self._receipts.add(sent_id, Receipt(refusal, saved))
        self.health.watch_saving()
        return saved

    def _save_again(self, message: str) -> None:
        """The database was rebuilt under us, and may lack the game on the table."""
        self._store.write(*self.jobs_from_memory())
        self._save()
        self._store.keep_spare()
        self.health.notice("recovery", message)

    def _remembered(self, saved: Future[None]) -> Reply:
        self.health.watch_saving()
        self.publish()
        return Reply(self.view, saved)

    def _take_up(self, session: GameSession | None, clock: list[str | int] | None) -> None:
        """A game that was saved in mid-race comes back paused, where its clock last stood."""
        self.session = session
        if session:
            self._in_play.note(session)
        if session and session.play.running:
            if clock and clock[:2] == [session.id, session.play.count] and type(clock[2]) is int:
                session.play.remaining_ms = max(0, min(clock[2], session.play.turn_ms))
            self._stop_clock()

    def _stop_clock(self) -> None:
        if self.session and self.session.play.running:
            self._play(self.session, {"type": "pause"}, "table", self._loop.now())

    def _time_up(self) -> None:
        self._play(self._current(), {"type": "time_up"}, "table", self._loop.now())

    def _note_clock(self, remaining_ms: int) -> None:
        session = self._current()
        self.memory.set("clock", [session.id, session.play.count, remaining_ms])
        self.health.watch_saving()

    def _sound(self, cue: str) -> None:
        for sounder in self._sounders if cue else ():
            guarded(partial(sounder, cue))

    def _date(self) -> int:
        return int(self.wall_clock())

    def _look(self, news: News | None) -> View:
        game = None
        if session := self.session:
            play = session.play
            recent = (line for line in reversed(session.lines[-200:]) if not line.minor)
            game = GameView(
                id=session.id,
                opening=play.setup,
                rules=play.rules,
                state=play.state,
                paused=play.paused,
                remaining_ms=play.remaining_ms,
                turn_ms=play.turn_ms,
                deadline=self._timer.deadline,
                undoes=play.undoes,
                redoes=play.redoes,
                seats=session.seats,
                log=tuple(islice(recent, _LOG_LINES_SHOWN)),
            )
        health = self.health
        return View(
            next(self._views),
            self._seq,
            game,
            health.devices,
            health.saving,
            health.notices,
            self.memory.preferences,
            self._versions,
            news,
        )
