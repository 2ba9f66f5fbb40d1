"""A stand-in for `Engine.camera`: it shows what a test tells it to, and notes each call."""

import io
from concurrent.futures import Future
from dataclasses import replace

from PIL import Image

from companion.core.messages import msg
from companion.engine.camera import CameraView


class FakeCamera:
    def __init__(self, engine):
        self.engine, self.calls = engine, []
        engine.camera = self
        self.view = CameraView("ok", msg("The camera is watching the tray."))
        self.show()

    def show(self, **changes):
        """Changes fields of the CameraView, on the engine's thread."""
        view = self.view = replace(self.view, **changes)
        publisher = self.engine.publisher
        self.engine.loop.soon(lambda: publisher.publish(replace(publisher.view, camera=view)))

    def answer(self, question, faces=None):
        self.calls.append(("answer", question, faces and list(faces)))
        self.show(question=None)

    def dismiss(self, question):
        self.calls.append(("dismiss", question))
        self.show(question=None)

    def teach(self, name, faces=()):
        self.calls.append(("teach", name, list(faces)))

    def teaching_act(self, action, step=None):
        self.calls.append(("teaching_act", action, step))

    def forget(self, name):
        self.calls.append(("forget", name))

    def dice_changed(self):
        self.calls.append(("dice_changed",))

    def throw_in_tray(self, faces=(), keep=()):
        self.calls.append(("throw_in_tray", list(faces), list(keep)))

    def read_photograph(self, data):
        self.calls.append(("read_photograph", data))
        return _done(None)

    def picture(self, sight=None):
        data = io.BytesIO()
        Image.new("RGB", (640, 480), "darkgreen").save(data, "JPEG")
        return _done(data.getvalue())


def _done(result):
    future = Future()
    future.set_result(result)
    return future
