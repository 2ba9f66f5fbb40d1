"""Teaching the camera a game's dice, and throws that it is unsure of."""

from collections.abc import Iterator, Sequence

from companion.core.messages import msg
from companion.dice.camera.port import Status
from companion.registry import KINDS, rules_for
from companion.tools.scripted_camera import ScriptedCamera
from companion.tools.simulation import Simulation

TITLE = "The dice camera"
_DEVICE = "/dev/video0"
TYPED = (_DEVICE,)


def tour(box: Simulation) -> Iterator[str]:
    box.camera = ScriptedCamera
    box.restart()
    assert box.box.camera
    camera = box.box.camera.port
    assert isinstance(camera, ScriptedCamera)
    rules, dice = next((r, r.dice) for r in map(rules_for, KINDS) if r.dice and r.dice.symbols)
    box.choose("Camera")
    yield "Its menu"
    box.choose("Aim and try")
    camera.roll(*"361542", "2?", *"61354")
    box.wait()
    yield "Trying twelve pipped dice"
    box.press("go")
    box.choose(rules.title)
    yield from _teaching(box, camera, dice.symbols, dice.count)
    box.choose(rules.title)
    yield "Taught dice"
    box.choose("Remove")
    yield "Removing them"
    box.new_game(rules.kind, ["Ann", "Bo"], roll_off=True)
    yield from _throws(box, camera, dice.symbols)
    cure = msg("There is no camera at {device}. Plug it in.", device=_DEVICE)
    camera.send(Status("absent", cure))
    box.wait(125)
    yield "Play goes on without it"
    box.hold("back")
    box.choose("Camera")
    yield "What is wrong"


def _teaching(
    box: Simulation, camera: ScriptedCamera, faces: Sequence[str], count: int
) -> Iterator[str]:
    camera.lay(*faces)
    box.wait(1)
    yield "Aiming"
    camera.lay()
    box.press("go")
    yield "Showing a face"
    for face in faces:
        for again in (False, True):
            camera.lay(*[face] * count)
            box.wait(1.5)
            if face == faces[0] and not again:
                yield "The same face elsewhere"
                box.press("lost")
                yield "Stopping"
                box.press("back")
    yield "Time to try"
    camera.roll(*faces)
    box.wait()
    yield "A throw that was tried"
    box.press("go")


def _throws(box: Simulation, camera: ScriptedCamera, faces: Sequence[str]) -> Iterator[str]:
    engine = box.box.engine
    while engine.view.game and engine.view.camera and not engine.view.camera.awaiting:
        engine.table.send(engine.view.game.playable()[0].command, "phone")
        box.wait()
    first, second, third = faces
    camera.roll(first, first, third)
    box.wait()
    yield "A throw counts"
    camera.roll(second, f"{third}?", third)
    box.wait()
    yield "A doubtful die"
    box.press("go")
    camera.roll(first, second)
    box.wait()
    yield "A die is missing"
    box.press("up", "go")
    camera.roll(f"{third}?")
    box.wait()
    yield "Two dice were kept"
    box.press("back")
