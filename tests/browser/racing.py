"""What the browser tests of the path game and the timer share."""


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(f"Arrow{key}" if key in ("Up", "Down", "Left", "Right") else key)
