"""The reader's side of the protocol. It knows nothing of where dice come from."""

import binascii
import os
import select
import sys
from time import ticks_add, ticks_diff, ticks_ms

HELLO_EVERY_MS = 2000
REPEAT_EVERY_MS = 500
MOST_WAITING = 16
LONGEST_LINE = 256


def send_line(text):
    total = 0
    for byte in text.encode():
        total ^= byte
    # One write, so that the line travels in one piece.
    sys.stdout.write(f"{text}*{total:02X}\n")


class Box:
    """The box, at the other end of the USB cable. Call `poll` every few milliseconds."""

    def __init__(self, name):
        self._name = name
        # New at each power-on, so that no id is ever used twice.
        self._word = binascii.hexlify(os.urandom(6)).decode()
        self._count = 0
        self.waiting = []  # (id, line) of each roll not yet answered, oldest first
        self._line = b""
        self._incoming = select.poll()
        self._incoming.register(sys.stdin, select.POLLIN)
        self._hello_at = self._repeat_at = ticks_ms()

    def tally(self, faces):
        """Sends the dice as they finally lie. False if too many rolls are still unanswered."""
        if len(self.waiting) >= MOST_WAITING:
            return False
        self._count += 1
        roll_id = f"{self._word}-{self._count}"
        self.waiting.append((roll_id, "TALLY " + roll_id + " " + " ".join(faces)))
        # Earlier rolls go again first, so that the box hears them in order.
        self._send_waiting()
        return True

    def give_up(self):
        """Stops repeating. A roll that the box already has still counts."""
        self.waiting = []

    def poll(self):
        """Returns True when a roll has been taken, False when one was refused, or else None."""
        now = ticks_ms()
        if ticks_diff(now, self._hello_at) >= 0:
            self._hello_at = ticks_add(now, HELLO_EVERY_MS)
            send_line("HELLO " + self._name)
        if ticks_diff(now, self._repeat_at) >= 0:
            self._send_waiting()
        for _ in range(LONGEST_LINE):  # a flood must not keep the input waiting
            byte = sys.stdin.buffer.read(1) if self._incoming.poll(0) else None
            if not byte:
                break
            if byte == b"\n":
                line, self._line = self._line, b""
                return self._take_answer(line.lower().split())
            if len(self._line) < LONGEST_LINE:
                self._line += byte
        return None

    def _send_waiting(self):
        self._repeat_at = ticks_add(ticks_ms(), REPEAT_EVERY_MS)
        for _, line in self.waiting:
            send_line(line)

    def _take_answer(self, words):
        if len(words) >= 2 and words[0] in (b"ack", b"nak"):
            for roll in self.waiting:
                if roll[0].encode() == words[1]:
                    self.waiting.remove(roll)
                    return words[0] == b"ack"
        return None
