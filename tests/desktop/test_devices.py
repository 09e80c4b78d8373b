import math
import queue
import subprocess
import sys
import threading
from types import SimpleNamespace

import pytest
from pyglet.math import Vec2
from pyglet.window import key
from support.programs import ROOT, need, wait_for
from websockets.sync.server import serve

from game.client.connection import Connection
from game.client.devices.mixer import Devices
from game.client.net.session import Stick
from game.client.preferences import Preferences, PreferencesFile
from netcode.protocol.display import Controls

XVFB_FLAGS = "-screen 0 800x600x24 -noreset"
WHEEL = Controls(wheel=True)


def stand_in_pad(**state):
    rest = dict.fromkeys(
        ("leftx", "lefty", "rightx", "righty", "a", "b", "x", "y", "lefttrigger", "righttrigger"), 0
    )
    calls = {
        "open": lambda: None,
        "push_handlers": lambda _: None,
        "remove_handlers": lambda _: None,
        "guid": "",
    }
    return SimpleNamespace(**rest | state, dpad=Vec2(), **calls)


def test_a_key_is_rebound_swapped_and_remembered(desktop):
    desktop.click("Controls")
    desktop.click("Left: A")
    desktop.press(key.D)
    desktop.click("Camera: behind the player")
    desktop.click("Camera: from above, turning")
    desktop.wait(lambda: desktop.shows("Left: D") and desktop.shows("Right: A"))
    desktop.picture("controls")
    stored = PreferencesFile().values
    assert (stored.keys, stored.north_up) == ({"left": key.D, "right": key.A}, True)
    desktop.frame()
    desktop.hold(key.D)
    assert desktop.window.devices.read(Controls()) == Stick(-1, 0)
    desktop.press(key.ESCAPE)
    assert desktop.screen == "StartScreen"


@pytest.mark.parametrize(("layout", "letters"), [("fr", "zqsd"), ("us dvorak", ",aoe")])
def test_the_default_keys_lie_where_qwerty_has_wasd(layout, letters):
    report = (
        "import pyglet; from game.client.devices.layout import Layout;"
        "print(*map(chr, list(Layout(pyglet.window.Window()).default_keys().values())[:4]), sep='')"
    )
    script = f'{need("setxkbmap")} {layout} && exec "$0" -c "$1"'
    own_display = [need("xvfb-run"), "-n", str(200 + len(layout)), "-a", "-s", XVFB_FLAGS]
    command = [*own_display, "sh", "-c", script, sys.executable, report]
    assert subprocess.check_output(command, cwd=ROOT, text=True).strip() == letters


def test_a_gamepads_second_stick_aims_and_fires(desktop):
    desktop.window.devices.gamepads.on_connect(stand_in_pad(rightx=-1))
    assert desktop.window.devices.read(Controls(aim=True)) == Stick(0, 0, 1, math.pi)
    assert desktop.window.devices.read(Controls()) == Stick()


def test_a_gamepad_drives_and_unplugging_it_goes_neutral(desktop):
    devices, pad = desktop.window.devices, stand_in_pad(leftx=-1, righttrigger=0.5, a=True)
    devices.gamepads.on_connect(pad)
    assert devices.read(WHEEL) == pytest.approx(Stick(-1, -0.5, 1))
    pad.leftx = 0.1
    assert devices.read(Controls()) == Stick(0, 0, 1)
    devices.gamepads.on_disconnect(pad)
    assert devices.read(WHEEL) == Stick()


def test_losing_the_focus_releases_everything(desktop):
    devices = desktop.window.devices
    desktop.hold(key.SPACE)
    desktop.point(700, 300)
    assert devices.read(Controls()) == Stick(1, 0, 1)
    devices.gamepads.on_connect(pad := stand_in_pad(b=True))
    desktop.send("on_deactivate")
    assert devices.read(Controls()) == Stick()
    devices.gamepads.on_disconnect(pad)
    desktop.send("on_activate")
    assert devices.read(Controls()) == Stick()


def test_an_external_controller_steers_until_it_goes(desktop):
    words = queue.Queue()

    def bridge(socket):
        for word in iter(words.get, None):
            socket.send(word)

    with serve(bridge, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"ws://127.0.0.1:{server.socket.getsockname()[1]}"
        devices = Devices(desktop.window, Preferences(), url)
        for word, stick in [
            ("kinect_mode", Stick(0, -1)),
            (" Left_Start\r\n", Stick(-1, -1)),
            ("turbo_start", Stick(-1, -1, 1)),
            ("nonsense_start left_stop right_start turbo_stop", Stick(1, -1)),
            ("turbo_start continue", Stick(0, -1, 1)),
            (None, Stick()),
        ]:
            words.put(word)
            wait_for(lambda stick=stick: devices.read(WHEEL) == stick)
        assert not devices.menu_keys
        devices.close()
        words.put(None)


def test_paint_is_played_with_keys(desktop, start_server):
    desktop.join(f"Ann@{start_server('--mode=paint').place}")
    desktop.wait(lambda: desktop.shows("Buttons 0"))
    for symbol in (key.SPACE, key.RIGHT, key.SPACE, key.DOWN, key.SPACE):
        desktop.press(symbol)
        desktop.frame()
        desktop.frame()
    desktop.wait(lambda: desktop.shows("Buttons 3"))
    assert desktop.window.current_view.cursor.place == 180 + 180j
    desktop.picture("cursor")


def test_solo_race_offers_the_track_and_the_bots(desktop):
    connection = Connection.alone("Ann", desktop.window.options, "race")
    desktop.window.connect(connection, "")
    desktop.wait(lambda: desktop.shows("Players: 6 of 15"))
    assert desktop.shows("Be first over") and desktop.shows("Turbo") and not desktop.shows("Listed")
    desktop.picture("solo-lobby")
    desktop.click("Track: Meadow")
    desktop.click("Add a bot")
    desktop.wait(lambda: desktop.shows("Track: Downtown") and desktop.shows("Players: 7 of 15"))
