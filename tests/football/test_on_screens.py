"""Football in a browser and in a window, upright and on its side."""

import pytest
from pyglet.window import key
from support.phone import SIDEWAYS, UPRIGHT

from game.client.preferences import PreferencesFile
from game.components import Carried, Position
from game.modes.football import pitch

OWN = "app.play.match?.own"
ON_SCREEN = f"app.play.stage.camera.toScreen({OWN}.x, {OWN}.y).toJSON()"
BALL = (
    "[...app.play.match.entities.values()].find((each) => each.parts.Picture?.name === 'football')"
)


BOTS_STAND_ASIDE = """
from game.api import Spawn, world
from game.components import Bot, Position
def place(spawn):
    at = world().get(spawn.entity, Position)
    at.x, at.y = (at.x + 120, at.y) if world().has(spawn.entity, Bot) else (320, 640)
def setup(mod):
    mod.remove_system('TeamPlay')
    mod.on(Spawn, place, mode="football")
"""


@pytest.fixture
def server(start_server, tmp_path):
    (still := tmp_path / "still.py").write_text(BOTS_STAND_ASIDE)
    return start_server("--mode=football", f"--mods={still}")


@pytest.mark.parametrize(("size", "attack"), [(UPRIGHT, (0, -1)), (SIDEWAYS, (1, 0))])
def test_the_pitch_fits_a_phone_and_the_player_runs_as_the_thumb_points(
    server, new_phone, size, attack
):
    phone = new_phone(size)
    phone.enter(server.url, "Ann", "arena")
    phone.wait(f"{OWN}?.x && app.play.stage.camera.zoom")
    assert phone.state("app.play.stage.camera.zoom") * pitch.HEIGHT > 0.55 * max(size)
    start, (x, y) = phone.state(ON_SCREEN), attack
    phone.fingers((120, 250))
    phone.fingers((120 + 30 * x, 250 + 30 * y), kind="touchMove")
    phone.wait(f"{BALL}.parts.Carried && {OWN}.y < 400")
    now = phone.state(ON_SCREEN)
    way = complex(now["x"] - start["x"], now["y"] - start["y"])
    assert way / abs(way) == pytest.approx(complex(x, y), abs=0.05)
    assert phone.state(f"{OWN}.y - {BALL}.y") == pytest.approx(30, abs=3), "it is at the foot"
    phone.picture("football")


def test_a_wide_window_turns_the_pitch_and_plays_its_music(server, desktop):
    desktop.resize(1280, 720)
    desktop.join(f"Ann@{server.place}")
    desktop.wait_for_screen("PlayScreen")
    arena, shown = desktop.window.current_view.arena, desktop.session.shown
    assert abs(arena.camera.turn) * pitch.HEIGHT > 720
    start = arena.player_on_sheet
    desktop.hold(key.RIGHT)
    desktop.wait(lambda: shown.world.store.has_any(Carried) and shown.camera[1] < 380)
    assert (arena.player_on_sheet - start).imag == pytest.approx(0, abs=2)
    [ball] = shown.world.store.holders(Carried)
    assert shown.camera[1] - shown.world.get(ball, Position).y == pytest.approx(30, abs=3)
    desktop.picture("football")

    _, player = desktop.window._sounds._music  # noqa: SLF001
    desktop.press(key.ESCAPE), desktop.click("Music: 50%"), desktop.frame()
    assert player.volume == 1 and PreferencesFile().values.music_volume == 100
    desktop.picture("menu")
    desktop.click("Music: 100%"), desktop.frame()
    assert desktop.window._sounds._music is None  # noqa: SLF001
