"""All tuning of the Python interpreter. Each setting serves a press or the Pi's small memory."""

import ctypes
import gc
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from malloc.h
_LARGE_BLOCK = 512 * 1024


def tune_at_start() -> None:
    # A busy thread keeps the GIL for 5 ms by default. A press needs it several times on its way to
    # the buzzer, and would wait that long each time while the web's thread is at work.
    sys.setswitchinterval(0.0005)

    # glibc raises these limits to fit the largest block that it has seen, and would then keep
    # twice the largest upload for each thread that handled one. Fixed limits prevent that.
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK)
        mallopt(_M_TRIM_THRESHOLD, _LARGE_BLOCK)
        # Each thread would get a heap of its own, and what one has freed could serve no other.
        mallopt(_M_ARENA_MAX, 1)


def tune_once_loaded() -> None:
    # A full garbage collection holds the GIL while it visits every object, which would delay a
    # press. The modules that are loaded by now are never freed, so it need not visit them.
    gc.collect()
    gc.freeze()
