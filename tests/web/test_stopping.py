"""The web's thread must end before the program does, or uvloop can crash Python's exit."""

import socket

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
