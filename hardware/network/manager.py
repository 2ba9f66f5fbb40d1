"""Where phones can find the box: its addresses, its .local name and, failing those, its hotspot."""

import logging
import socket
import threading
import time
from collections.abc import Callable, Sequence
from queue import SimpleQueue
from typing import Protocol

from hardware.network.hotspot import Hotspot, HotspotManager
from hardware.network.links import Changes, Link, find_links

_log = logging.getLogger(__name__)

# These states are polled, since NetworkManager can leave them with no netlink event. In any other
# state the thread sleeps until such an event.
_LOOK_AGAIN_SECONDS = {"searching": 3.0, "unavailable": 30.0}


class AnyNetwork(Protocol):
    """What `Network` and `FakeNetwork` share. No method waits for the network."""

    addresses: tuple[str, ...]  # IPv4, best first; empty when there is no network
    local_name: str
    hotspot: Hotspot

    def start(self) -> None: ...

    def close(self) -> None: ...

    def raise_hotspot(self) -> None: ...

    def drop_hotspot(self) -> None: ...


class Network:
    """`on_change` is called on this object's own thread. Only with `manage` is nmcli ever run."""

    def __init__(
        self,
        on_change: Callable[[], None],
        manage: bool,
        *,
        find_links: Callable[[], Sequence[Link]] = find_links,
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self._on_change = on_change
        self._find_links = find_links
        self._hotspots = HotspotManager(find_links, now) if manage else None
        self._requests: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._changes = Changes()
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="network", daemon=True)
        self.hotspot = Hotspot()
        self.addresses = self._best_first(self.hotspot)
        self.local_name = _local_name()

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        """Leaves the hotspot up, so that phones stay on it while the service restarts."""
        self._closed = True
        self._changes.wake()
        if self._thread.ident is None:
            self._changes.close()
        else:
            self._thread.join(0.1)  # nmcli may be busy for much longer

    def raise_hotspot(self) -> None:
        if self._hotspots and self.hotspot.state == "offered":
            self.hotspot = Hotspot("raising")
            self._ask(self._hotspots.bring_up)

    def drop_hotspot(self) -> None:
        if self._hotspots and self.hotspot.state == "up":
            self.hotspot = Hotspot("searching")
            self._ask(self._hotspots.take_down)

    def refresh(self) -> None:
        """One round of the thread's work: does what was asked, then looks at the network."""
        while not self._requests.empty():
            self._requests.get()()
        hotspot = self._hotspots.look() if self._hotspots else Hotspot()
        if not self._requests.empty():
            return  # a press came meanwhile, so what we saw is already stale
        found = (self._best_first(hotspot), _local_name(), hotspot)
        if found != (self.addresses, self.local_name, self.hotspot) and not self._closed:
            self.addresses, self.local_name, self.hotspot = found
            self._on_change()

    def _ask(self, request: Callable[[], None]) -> None:
        self._requests.put(request)
        self._changes.wake()

    def _best_first(self, hotspot: Hotspot) -> tuple[str, ...]:
        def rank(link: Link) -> tuple[bool, ...]:
            ours = hotspot.state == "up" and link.device == hotspot.device
            return (ours, link.reaches_phones, link.default_route)

        links = sorted(self._find_links(), key=rank, reverse=True)
        return tuple(dict.fromkeys(link.address for link in links))

    def _run(self) -> None:
        while not self._closed:
            try:
                self.refresh()
            except Exception:
                _log.exception("Could not look at the network")
            self._changes.wait(_LOOK_AGAIN_SECONDS.get(self.hotspot.state))
        self._changes.close()


def _local_name() -> str:
    return socket.gethostname().partition(".")[0].lower() + ".local"
