import signal
import time

import pytest
from playwright.sync_api import expect
from support.native import NativePlayer

PLAIN_HTTP = "delete Navigator.prototype.wakeLock; delete Array.prototype.at"
NOTE_VIDEO = """{
  const { play } = HTMLMediaElement.prototype;
  HTMLMediaElement.prototype.play = function () { return play.call((window.video = this)); };
}"""


def in_a_room(phone, server, game="Paint", name="Ann"):
    phone.goto(server.url)
    phone.fill("#name", name)
    phone.press(game)
    phone.wait("app.place.room")
    return phone.state("app.place.room.code")


@pytest.mark.parametrize("broken", ["locales/en.json", "web/ui/hud.js"])
def test_whatever_goes_wrong_at_the_start_the_page_says_what_to_do(start_server, new_phone, broken):
    server, phone = start_server(), new_phone()
    phone.page.route(f"**/{broken}", lambda route: route.fulfill(body="this is too new # for it"))
    phone.goto(server.url)
    expect(phone.page.locator("#help")).to_be_visible()
    phone.expect("iOS 15")
    phone.page.unroute_all()
    if broken.endswith("js"):
        phone.page.click("#help a")
    phone.expect("Your name")
    assert not phone.shows("iOS 15")
    phone.errors.clear()


def test_on_plain_http_and_ios_15_a_room_keeps_the_screen_on(start_server, new_phone):
    phone = new_phone((320, 568))
    phone.page.add_init_script(f"{PLAIN_HTTP}; {NOTE_VIDEO}")
    in_a_room(phone, start_server())
    phone.wait("window.video?.currentTime > 0 && !video.muted && !video.loop")
    assert phone.state("[1, 2].at(-1)") == 2
    assert phone.state("document.querySelector('.code').getClientRects()[0].height") < 45
    phone.picture("narrow-lobby")
    phone.press("Leave")
    phone.wait("video.paused")


def test_a_closed_tabs_place_is_taken_up_and_two_open_tabs_are_two_players(start_server, new_phone):
    server, phone = start_server(), new_phone()
    link = f"{server.url}/?room={in_a_room(phone, server)}"
    first, phone.page = phone.page, phone.context.new_page()
    phone.goto(link)
    phone.expect("Ann is in another tab")
    phone.fill("#name", "Bo")
    phone.press("Join")
    phone.expect("Players: 2 of 3")
    first.close()
    phone.page = phone.context.new_page()
    phone.goto(link)
    phone.expect("Players: 2 of 3")
    assert phone.state("[app.place.name, app.place.seat]") == ["Ann", 1]

    phone.page = phone.context.new_page()
    phone.goto(link)
    phone.expect("Bo is in another tab")
    phone.press("Join")
    phone.wait("app.place.seat === 2")


def test_a_new_screen_ignores_fingers_that_were_busy(start_server, new_phone):
    phone = new_phone()
    in_a_room(phone, start_server(settings="[paint]\nround_seconds = 1"))
    phone.press("Start")
    phone.wait("app.play.match?.newest")
    while not phone.shows("Rematch"):
        phone.page.touchscreen.tap(60, 500)
    leave = phone.page.get_by_role("button", name="Leave").bounding_box()
    for _ in range(8):
        phone.page.touchscreen.tap(leave["x"] + 9, leave["y"] + 9)
        time.sleep(0.15)
    assert phone.state("app.place.room?.phase") == "results"
    phone.press("Leave")
    phone.expect("Your name")


def test_a_silent_and_then_a_restarted_server_are_explained(start_server, new_phone):
    server, phone = start_server(), new_phone()
    in_a_room(phone, server)
    server.process.send_signal(signal.SIGSTOP)
    phone.expect("The server is not answering")
    server.process.send_signal(signal.SIGCONT)
    phone.wait("app.connection.online && app.place.room")
    server.process.terminate()
    phone.expect("The host stopped the server")
    phone.expect("Keep this page open")
    server.process.wait()
    start_server(f"--port={server.port}")
    phone.expect("The server was restarted")
    phone.fill("#code", "zzzz")
    phone.press("Join")
    phone.expect("Check it with whoever gave it to you")


def test_lists_stay_live_under_a_focused_field_and_a_link_works_as_a_code(start_server, new_phone):
    server, guest = start_server(), new_phone()
    owner = new_phone(permissions=["clipboard-read"])
    guest.goto(server.url)
    guest.fill("#name", "Bo")
    code = in_a_room(owner, server)
    owner.choose("Listed", "yes")
    guest.expect(f"{code} · Paint")
    assert guest.state("document.activeElement.id") == "name"
    owner.press("Copy the link")
    owner.page.get_by_role("combobox", name="Game").focus()
    guest.fill("#code", owner.state("navigator.clipboard.readText()"))
    guest.press("Join")
    with NativePlayer(server, "Cy") as third:
        third.say("join-room", code=code)
        owner.expect("Players: 3 of 3")
        assert owner.state("document.activeElement.tagName") == "SELECT"
        assert not owner.shows("Add a bot")
    guest.choose("Language", "zh-TW")
    guest.expect("等待 Ann 開始")


def test_a_phone_shows_the_hint_of_a_mode_that_has_none_for_touch(
    start_server, new_phone, tmp_path
):
    (mod := tmp_path / "walk.py").write_text(
        'def setup(mod):\n    mod.add_mode("walk")\n'
        '    mod.add_translations("en", {"hint.walk": "Find the exit"})'
    )
    phone = new_phone()
    phone.enter(start_server(f"--mods={mod}", "--mode=walk").url, "Ann", "arena")
    phone.expect("Find the exit")
