"""The desktop game's own CPU time for a frame, in a real window on a real server.

It is the main thread's time for the update and the drawing, at 60 frames a second. The swap is left
out: with no graphics card, that is where the driver fills the pixels.
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.serving import Server
from game.client.address import Address
from game.client.preferences import PreferencesFile
from game.client.translations import Translations
from game.client.visit import Options, Visit
from game.components import Bullet, Position
from game.engine.loader import Loader

FRAME_SECONDS, SECONDS = 1 / 60, 8
ARENA = "bots = 99\n[eraser]\nprotection_seconds = 3600"
# The whole map is in view, and the bullets are slow enough for all of them to have been sent.
STORM = """[eraser]
protection_seconds = 3600
bullets = 5000
width = 500
height = 500
spawn_margin = 250
slowest_bullet = 2
fastest_bullet = 12"""


def measure(settings: str, warm_up_seconds: float, pace: float) -> tuple[list[float], int]:
    """Each frame's milliseconds, and the bullets on screen."""
    from game.views.window import GameWindow

    options, times = Options(Loader(installed=False)), list[float]()
    with Server(settings) as server, tempfile.TemporaryDirectory() as folder:
        window = GameWindow(options, PreferencesFile(Path(folder, "c.json")), Translations("en"))
        window.begin_visit(visit := Visit(Address("You", "127.0.0.1", server.port), options), "")
        measure_from = time.monotonic() + warm_up_seconds
        while time.monotonic() < measure_from + SECONDS:
            began, before = time.monotonic(), time.thread_time()
            turn = began * 3
            window.devices.point(pace * 100 * 1j**turn)
            window.on_update(FRAME_SECONDS)
            window.current_view.on_draw()  # type: ignore[union-attr]
            if began > measure_from:
                times.append(1000 * (time.thread_time() - before))
            window.flip()
            time.sleep(max(0, began + FRAME_SECONDS - time.monotonic()))
        assert visit.session and visit.session.playing
        here, (x, y) = visit.session.world, visit.session.camera
        rows, at = here.rows(Bullet, Position), here.columns(Position)
        seen = int(((abs(at.x[rows] - x) < 400) & (abs(at.y[rows] - y) < 300)).sum())
        window.close()
    return times, seen


def run(seed: int) -> dict[str, float]:
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.execvp("xvfb-run", ["xvfb-run", "-a", "-s", "-screen 0 1024x768x24", *sys.orig_argv])
    arena, _ = measure(f"seed = {seed}\n{ARENA}", 4, pace=1)
    storm, bullets = measure(f"seed = {seed}\n{STORM}", 8, pace=0.1)
    return {
        "arena_frame_ms": round(statistics.mean(arena), 2),
        "arena_frames": len(arena),
        "bullets_frames": len(storm),
        "arena_frame_p99_ms": round(statistics.quantiles(arena, n=100)[-1], 2),
        "bullets_on_screen": bullets,
        "bullets_frame_ms": round(statistics.mean(storm), 2),
        "bullets_frame_p99_ms": round(statistics.quantiles(storm, n=100)[-1], 2),
    }
