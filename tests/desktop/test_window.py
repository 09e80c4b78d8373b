import ctypes

import pytest
from pyglet.libs.x11 import xlib
from pyglet.window import key

from game.client.connection import Options
from game.client.net import network
from game.client.preferences import PreferencesFile
from game.views.widgets import presses

pytestmark = pytest.mark.usefixtures("display")
DEADLY = "[eraser]\nwidth = 400\nheight = 400\nbullets = 400\nprotection_seconds = 2"


def steers_left(desktop):
    start = desktop.session.shown.camera[0]
    desktop.point(250, 300)
    return desktop.wait(lambda: desktop.session.shown.camera[0] < start - 100)


@pytest.mark.parametrize("classic", [False, True])
def test_all_four_screens(desktop, start_server, classic):
    server = start_server(settings=DEADLY)
    desktop.window.options = Options(desktop.window.options.loader, classic_only=classic)
    assert desktop.screen == "StartScreen"
    desktop.join(f" 小明＠localhost：{server.port} ")
    desktop.wait_for_screen("PlayScreen")
    pixels = desktop.pixels()
    assert pixels[300, 400].sum() > 300, "the own ball is in the middle"
    assert (pixels[..., 0] > pixels[..., 2] + 100).sum() > 2000, "bullets glow orange"

    desktop.wait_for_screen("GameOverScreen")
    assert all(desktop.shows(part) for part in ("Result", "Name: 小明", "Age"))
    desktop.wait(lambda: desktop.shows("number 1 of all time"))
    assert desktop.shows("1/1") != classic
    desktop.picture(f"over-{classic}")
    desktop.click("Full Rank")
    desktop.wait(lambda: desktop.screen == "RankScreen" and desktop.session.lobby.records)
    assert [row.name for row in desktop.session.lobby.records] == ["小明"]
    desktop.frame()
    assert desktop.shows("Place") and not desktop.shows("Your best")
    desktop.picture("ranks")
    desktop.press(key.ESCAPE)
    desktop.wait_for_screen("GameOverScreen")
    desktop.press(key.ENTER)
    desktop.wait_for_screen("PlayScreen")
    desktop.wait_for_screen("GameOverScreen")
    desktop.press(key.TAB, key.MOD_SHIFT)
    desktop.press(key.ENTER)
    assert desktop.window.closed
    assert PreferencesFile().values.address == f"小明＠localhost：{server.port}"


@pytest.mark.parametrize("wire", ["UDP", "WebSocket"])
def test_it_plays_with_udp_and_with_udp_blocked(desktop, start_server, monkeypatch, wire):
    if wire == "WebSocket":
        monkeypatch.setattr(network.NativeChannel, "send_datagram", lambda *_: None)
    desktop.join(f"Ann@{start_server('--bullets=0').place}")
    desktop.wait_for_screen("PlayScreen")
    desktop.press(key.F3)
    desktop.wait(lambda: desktop.shows(wire) and desktop.shows("Mispredictions"))
    assert steers_left(desktop)
    desktop.wait(lambda: desktop.session.link_report().round_trip is not None)


def test_a_bad_address_is_explained_and_kept(desktop):
    desktop.join("Ann@host:port")
    desktop.wait(lambda: desktop.shows("is not a number") and desktop.shows("Ann@host:port"))


def test_a_server_that_stops_leads_back_to_the_start(desktop, start_server):
    server = start_server()
    desktop.join(f"Ann@{server.place}")
    desktop.wait_for_screen("PlayScreen")
    server.process.terminate()
    desktop.wait(lambda: desktop.shows("The host stopped the server"))


def test_solo_has_bots_and_leaving_stops_its_server(desktop):
    desktop.click("Eraser")
    desktop.wait(lambda: desktop.shows("[bot] Bolt"))
    solo = desktop.window.connection.solo
    desktop.press(key.ESCAPE)
    desktop.click("Leave")
    assert (desktop.screen, solo.running) == ("StartScreen", False)


def test_solo_pauses_in_the_menu_and_when_another_window_is_picked(desktop):
    desktop.click("Paint")
    desktop.wait_for_screen("PlayScreen")
    for interrupt in lambda: desktop.press(key.ESCAPE), lambda: desktop.send("on_deactivate"):
        interrupt()
        desktop.wait(lambda: desktop.session.place.host.paused)
        desktop.frame()
        assert desktop.shows("The game is paused") and not desktop.shows("The host")
        desktop.picture("solo-paused")
        desktop.send("on_activate"), desktop.press(key.ESCAPE)
        desktop.wait(lambda: desktop.shows("Get ready"))
        desktop.wait(lambda: not desktop.session.place.host.paused)
        tick = desktop.session.shown.tick
        desktop.wait(lambda tick=tick: desktop.session.shown.tick > tick + 20)
    assert desktop.screen == "PlayScreen" and not desktop.session.refusals


def test_the_least_size_outlasts_full_screen(desktop):
    desktop.press(key.F11), desktop.press(key.F11)
    window, hints, given = desktop.window, xlib.XSizeHints(), ctypes.c_long()
    xlib.XGetWMNormalHints(window._x_display, window._window, hints, given)  # noqa: SLF001
    assert (hints.min_width, hints.min_height) == (400, 300)


def test_a_wide_window_scales_and_shows_no_more_of_the_map(desktop, start_server):
    desktop.join(f"Ann@{start_server('--bullets=5000').place}")
    desktop.wait_for_screen("PlayScreen")
    desktop.resize(1200, 450)
    pixels = desktop.pixels()
    desktop.picture("wide-arena")
    for side in pixels[100:300, :298], pixels[100:300, 902:]:
        assert (side == side[0, 0]).all()
    assert pixels[:, 305:895].max() > 200
    assert [x > 1000 for text, x, _ in desktop.texts if text == "Ranking"] == [True]


@pytest.mark.parametrize("mode", ["race", "paint"])
def test_menus_and_other_games_fill_a_wide_window(desktop, mode):
    desktop.resize(1200, 540)
    assert desktop.pixels()[:, :200].std(axis=(0, 1)).min() > 0, "the wallpaper"
    desktop.picture("wide-start")
    desktop.click(mode.title())
    if mode == "race":
        desktop.click("Start")
    desktop.wait_for_screen("PlayScreen")
    desktop.picture(f"wide-{mode}")
    pixels = desktop.pixels()
    if mode == "race":
        assert pixels[300:500, [5, 1195]].max(axis=(0, 2)).min() > 60, "the landscape"
    else:
        assert pixels[300, 800:960].max() > 150, "the board has grown"


def test_a_double_click_counts_once_even_where_another_button_has_appeared(desktop, start_server):
    desktop.type(f"Ann@{start_server().place}")
    desktop.click("Rooms")
    desktop.wait_for_screen("RoomsScreen")
    desktop.click("Race")

    def click_twice(label, then):
        desktop.click(label)
        point, later = desktop.window.pointer, presses.monotonic() + 0.2
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(presses, "monotonic", lambda: later)
            desktop.wait(then)
            desktop.frame()
            desktop.click_at(point.real, point.imag, patient=False)

    click_twice("Listed: no", lambda: desktop.shows("Listed: yes"))
    click_twice("Add a bot", lambda: desktop.shows("[bot] Bolt"))
    desktop.click("Start")
    desktop.wait_for_screen("PlayScreen")
    room = desktop.session.place.room
    assert room.public and len(room.members) == 2
