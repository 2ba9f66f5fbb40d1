from benchmarks.walks import race
from companion.engine.head_start import HeadStart


def test_a_racers_step_is_on_the_screen_before_it_is_saved(running, mocker):
    mocker.patch("companion.engine.head_start._MAX_WAIT_S", 60)
    running.http.post("/api/games", json=race()).raise_for_status()
    running.press("start", "right")
    running.box.store.catch_up()
    before, at_save = running.picture().tobytes(), []
    running.box.store.before_saving.add(lambda: at_save.append(running.bus.image().tobytes()))
    running.pins.down("go")
    running.wait()
    assert running.box.store.catch_up()
    assert at_save[0] == running.picture().tobytes() != before


def test_an_unplugged_screen_holds_nothing_back(box):
    box.bus.unplug()
    box.press("start", "go")
    assert box.box.engine.head_start.on
    box.picture()
    assert not box.box.engine.head_start.on


def test_a_screen_that_hangs_is_waited_for_only_once():
    head_start = HeadStart()
    head_start.begin()
    head_start.give_way()
    assert not head_start.on
