"""The command line. Each command imports what it needs, so that `serve` lights the OLED early."""

import argparse
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from companion.core.errors import Malformed, Refused, UserError
from companion.dice.camera.source_names import PI, is_device, resolved, source_fault
from companion.settings import (
    CameraSettings,
    Settings,
    default_data_dir,
    find_settings,
    load_settings,
)

_Run = Callable[[argparse.Namespace], int | None]


def main(argv: list[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    try:
        return args.run(args) or 0
    except UserError as error:
        print(error, file=sys.stderr)
    except OSError as error:
        print(f"{error.filename or 'companion'}: {error.strerror}.", file=sys.stderr)
    return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="companion", description="The box for game night.")
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: _Run, purpose: str, *flags: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        sub.set_defaults(
            run=run, data_dir=None, config=None, dice_port=None, camera=None, host=None, port=None
        )
        if "--data-dir" in flags:
            sub.add_argument("--data-dir", type=Path, metavar="D", help="where games are kept")
        if "--config" in flags:
            sub.add_argument("--config", type=Path, metavar="F", help="the settings file")
        if "--dice-port" in flags:
            sub.add_argument("--dice-port", metavar="P", help="the dice reader's serial port")
        if "--camera" in flags:
            where = "the dice camera: pi, a device such as /dev/video0, or a video file"
            sub.add_argument("--camera", metavar="SOURCE", help=where)
        return sub

    flags = "--data-dir", "--config", "--dice-port", "--camera"
    serve = command("serve", _serve, "Run the box.", *flags)
    serve.add_argument("--simulate", action="store_true", help="use fake parts, even on a Pi")
    serve.add_argument("--host", metavar="H", help="the address to listen on (default: all)")
    serve.add_argument("--port", type=_port, metavar="N", help="the page's port (default: 8080)")
    replay = command("replay", _replay, "Play a game record, and print the final game as JSON.")
    replay.add_argument("file", type=Path, metavar="FILE")
    purpose = "Test each part, and say how to fix what fails."
    doctor = command("doctor", _doctor, purpose, "--data-dir", "--config", "--camera")
    doctor.add_argument("--json", action="store_true", help="a report that asks nothing")
    command("dice", _dice, "Show what a dice reader sends.", "--config", "--dice-port")
    see = command("see", _see, "Read the dice in pictures or videos.", "--data-dir")
    see.add_argument("files", type=Path, nargs="+", metavar="FILE")
    see.add_argument("--count", type=_count, metavar="N", help="how many dice there should be")
    see.add_argument("--dice", metavar="NAME", help="taught dice (default: pips)")
    see.add_argument("--json", action="store_true", help="a line for each picture or throw")
    teach = command("teach", _teach, "Add a picture's dice as examples of a face.", "--data-dir")
    teach.add_argument("name", metavar="NAME")
    teach.add_argument("face", metavar="FACE")
    teach.add_argument("picture", type=Path, metavar="PICTURE")
    teach.add_argument("--at", type=_pixel, metavar="X,Y", help="only the die at this pixel")
    backup = command("backup", _backup, "Write all games and cards to a zip file.", "--data-dir")
    backup.add_argument("file", type=Path, metavar="FILE")
    restore = command("restore", _restore, "Replace all games with a backup's.", "--data-dir")
    restore.add_argument("file", type=Path, metavar="FILE")
    gallery = command("gallery", _gallery, "Write a picture of every OLED screen.")
    gallery.add_argument("folder", type=Path, metavar="FOLDER")
    gallery.add_argument("--language", default="en", metavar="CODE", help="such as de")
    return parser


class _Version(argparse.Action):
    """argparse's own would load the package's metadata at every start, before the OLED is lit."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"companion {version('tabletop-companion')}")
        parser.exit()


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _count(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        raise argparse.ArgumentTypeError("a count is a whole number from 1 up")
    return int(text)


def _pixel(text: str) -> tuple[float, float]:
    try:
        x, y = map(float, text.split(","))
    except ValueError:
        raise argparse.ArgumentTypeError("a pixel is two numbers, such as 320,240") from None
    return x, y


def _folder(args: argparse.Namespace) -> Path:
    folder: Path = args.data_dir or default_data_dir()
    return folder.absolute()  # lgpio moves the working directory


def _settings(args: argparse.Namespace) -> Settings:
    """The file's, with the flags laid over them."""
    settings = load_settings(find_settings(args.config, _folder(args)))
    web, dice = settings.web, settings.dice
    port = web.port if args.port is None else args.port
    return replace(
        settings,
        web=replace(web, host=args.host or web.host, port=port),
        dice=replace(dice, port=args.dice_port or dice.port),
        camera=_camera(args) or settings.camera,
    )


def _camera(args: argparse.Namespace) -> CameraSettings | None:
    """A camera may be plugged in later, but a video file that is not there is a slip."""
    if args.camera is None:
        return None
    source = resolved(args.camera, Path())
    if source != PI and not is_device(source) and (fault := source_fault(source)):
        raise Refused(fault)
    return CameraSettings(source)


def _serve(args: argparse.Namespace) -> None:
    from companion.app.serve import serve, show_mistake

    folder = _folder(args)
    try:
        settings = _settings(args)
    except Malformed as error:
        if file := find_settings(args.config, folder):
            show_mistake(error, file, folder, args.simulate)
        raise
    serve(settings, folder, args.simulate)


def _replay(args: argparse.Namespace) -> None:
    import json

    from companion.storage.record import read_record
    from companion.storage.record_file import MAX_BYTES

    with args.file.open("rb") as file:
        play = read_record(file.read(MAX_BYTES + 1)).play
    print(json.dumps(play.rules.public(play.state), indent=2))


def _doctor(args: argparse.Namespace) -> int:
    from companion.tools.doctor.command import doctor

    return doctor(args.data_dir and _folder(args), args.config, args.json, camera=_camera(args))


def _dice(args: argparse.Namespace) -> int:
    from companion.dice.monitor import watch

    dice = _settings(args).dice
    return watch(dice.port, dice.pips)


def _see(args: argparse.Namespace) -> int:
    from companion.dice.camera.commands import see

    return see(args.files, args.count, args.dice, _folder(args), args.json)


def _teach(args: argparse.Namespace) -> None:
    from companion.dice.camera.commands import teach

    teach(args.name, args.face, args.picture, args.at, _folder(args))


def _backup(args: argparse.Namespace) -> None:
    from companion.engine.offline import back_up

    back_up(_folder(args), args.file)
    print(f"Backed up to {args.file}.")


def _restore(args: argparse.Namespace) -> None:
    from companion.engine.offline import restore_from

    before = restore_from(args.file, _folder(args))
    print(f"Restored. What was there before is in {before}.")


def _gallery(args: argparse.Namespace) -> None:
    from companion.tools.gallery import write_gallery

    count = write_gallery(args.folder, args.language)
    print(f"Wrote {count} screens. Open {args.folder / 'README.md'}.")
