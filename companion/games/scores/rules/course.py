"""The totals row by row, for the chart. They come from the pad, so they follow a correction."""

from companion.core.messages import Message, msg, msg_in
from companion.games.scores.rules.state import Pad


def course(pad: Pad) -> list[tuple[Message, list[int]]]:
    steps = [(pad.row_name(n), [cell or 0 for cell in row]) for n, row in enumerate(pad.rows)]
    if not steps:
        steps = [
            (msg("Turn {number}", number=n + 1), [sum(added[n : n + 1]) for added in pad.added])
            for n in range(max(map(len, pad.added)))
        ]
    points = [(msg_in("noun", "Start"), [0] * len(pad.names))]
    for stage, cells in steps:
        points.append((stage, [sum(pair) for pair in zip(points[-1][1], cells, strict=True)]))
    if points[-1][1] != pad.totals():
        points.append((msg("With extras"), pad.totals()))
    return points
