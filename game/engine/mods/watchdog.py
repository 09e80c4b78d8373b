"""Interrupts a mod that never returns.

A thread looks at the main thread's stack. When one call into a mod has lasted too long, it sends
SIGINT, which also ends a sleep or a wait for input, and the handler raises an error in that call.

It does not use faulthandler's timer. That also goes off when the process has been suspended, and
then reads the stack of a running thread, which can crash the program.
"""

import logging
import os
import signal
import sys
import threading
import time
from types import CodeType, FrameType
from typing import Self

from game.engine.advice import mod_frames, place_of, stack

log = logging.getLogger(__name__)
LOOK_SECONDS, WARN_SECONDS, STOP_SECONDS = 0.25, 2, 4
LOADING_SECONDS = 30  # a large library or a map may take long
LOADERS = "game.engine.mods.loader", "importlib._bootstrap"
LAST_SECONDS = 3  # for which a mod that swallows the error can put off the program's end


class NeverReturned(SystemExit):
    """Not an Exception, so that a mod's own `except Exception` lets it through."""


class Watchdog:
    """It watches within a `with` statement. Enter it after setting the handler of SIGINT."""

    def __init__(self, stopping: threading.Event | None = None) -> None:
        self._stopping, self._done = stopping or threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._watch, name="watchdog", daemon=True)
        self._looked_at, self._gap = time.monotonic(), 0.0
        self._doomed: FrameType | None = None
        self._known: set[CodeType] = set()  # or each room would stall in turn

    def __enter__(self) -> Self:
        self._handler = signal.signal(signal.SIGINT, self._interrupt)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._thread.join()
        signal.signal(signal.SIGINT, self._handler)

    def _interrupt(self, number: int, frame: FrameType | None) -> None:
        doomed, self._doomed = self._doomed, None
        if doomed is None and callable(self._handler):
            self._handler(number, frame)
            # C code has kept the thread out, at least until this handler let it in.
            if max(self._gap, time.monotonic() - self._looked_at) > WARN_SECONDS:
                doomed = next(mod_frames(frame), None)
        if any(each is doomed for each in stack(frame)):
            raise NeverReturned(
                "it never returned. The game does the repeating, so do one step here, with no "
                "endless loop, sleep() or input(). To wait, use world().after()"
            )

    def _watch(self) -> None:
        main = threading.main_thread().ident or 0
        call, looks, swallowed = None, 0, 0
        while not self._done.wait(LOOK_SECONDS):
            self._gap, self._looked_at = time.monotonic() - self._looked_at, time.monotonic()
            innermost = sys._current_frames().get(main)
            frames = list(mod_frames(innermost))
            if not frames or frames[-1] is not call or frames[0].f_trace:  # the last: a debugger
                call, looks, swallowed = frames[-1] if frames else None, 0, 0
                continue
            looks += 1
            if looks * LOOK_SECONDS == WARN_SECONDS:
                name = frames[-1].f_code.co_qualname
                log.warning("%s: %s is holding the game up", place_of(frames[0]), name)
            if looks * LOOK_SECONDS >= self._patience(frames[-1], innermost):
                if (swallowed := swallowed + self._stopping.is_set()) * LOOK_SECONDS > LAST_SECONDS:
                    log.error("%s: this cannot be stopped", place_of(frames[0]))
                    time.sleep(LOOK_SECONDS)  # for the log's thread
                    os._exit(1)
                self._known.add(frames[-1].f_code)
                self._doomed = frames[-1]
                _interrupt_thread(main)

    def _patience(self, call: FrameType, innermost: FrameType | None) -> float:
        if self._stopping.is_set() or call.f_code in self._known:
            return 0
        modules = {str(each.f_globals.get("__name__")) for each in stack(innermost)}
        return STOP_SECONDS if modules.isdisjoint(LOADERS) else LOADING_SECONDS


def _interrupt_thread(thread: int) -> None:
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)
    else:
        signal.pthread_kill(thread, signal.SIGINT)
