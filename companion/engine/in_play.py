"""The library cards that unfinished games keep secret.

A finished game shows its cards, so a second game with the same card would give the secret away.
"""

from collections.abc import Callable

from companion.registry import rules_for
from companion.session.commands import Setup
from companion.session.game_session import GameSession
from companion.storage.key_values import KeyValueStore

_MAX_DEALS = 30
_MAX_CARDS = 300


def _secrets(setup: Setup) -> set[str]:
    return rules_for(setup.kind).library_secrets(setup.options)


class CardsInPlay:
    def __init__(self, values: KeyValueStore) -> None:
        self._values = values

    def deal(self, prepare: Callable[[], Setup]) -> Setup:
        """Deals again while that may yet give a game with no card that is in play."""
        setup = prepare()
        for _ in range(_MAX_DEALS):
            if not self.gives_away(setup):
                break
            setup = prepare()
        return setup

    def gives_away(self, setup: Setup) -> bool:
        in_play = (card for _, card in self._pairs)
        return setup.drew_secrets and not _secrets(setup).isdisjoint(in_play)

    def note(self, session: GameSession) -> None:
        """A card belongs to the last game that had it, or an abandoned game would tie it up."""
        cards = _secrets(session.play.setup)
        others = [pair for pair in self._pairs if pair[0] != session.id and pair[1] not in cards]
        own = [] if session.play.over else [[session.id, card] for card in sorted(cards)]
        self._keep([*others, *own][-_MAX_CARDS:])

    def forget(self, game_id: str) -> None:
        self._keep([pair for pair in self._pairs if pair[0] != game_id])

    @property
    def _pairs(self) -> list[list[str]]:
        return list(self._values.get("in_play", []))

    def _keep(self, pairs: list[list[str]]) -> None:
        if pairs != self._pairs:
            self._values.set(in_play=pairs)
