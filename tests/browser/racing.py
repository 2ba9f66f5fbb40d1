"""What the browser tests of the path game and the timer share."""

from tests.running import eventually


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(f"Arrow{key}" if key in ("Up", "Down", "Left", "Right") else key)


def pass_time(running, seconds):
    """The virtual clock outruns the disk, and the page would go on saying that saving is slow."""
    running.wait(seconds - 0.5)
    eventually(lambda: running.box.store.behind_since is None)
    running.wait(0.5)
