"""Writes a sample of today's formats: `python -m tests.samples.make tests/samples/2`."""

import json
import shutil
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from companion.dice.camera.examples import Examples
from companion.registry import rules_for
from companion.tools.scripted_camera import ScriptedCamera
from tests.running import Running, eventually

NAMES = ["Ann", "Zoë", "さくら"]
GAMES = {
    "path": ("path", {"size": 4, "each": {"Zoë": {"trail": True}}, "cards": {"Ann": "a1 b1 c1"}}),
    "path-human-guide": ("path", {"guide": "human"}),
    "path-child": ("path", {"size": 4, "each": {"Zoë": {"child": True, "animal": "owl"}}}),
    "trailhead": ("trailhead", {}),
    "trailhead-clocked": ("trailhead", {"clock": {"mode": "bank", "seconds": 60, "increment": 2}}),
    "tinners-score-only": ("tinners", {}),
    "tinners-referee": ("tinners", {"mode": "referee"}),
    "scores": ("scores", {"sheet": "yahtzee"}),
    "scores-rounds": (
        "scores",
        {"sheet": "hearts", "clock": {"mode": "turn", "each": {"Zoë": 90}}},
    ),
}
# Played first, since they are never among the offers.
OPENINGS = {
    "path-child": [
        {"type": "set_seconds", "player": "Ann", "seconds": 50},
        {"type": "set_card", "player": "Ann", "card": "a1 b1 b2"},
    ],
    "tinners-referee": [{"type": "set_area", "area": "JUS", "confirm": ["coast"], "name": "Just"}],
    "scores": [
        {"type": "roll", "dice": [2, 2, 3, 3, 3]},
        {"type": "set", "player": "Ann", "line": "full house", "points": 25},
        {"type": "add", "player": "Zoë", "points": 100},
    ],
    "scores-rounds": [
        {"type": "start"},
        {"type": "round", "points": {"Ann": 13, "Zoë": 13}},
        {"type": "set", "player": "Ann", "line": 1, "points": 12},
    ],
}
EDITS = {
    "path": {"add": {"name": "Old oak", "size": 4, "path": "a1 b1 b2:wolf c2 d2"}},
    "trailhead": {"deck": "green", "name": "Spring", "card": {"cost": 2, "water": 1}},
    "tinners": {"area": "FAL", "name": "The Fal"},
    "scores": {"sheet": {"title": "Garden", "lines": ["roses", {"name": "shed", "points": 10}]}},
}
# The saved values that /api does not show.
VALUES = ("preferences", "regulars", "tonight", "merges", "in_play", "lessons", "dice_lessons")
PHONE = {"X-Phone": "sample-0123456789abcdef"}


def play(box, chance, commands):
    for number in range(commands):
        state = box.state
        if state["game"]["over"]:
            return
        if "players" in state["timer"]:
            box.wait(0.25)  # so that a turn clock has times to keep
        legal = [offer["command"] for offer in state["legal"]]
        # Most of the time, a move that gets on with the game.
        keen = [command for command in legal if command["type"] not in ("undo", "pause", "time_up")]
        command = chance.choice(keen if keen and chance.random() < 0.9 else legal)
        box.send(command.pop("type"), **command, id=f"sample-{state['seq']}-{number}")


def correct_a_throw(box):
    """The camera then has one more example of a taught face, which undo could take back."""
    camera = box.box.camera
    for face in rules_for("trailhead").dice.symbols:
        camera.port.add_examples("0", "trailhead", {0: face})
    box.on_table(camera.dice_changed)
    box.new_game("trailhead", NAMES)
    box.send("reveal", water=1)
    camera.port.roll("marker", "water", "water?")
    question = eventually(lambda: box.box.engine.view.camera.question)
    box.on_table(lambda: camera.answer(question.id, ["marker", "water", "compass"]))
    eventually(lambda: box.box.engine.values.get("dice_lessons"))


def everything_shown(box):
    """What a table can see of all that the box has stored."""
    history = box.http.get("/api/history").json()
    assert not history["more"]
    return {
        "game": box.game,
        "games": {
            game["id"]: box.http.get(f"/api/history/{game['id']}").json()
            for game in history["games"]
        },
        "totals": history["totals"],
        "settings": box.http.get("/api/settings").json(),
        "libraries": {kind: box.box.engine.libraries.show(rules_for(kind)) for kind in EDITS},
        "values": {key: box.box.engine.values.get(key) for key in VALUES},
        "taught": list(map(vars, Examples(box.folder).of("trailhead"))),
    }


def make(sample, work):
    chance, records = Random(1), {}
    with Running(work, camera=ScriptedCamera) as box:
        box.synchronised = False
        box.restart()
        box.http.post("/ui/date", json={"now": int(time.time()) + 600}).raise_for_status()
        box.http.post("/ui/box-language", json={"language": "de"}).raise_for_status()
        box.http.post("/api/settings", json={"brightness": 2, "seconds": 40}).raise_for_status()
        for kind, change in EDITS.items():
            box.http.post(f"/ui/library/{kind}", json=change).raise_for_status()
        box.new_game("timer", NAMES)
        play(box, chance, 20)
        records["timer"] = box.http.get("/api/history/current/record").text, box.game
        correct_a_throw(box)
        for ending, commands in (("", 1000), ("-unfinished", 15)):
            for name, (kind, options) in GAMES.items():
                box.new_game(kind, NAMES, **options)
                box.http.post("/ui/seat", json={"name": "Ann"}, headers=PHONE).raise_for_status()
                for command in OPENINGS.get(name, ()):
                    box.http.post("/api/commands", json=command).raise_for_status()
                play(box, chance, commands)
                records[name + ending] = box.http.get("/api/history/current/record").text, box.game
        box.send("rename", player="Zoë", name="Zoé", id="the-last-command")
        box.on_table(lambda: box.box.engine.people.merge("さくら", "Sakura"))
        box.box.store.catch_up()
        (sample / "records").mkdir(parents=True)
        (sample / "backup.zip").write_bytes(box.http.get("/api/backup").content)
        shown = everything_shown(box) | {"code": box.code}
    shown["records"] = {name: game for name, (_, game) in records.items()}
    for name, (text, _) in records.items():
        (sample / "records" / f"{name}.jsonl").write_text(text, "utf-8")
    (sample / "expected.json").write_text(json.dumps(shown, ensure_ascii=False) + "\n", "utf-8")
    (sample / "data").mkdir()
    for file in [work / "games.sqlite3", *work.glob("*.toml")]:
        shutil.copy(file, sample / "data")
    shutil.copytree(work / "dice", sample / "data" / "dice")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        make(Path(sys.argv[1]), Path(folder))
