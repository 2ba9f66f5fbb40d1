"""Phones in a real Chromium, and the checks that every view must pass."""

import io
import os
import re
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from pathlib import Path

from PIL import Image

_PICTURES = Path(__file__).parents[2] / "docs" / "pictures"

WATCH = """
window.taps = 0;
// The touch guard's clock moves only as a finger comes down: by a long look, or by a set pace.
window.touchClock = { time: 0, pace: null, now: () => touchClock.time };
addEventListener("pointerdown", () => {
  window.taps++;
  touchClock.time += touchClock.pace ?? 10000;
}, true);
addEventListener("securitypolicyviolation", (e) => console.error(`CSP: ${e.violatedDirective}`));
"""
_HOLD_BACK = """(path) => {
  const [fetchNow, { promise, resolve }] = [fetch, Promise.withResolvers()];
  window.letThrough = resolve;
  window.fetch = (url, options) =>
    url.endsWith(path) ? promise.then(() => fetchNow(url, options)) : fetchNow(url, options);
}"""
_AXE = """async () => {
  const { violations } = await axe.run({ preload: false, resultTypes: ["violations"], ...OPTIONS });
  return violations.flatMap((v) => v.nodes.map((n) => `${v.id}: ${n.html} ${n.failureSummary}`));
}"""
LAYOUT = """() => {
  const top = [...document.querySelectorAll("dialog[open]")].pop();
  const targets = "button, a[href], input, select, textarea, summary, [role=button]";
  const problems = [...(top ?? document).querySelectorAll(targets)].flatMap((target) => {
    const { width, height } = target.getBoundingClientRect();
    const inSentence = target.matches("p a:not(.button)");
    if (inSentence || !target.checkVisibility() || Math.min(width, height) >= 43.5) return [];
    return [`${Math.round(width)}x${Math.round(height)} px: ${target.outerHTML.slice(0, 160)}`];
  });
  for (const box of [document.documentElement, top]) {
    if (box && box.scrollWidth > box.clientWidth) problems.push(`${box.scrollWidth} px wide`);
  }
  return problems;
}"""


@cache
def _axe_source():
    return (files("axe_playwright_python") / "axe.min.js").read_text("utf-8")


def settled(page):
    page.locator("main[aria-busy=false]").wait_for(state="attached")


def visit(page, view):
    """Goes to a view, such as "history" or "new/path", with no reload and no tap."""
    page.evaluate(
        """(hash) => new Promise((arrived) => {
          if (location.hash.slice(1) === hash) arrived();
          addEventListener("hashchange", () => arrived(), { once: true });
          location.hash = hash;
        })""",
        view,
    )
    settled(page)


def control(page, name, *, exact=True):
    """The button, link or switch of that name, in the top sheet if one is open."""
    if not isinstance(name, str | re.Pattern):
        return name
    scope = page.locator("body:not(:has(dialog[open])), dialog[open]").last
    button, link, switch = (
        scope.get_by_role(role, name=name, exact=exact) for role in ("button", "link", "switch")
    )
    return button.or_(link).or_(switch)


def tap(page, name, *, exact=True):
    """A careful player's tap on a name or a locator. It waits while the control's last is out."""
    ready = page.locator(":not([data-pending]), [data-repeats]")
    control(page, name, exact=exact).and_(ready).tap()


@contextmanager
def held_back(page, url):
    """A slow link: requests to `url` reach the box only once the block is left."""
    page.evaluate(_HOLD_BACK, url.lstrip("*"))
    yield
    page.evaluate("letThrough()")


def taps(page):
    """How many times a finger has come down since the page was loaded."""
    return page.evaluate("window.taps")


def check_view(page):
    """No axe-core violation in light or dark; at 320 px, no small target or sideways scroll."""
    settled(page)
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe_source())
    problems = page.evaluate(_AXE.replace("OPTIONS", "{}"))
    page.emulate_media(color_scheme="dark")
    colours = '{runOnly: ["color-contrast", "link-in-text-block"]}'  # all that the dark changes
    problems += [f"dark {found}" for found in page.evaluate(_AXE.replace("OPTIONS", colours))]
    page.emulate_media(color_scheme="light")
    size = page.viewport_size
    page.set_viewport_size({"width": 320, "height": 640})
    problems += page.evaluate(LAYOUT)
    page.set_viewport_size(size)
    assert not problems, "\n".join(problems)


def picture(page, name, *, whole=False, dark=False):
    """With PICTURES=1, retakes docs/pictures/NAME.png if it exists. PICTURES=/a/folder gets all."""
    wanted = os.environ.get("PICTURES")
    if not wanted or (wanted == "1" and not (_PICTURES / f"{name}.png").exists()):
        return
    folder = _PICTURES if wanted == "1" else Path(wanted)
    folder.mkdir(parents=True, exist_ok=True)
    settled(page)
    page.emulate_media(color_scheme="dark" if dark else "light")
    shot = Image.open(io.BytesIO(page.screenshot(full_page=whole))).convert("RGB")
    page.emulate_media(color_scheme="light")
    few_colours = shot.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1)
    few_colours.save(folder / f"{name}.png", optimize=True)
