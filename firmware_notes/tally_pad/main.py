"""A tally pad for the Raspberry Pi Pico: joins the input to the protocol, and works two LEDs."""

from time import sleep_ms, ticks_add, ticks_diff, ticks_ms

from machine import Pin

from pad import COUNTED, GIVE_UP, MISTAKE, Pad
from protocol import Box

GREEN_PIN = 14
RED_PIN = 15


class Light:
    def __init__(self, number):
        self._pin = Pin(number, Pin.OUT, value=0)
        self._until = None

    def flash(self, ms):
        self._until = ticks_add(ticks_ms(), ms)

    def show(self, otherwise=False):
        if self._until is not None and ticks_diff(ticks_ms(), self._until) >= 0:
            self._until = None
        self._pin.value(self._until is not None or otherwise)


def main():
    pad, box = Pad(), Box("tally-pad")
    green, red = Light(GREEN_PIN), Light(RED_PIN)
    while True:
        entered = pad.poll()
        if entered == COUNTED:
            green.flash(80)
        elif entered == GIVE_UP:
            box.give_up()
        elif entered == MISTAKE or (entered and not box.tally(entered)):
            red.flash(1500)

        taken = box.poll()
        if taken is not None:
            (green if taken else red).flash(1500)

        green.show(bool(box.waiting) and ticks_ms() % 400 < 200)
        red.show()
        sleep_ms(2)


main()
