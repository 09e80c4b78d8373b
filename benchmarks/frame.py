"""The desktop game's own CPU time for a frame, in a real window on a real server.

It is the main thread's time for the update and the drawing, at the game's own frame rate. So that
a machine with no graphics card can keep up, every call is made but no pixel is filled, and the
time inside the driver's draw calls is given apart.
"""

import cmath
import functools
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks.serving import Server
from game.api import World
from game.client.connection import Connection, Options
from game.client.net.address import Address
from game.client.preferences import Preferences, PreferencesFile
from game.client.translations import Translations
from game.common.lan import LOOPBACK_ONLY
from game.components import Bullet, Heading, Position
from game.loading import load_mods
from game.modes.race.driving import Car, circuit_of

SECONDS, WARM_UP_SECONDS = 7, 6
ARENA = "bots = 99\n[eraser]\nprotection_seconds = 3600"
RACE = 'mode = "race"\nbots = 14\n[race]\ncountdown_seconds = 5'
# The whole map is in view, and the bullets are slow enough for all of them to have been sent.
STORM = """[eraser]
protection_seconds = 3600
bullets = 5000
width = 500
height = 500
spawn_margin = 250
slowest_bullet = 2
fastest_bullet = 12"""


class Driver:
    """Counts the time inside OpenGL's draw calls, where a software driver does a card's work."""

    def __init__(self) -> None:
        import pyglet

        self.seconds = 0.0
        for name in "glDrawArraysInstanced", "glBlitFramebuffer":
            setattr(pyglet.gl, name, functools.partial(self._time, getattr(pyglet.gl, name)))

    def _time(self, call: Callable[..., None], *arguments: object) -> None:
        before = time.thread_time()
        call(*arguments)
        self.seconds += time.thread_time() - before


def _drive(keyboard: Any, here: World) -> None:
    """With the keys, so that the player stays among the other cars."""
    from pyglet.window import key

    if not (car := here.own):
        return
    at = here.get(car, Position)
    ahead = circuit_of(here).at(here.get(car, Car).gate + 8) - complex(at.x, at.y)
    turn = cmath.phase(ahead / cmath.rect(1, here.get(car, Heading).angle))
    for symbol, down in (key.UP, True), (key.RIGHT, turn > 0.1), (key.LEFT, turn < -0.1):
        (keyboard.press if down else keyboard.release)(symbol)


def measure(
    name: str, settings: str, rate: int, pace: float, flat: bool = False
) -> dict[str, float]:
    """`pace` is that of the mouse. With none, the player drives a car."""
    from game.views.window import GameWindow

    from pyglet import gl  # isort: skip

    options, own, drawing = Options(load_mods(installed=False)), list[float](), list[float]()
    with Server(settings) as server, tempfile.TemporaryDirectory() as folder:
        window = GameWindow(options, PreferencesFile(Path(folder, "c.json")), Translations("en"))
        window.preferences.flat = flat
        window.connect(
            connection := Connection(Address("You", "127.0.0.1", server.port), options), ""
        )
        gl.glEnable(gl.GL_RASTERIZER_DISCARD)
        driver, measure_from = Driver(), time.monotonic() + WARM_UP_SECONDS
        while (began := time.monotonic()) < measure_from + SECONDS:
            driver.seconds, before = 0, time.thread_time()
            window.devices.point(pace * 100 * 1j ** (began * 3))
            if not pace and connection.session and connection.session.shown.playing:
                _drive(window.devices.keyboard, connection.session.shown.world)
                before = time.thread_time()
            window.on_update(1 / rate)
            window.current_view.on_draw()  # type: ignore[union-attr]
            if began > measure_from:
                own.append(1000 * (time.thread_time() - before - driver.seconds))
                drawing.append(1000 * driver.seconds)
            window.flip()
            time.sleep(max(0, began + 1 / rate - time.monotonic()))
        assert connection.session and connection.session.shown.playing
        here, (x, y) = connection.session.shown.world, connection.session.shown.camera
        rows, at = here.rows(Bullet, Position), here.columns(Position)
        seen = int(((abs(at.x[rows] - x) < 400) & (abs(at.y[rows] - y) < 300)).sum())
        window.close()
    return {
        f"{name}_frame_ms": round(statistics.mean(own), 2),
        f"{name}_frame_p99_ms": round(statistics.quantiles(own, n=100)[-1], 2),
        f"{name}_draw_calls_ms": round(statistics.mean(drawing), 2),
        f"{name}_bullets_on_screen": seen,
    }


def run(seed: int) -> dict[str, float]:
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.execvp("xvfb-run", ["xvfb-run", "-a", "-s", "-screen 0 1024x768x24", *sys.orig_argv])
    os.environ[LOOPBACK_ONLY] = "1"
    arena, storm = (f"seed = {seed}\n{settings}" for settings in (ARENA, STORM))
    rate = Preferences().frame_rate
    figures = measure("arena", arena, rate, pace=1) | measure("storm", storm, rate, pace=0.1)
    race = f"seed = {seed}\n{RACE}"
    figures |= measure("race", race, rate, pace=0) | measure("race_flat", race, rate, 0, flat=True)
    return figures | measure("arena_at_60_fps", arena, 60, pace=1)
