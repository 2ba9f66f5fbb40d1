"""A camera that sees what it is told to, so that the gallery needs no OpenCV and never varies."""

import io
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

from companion.core.messages import Message
from companion.dice.camera.examples import Example, Examples
from companion.dice.camera.port import Event, Seen, SeenDie, Watch
from companion.dice.camera.requests import WATCHING, Requests
from companion.panel.live_picture import HIGH, WIDE

_BLOCK = 8  # every JPEG library decodes a flat block of this size alike


class ScriptedCamera(Requests):
    tray = False
    status = WATCHING

    def __init__(self, folder: Path, on_event: Callable[[Event], None]) -> None:
        self.send, self._examples, self._wanted = on_event, Examples(folder), Watch()
        self._scene, self._lying = 0, Seen("", (), sure=False)

    def start(self) -> None:
        self.send(self.status)

    def close(self) -> None:
        pass

    def watch(self, wanted: Watch) -> None:
        self._wanted = wanted

    def lay(self, *faces: str, advice: Message | None = None) -> None:
        """A face that ends in "?" is doubtful. Each time the dice lie somewhere new."""
        self._scene += 1
        name, y = self._wanted.name, 0.3 + 0.2 * (self._scene % 3)
        dice = tuple(
            SeenDie(None if face.endswith("?") else face, face.rstrip("?"), n / (len(faces) + 1), y)
            for n, face in enumerate(faces, 1)
        )
        self._lying = Seen(
            str(self._scene),
            dice,
            all(die.face for die in dice),
            name if name in self._examples.names() else None,
            self._wanted.token,
            scene=self._scene,
            advice=advice,
        )

    def roll(self, *faces: str) -> None:
        self.lay(*faces)
        self.send(self._lying)

    def _ask(self, method: str, *arguments: object) -> Future[Any]:
        answers: dict[str, Callable[..., object]] = {
            "read": lambda: self._lying,
            "picture": self._jpeg,
            "add_examples": self._add,
        }
        future: Future[Any] = Future()
        future.set_result(answers[method](*arguments))
        return future

    def _jpeg(self, _seen: str | None) -> bytes:
        picture, data = Image.new("L", (WIDE, HIGH), 160), io.BytesIO()
        draw = ImageDraw.Draw(picture)
        draw.rectangle((5, 4, WIDE - 6, HIGH - 5), 32)
        for die in self._lying.dice:
            x, y = round(die.x * WIDE), round(die.y * HIGH)
            draw.rectangle((x - 3, y - 3, x + 3, y + 3), 224)
        large = picture.resize((WIDE * _BLOCK, HIGH * _BLOCK), Image.Resampling.NEAREST)
        large.save(data, "JPEG")
        return data.getvalue()

    def _add(self, seen: str, name: str, faces: Mapping[int, str]) -> tuple[Example, ...]:
        added = tuple(Example(name, face, f"{seen:0>6}-{n}") for n, face in faces.items())
        for file in map(self._examples.file, added):
            file.parent.mkdir(parents=True, exist_ok=True)
            Image.new("RGB", (1, 1)).save(file)
        return added
