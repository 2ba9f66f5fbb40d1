"""A platform is all that differs between a Pi, the simulator and a test."""

import logging
import socket
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from companion.core.errors import Refused
from companion.core.messages import Message, msg
from companion.dice.camera.port import OpenCamera
from companion.engine.dates import SystemClock
from companion.engine.loop import Loop
from companion.settings import Settings
from hardware import power
from hardware.gpio.fake import FakePins
from hardware.gpio.pins import PinsMissing, wait_for_pins
from hardware.network.manager import AnyNetwork, Network
from hardware.oled.display import Oled
from hardware.reader.driver import usb_ports

_UDEV_WAIT_S = 10
_DEAD_PEER_MS = 30_000

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Platform:
    loop: Loop
    oled: Oled | None
    pins: Any  # a gpiozero pin factory, or None if the pins could not be opened
    pins_fault: Message | None  # why they could not, and the cure
    network: Callable[[Callable[[], None]], AnyNetwork]  # given what to call on a change
    listen: Callable[[str, int], socket.socket]
    serial_ports: Callable[[], Iterable[str]] | None  # None if it can have no dice reader
    shut_down: Callable[[], object]
    in_background: Callable[[Callable[[], Any]], Future[Any]]
    chance: Random
    system_clock: SystemClock
    simulated: bool
    camera: OpenCamera | None = None  # None if it has neither a camera nor a virtual tray


def real_platform(settings: Settings, oled: Oled | None, fake_pins: FakePins | None) -> Platform:
    """This computer. With `fake_pins` it is simulating, and leaves the Wi-Fi and power alone."""
    simulated = fake_pins is not None
    pins = pins_fault = None
    try:
        pins = (
            fake_pins.factory if fake_pins else wait_for_pins(settings.gpio_backend, _UDEV_WAIT_S)
        )
    except PinsMissing as error:
        _log.error("No buttons, LEDs or buzzer. %s", error)
        pins_fault = error.message
    return Platform(
        loop=Loop(),
        oled=oled,
        pins=pins,
        pins_fault=pins_fault,
        network=lambda on_change: Network(on_change, manage=not simulated),
        listen=listen,
        serial_ports=usb_ports,
        shut_down=_refuse_to_shut_down if simulated else power.shut_down,
        in_background=ThreadPoolExecutor(1, "chores").submit,
        chance=Random(),
        system_clock=SystemClock(time.time) if simulated else _pi_clock(),
        simulated=simulated,
        camera=_camera(settings.camera.source) if settings.camera.source or simulated else None,
    )


def _pi_clock() -> SystemClock:
    """The service may not ask the kernel, so it looks for systemd-timesyncd's own mark."""
    boot_id = Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    return SystemClock(time.time, Path("/run/systemd/timesync/synchronized").exists, boot_id)


def _camera(source: str | None) -> OpenCamera:
    from companion.dice.camera_link.process import CameraProcess  # most boxes have no use for it

    return partial(CameraProcess, source)


def listen(host: str, port: int, dead_peer_ms: int = _DEAD_PEER_MS) -> socket.socket:
    """With `dead_peer_ms` 0, the kernel's own much longer limit holds."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=256)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # frees the stream of a phone that has left
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, dead_peer_ms)
    return listener


def _refuse_to_shut_down() -> None:
    raise Refused(msg("A simulated box has no Pi to shut down. Stop it with Ctrl+C."))
