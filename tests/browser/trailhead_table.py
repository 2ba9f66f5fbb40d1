"""What the tests of Trailhead's page share."""

from tests.browser.phones import tap
from tests.games.trailhead.rules.helpers import faces

AWKWARD_NAMES = ["<img src=x onerror=alert(1)>", "W" * 40, "Cy", "constructor", "博"]


def rulebook_example(running):
    """As it stands before Sue rolls."""
    running.new_game("trailhead", ["Sue", "Bo", "Cy"])
    running.send("reveal", water=3)
    running.send("adjust", player="Sue", markers=2, compasses=1, water=-6)


def play(page, name, *, exact=True):
    """A tap that sends a command. It returns once the page shows what came of it."""
    tap(page, name, exact=exact)
    caught_up(page)


def caught_up(page):
    """A tap aimed at an older state than the box's would be refused."""
    page.evaluate(
        """async () => {
          const { tapsWaiting } = await import("/static/taps.js");
          const { live } = await import("/static/store.js");
          const moment = () => new Promise((later) => setTimeout(later, 5));
          while (tapsWaiting()) await moment();
          const { seq } = await (await fetch("/api/state")).json();
          while (live.state.seq < seq) await moment();
        }"""
    )


def enter(page, letters):
    *first, last = faces(letters)
    for face in first:
        tap(page, face.title())
    play(page, last.title())


def player(running, name):
    return next(player for player in running.game["players"] if player["name"] == name)


def supplies(running, name):
    found = player(running, name)
    return found["markers"], found["compasses"], found["water"]


def remembered(running):
    cards = running.http.get("/ui/library/trailhead").json()["cards"]
    return {card["name"]: (card["cost"], card["effect"]) for card in cards}
