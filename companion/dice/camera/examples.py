"""The crops that taught dice are known by: `dice/NAME/FACE/ID.png` in the data folder.

Each file is whole or absent, and none is ever changed, so any process may add or remove one while
a reader runs. This module needs no OpenCV, so a box without the extra can list and remove them.
"""

import io
import os
import shutil
import time
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote

from PIL import Image

from companion.core.errors import Malformed, NotFound
from companion.core.messages import all_of, msg
from companion.storage.files import write_whole

if TYPE_CHECKING:
    from companion.dice.camera.arrays import Picture

_LONGEST_FILE_NAME = 240


@dataclass(frozen=True, order=True)
class Example:
    name: str
    face: str
    id: str  # later examples sort later


class Examples:
    def __init__(self, data_dir: Path) -> None:
        self._folder = data_dir / "dice"

    def names(self) -> list[str]:
        return sorted({example.name for example in self._found("*")})

    def of(self, name: str) -> list[Example]:
        """By face, and oldest first. Empty if those dice are not taught."""
        return self._found(_file_name(name))

    def require(self, name: str) -> list[Example]:
        if examples := self.of(name):
            return examples
        if names := self.names():
            raise NotFound(
                msg(
                    "No dice called {name} have been taught. The taught dice are: {names}.",
                    name=name,
                    names=all_of(names),
                )
            )
        raise NotFound(msg("No dice called {name} have been taught.", name=name))

    def add(self, name: str, face: str, crop: "Picture") -> Example:
        """`crop` is a `Die`'s."""
        example = Example(tidy(name), tidy(face), f"{time.time_ns():020}-{os.getpid()}")
        file, data = self.file(example), io.BytesIO()
        Image.fromarray(crop[..., ::-1]).save(data, "PNG")
        file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(file, data.getvalue())
        return example

    def remove(self, example: Example) -> None:
        """It need not be there any more."""
        self.file(example).unlink(missing_ok=True)

    def forget(self, name: str) -> None:
        """All the examples of those dice at once: a reader never sees half of them."""
        gone = self._folder / f".gone-{time.time_ns()}"
        with suppress(FileNotFoundError):
            (self._folder / _file_name(name)).rename(gone)
            shutil.rmtree(gone)

    def file(self, example: Example) -> Path:
        folder = self._folder / _file_name(example.name) / _file_name(example.face)
        return folder / f"{_file_name(example.id)}.png"

    def _found(self, pattern: str) -> list[Example]:
        found = []
        for file in self._folder.glob(f"{pattern}/*/*.png"):
            example = Example(*map(unquote, (*file.parts[-3:-1], file.stem)))
            with suppress(Malformed):
                if self.file(example) == file:  # and not some other program's
                    found.append(example)
        return sorted(found)


def tidy(text: str) -> str:
    """A name or a face as it is kept: in lower case, with no stray spaces."""
    text = " ".join(unicodedata.normalize("NFC", text).lower().split())
    if not text or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        raise Malformed(msg("Dice and their faces need names of letters, digits or signs."))
    if len(_escaped(text)) > _LONGEST_FILE_NAME:
        raise Malformed(msg("The name {name} is too long.", name=f"{text[:20]}…"))
    return text


def _file_name(text: str) -> str:
    return _escaped(tidy(text))


def _escaped(text: str) -> str:
    return quote(text, safe="=").replace(".", "%2E")
