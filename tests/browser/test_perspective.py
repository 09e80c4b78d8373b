import io
import os

import numpy as np
import pytest
from PIL import Image
from pyglet.window import key
from support.phone import SIDEWAYS, UPRIGHT

from scripts import make_models

SKIES = {"meadow": 0x2F7FE0, "downtown": 0x0A0B2E, "glacier": 0x3D63C4}
NO_WEBGL = """{
  const get = HTMLCanvasElement.prototype.getContext;
  HTMLCanvasElement.prototype.getContext = function (kind) {
    return kind === "2d" ? get.call(this, kind) : null;
  };
}"""
MOD = """
from pathlib import Path
from game import api
from game.components import *

def begin(start):
    look = api.Perspective(sky="purple", skyline="none")
    api.world().backdrop = api.Backdrop(2000, 2000, perspective=look)
    api.world().spawn(Position(940, 850), Look(Shape.BALL, 20, 0xFF0000))
    api.world().spawn(Position(1060, 850), Look(size=25), Picture("green.png"))
    api.world().spawn(Position(1000, 940), Rectangle(60, 30, 0x0000FF))

def enter(spawn):
    api.world().add(spawn.entity, Position(1000, 1000))

def setup(mod):
    mod.add_mode("walk")
    mod.add_files("green.png")
    mod.on(api.RoundStart, begin, mode="walk")
    mod.on(api.Spawn, enter, mode="walk")
"""
# Pairs of the HUD's boxes and the keys that overlap, and names that are cut.
CLUTTER = """(() => {
  const parts = "#hud .values p, #hud > :not(.values, .countdown, .alert), #pad .key";
  const boxes = [...document.querySelectorAll(parts)]
    .map((node) => [node.className || node.textContent, node.getBoundingClientRect()])
    .filter(([, box]) => box.width && box.height);
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const met = ([name, a], n) =>
    boxes.slice(n + 1).filter(([, b]) => meet(a, b)).map(([other]) => [name, other]);
  const names = [...document.querySelectorAll("#hud .name")];
  const cut = names.filter((node) => node.scrollWidth > node.clientWidth);
  return [...boxes.flatMap(met), ...cut.map((node) => node.textContent)];
})()"""


def insisting(new_phone, *arguments, **options):
    """It does not give the view up, however slowly a machine with no graphics card draws it."""
    phone = new_phone(*arguments, **options)
    phone.page.add_init_script("localStorage['eraser.1.view'] ??= 'perspective'")
    return phone


def pixels_of(phone):
    return np.asarray(Image.open(io.BytesIO(phone.page.screenshot())).convert("RGB")).astype(int)


def share(pixels, colour, tolerance=40):
    wanted = [colour >> 16, colour >> 8 & 255, colour & 255]
    return (abs(pixels - wanted).max(axis=-1) < tolerance).mean()


def test_the_models_file_is_current():
    assert make_models.TARGET.read_text() == make_models.source()


@pytest.mark.parametrize("track", SKIES if "SCREENSHOTS" in os.environ else ["meadow"])
def test_race_has_a_sky_on_every_screen_and_each_player_can_switch_back(
    start_server, desktop, new_phone, track
):
    server = start_server(settings="[race]\ncountdown_seconds = 60")
    phone, plain = insisting(new_phone, SIDEWAYS), new_phone(UPRIGHT)
    plain.page.add_init_script(NO_WEBGL)
    phone.page.goto(server.url)
    phone.page.fill("#name", "Wolfgang Maximilian")
    phone.press("Race")
    phone.page.get_by_label("Track").select_option(track)
    phone.page.get_by_label("Items").select_option("on")
    for _ in range(6):
        phone.press("Add a bot")
    code = phone.state("app.place.room.code")
    plain.enter(server.url, "Wilhelmina Montague", code)
    desktop.join(f"Keys@{server.place}/{code}")
    desktop.wait_for_screen("LobbyScreen")
    phone.press("Start")
    desktop.wait(lambda: desktop.shows("Z: Item"))
    phone.wait("!document.getElementById('solids').hidden")
    phone.expect("Lap1/2")
    plain.expect("Item")

    def sky_on(pixels):
        return share(pixels[: len(pixels) // 3], SKIES[track], 80)

    assert sky_on(desktop.pixels()) > 0.03 < sky_on(pixels_of(phone))
    assert plain.state("document.getElementById('solids').hidden")
    desktop.picture(f"perspective-{track}")
    phone.picture(f"perspective-{track}")
    phone.page.set_viewport_size({"width": 568, "height": 320})
    assert phone.state(CLUTTER) == plain.state(CLUTTER) == []

    before = desktop.pixels()
    desktop.press(key.V)
    assert desktop.window.preferences.flat and (abs(desktop.pixels() - before) > 20).mean() > 0.2
    phone.press("Menu")
    phone.press("Camera: behind the player")
    phone.wait("document.getElementById('solids').hidden")


def test_any_mode_can_state_the_view_and_its_shapes_and_pictures_appear(
    start_server, desktop, new_phone, tmp_path
):
    (mod := tmp_path / "walk.py").write_text(MOD)
    Image.new("RGB", (8, 8), "#00FF00").save(tmp_path / "green.png")
    server = start_server(f"--mods={mod}", "--mode=walk")
    phone = insisting(new_phone, SIDEWAYS)
    phone.enter(server.url, "Ann", "ARENA")
    desktop.join(f"Bo@{server.place}")
    desktop.wait_for_screen("PlayScreen")

    def stands_in_order(pixels):
        def middle(colour):
            found = (abs(pixels - colour).max(axis=-1) < 70).nonzero()
            return np.median(found, axis=1) if len(found[0]) > 300 else [np.nan, np.nan]

        ball, picture, box = map(middle, ([215, 0, 0], [0, 255, 0], [0, 0, 255]))
        return ball[1] < box[1] < picture[1] and ball[0] < box[0]

    desktop.wait(lambda: stands_in_order(desktop.pixels()) and stands_in_order(pixels_of(phone)))
    desktop.picture("perspective-mod")
    phone.picture("perspective-mod")
    point = phone.state("app.play.stage.camera.toScreen(1030, 900)")
    back = phone.state(f"app.play.stage.camera.toMap({point['x']}, {point['y']})")
    assert (back["x"], back["y"]) == pytest.approx((1030, 900))
