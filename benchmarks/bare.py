"""The baselines: a FastAPI service that only passes a command on, and a bare gpiozero callback."""

import asyncio
import json
import socket
import threading
import time
from collections.abc import AsyncIterator
from typing import Any

import uvicorn
from fastapi import FastAPI, Request
from fastapi.responses import StreamingResponse

from benchmarks.orders import take_orders

app = FastAPI()
_listeners: list[asyncio.Queue[str]] = []


@app.get("/ui/stream")
async def stream() -> StreamingResponse:
    queue: asyncio.Queue[str] = asyncio.Queue()
    _listeners.append(queue)
    queue.put_nowait("{}")

    async def events() -> AsyncIterator[str]:
        while True:
            yield f"event: frame\ndata: {await queue.get()}\n\n"

    return StreamingResponse(events(), media_type="text/event-stream")


@app.post("/api/commands")
async def pass_on(request: Request) -> dict[str, Any]:
    command: dict[str, Any] = await request.json()
    text = json.dumps(command)
    for queue in _listeners:
        queue.put_nowait(text)
    return command


class _Probes:
    def __init__(self) -> None:
        self._pressed_at = 0.0
        self._signalled: list[float] = []

    def wire(self) -> None:
        """Only when asked, so that gpiozero is no part of the baseline for memory."""
        from gpiozero import LED, DigitalInputDevice, PWMOutputDevice
        from gpiozero.pins.mock import MockFactory, MockPWMPin

        pins = MockFactory(pin_class=MockPWMPin)
        self._go = DigitalInputDevice(17, pull_up=True, pin_factory=pins)
        self._led, self._buzzer = LED(25, pin_factory=pins), PWMOutputDevice(12, pin_factory=pins)
        self._go.when_activated = self._signal

    def down(self, button: str, at: float) -> None:
        if button == "go":
            self._pressed_at = at
            self._go.pin.drive_low()

    def up(self, button: str) -> None:
        self._go.pin.drive_high()
        self._led.off()
        self._buzzer.off()

    def signalled(self) -> list[float]:
        return self._signalled

    def _signal(self) -> None:
        self._buzzer.value = 0.5
        self._led.on()
        self._signalled.append(time.monotonic() - self._pressed_at)


def main() -> None:
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    threading.Thread(target=take_orders, args=[_Probes()], daemon=True).start()
    config = uvicorn.Config(app, access_log=False, log_level="critical", timeout_keep_alive=60)
    uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    main()
