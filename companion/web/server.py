"""Runs the web on the calling thread, and stops it promptly from another."""

import asyncio
import socket

import uvicorn

from companion.web.app import make_app
from companion.web.context import Context

_LAST_ANSWERS_S = 0.25
_SEND_BUFFER = 64 * 1024


class WebServer(uvicorn.Server):
    def __init__(self, context: Context, listener: socket.socket) -> None:
        app, self._stream_enders = make_app(context)
        config = uvicorn.Config(
            app,
            ws="none",
            lifespan="off",
            proxy_headers=False,  # who is asking must never come from a header
            access_log=False,
            log_config=None,
            server_header=False,
            date_header=False,  # a Pi that is off the internet does not know the date
            timeout_keep_alive=30,
        )
        config.load()
        super().__init__(config)
        # Each connection inherits these. Left to itself, Linux holds 4 MB for a stalled phone.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        self._listener = listener

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        super().run([self._listener])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Uvicorn waits for every answer to end, and a stream never ends by itself."""
        for end_streams in self._stream_enders:
            end_streams()
        asyncio.get_running_loop().call_later(_LAST_ANSWERS_S, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        """A phone that stops reading, or sending, would otherwise hold the stop up for ever."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        self.force_exit = True

    def stop(self) -> None:
        self.should_exit = True
