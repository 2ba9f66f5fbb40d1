from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hardware.reader.protocol import Dropped, Framer, Hello, Roll, answer, checksum, parse

FACES = ("marker", "water", "water")


def heard(*chunks, gap=0.0, in_step=True):
    framer = Framer()
    framer.in_step = in_step
    return [parse(line) for n, data in enumerate(chunks) for line in framer.feed(data, n * gap)]


def rolls(*chunks, **how):
    return [message for message in heard(*chunks, **how) if isinstance(message, Roll)]


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        (b"HELLO dice tower\n", Hello("dice tower")),
        (b"TALLY a7f3-17 marker water water\n", Roll("a7f3-17", True, FACES)),
        (b" tally\tA7f3-17  Marker WATER water \r\n", Roll("A7f3-17", True, FACES)),
        (b"ROLL a7f3-18 water compass\n", Roll("a7f3-18", False, ("water", "compass"))),
        (b"TALLY 9 tin = 2, copper=3 water=1\n", Roll("9", True, ("tin=2", "copper=3", "water=1"))),
        (b"ROLL 1 2*1E\n", Roll("1", False, ("2",))),
        (b"ROLL 1 2*1e\r\n", Roll("1", False, ("2",))),
        (b"TALLY " + b"a" * 24 + b" banana\n", Roll("a" * 24, True, ("banana",))),
        (b"TALLY a-1\n", Roll("a-1", True, ())),
        (b"marker water water\n", Roll(None, True, FACES)),
        (b"2, 3,1\n", Roll(None, True, ("2", "3", "1"))),
    ],
)
def test_what_a_line_means(line, meaning):
    assert heard(line) == [meaning]


def test_the_checksum_is_the_xor_of_the_bytes():
    assert checksum("AB") == "03"


@pytest.mark.parametrize(
    "line",
    [
        b"ROLL 1 2*3E",
        b"ROLL 1 2*3",
        b"ROLL 1 2*",
        b"ROLL 1 2*1E extra",
        b"TALLY",
        b"TALLY a_1 marker water water",
        b"TALLY " + b"a" * 25 + b" marker water water",
        b"TALLY a-1 marker w\xe4ter water",
        b"\x00marker water water",
        b"water water",
        b"marker marker water water",
        b"2,,3",
        b"2,3,1,",
        b"12,3,1",
        b"a7f3-17 marker water",
        b"ACK a7f3-17",
        b"TALLY a-1 marker watHELLO pad",
        b"TALLY a-1 marker TALLY a-1 marker water water",
    ],
)
def test_a_garbled_line_is_dropped(line):
    assert [type(message) for message in heard(line + b"\n")] == [Dropped]


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r", b"\n\r"])
def test_every_line_end_reads_alike_wherever_a_read_splits_it(end):
    sent = end.join([b"HELLO pad", b"ROLL 1 2*1E", b"marker water water", b""])
    meant = [Hello("pad"), Roll("1", False, ("2",)), Roll(None, True, FACES)]
    for cut in range(len(sent)):
        assert heard(sent[:cut], sent[cut:]) == meant


def test_start_up_chatter_with_other_line_ends_does_not_hide_a_cr_readers_rolls():
    assert len(rolls(b"boot ok\r\nHELLO pad\n", b"2,3,1\r", b"2,3,1\r")) == 2


def test_a_stray_cr_from_a_reader_that_uses_lf_spoils_its_line():
    assert len(rolls(b"ROLL 1 2\r\n", b"ROLL 2 marker water\rwater\n")) == 1


def test_empty_lines_are_nothing():
    assert heard(b"\n\r\n  \n") == []


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
def test_a_line_may_have_256_bytes(end):
    line = b"TALLY a-1 marker water water".ljust(256)
    assert len(rolls(*(bytes([byte]) for byte in line + end))) == 1
    assert rolls(line + b" " + end) == []


def test_an_endless_line_is_dropped_once_and_its_tail_is_no_roll():
    assert heard(*[b"x" * 4096] * 100, b"marker water water\n", b"2,3,1\n") == [
        Dropped("longer than 256 bytes"),
        Roll(None, True, ("2", "3", "1")),
    ]


@pytest.mark.parametrize(
    "line",
    [
        b"TALLY a7f3-17 marker water water\n",
        b"TALLY a7f3-19 tin=2 copper=3 water=1\n",
        b"TALLY 7 2,3,1\n",
        b"marker water water\n",
    ],
)
def test_no_tail_of_a_line_cut_by_opening_is_a_roll(line):
    for cut in range(1, len(line)):
        assert rolls(line[cut:], in_step=False) == []


def test_a_first_line_with_an_id_shows_its_own_beginning():
    assert rolls(b"TALLY a-1 marker water water\n", in_step=False) == [Roll("a-1", True, FACES)]


@pytest.mark.parametrize(
    "line", [b"ROLL a-1 water compass marker", b"marker water water", b"2,3,1"]
)
@pytest.mark.parametrize("start_up", [b"\r\n", b"HELLO pad\n", b"\xff\x00\n"])
def test_no_head_of_a_line_cut_by_a_reset_is_a_possible_roll(line, start_up):
    possible = {"marker", "compass", "water", "1", "2", "3"}
    for cut in range(1, len(line)):
        for roll in rolls(line[:cut], start_up, gap=1.5):
            assert not possible.issuperset(roll.faces)


def test_a_slow_line_still_counts():
    assert rolls(b"ROLL a-1 wat", b"er\n", gap=5) == [Roll("a-1", False, ("water",))]
    assert rolls(b"TALLY a-1 marker water water", b"\n", gap=5) == [Roll("a-1", True, FACES)]


@pytest.mark.parametrize("seed", range(5))
def test_fuzz_damage_never_changes_a_summed_roll_or_harms_its_neighbours(seed):
    chance = Random(seed)
    stream, whole = b"", []
    for number in range(600):
        faces = tuple(chance.choices(["marker", "compass", "water"], k=3))
        text = f"TALLY k-{number} {' '.join(faces)}"
        line = bytearray(f"{text}*{checksum(text)}".encode())
        match chance.randrange(4):
            case 0:
                line[chance.randrange(len(text))] ^= 1 << chance.randrange(8)
            case 1:
                line = bytearray(chance.randbytes(chance.randrange(600)))
            case _:
                whole.append(Roll(f"k-{number}", True, faces))
        stream += line + chance.choice([b"\n", b"\r\n"])
    cuts = [0, *sorted(chance.sample(range(len(stream)), 2000)), len(stream)]
    assert rolls(*(stream[start:end] for start, end in pairwise(cuts))) == whole


@settings(derandomize=True, deadline=None)
@given(st.text(max_size=400))
def test_a_refusal_is_one_ascii_line_within_the_limit(reason):
    line = answer("a" * 24, reason)
    assert line.startswith(b"NAK " + b"a" * 24 + b" ")
    assert len(line) <= 256
    assert line.endswith(b"\n")
    assert line[:-1].decode("ascii").isprintable()
    assert b"*" not in line


def test_answers():
    assert answer("A-1", None) == b"ACK A-1\n"
    assert answer("a-1", "It’s Zoë’s\nturn, 李…") == b"NAK a-1 It's Zoe's turn, ?...\n"
    assert len(answer("a-1", "ﷺ" * 400)) == 256
