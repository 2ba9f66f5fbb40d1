import os
import socket

import pytest

from companion.app.watchdog import Watchdog
from companion.engine.loop import Loop, VirtualLoop
from tests.systemd.notify import NotifySocket


@pytest.fixture
def systemd():
    with NotifySocket(watchdog_seconds=20) as listener:
        yield listener


def test_it_says_ready_and_then_feeds_well_within_the_limit(systemd):
    loop = VirtualLoop()
    watchdog = Watchdog(loop, systemd.environ)
    assert systemd.heard() == []
    watchdog.ready()
    assert systemd.heard() == ["READY=1", "WATCHDOG=1"]
    loop.advance(20)
    assert systemd.heard() == ["WATCHDOG=1"] * 4


def test_a_table_that_is_stuck_feeds_nothing_however_much_time_passes(systemd):
    time = [0.0]
    loop = Loop(lambda: time[0])
    Watchdog(loop, systemd.environ).ready()
    systemd.heard()
    time[0] = 600
    assert systemd.heard() == []
    loop.run_pending()
    assert systemd.heard() == ["WATCHDOG=1"]


def test_stopping_is_the_last_word(systemd):
    loop = VirtualLoop()
    watchdog = Watchdog(loop, systemd.environ)
    watchdog.ready()
    systemd.heard()
    watchdog.stopping()
    loop.advance(60)
    assert systemd.heard() == ["STOPPING=1"]


@pytest.mark.parametrize(
    "change", [{"WATCHDOG_USEC": ""}, {"WATCHDOG_USEC": "soon"}, {"WATCHDOG_PID": "0"}]
)
def test_without_a_watchdog_of_its_own_it_only_says_ready(systemd, change):
    loop = VirtualLoop()
    Watchdog(loop, systemd.environ | change).ready()
    loop.advance(60)
    assert systemd.heard() == ["READY=1"]


def test_outside_systemd_it_opens_no_socket(mocker):
    opened = mocker.patch("socket.socket")
    loop = VirtualLoop()
    watchdog = Watchdog(loop, {"WATCHDOG_USEC": "1000000"})
    watchdog.ready()
    loop.advance(60)
    watchdog.stopping()
    opened.assert_not_called()


@pytest.mark.skipif(not hasattr(socket, "AF_NETLINK"), reason="abstract sockets are Linux's")
def test_an_abstract_socket_is_reached():
    name = f"companion-test-{os.getpid()}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind("\0" + name)
        Watchdog(VirtualLoop(), {"NOTIFY_SOCKET": "@" + name}).ready()
        assert listener.recv(99, socket.MSG_DONTWAIT) == b"READY=1"


def test_a_systemd_that_stops_reading_holds_nothing_up_and_is_fed_again_later(systemd, caplog):
    loop = VirtualLoop()
    Watchdog(loop, systemd.environ).ready()
    loop.advance(5 * 3000)
    assert caplog.text.count("Could not tell systemd") == 1
    systemd.heard()
    loop.advance(5)
    assert systemd.heard() == ["WATCHDOG=1"]
