"""Pictures of every screen, taken by playing on the simulated box.

Each module here is a tour: `TITLE`, and `tour(box)`, which presses buttons on a fresh Simulation
and yields a caption whenever the screen is worth a picture.
"""

import html
import pkgutil
import re
import tempfile
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from PIL import Image, ImageOps

from companion.games import KINDS
from companion.simulation import Simulation

_SCALE = 2
_COLUMNS = 3


def tours() -> list[str]:
    names = [module.name for module in pkgutil.iter_modules(__path__)]
    return sorted(names, key=lambda name: (KINDS.index(name) if name in KINDS else -1, name))


def screens(name: str) -> Iterator[tuple[str, Image.Image]]:
    with tempfile.TemporaryDirectory() as folder:
        box = Simulation(Path(folder))
        box.box.table.memory.set("code", "271828")  # so that the pictures are the same each time
        try:
            for caption in import_module(f"{__name__}.{name}").tour(box):
                yield caption, box.picture()
        finally:
            box.close()


def write_gallery(folder: Path) -> int:
    """Writes the pictures and an index page, and returns how many there are."""
    folder.mkdir(parents=True, exist_ok=True)
    page = ["# Every OLED screen\n\nMade by `companion gallery FOLDER`, from the simulated box.\n"]
    count = 0
    for name in tours():
        cells = []
        for caption, picture in screens(name):
            file = f"{name}-{re.sub('[^a-z0-9]+', '-', caption.lower()).strip('-')}.png"
            large = picture.resize((128 * _SCALE, 64 * _SCALE), Image.Resampling.NEAREST)
            ImageOps.expand(large, 3 * _SCALE).save(folder / file, optimize=True)
            words = html.escape(caption)
            cells.append(f'<td><img src="{file}" alt="{words}"><br>{words}</td>')
        rows = ("\n".join(cells[n : n + _COLUMNS]) for n in range(0, len(cells), _COLUMNS))
        table = "\n".join(f"<tr>\n{row}\n</tr>" for row in rows)
        page.append(
            f"## {import_module(f'{__name__}.{name}').TITLE}\n\n<table>\n{table}\n</table>\n"
        )
        count += len(cells)
    (folder / "README.md").write_text("\n".join(page), "utf-8")
    return count
