"""`companion serve`, up to the first picture. The rest is imported only once the OLED is lit."""

import signal
import threading
from contextlib import suppress
from pathlib import Path

from companion.panel.canvas import Canvas
from companion.panel.splash import cannot_start, splash
from companion.settings import OledSettings, Settings, salvage_oled
from companion.table.errors import DataFolderError
from companion.table.files import FolderLock
from hardware.fake_bus import FakeBus
from hardware.oled import Oled
from hardware.pins import on_a_pi


def serve(settings: Settings, folder: Path, simulate: bool) -> None:
    """Runs the box until it is told to stop."""
    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    lock = FolderLock(folder)  # first, so that a second copy leaves the running box's OLED alone
    if simulate or not on_a_pi():
        why = "As asked" if simulate else "This is not a Raspberry Pi, so"
        print(f"{why} the box is simulated: its buttons and screen are on the page.", flush=True)
        simulate = True
    oled = _light_oled(settings.oled, simulate, splash())

    from companion.service import Service

    try:
        service = Service(settings, folder, oled, simulate)
    except DataFolderError as error:
        if oled:
            oled.show(cannot_start(error, folder).render)
            oled.pump()
        raise
    try:
        service.start()
        stop.wait()
    finally:
        service.close()
        lock.release()


def show_mistake(error: Exception, file: Path, folder: Path, simulate: bool) -> None:
    """Leaves a mistake in the settings file on the OLED, since the box has no other screen."""
    with suppress(DataFolderError):  # the OLED may belong to a box that is running
        lock = FolderLock(folder)
        _light_oled(salvage_oled(file), simulate or not on_a_pi(), cannot_start(error, file))
        lock.release()


def _light_oled(wanted: OledSettings, simulate: bool, first: Canvas) -> Oled | None:
    if not wanted.enabled:
        return None
    fake = FakeBus(wanted.controller, wanted.address, upside_down=wanted.upside_down)
    open_bus = fake.open if simulate else None
    oled = Oled(wanted.controller, wanted.port, wanted.address, wanted.upside_down, open_bus)
    oled.show(first.render)
    oled.pump()
    return oled
