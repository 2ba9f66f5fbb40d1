"""The web's thread: it opens the port, then loads the web stack and serves the phone page."""

import logging
import os
import socket
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from companion.core.listeners import Listeners
from companion.core.messages import Message, joined, msg
from companion.engine.engine import Engine
from companion.engine.join_info import JoinInfo
from companion.panel.virtual_panel import VirtualPanel
from companion.settings import WebSettings

if TYPE_CHECKING:
    from companion.web.server import WebServer

_PORT_RETRY_S = 3
_STOP_WITHIN_S = 2

_log = logging.getLogger(__name__)


class PhonePage:
    """If it cannot be served, the box says why and plays on without it."""

    def __init__(
        self,
        engine: Engine,
        join_info: JoinInfo,
        virtual_panel: VirtualPanel,
        settings: WebSettings,
        listen: Callable[[str, int], socket.socket],
    ) -> None:
        self._engine, self._join_info, self._virtual_panel = engine, join_info, virtual_panel
        self._settings, self._listen = settings, listen
        self._stopping = threading.Event()
        self.on_ready = Listeners[[]]()  # the port is open, and the web stack is loaded
        self.server: WebServer | None = None
        self.thread = threading.Thread(target=self._run, name="web", daemon=True)

    def start(self) -> None:
        self.thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self.server:
            self.server.stop()

    def wait(self) -> None:
        """Python can crash as it exits if uvloop still runs on another thread."""
        if self.server:
            self.thread.join(_STOP_WITHIN_S)

    def _run(self) -> None:
        self._engine.libraries.lay_out()  # here, because it loads every game's rules
        while (listener := self._open_port()) is None:
            if self._stopping.wait(_PORT_RETRY_S):
                return
        try:
            from companion.web.context import Context
            from companion.web.server import WebServer

            names = self._settings.names
            context = Context(self._engine, self._join_info, self._virtual_panel, names)
            self.server = WebServer(context, listener)
            if self._stopping.is_set():  # while the web stack was loading
                listener.close()
                return
            self.on_ready()
            self.server.run()
        except Exception:
            _log.exception("The phone page failed")
            fault = msg("The phone page failed. The buttons still work.")
            self._report(fault, msg("Restart the box."))

    def _open_port(self) -> socket.socket | None:
        try:
            listener = self._listen(self._settings.host, self._settings.port)
        except OSError as error:
            self._report(*port_fault(self._settings.port, error))
            return None
        self._join_info.port = listener.getsockname()[1]
        self._report(None)
        return listener

    def _report(self, fault: Message | None, cure: str = "") -> None:
        if fault != self._join_info.fault:
            self._join_info.fault = fault
            notice = joined([fault, cure]) if fault else None
            self._engine.loop.soon(lambda: self._engine.health.notice("page", notice))
            if notice:
                _log.error("%s", notice)


def port_fault(port: int, error: OSError) -> tuple[Message, Message]:
    """Why the port would not open, and the cure."""
    reason = os.strerror(error.errno) if error.errno and error.errno > 0 else str(error.strerror)
    return (
        msg(
            "No phone page on port {port}: {reason}. The buttons still work.",
            port=port,
            reason=reason,
        ),
        msg("Choose another with --port, or under [web] in settings.toml."),
    )
