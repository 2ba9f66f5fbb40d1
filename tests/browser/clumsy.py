"""A clumsy player: double taps, late taps, and a driver that tries them on every control.

Time here is the touch guard's own clock (see `WATCH`), so nothing sleeps.
"""

import re
from contextlib import contextmanager

from tests.browser.phones import control, settled, tap, visit
from tests.running import eventually

_CONTROLS = """(() => {
  const top = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
  return [...top.querySelectorAll("button, a[href^='#'], summary, [data-control]")].filter(
    (node) => node.checkVisibility() && node.getAttribute("aria-disabled") !== "true");
})()"""
_NAME = "((node) => (node.getAttribute('aria-label') ?? node.textContent).trim())"
_AIM = """(node) => {
  const middle = () => {
    const box = node.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const inReach = node.contains(document.elementFromPoint(...middle()));
  if (!inReach) node.scrollIntoView({ block: "center" });
  return middle();
}"""
_CAUGHT_UP = """async (seq) => {
  const { live } = await import("/static/store.js");
  const { tapsWaiting } = await import("/static/taps.js");
  const asking = document.querySelector("dialog[open]");
  const waiting = (asking ?? document).querySelector("[data-pending], main[aria-busy=true]");
  return live.state.seq === seq && !tapsWaiting() && !waiting;
}"""
# Notes each touch that gets past the guard to a control, other than a repeat on a repeating one.
_LISTEN = """([x, y]) => {
  const controls = "button, a[href], summary, [data-control]";
  const first = document.elementFromPoint(x, y)?.closest(controls);
  const repeats = first?.hasAttribute("data-repeats");
  const meaning = (node) => node.dataset.means ?? NAME(node);
  const meant = first && meaning(first);
  window.isRepeat = () => repeats && meaning(first) === meant &&
    document.elementFromPoint(x, y)?.closest(controls) === first;
  if (window.taken) return;
  window.taken = [];
  for (const type of ["pointerdown", "click"]) {
    document.addEventListener(type, ({ target }) => {
      const node = target.closest(controls);
      if (node && node.getAttribute("aria-disabled") !== "true") taken.push(NAME(node));
    }, true);
  }
}""".replace("NAME", _NAME)


@contextmanager
def pace(page, ms):
    """Each touch inside comes `ms` after the touch, or the change of screen, before it."""
    page.evaluate("(ms) => { touchClock.pace = ms; }", ms)
    try:
        yield
    finally:
        page.evaluate("touchClock.pace = null")


def look(page):
    """The player takes in the screen, so that all that is on it is old."""
    page.evaluate("touchClock.time += 10000")


def spot(page, name):
    """Where a finger aims for a control, given by name or as a locator."""
    return control(page, name).evaluate(_AIM)


def touch(page, where, *, after_ms):
    """A finger lands on a spot, whatever is there by now."""
    with pace(page, after_ms):
        page.touchscreen.tap(*where)


def caught_up(page, running):
    """Waits until the page's taps are answered and it shows the box's present state."""
    eventually(lambda: page.evaluate(_CAUGHT_UP, running.state["seq"]))


def double_tap(page, name, running=None, *, gap_ms=180):
    """Two touches on one spot. With `running`, the box's answer is drawn between them."""
    where = spot(page, name)
    tap(page, name)
    if running:
        caught_up(page, running)
    touch(page, where, after_ms=gap_ms)


def _names(page):
    return page.evaluate(f"{_CONTROLS}.map({_NAME})")


def _reach(page, name):
    """Scrolls to the first enabled control of that name, and gives its middle."""
    return page.evaluate(
        f"""(name) => {{
          const node = {_CONTROLS}.find((node) => {_NAME}(node) === name);
          return node && ({_AIM})(node);
        }}""",
        name,
    )


class DoubleTapper:
    """Call `everything()` at each step of a game, then make the real move.

    It double-taps each enabled control, and those that this brings up to `depth` taps deep, and
    fails if a second touch does anything. Only a repeating control that is still there may take
    one. After each it puts the game back by undo or redo, or by your `restore()`, and the screen
    by closing sheets or reloading, so call it where the page holds nothing half entered.
    Controls whose names differ only in numbers are tried once for each `stage`.
    """

    def __init__(self, page, running, *, skip=(), depth=2, restore=None):
        self.page, self.running, self.depth, self._restore = page, running, depth, restore
        self._skip = re.compile("|".join(["Menu$", "Play again$", *skip]))
        self.tried = set()

    def everything(self, stage=""):
        caught_up(self.page, self.running)
        self._game, self._names = self.running.game, _names(self.page)
        self._view = self.page.evaluate("location.hash.slice(1)")
        self._explore(stage, [], self._names)

    def _explore(self, stage, way, names):
        for name in names:
            kind = (stage, *(re.sub(r"\d+", "#", step) for step in (*way, name)))
            if kind in self.tried or self._skip.match(name):
                continue
            self.tried.add(kind)
            for step in way:
                self._tap(step)
            before = _names(self.page)
            self._double_tap(way, name)
            here = self.page.evaluate("location.hash.slice(1)") == self._view
            deeper = here and len(way) + 1 < self.depth and self.running.game == self._game
            fresh = [new for new in _names(self.page) if new not in before] if deeper else []
            self._put_back()
            self._explore(stage, [*way, name], fresh)

    def _tap(self, name):
        if where := _reach(self.page, name):
            self.page.evaluate(_LISTEN, where)
            self.page.touchscreen.tap(*where)
            caught_up(self.page, self.running)
        return where

    def _double_tap(self, way, name):
        where = self._tap(name)
        if not where or self.page.evaluate("(taken.length = 0, isRepeat())"):
            return
        seq = self.running.state["seq"]
        touch(self.page, where, after_ms=180)
        caught_up(self.page, self.running)
        taken = self.page.evaluate("taken")
        assert not taken, f"The second touch on {[*way, name]} went to {taken[0]!r}."
        assert self.running.state["seq"] == seq, f"The second touch on {[*way, name]} was played."

    def _put_back(self):
        page, running = self.page, self.running
        if running.game != self._game:
            if self._restore:
                self._restore()
            else:
                running.send("redo" if running.state["redo"] else "undo")
                assert running.game == self._game, "Undo cannot put that back: skip or restore it."
        for _ in range(page.locator("dialog[open]").count()):
            page.keyboard.press("Escape")
        visit(page, self._view)
        caught_up(page, running)
        if set(_names(page)) - {"Redo"} != set(self._names) - {"Redo"}:
            page.reload()
            settled(page)
