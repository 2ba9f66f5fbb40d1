"""A drilling template with labels, true to scale. It fits A4 and Letter."""

from dataclasses import dataclass

from companion.settings import Settings
from firmware_notes.draw.svg import box, circle, line, page, text

_PAGE_WIDTH = 190
_TOP = 22
# A 2.42-inch panel lights 55 × 27.5 mm. The window leaves a millimetre all round.
_WINDOW = (57, 29.5)


@dataclass(frozen=True)
class Layout:
    width: float
    height: float
    # Each hole's distance right of the middle, distance from the top, and diameter.
    holes: dict[str, tuple[float, float, float]]


_SIGNALS = {"green": (-48, 16, 5), "red": (48, 16, 5), "buzzer": (48, 34, 3)}
LAYOUTS = {
    "full": Layout(
        180,
        190,
        {
            **_SIGNALS,
            "back": (-72, 26, 16),
            "start": (72, 26, 16),
            "up": (-45, 68, 16),
            "left": (-70, 93, 16),
            "right": (-20, 93, 16),
            "down": (-45, 118, 16),
            "go": (45, 80, 30),
            "ok": (25, 122, 16),
            "lost": (65, 122, 16),
            "knife": (-68, 163, 16),
            "bone": (-34, 163, 16),
            "nose": (0, 163, 16),
            "jump": (34, 163, 16),
            "kit": (68, 163, 16),
        },
    ),
    "small": Layout(120, 110, {**_SIGNALS, "start": (-32, 76, 16), "go": (22, 76, 30)}),
}
_HINTS = {"back": "undo; hold: menu", "start": "hold: pause"}


def panel(build: str, settings: Settings) -> str:
    layout, middle = LAYOUTS[build], _PAGE_WIDTH / 2
    advice = 'Print at 100% ("actual size"), and measure the ruler and your parts before you cut.'
    shapes = [
        text(5, 15, advice, anchor="start"),
        box(middle, _TOP + layout.height / 2, layout.width, layout.height),
    ]
    if settings.oled.enabled:
        size = f"OLED window, {_WINDOW[0]} × {_WINDOW[1]} mm"
        shapes += [box(middle, _TOP + 26, *_WINDOW), text(middle, _TOP + 27, size, colour="#777")]
    signals = [name for name in _SIGNALS if getattr(settings, name) is not None]
    for name in [*settings.buttons, *signals]:
        across, down, diameter = layout.holes[name]
        x, y = middle + across, _TOP + down
        reach = min(diameter / 2, 2)
        shapes += [
            circle(x, y, diameter),
            line((x - reach, y), (x + reach, y)),
            line((x, y - reach), (x, y + reach)),
        ]
        below = y + diameter / 2
        if name in signals:
            shapes.append(text(x, below + 4.5, f"{name} Ø{diameter}", size=2.6, colour="#777"))
            continue
        # Far enough down to clear the button's rim.
        height = 8 if name == "go" else 5
        shapes.append(text(x, below + 3 + height, name.upper(), size=height, bold=True))
        shapes.append(text(x, y + 5.5, f"Ø{diameter}", size=2.6, colour="#777"))
        if name in _HINTS:
            shapes.append(text(x, below + 12, _HINTS[name]))

    y = _TOP + layout.height + 12
    shapes.append(line((45, y), (145, y)))
    shapes += [line((x, y), (x, y - (4 if x % 50 == 45 else 2))) for x in range(45, 146, 10)]
    shapes.append(text(middle, y + 5, "This ruler is 100 mm long."))
    title = f"Panel: the {build} build, {layout.width} × {layout.height} mm"
    return page(title, _PAGE_WIDTH, y + 10, shapes)
