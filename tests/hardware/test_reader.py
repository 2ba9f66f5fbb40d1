"""The real driver on ptys, one step at a time, on a clock that the test moves."""

import errno
import os
import termios
from contextlib import ExitStack

import pytest
import serial

from hardware.reader.driver import Reader, usb_ports
from hardware.reader.fake import FakeReader
from hardware.reader.protocol import Roll

TALLY = "TALLY a-1 marker water water"


class WiringTest:
    """A box with a /dev of its own."""

    def __init__(self, folder, stack):
        self.folder, self._stack = folder, stack
        self.time = 0.0
        self.heard, self.statuses = [], []

    def plug(self, name):
        return self._stack.enter_context(FakeReader(self.folder / name))

    def listen(self, port=None):
        self.reader = Reader(
            port and str(self.folder / port),
            self.heard.append,
            self.statuses.append,
            find_ports=lambda: usb_ports(str(self.folder)),
            now=lambda: self.time,
        )
        self._stack.callback(self.reader.close)
        self.reader.step()

    def wait(self, seconds=0.0, each_step=lambda: None):
        for _ in range(int(seconds * 4)):
            self.time += 0.25
            each_step()
            self.reader.step()
        self.reader.step()

    def say(self, device, *lines):
        device.say(*lines)
        self.wait()

    @property
    def rolls(self):
        return [h.message.id for h in self.heard if isinstance(h.message, Roll)]

    @property
    def state(self):
        return self.statuses[-1].state


@pytest.fixture
def bench(tmp_path):
    with ExitStack() as stack:
        yield WiringTest(tmp_path, stack)


@pytest.fixture
def opens(mocker):
    return mocker.spy(serial.Serial, "open")


def test_a_named_port_needs_no_hello(bench):
    pad = bench.plug("pad")
    bench.listen("pad")
    bench.wait(0.25)
    assert [status.state for status in bench.statuses] == ["ok"]
    bench.say(pad, "marker water water", TALLY)
    assert bench.rolls == [None, "a-1"]
    bench.reader.answer(pad.path, "a-1", None)
    bench.wait()
    assert pad.answers() == ["ACK a-1"]
    bench.wait(60)
    bench.wait(20, lambda: pad.say(""))
    assert bench.state == "ok"


def test_a_line_under_way_at_opening_is_no_roll_however_late_it_is_read(bench):
    pad = bench.plug("pad")
    pad.write(b"2,3,1\nTALLY a-1 ")
    bench.listen("pad")
    pad.write(b"marker ")
    bench.wait(3)
    bench.say(pad, "water water")
    assert (bench.rolls, bench.reader.dropped) == ([], 1)


def test_half_a_line_does_not_outlive_the_cable(bench):
    pad = bench.plug("pad")
    bench.listen("pad")
    pad.write(b"ROLL a-1 water")
    bench.wait(1)
    pad.plug()
    bench.wait(2)
    bench.say(pad, " water", "ROLL a-2 water")
    assert bench.rolls == ["a-2"]


def test_a_named_port_is_reopened_within_two_seconds(bench):
    bench.listen("pad")
    pad = bench.plug("pad")
    bench.wait(1.5)
    pad.unplug()
    bench.wait()
    pad.plug()
    bench.wait(1.5)
    assert [status.state for status in bench.statuses] == ["absent", "ok", "absent", "ok"]


def test_a_reader_is_found_by_its_hello_and_nothing_else_is_written_to(bench, opens):
    printer, pad, not_usb = bench.plug("ttyACM0"), bench.plug("ttyUSB0"), bench.plug("ttyS0")
    bench.listen()
    bench.wait(30)
    bench.say(printer, "start", TALLY, "2,3,1")
    bench.say(not_usb, "HELLO pad")
    assert (bench.state, bench.rolls) == ("absent", [])
    bench.say(pad, "HELLO pad", TALLY)
    assert (bench.state, bench.rolls) == ("ok", ["a-1"])
    for device in printer, pad:
        bench.reader.answer(device.path, "a-1", None)
    bench.wait()
    assert (printer.read(), pad.read()) == (b"", b"ACK a-1\n")
    assert opens.call_count == 2  # each opening resets an Arduino


def test_a_board_that_says_hello_world_does_not_hide_the_reader(bench):
    sketch, pad = bench.plug("ttyACM0"), bench.plug("ttyACM1")
    bench.listen()
    bench.say(sketch, "Hello World!")
    bench.say(pad, "HELLO pad", TALLY)
    assert (bench.rolls, sketch.read()) == (["a-1"], b"")


def test_a_reader_comes_back_under_a_new_name(bench):
    pad = bench.plug("ttyACM0")
    bench.listen()
    bench.say(pad, "HELLO pad")
    pad.unplug()
    bench.wait()
    assert bench.state == "absent"
    pad = bench.plug("ttyACM1")
    bench.wait(1)
    bench.say(pad, "HELLO pad", TALLY)
    assert (bench.state, bench.rolls) == ("ok", ["a-1"])


def test_a_talkative_stranger_is_let_go_until_it_is_plugged_in_again(bench, opens):
    gps = bench.plug("ttyUSB0")
    bench.listen()
    bench.wait(12, lambda: gps.say("$GPGGA,123519,4807.038,N"))
    bench.say(gps, "HELLO pad")
    bench.wait(600)
    assert (bench.state, opens.call_count) == ("absent", 1)
    assert "left alone" in bench.statuses[-1].detail
    gps.plug()
    bench.wait(1)
    bench.say(gps, "HELLO pad")
    assert bench.state == "ok"


def test_a_reader_may_start_noisily_and_slowly(bench):
    pad = bench.plug("ttyUSB0")
    bench.listen()
    bench.wait(3, lambda: pad.write(b"\xff\x00boot\r\n"))
    bench.wait(60)
    bench.say(pad, "HELLO pad")
    assert bench.state == "ok"


def test_a_port_that_another_program_holds_keeps_its_speed_and_its_data(bench):
    modem = bench.plug("ttyUSB0")
    with serial.Serial(modem.path, 9600, timeout=1, exclusive=True) as other:
        modem.say("HELLO there")
        bench.listen()
        bench.wait(20)
        assert termios.tcgetattr(other)[4] == termios.B9600
        assert other.readline() == b"HELLO there\n"
    assert "Another program" in bench.statuses[-1].detail
    bench.wait(6)
    bench.say(modem, "HELLO pad")
    assert bench.state == "ok"


def test_the_box_steps_aside_for_a_program_that_comes_later(bench):
    modem = bench.plug("ttyUSB0")
    bench.listen()
    with serial.Serial(modem.path, 9600, timeout=1, exclusive=True) as other:
        bench.wait(1)
        bench.say(modem, "OK")
        assert other.readline() == b"OK\n"


def test_a_terminal_programs_lock_file_is_respected(bench, mocker, opens):
    mocker.patch("hardware.reader.driver._LOCK_FILES", bench.folder)
    modem = bench.plug("ttyUSB0")
    lock = bench.folder / f"LCK..{os.path.basename(os.readlink(modem.path))}"
    lock.write_text(f"{os.getpid():10}\n")
    bench.listen()
    assert opens.call_count == 0
    lock.write_text(f"{2**30}\n")  # its program has died
    bench.wait(1)
    assert opens.call_count == 1


def test_a_found_reader_is_locked_against_a_second_box(bench):
    pad = bench.plug("ttyACM0")
    bench.listen()
    bench.say(pad, "HELLO pad")
    with pytest.raises(serial.SerialException, match="lock"):
        serial.Serial(pad.path, exclusive=True)


def test_a_wrong_baud_rate_is_a_failure_until_a_line_makes_sense(bench):
    pad = bench.plug("pad")
    bench.listen("pad")
    bench.wait(12, lambda: pad.write(b"\x80\x00\xf8"))
    assert (bench.state, bench.rolls) == ("failed", [])
    assert "115200" in bench.statuses[-1].detail
    bench.say(pad, "", "HELLO pad")
    assert bench.state == "ok"


def test_a_reader_that_stops_greeting_has_failed(bench):
    pad = bench.plug("ttyACM0")
    bench.listen()
    bench.say(pad, "HELLO pad", "HELLO pad")
    bench.wait(8)
    assert bench.state == "failed"
    bench.say(pad, TALLY)
    assert (bench.state, bench.rolls) == ("ok", ["a-1"])


def test_a_named_file_that_is_no_port_has_failed_and_is_left_as_it_was(bench):
    (bench.folder / "notes").write_text(TALLY)
    bench.listen("notes")
    assert bench.state == "failed"
    assert (bench.folder / "notes").read_text() == TALLY


def test_a_forbidden_port_says_how_to_get_in(bench, mocker):
    mocker.patch.object(serial.Serial, "open", side_effect=OSError(errno.EACCES, "denied"))
    bench.listen("pad")
    assert bench.state == "failed"
    assert "dialout" in bench.statuses[-1].detail


def test_a_reader_that_never_reads_blocks_nothing_and_gets_whole_lines(bench):
    pad = bench.plug("pad")
    bench.listen("pad")
    for _ in range(2000):
        bench.reader.answer(pad.path, "a-0", "no" * 100)
        bench.wait()
    bench.say(pad, TALLY)
    assert bench.rolls == ["a-1"]
    answers = []
    while more := pad.answers():
        answers += more
        bench.wait()
    assert set(answers) == {"NAK a-0 " + "no" * 100}
    assert len(answers) < 1000


def test_a_listener_that_throws_loses_no_other_line(tmp_path):
    heard = []

    def listener(line):
        heard.append(line.raw)
        raise RuntimeError

    with FakeReader(tmp_path / "pad") as pad:
        reader = Reader(pad.path, listener, lambda status: None)
        reader.step()
        pad.say("HELLO a", "HELLO b")
        reader.step()
        reader.close()
    assert heard == [b"HELLO a", b"HELLO b"]


@pytest.mark.parametrize("plugged", [False, True])
def test_an_idle_driver_sleeps_a_second_at_a_time(bench, mocker, plugged):
    if plugged:
        bench.plug("ttyACM0")
    bench.listen()
    bench.wait(1.75)
    bench.time += 0.25
    sleep = mocker.patch("select.select", return_value=([], [], []))
    bench.reader.step(wait=True)
    assert sleep.call_args.args[1:] == ([], [], 1.0)
