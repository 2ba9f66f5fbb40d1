"""A camera that sees what a test tells it to."""

from concurrent.futures import Future
from itertools import count

from companion.core.errors import NotFound
from companion.core.messages import msg
from companion.dice.camera.examples import Example, Examples
from companion.dice.camera.port import Rested, Seen, SeenDie, Status, Watch

_ids = count(1)


def _done(result):
    future = Future()
    future.set_exception(result) if isinstance(result, Exception) else future.set_result(result)
    return future


class FakePort:
    """The class is an `OpenCamera`. A die is a `SeenDie`, "marker", or "marker?" if in doubt."""

    def __init__(self, folder, on_event, tray=False):
        self.tray, self.wanted, self.calls = tray, Watch(), []
        self.status = Status("ok", msg("The camera is watching the tray."))
        self._examples, self._on_event = Examples(folder), on_event
        self._seen, self._lying, self._scene, self._advice = {}, (), 0, None

    def report(self, state, text):
        self.status = Status(state, text)
        self._on_event(self.status)

    def lay(self, *dice, advice=None):
        """For `read` to find."""
        self._lying, self._scene, self._advice = dice, self._scene + 1, advice

    def leave(self, *dice):
        """The other dice are taken out."""
        self.lay(*dice)
        if self.wanted.follow:
            self._on_event(Rested(self.read().result()))

    def see(self, *thrown, kept=()):
        self.lay(*kept, *thrown)
        dice = [_die(die, False) for die in kept] + [_die(die, True) for die in thrown]
        self._on_event(seen := self._remember(dice, self.wanted.count))
        return seen

    def start(self):
        self._on_event(self.status)

    def close(self):
        pass

    def watch(self, wanted):
        self.wanted = wanted

    def read(self):
        return _done(self._remember([_die(die, False) for die in self._lying], None))

    def picture(self, seen=None):
        known = seen is None or seen in self._seen
        return _done(b"\xff\xd8\xff\xd9" if known else NotFound(msg("That picture is gone.")))

    def add_examples(self, seen, name, faces):
        if seen not in self._seen:
            return _done(NotFound(msg("That picture is gone.")))
        added = tuple(Example(name, face, f"{next(_ids):020}") for face in faces.values())
        for file in map(self._examples.file, added):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(b"crop")
        return _done(added)

    def throw(self, kit, faces, keep=()):
        self.calls.append(("throw", tuple(kit), tuple(faces), tuple(keep)))
        self.see(*faces, kept=[self._lying[n] for n in keep])
        return _done(None)

    def photograph(self, data):
        self.calls.append(("photograph", data))
        return _done(None)

    def _remember(self, dice, expected):
        sure = bool(dice) and expected in (None, len(dice)) and all(die.face for die in dice)
        name = self.wanted.name if self.wanted.name in self._examples.names() else None
        seen = Seen(
            f"fake-{next(_ids)}",
            tuple(dice),
            sure,
            name,
            self.wanted.token,
            scene=self._scene,
            advice=self._advice,
        )
        self._seen[seen.id] = seen
        return seen


def _die(die, thrown):
    if isinstance(die, SeenDie):
        return die
    guess = die.removesuffix("?")
    return SeenDie(die if die == guess else None, guess or None, thrown=thrown)
