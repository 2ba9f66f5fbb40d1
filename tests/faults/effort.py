"""How hard the fault tests try: briefly, or with LONG=1 at full length."""

import os

LONG = os.environ.get("LONG") == "1"


def times(quick, long):
    return long if LONG else quick
