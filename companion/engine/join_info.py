"""Where phones find the box, and the code that lets them in. For any thread."""

from collections.abc import Sequence
from typing import Protocol

from companion.core.messages import Message, msg
from companion.engine.preferences import PreferenceStore


class NetworkNames(Protocol):
    @property
    def addresses(self) -> Sequence[str]: ...

    @property
    def local_name(self) -> str: ...


class JoinInfo:
    def __init__(
        self, preferences: PreferenceStore, network: NetworkNames, host: str, port: int
    ) -> None:
        self._preferences, self.network, self._host = preferences, network, host
        self.port = port
        self.fault: Message | None = None  # why there is no page, if there is none

    @property
    def code(self) -> str:
        return self._preferences.code

    @property
    def address(self) -> str | None:
        """As typed into a phone. None while no phone could reach the box."""
        hosts = self.network.addresses if self._host in ("", "0.0.0.0", "::") else [self._host]
        if self.fault or not hosts:
            return None
        return f"[{hosts[0]}]:{self.port}" if ":" in hosts[0] else f"{hosts[0]}:{self.port}"

    @property
    def named_address(self) -> str:
        return f"{self.network.local_name}:{self.port}"

    @property
    def trouble(self) -> Message:
        return self.fault or msg("The box is on no network. The buttons work without one.")

    @property
    def url(self) -> str:
        return f"http://{self.address or f'localhost:{self.port}'}/?code={self.code}"
