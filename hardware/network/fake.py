"""A network that a test or the gallery changes at will."""

from collections.abc import Callable

from hardware.network.hotspot import Hotspot


class FakeNetwork:
    """Has no thread. With no addresses it offers a hotspot, which comes up at once."""

    def __init__(
        self, on_change: Callable[[], None], addresses: tuple[str, ...] = ("192.168.1.23",)
    ) -> None:
        self._on_change = on_change
        self.addresses = addresses
        self.local_name = "companion.local"
        self.hotspot = Hotspot("off" if addresses else "offered")

    def start(self) -> None:
        pass

    def close(self) -> None:
        pass

    def raise_hotspot(self) -> None:
        if self.hotspot.state == "offered":
            self.change(("10.42.0.1",), Hotspot("up", "Tabletop-427", "k7mwq2xhp9"))

    def drop_hotspot(self) -> None:
        if self.hotspot.state == "up":
            self.change(())

    def change(self, addresses: tuple[str, ...], hotspot: Hotspot | None = None) -> None:
        """As if the network had changed."""
        self.addresses = addresses
        self.hotspot = hotspot or Hotspot("off" if addresses else "offered")
        self._on_change()
