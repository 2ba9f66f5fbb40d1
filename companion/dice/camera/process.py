"""The camera's process: frames and the service's requests, taken in the order that they came."""

import math
import queue
import random
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2

from companion.core.errors import GameError
from companion.core.messages import msg, verbatim
from companion.dice.camera import sources
from companion.dice.camera.frame import Frame
from companion.dice.camera.port import Status, Watch
from companion.dice.camera.requests import TRAY_READY, Answer, Request, VideoBegan
from companion.dice.camera.source_names import PI, is_video
from companion.dice.camera.virtual_tray import VirtualTray
from companion.dice.camera.worker import Worker

_HEARTBEAT_S = 1
_FIRST_FRAME_S, _NEXT_FRAME_S = 15, 5
_BACKLOG = 3 * sources.RATE  # frames that may wait while dice are read

_VIDEO_READY = Status("ok", msg("The video plays when a roll is first awaited."))
_VIDEO_PLAYING = Status("ok", msg("The video is playing."))
_VIDEO_ENDED = Status("ok", msg("The video has ended."))
_SILENT = Status("absent", msg("The camera sends no pictures. Check its cable."))


class _Ended:
    """The video's last frame has been given."""


def run(
    folder: Path,
    source: str | None,
    played: bool,
    inbox: queue.SimpleQueue[object],
    send: Callable[[object], None],
) -> None:
    """Returns once the source has failed, and the service has been told why."""
    cv2.setNumThreads(1)
    worker = Worker(folder, send, None if source else VirtualTray(random.randrange(2**32)))
    video = source is not None and is_video(source)
    live = source is not None and not video
    play, room = threading.Event(), threading.Semaphore(_BACKLOG if live else 2)
    if source:
        if video:
            frames = sources.played_frames(Path(source), play)
        else:
            frames = sources.pi_frames() if source == PI else sources.webcam_frames(source)
        threading.Thread(target=_pump, args=(frames, live, room, inbox), daemon=True).start()
    else:
        send(TRAY_READY)

    beat, due, opened, awaited = 0.0, time.monotonic() + _FIRST_FRAME_S, False, False
    while True:
        try:
            item = inbox.get(timeout=_HEARTBEAT_S)
        except queue.Empty:
            item = None
        match item:
            case Frame() if live:
                room.release()
                worker.feed_live(item)
                if math.isfinite(worker.last_picture_time):
                    due = worker.last_picture_time + _NEXT_FRAME_S
            case Frame():
                room.release()
                worker.feed_filmed(item)
                if not opened:
                    opened = True
                    send(_VIDEO_ENDED if played else _VIDEO_READY)
            case Watch():
                worker.watch(item)
                awaited = item.awaited
            case Request():
                send(Answer(item.number, worker.answer(item.method, item.arguments)))
            case _Ended():
                worker.finish()
                send(_VIDEO_ENDED)
            case GameError():
                worker.finish()
                send(Status("absent", verbatim(item.message)))
                return
            case Exception():
                raise item
        if opened and awaited and not played:
            played = True
            send(VideoBegan())
            send(_VIDEO_PLAYING)
            play.set()
        now = time.monotonic()
        if live and now > due and inbox.empty():
            send(_SILENT)
            return
        if now - beat >= _HEARTBEAT_S:
            beat = now
            send(None)


def _pump(
    frames: Iterator[Frame], live: bool, room: threading.Semaphore, inbox: queue.SimpleQueue[object]
) -> None:
    """A camera's frames are dropped if the reader is far behind. A video waits for it."""
    try:
        for frame in frames:
            if room.acquire(blocking=not live):
                inbox.put(frame)
        inbox.put(_Ended())
    except Exception as error:
        inbox.put(error)
