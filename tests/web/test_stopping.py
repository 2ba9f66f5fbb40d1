"""The web's thread must end before the program does, or uvloop can crash Python's exit."""

import socket

from companion.app.phone_page import PhonePage
from companion.settings import WebSettings
from tests.running import PATIENCE_S


def test_a_phone_that_has_sent_half_a_command_does_not_keep_the_web_running(running):
    server = running.box.page.server
    with socket.create_connection(("127.0.0.1", running.port), PATIENCE_S) as phone:
        phone.sendall(
            b"POST /api/commands HTTP/1.1\r\nHost: localhost\r\n"
            b"Expect: 100-continue\r\nContent-Length: 99\r\n\r\n"
        )
        assert phone.recv(12) == b"HTTP/1.1 100"
        running.close()
        assert (running.box.page.thread.is_alive(), server.server_state.tasks) == (False, set())


def test_a_stop_while_the_web_loads_serves_nothing(box, mocker):
    listener = socket.create_server(("127.0.0.1", 0))

    def listen(_host, _port):
        page.stop()
        return listener

    page = PhonePage(box.box.engine, box.box.join_info, mocker.Mock(), WebSettings(), listen)
    page.start()
    page.thread.join(PATIENCE_S)
    assert (page.thread.is_alive(), listener.fileno()) == (False, -1)
