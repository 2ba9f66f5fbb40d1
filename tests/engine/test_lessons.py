"""What a move teaches a library for later games, undo takes back."""

import pytest

from companion.registry import rules_for
from companion.storage.libraries import shipped

FACES = {"tin": [0, 1, 2, 2, 3, 3], "copper": [0, 1, 2, 2, 3, 4], "water": [0, 1, 1, 2, 2, 3]}


def library(box, kind):
    return box.box.engine.libraries.show(rules_for(kind))


def edit(box, kind, change):
    box.box.engine.libraries.edit(rules_for(kind), change)
    box.wait()


def area(box, key):
    return next(each for each in library(box, "tinners")["areas"] if each["id"] == key)


def prices(box):
    return {card["name"]: card["cost"] for card in library(box, "trailhead")["cards"]}


def buy_a_spring(box):
    box.new_game("trailhead", ["Ann", "Bo"])
    box.send("reveal", water=1)
    box.send("roll", dice=["compass"] * 3, final=True)
    box.send("buy", deck="green", cost=2, name="Spring", effect={"water": 3})


@pytest.fixture
def referee(box):
    box.new_game("tinners", ["Ann", "Bo", "Cy"], mode="referee")
    return box


@pytest.mark.parametrize(
    "correction",
    [
        {"kind": "set_area", "area": "SAL", "tin": 3},
        {"kind": "set_area", "area": "IVE", "name": "Hayle"},
        {"kind": "set_area", "area": "JUS", "neighbours": []},
        {"kind": "set_faces", **FACES},
    ],
)
def test_an_undone_board_correction_is_not_in_later_games(referee, correction):
    before = library(referee, "tinners")
    referee.send(**correction)
    corrected = library(referee, "tinners")
    assert corrected != before
    referee.send("undo")
    assert library(referee, "tinners") == before
    referee.send("redo")
    assert library(referee, "tinners") == corrected
    assert referee.state["notices"] == []


def test_an_undone_card_is_forgotten_even_after_a_power_cut(box):
    buy_a_spring(box)
    assert "Spring" in (box.folder / "trailhead-cards.toml").read_text()
    box.restart(crash=True)
    box.send("undo")
    assert box.box.engine.libraries.contents(rules_for("trailhead")) == shipped(
        rules_for("trailhead")
    )


def test_undo_leaves_what_was_changed_in_the_library_since(box):
    buy_a_spring(box)
    edit(box, "trailhead", {"deck": "green", "name": "Rope", "card": {"cost": 1}})
    box.send("undo")
    assert "Spring" not in prices(box)
    assert prices(box)["Rope"] == 1


def test_undo_leaves_a_value_that_somebody_has_corrected_again(referee):
    referee.send("set_area", area="SAL", tin=3)
    edit(referee, "tinners", {"area": "SAL", "tin": 2})
    referee.send("undo")
    assert area(referee, "SAL")["tin"] == 2


def test_undo_in_one_game_leaves_what_another_taught(box):
    buy_a_spring(box)
    box.new_game("trailhead", ["Ann", "Bo"])
    box.send("reveal", water=1)
    box.send("roll", dice=["compass"] * 3, final=True)
    box.send("end_turn")
    box.send("undo")
    assert "Spring" in prices(box)


def test_the_buttons_do_not_wait_for_a_card_to_be_written_down(box):
    box.new_game("trailhead", ["Ann", "Bo"])
    box.send("reveal", water=1)
    box.send("roll", dice=["compass"] * 3, final=True)
    buy = {"type": "buy", "deck": "green", "cost": 2, "name": "Spring"}
    replying = box.box.engine.submit(lambda: box.box.engine.table.send(buy, "box"))
    box.loop.run_pending()
    assert box.box.store.unsaved_file("trailhead-cards.toml") is None
    on_disk = []
    file = box.folder / "trailhead-cards.toml"
    replying.result().saved.add_done_callback(lambda _: on_disk.append(file.read_text()))
    box.wait()
    assert "Spring" in on_disk[0]


def test_a_broken_file_is_left_alone_and_the_table_is_told(box):
    buy_a_spring(box)
    file = box.folder / "trailhead-cards.toml"
    file.write_text("[green\n")
    box.send("undo")
    box.wait()
    assert box.state["notices"][0].startswith("Later games still have that. trailhead-cards.toml")
    assert file.read_text() == "[green\n"
