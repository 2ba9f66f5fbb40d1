"""This machine's IPv4 addresses, and notice of their changes. Only the kernel is asked."""

import fcntl
import select
import socket
import struct
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

# SIOCGIFFLAGS and SIOCGIFADDR. macOS, where the simulator may run, numbers them as BSD does.
_GET_FLAGS, _GET_ADDRESS = (0x8913, 0x8915) if sys.platform == "linux" else (0xC0206911, 0xC0206921)
_UP, _LOOPBACK, _RUNNING = 0x1, 0x8, 0x40
_LINKS_ADDRESSES_AND_ROUTES = 0x1 | 0x10 | 0x40  # rtnetlink's groups
_VIRTUAL = (
    "docker",
    "veth",
    "br-",
    "virbr",
    "vmnet",
    "tun",
    "utun",
    "tap",
    "wg",
    "tailscale",
    "zt",
)
_POLL_SECONDS = 5.0


@dataclass(frozen=True)
class Link:
    device: str
    address: str
    default_route: bool = False

    @property
    def reaches_phones(self) -> bool:
        """Not a container's bridge or a tunnel, nor an address made up for want of DHCP."""
        return not self.device.startswith(_VIRTUAL) and not self.address.startswith("169.254.")


def find_links() -> list[Link]:
    """Every device that is up, plugged in and has an address, but for loopback."""
    routed = _devices_with_a_default_route()
    links = []
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as kernel:
        for _, device in socket.if_nameindex():
            request = struct.pack("40s", device.encode(errors="surrogateescape"))
            with suppress(OSError):  # it has no address, or has just gone
                (flags,) = struct.unpack_from("H", fcntl.ioctl(kernel, _GET_FLAGS, request), 16)
                if flags & (_UP | _RUNNING | _LOOPBACK) == _UP | _RUNNING:
                    address = socket.inet_ntoa(fcntl.ioctl(kernel, _GET_ADDRESS, request)[20:24])
                    links.append(Link(device, address, device in routed))
    return links


def _devices_with_a_default_route() -> set[str]:
    try:
        routes = Path("/proc/net/route").read_text(errors="replace").splitlines()
    except OSError:
        return set()
    return {route[0] for route in map(str.split, routes) if route[1:2] == ["00000000"]}


class Changes:
    """Sleeps until the kernel reports a change. Where it will not, looks every few seconds."""

    def __init__(self) -> None:
        self._woken, self._waker = socket.socketpair()
        self._waker.setblocking(False)
        self._kernel = _listen_to_the_kernel()

    def wait(self, seconds: float | None) -> None:
        sources = [self._woken]
        if self._kernel:
            sources.append(self._kernel)
        else:
            seconds = min(seconds or _POLL_SECONDS, _POLL_SECONDS)
        for source in select.select(sources, [], [], seconds)[0]:
            with suppress(OSError):  # raised once it is empty, or if it overflowed
                while source.recv(65536, socket.MSG_DONTWAIT):
                    pass

    def wake(self) -> None:
        """For any thread."""
        with suppress(OSError):
            self._waker.send(b"!")

    def close(self) -> None:
        for source in (self._woken, self._waker, self._kernel):
            if source:
                source.close()


def _listen_to_the_kernel() -> socket.socket | None:
    if sys.platform == "linux":
        with suppress(OSError):
            kernel = socket.socket(socket.AF_NETLINK, socket.SOCK_RAW, socket.NETLINK_ROUTE)
            kernel.bind((0, _LINKS_ADDRESSES_AND_ROUTES))
            return kernel
    return None
