"""`./run messages`: brings the .po files up to date, and says what is left to do."""

import argparse
import sys

from babel import UnknownLocaleError
from babel.messages.pofile import PoFileError

from companion.core.errors import Malformed
from companion.languages import LOCALES, translations_for
from companion.tools.catalogues import files
from companion.tools.catalogues.extraction import found_in_source, template_catalog
from companion.tools.catalogues.fitting import measure

_MAX_SHOWN = 20


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run messages", description=__doc__)
    parser.add_argument(
        "codes", nargs="*", metavar="CODE", help="such as it or pt_BR (default: all)"
    )
    codes = parser.parse_args().codes or sorted(file.stem for file in LOCALES.glob("*.po"))
    unread = [found for found in found_in_source() if not found.is_whole]
    for found in unread:
        print(f"{found.place}:{found.line}: the template of {found.function} must be a literal.")
    template, is_done = template_catalog(), not unread
    catalogs = {}
    for code in codes:
        file = LOCALES / f"{code.replace('-', '_')}.po"
        try:
            catalogs[file] = files.read(file)
        except (Malformed, UnknownLocaleError, ValueError, PoFileError) as error:
            print(f"{file.name}: {error}", file=sys.stderr)
            return 1
    measures = measure([translations_for([code]) for code in codes])
    for file, catalog in catalogs.items():
        files.update(catalog, template)
        files.note_room(catalog, measures.room)
        files.write(catalog, file)
        faults = list(files.faults(catalog, template))
        print(f"{file}: {len(template)} messages, {len(faults)} to do.")
        for fault in faults[:_MAX_SHOWN]:
            print(f"  {fault}")
        is_done &= not faults
    for misfit in measures.misfits.values():
        print(misfit)
    return 0 if is_done and not measures.misfits else 1


if __name__ == "__main__":
    sys.exit(main())
