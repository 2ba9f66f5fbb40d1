"""A game by presses on the kernel's GPIO chip, and what the box costs between games."""

import time
from pathlib import Path

from trial.checking import check, soon
from trial.guest import board
from trial.guest.board import BUZZER, DOWN, GO, GREEN, OK, RED, RIGHT, START, pin_writes, press
from trial.guest.service import await_the_page, box, unit

_IDLE_S = 10


def path_game() -> None:
    await_the_page()
    maps = Path(f"/proc/{unit('MainPID')}/maps").read_text()
    check("the service has loaded lgpio's C library", "_lgpio" in maps)
    box.new_game("path", size=4, cards={"Ann": "a1 b1:wolf c1", "Bo": "a1 a2 a3"})
    time.sleep(1)
    with pin_writes() as writes:
        press(START)
    check("START starts the clock", box.state["timer"]["running"])
    check(f"the buzzer's pin pulses {sum(writes[BUZZER])} times", sum(writes[BUZZER]) > 100)
    for presses, verdict, light, other in (
        ((DOWN, GO), "lost", RED, GREEN),
        ((RIGHT, GO), "trap", RED, GREEN),
        ((OK, GO), "ok", GREEN, RED),
        ((GO,), "exit", GREEN, RED),
    ):
        for pin in presses[:-1]:
            press(pin)
        with pin_writes() as writes:
            press(presses[-1])
        game = box.state["game"]
        check(f"a step is judged: {verdict}", game["verdict"] == verdict, game)
        check("  its LED lights, and the buzzer sounds", 1 in writes[light] and 1 in writes[BUZZER])
        check("  the other LED stays dark", 1 not in writes[other])
    time.sleep(2)
    for pin in (START, DOWN, GO, GO):
        press(pin)
    game = box.state["game"]
    check("both escape, and the game is over", game["winners"] == ["Ann", "Bo"], game)
    soon("the LEDs and the buzzer end low", lambda: not any(map(board.is_high, board.OUTPUTS)))
    soon("the I2C writes draw the box's screen", lambda: board.oled_shows_the_screen(box))
    print(f"  {len(board.i2c_writes())} I2C writes since boot")


def idle() -> None:
    await_the_page()
    box.new_game("timer")
    time.sleep(1)
    with pin_writes() as writes:
        press(START)
        box.send("pause")
    check("the buzzer has sounded", 1 in writes[BUZZER])
    time.sleep(35)  # by then the silence has its slowest cycle
    with pin_writes() as writes:
        began, used = time.monotonic(), int(unit("CPUUsageNSec"))
        time.sleep(_IDLE_S)
        share = (int(unit("CPUUsageNSec")) - used) / 1e9 / (time.monotonic() - began)
    print(f"  idle, the service takes {share:.2%} of the emulated processor")
    rate = len(writes[BUZZER]) / _IDLE_S
    check(f"the silent buzzer's pin is written {rate:.0f} times a second", rate < 60)
    check("and always low", 1 not in writes[BUZZER] and not board.is_high(BUZZER))
