"""Taught dice in a backup: the crops `dice/NAME/FACE/ID.png`, named as in the data folder."""

import logging
import os
import re
import struct
import zipfile
from collections.abc import Iterator
from itertools import chain, groupby, islice, zip_longest
from pathlib import Path

from companion.core.errors import Malformed, TooLarge
from companion.core.fields import quote
from companion.core.messages import msg
from companion.storage.files import require_room

FOLDER = "dice"
MAX_CROPS = 5000
_MAX_CROP_BYTES = 64 * 1024
_MAX_SIDE = 256  # pixels
_MAX_NAME_BYTES = 512 * 1024  # of all crops together, so that the zip file's list can be read
_BLOCK = 4096  # the least room that a file or a folder takes
_PART = r"(?:[a-z0-9_~=-]|%[0-9A-F]{2}){1,240}"
# A NAME that begins with "~" belongs to a teaching that is not finished.
_CROP = re.compile(rf"(?!~){_PART}/{_PART}/{_PART}\.png")
_LONGEST_PART = 244
# What a desktop leaves in a backup that is unpacked and zipped again.
_LITTER = re.compile(r"(?:.*/)?(?:\.DS_Store|\._[^/]*|Thumbs\.db|desktop\.ini|)", re.IGNORECASE)
_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_PNG_END = b"IEND\xaeB`\x82"

_log = logging.getLogger(__name__)


def any_in(dice: Path) -> bool:
    return any(_names_in(dice))


def add_to(archive: zipfile.ZipFile, dice: Path) -> None:
    """Only what `unpack` accepts, or one bad crop would bar the games in the backup too."""
    room = _MAX_NAME_BYTES
    for name in islice(_names_in(dice), MAX_CROPS):
        if (room := room - len(name)) < 0:
            break
        try:
            with (dice / name).open("rb") as file:
                data = file.read(_MAX_CROP_BYTES + 1)
        except OSError as error:  # any process may remove one at any time
            _log.warning("A taught die is left out of the backup: %s", error)
            continue
        if _is_crop(data):
            archive.writestr(f"{FOLDER}/{name}", data, zipfile.ZIP_STORED)
        else:
            _log.warning("%s is not the picture of a die, so it is left out of the backup", name)


def unpack(archive: zipfile.ZipFile, beside: str, into: Path) -> None:
    """`beside` is the database's name in the archive. The folder is made even if it has no dice."""
    prefix = f"{beside[: beside.rfind('/') + 1]}{FOLDER}/"
    crops = {}
    for member in archive.infolist():
        path = member.filename.replace("\\", "/")  # as some of Windows' own tools write it
        if path.startswith(prefix) and not _LITTER.fullmatch(name := path.removeprefix(prefix)):
            crops[name] = member
    _check_list(crops)
    require_room(into, sum(member.file_size + 3 * _BLOCK for member in crops.values()))
    (into / FOLDER).mkdir()
    for name, member in crops.items():
        with archive.open(member) as packed:
            data = packed.read(_MAX_CROP_BYTES + 1)
        if not _is_crop(data):
            raise _not_a_crop(name)
        file = into / FOLDER / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)


def _check_list(crops: dict[str, zipfile.ZipInfo]) -> None:
    if len(crops) > MAX_CROPS:
        raise TooLarge(
            msg(
                "A backup may hold at most {most} pictures of taught dice, so nothing was changed.",
                most=f"{MAX_CROPS:,}",
            )
        )
    for name, member in crops.items():
        if not _is_ours(name):
            raise _not_a_crop(name)
        if member.file_size > _MAX_CROP_BYTES:
            raise TooLarge(
                msg(
                    "A picture of a taught die may be at most {size} KiB. {file} is larger, so "
                    "nothing was changed.",
                    size=_MAX_CROP_BYTES // 1024,
                    file=quote(name),
                )
            )


def _not_a_crop(name: str) -> Malformed:
    return Malformed(
        msg(
            "Among this backup's taught dice, {file} is not a picture that a box made, so nothing "
            "was changed.",
            file=quote(name),
        )
    )


def _names_in(dice: Path) -> Iterator[str]:
    """The newest of every face first, so that a limit leaves out no face."""
    found = (str(file.relative_to(dice)) for file in dice.glob("*/*/*.png"))
    names = sorted(filter(_is_ours, found), reverse=True)
    faces = [list(crops) for _, crops in groupby(names, os.path.dirname)]
    return filter(None, chain.from_iterable(zip_longest(*faces)))


def _is_ours(name: str) -> bool:
    return max(map(len, name.split("/"))) <= _LONGEST_PART and bool(_CROP.fullmatch(name))


def _is_crop(data: bytes) -> bool:
    if not (data.startswith(_PNG_START) and data.endswith(_PNG_END)):
        return False
    sides = struct.unpack_from(">II", data, len(_PNG_START))
    return len(data) <= _MAX_CROP_BYTES and all(0 < side <= _MAX_SIDE for side in sides)
