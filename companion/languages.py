"""The gettext catalogues that the box can speak. English, being the source, needs none."""

import gettext
from collections.abc import Iterable
from pathlib import Path

LOCALES = Path(__file__).parent / "locales"  # LANGUAGE/LC_MESSAGES/companion.mo
ENGLISH = gettext.NullTranslations()


def translations_for(languages: Iterable[str]) -> gettext.NullTranslations:
    """The catalogue for the first of a reader's languages, such as "de-CH", that the box has."""
    shipped = {path.parent.parent.name.lower(): path for path in LOCALES.glob("*/*/companion.mo")}
    for language in languages:
        code = language.strip().lower().replace("-", "_")
        if path := shipped.get(code) or shipped.get(code.partition("_")[0]):
            return gettext.translation("companion", LOCALES, [path.parent.parent.name])
        if code.partition("_")[0] == "en":
            break
    return ENGLISH
