"""The input: buttons pressed by hand. To sense real dice, replace this file.

`poll` is all that main.py asks of it. It must not block, and returns None, one of the three
signals below, or a finished tally such as ["marker", "water", "water"].
"""

from time import ticks_diff, ticks_ms

from machine import Pin

COUNTED = "counted"  # a die or a pip was added
MISTAKE = "mistake"  # not a possible tally; the pad has started over
GIVE_UP = "give up"  # stop repeating unanswered rolls

# GP numbers. Each button joins its pin to ground.
SYMBOL_PINS = {"marker": 2, "compass": 3, "water": 4}  # Trailhead: a press for each die
DIE_PINS = {"tin": 6, "copper": 7, "water": 8}  # Tinners' Trail: a press for each pip
CLEAR_PIN = 10
SEND_PIN = 11

STEADY_MS = 15
HOLD_MS = 1000
MOST_PIPS = 6


class Button:
    def __init__(self, number):
        self._pin = Pin(number, Pin.IN, Pin.PULL_UP)
        # One that is down at power-on is stuck, or not meant for us.
        self._level = self._down = self._held = not self._pin.value()
        self._since = ticks_ms()

    def poll(self):
        """Returns "press" as it goes down, "hold" a second later, or None."""
        now, level = ticks_ms(), not self._pin.value()
        if level != self._level:
            self._level, self._since = level, now
        steady_ms = ticks_diff(now, self._since)
        if level != self._down and steady_ms >= STEADY_MS:
            self._down, self._held = level, False
            return "press" if level else None
        if level and self._down and not self._held and steady_ms >= HOLD_MS:
            self._held = True
            return "hold"
        return None


class Pad:
    def __init__(self):
        self._symbol_buttons = [(name, Button(pin)) for name, pin in SYMBOL_PINS.items()]
        self._die_buttons = [(name, Button(pin)) for name, pin in DIE_PINS.items()]
        self._clear_button, self._send_button = Button(CLEAR_PIN), Button(SEND_PIN)
        self._symbols, self._pips = [], []
        self._sent_on_press = False

    def poll(self):
        # A press on one game's buttons forgets any on the other's.
        for name, button in self._symbol_buttons:
            if button.poll() == "press":
                self._symbols, self._pips = self._symbols + [name], []
                return COUNTED if len(self._symbols) <= 3 else self._start_over(MISTAKE)
        for name, button in self._die_buttons:
            if button.poll() == "press":
                self._symbols, self._pips = [], self._pips + [name]
                return COUNTED if self._pips.count(name) <= MOST_PIPS else self._start_over(MISTAKE)

        clear = self._clear_button.poll()
        if clear:
            return self._start_over(GIVE_UP if clear == "hold" else None)

        send = self._send_button.poll()
        if send == "press":
            self._sent_on_press = bool(self._symbols or self._pips)
            if self._symbols:
                return self._start_over(self._symbols if len(self._symbols) == 3 else MISTAKE)
        # Three blank dice take no press at all, so they need a hold: a stray tap sends nothing.
        if (send == "press" and self._pips) or (send == "hold" and not self._sent_on_press):
            return self._start_over([f"{name}={self._pips.count(name)}" for name in DIE_PINS])
        return None

    def _start_over(self, result):
        self._symbols, self._pips = [], []
        return result
