import subprocess
from types import SimpleNamespace

from msgspec.structs import replace
from pyglet.window import key
from support.native import NativePlayer
from support.programs import need
from zeroconf import ServiceStateChange

from game.client.devices.layout import Layout
from game.common import lan
from netcode.protocol.display import Controls, Standing


class Network:
    """Stands in for Zeroconf, which would listen on every address."""

    def __init__(self):
        self.services, self.interfaces = {}, []

    def __call__(self, interfaces=()):
        self.interfaces += interfaces
        return self

    def register_service(self, info, allow_name_change):
        self.services[info.name] = info

    def get_service_info(self, kind, name):
        return self.services[name]

    def close(self):
        pass


def test_a_server_on_the_lan_is_found_and_one_on_loopback_says_nothing(desktop, monkeypatch):
    network, handlers = Network(), []
    monkeypatch.setattr("zeroconf.Zeroconf", network)
    monkeypatch.setattr(
        "zeroconf.ServiceBrowser", lambda *_, **given: handlers.extend(given["handlers"])
    )
    announcer, finder = lan.Announcer(20001), desktop.window.finder
    assert not announcer.announce(["192.0.2.7"])
    monkeypatch.delenv(lan.LOOPBACK_ONLY)
    assert not announcer.announce(["127.0.0.1"]) and not network.interfaces
    link = announcer.announce(["192.0.2.7", "192.0.2.1"])
    [(name, info)] = network.services.items()
    assert link == f"http://{info.server[:-1]}:20001" and link.endswith(".local:20001")
    assert not finder.is_looking and not handlers, "solo play must not set off the firewall"
    desktop.click("Look for servers")
    for change, urls in (
        (ServiceStateChange.Added, ["http://192.0.2.7:20001"]),
        (ServiceStateChange.Removed, []),
    ):
        handlers[0](zeroconf=network, service_type=lan.SERVICE, name=name, state_change=change)
        assert [each.url for each in finder.found.values()] == urls
        desktop.frame()
        assert desktop.shows(" 20001") == bool(urls)


def test_host_starts_a_server_and_opens_its_console_and_two_fields_join_it(desktop, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    desktop.click("Host")
    desktop.wait(lambda: opened and desktop.shows("You are hosting"))
    url, login = opened[0].split("/host#")
    password = login.partition("%20")[2]
    assert not desktop.shows(password)
    with NativePlayer(SimpleNamespace(url=url)) as console:
        console.say("set-admin", password=password)
        console.hear("events")
    desktop.click("Join")
    desktop.wait(lambda: desktop.shows("Type your name first"))
    desktop.click_at(100, 320)
    desktop.type("Ann")
    desktop.picture("hosting")
    desktop.click("Join")
    desktop.wait_for_screen("PlayScreen")
    server = desktop.window.hosting.server
    desktop.close()
    assert not server.running


def test_a_player_in_12th_place_is_on_the_results_screen(desktop, start_server):
    desktop.type(f"Ann@{start_server().place}")
    desktop.click("Rooms")
    desktop.wait_for_screen("RoomsScreen")
    desktop.click("Race")
    desktop.wait_for_screen("LobbyScreen")
    session = desktop.session
    results = tuple(Standing(n, 13 - n, f"Driver {n}", 0) for n in range(1, 13))
    room = replace(session.place.room, phase="results", results=results)
    session.place = replace(session.place, room=room)
    desktop.wait(lambda: desktop.shows("Driver 12") and desktop.shows(room.code))
    assert not desktop.shows("Driver 11")


def test_letters_go_on_steering_after_a_switch_of_layout_and_every_key_has_a_name(desktop):
    def switch_to(layout):
        subprocess.run([need("setxkbmap"), layout], check=True)
        desktop.wait(lambda: Layout(desktop.window).default_keys()["up"] != before)

    keyboard, before = desktop.window.devices.keyboard, key.W
    try:
        for name in "fr", "ru":
            switch_to(name)
            before = (now := Layout(desktop.window)).default_keys()["up"]
            desktop.hold(before)
            assert desktop.window.devices.read(Controls()).y == -1
            keyboard.release_all()
        assert now.name_of(before) == "W"
    finally:
        switch_to("us")


def test_a_gamepads_button_that_was_busy_does_not_press_rematch(desktop, start_server):
    desktop.window.current_view.link.insert("an.earlier.server")
    server = start_server(settings="[paint]\nround_seconds = 1")
    desktop.type(f"Ann@{server.place}")
    for label, screen in (
        ("Rooms", "RoomsScreen"),
        ("Paint", "LobbyScreen"),
        ("Start", "PlayScreen"),
    ):
        desktop.click(label)
        desktop.wait_for_screen(screen)

    def press_a():
        desktop.window.devices.gamepads.on_button_press(None, "a")
        frames.append(desktop.screen)
        return frames[-20:] == ["ResultsScreen"] * 20

    frames = []
    desktop.wait(press_a)
