"""A line of the results, and the arithmetic behind it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    what: str
    measured: str
    baseline: str
    target: str
    met: bool | None  # None where there is no target


def percentile(samples: Sequence[float], rank: int) -> float:
    """By nearest rank, so that it is always a value that was measured."""
    return sorted(samples)[math.ceil(len(samples) * rank / 100) - 1]


def median(samples: Sequence[float]) -> float:
    return percentile(samples, 50)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.{2 if seconds < 0.01 else 1 if seconds < 0.1 else 0}f} ms"


def ratio_row(what: str, ours: float, baseline: float, most: float | None, note: str = "") -> Row:
    """For two times, in seconds."""
    ratio = ours / baseline
    measured = f"{ms(ours)} ({ratio:.2f}×)"
    against = f"{ms(baseline)}{note and ', '}{note}"
    if most is None:
        return Row(what, measured, against, "", None)
    return Row(what, measured, against, f"≤ {most}×", ratio <= most)


def as_table(rows: Sequence[Row]) -> str:
    """In Markdown, ready for docs/performance.md."""
    verdicts = {True: "yes", False: "NO", None: ""}
    lines = [("What", "Measured", "Baseline", "Target", "Met")]
    lines += [(r.what, r.measured, r.baseline, r.target, verdicts[r.met]) for r in rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    cells = [
        [cell.ljust(width) for cell, width in zip(line, widths, strict=True)] for line in lines
    ]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)
