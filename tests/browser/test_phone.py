import signal

import pytest
from support.ballgame import BallGamePlayer
from support.phone import SIDEWAYS, UPRIGHT
from support.programs import ROOT

QUICK = """
[eraser]
protection_seconds = 7
round_bullets = 120
doubling_seconds = 3
[paint]
round_seconds = 7
"""
OWN = "app.play.match?.own"


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
def test_a_phone_a_desktop_and_a_ball_game_page_play_in_one_room(
    start_server, desktop, new_phone, size
):
    server, phone = start_server(settings=QUICK), new_phone(size, density=2)
    desktop.type(f"Desk@{server.place}")
    desktop.click("Rooms")
    desktop.wait(lambda: desktop.shows("Arena"))
    desktop.click("Join")
    desktop.wait(lambda: desktop.shows("Type a room code"))
    desktop.picture("rooms")
    desktop.click("Eraser")
    desktop.wait_for_screen("LobbyScreen")
    code = desktop.session.place.room.code

    phone.enter(f"{server.url}/?room={code}", "<b>小明</b>")
    phone.expect("Waiting for Desk")
    phone.expect("<b>小明</b>")
    phone.picture("lobby")
    desktop.wait(lambda: desktop.shows("<b>小明</b>"))
    desktop.picture("lobby")

    desktop.click("Start")
    desktop.wait(lambda: desktop.screen == "PlayScreen" and phone.state(f"{OWN}?.x"))
    start, seat = phone.state(f"{OWN}.x"), phone.state("app.place.seat")
    phone.fingers((200, 300))
    phone.fingers((120, 300), kind="touchMove")
    desktop.wait(lambda: phone.state(f"{OWN}.x") < start - 100)
    phone.picture("eraser")
    phone.fingers()
    desktop.wait_for_screen("ResultsScreen")
    assert len(desktop.session.place.room.results) == 2
    phone.expect("Eraser · Age")
    phone.picture("results")
    desktop.picture("results")

    desktop.click("Another game")
    desktop.click("Game: Eraser")
    desktop.wait(lambda: desktop.shows("Game: Paint"))
    phone.page.reload()
    phone.expect("Players: 2 of 3")
    assert phone.state("app.place.seat") == seat

    with BallGamePlayer(server) as page:
        page.say("join", gameId=code)
        assert page.hear("join")["game"]["clients"][2] == {"clientId": page.id, "color": "Blue"}
        desktop.click("Start")
        desktop.wait(
            lambda: phone.state(f"{OWN} && app.play.match.tick > app.play.match.scene.begins")
        )
        for x in (60, 180):
            phone.tap_map(x, 60)
        page.say("play", gameId=code, ballId="20", color="Red")
        desktop.click_at(304, 250)
        desktop.frame()
        wanted = {"1": "Green", "2": "Green", "8": "Red", "20": "Blue"}
        page.hear("update", lambda update: wanted.items() <= update["game"]["state"].items())
        phone.picture("paint")
        desktop.picture("paint")
        desktop.wait(lambda: desktop.shows("<b>小明</b> wins!"))
    phone.expect("<b>小明</b> wins!")
    assert phone.state("document.documentElement.scrollWidth") <= size[0]


def test_the_front_page_explains_each_refusal_and_lists_public_rooms(start_server, new_phone):
    server, owner, guest = start_server(), new_phone(), new_phone(SIDEWAYS)
    owner.page.goto(server.url)
    owner.press("Paint")
    owner.expect("Type your name first")
    owner.page.fill("#name", "Ann")
    owner.picture("home")
    owner.press("Join")
    owner.expect("Type a room code")
    owner.picture("no-code")
    owner.press("Paint")
    owner.page.get_by_label("Listed").select_option("yes")
    code = owner.state("app.place.room.code")
    owner.press("Add a bot")
    owner.picture("owner")

    guest.enter(server.url, "ann", "zzzz")
    guest.expect("There is no room with the code ZZZZ")
    guest.press(f"{code} · Paint · 1/3")
    guest.expect("already called ann")
    guest.picture("home")
    guest.choose("Language", "zh-TW")
    guest.page.fill("#name", "Bo")
    guest.page.fill("#code", f" {code.lower()} ")
    guest.press("加入")
    guest.expect("等待 Ann 開始")
    owner.press("Remove Bo")
    guest.expect("你已被移出")


def test_a_desktop_browser_plays_the_arena_with_mouse_and_keys(start_server, new_phone):
    deadly = "[eraser]\nwidth = 600\nheight = 600\nbullets = 400\nprotection_seconds = 7"
    server, browser = start_server(settings=deadly), new_phone((1000, 700), touch=False, fps=30)
    browser.enter(server.url, "Ann", "arena")
    browser.wait(OWN)
    browser.page.mouse.move(100, 350)
    browser.page.keyboard.down("KeyW")
    browser.wait(f"{OWN}?.parts.Position.y === 0")
    browser.page.keyboard.up("KeyW")
    browser.page.mouse.move(90, 350)
    browser.wait(f"{OWN}.parts.Position.x === 0")
    browser.expect("Result")
    browser.picture("over")
    browser.press("Full Rank")
    browser.press("Close")
    browser.press("Restart")
    browser.wait(f"{OWN}.parts.Status.state === 0 && !app.death")


def test_restart_is_in_view_on_the_smallest_phone(start_server, new_phone):
    phone = new_phone((320, 500))
    phone.enter(start_server("--bullets=0").url, "Ann", "arena")
    phone.wait(OWN)
    death = "{ score: 128, tick: Infinity, place: [200, 200], best: 1234, rank: 17 }"
    phone.state(f"(app.death = {death}, app.render())")
    restart = phone.page.get_by_role("button", name="Restart").bounding_box()
    phone.picture("over-small")
    assert restart["y"] + restart["height"] < 470


def test_a_mods_mode_needs_no_code_in_the_browser(start_server, new_phone):
    server = start_server("--mods", ROOT / "examples/mods/tag.py", "--mode=tag", "--bots=4")
    phone = new_phone()
    phone.enter(server.url, "Ann", "arena")
    phone.expect("[bot] Bolt")
    phone.wait("Object.keys(app.play.news.values).length")
    phone.picture("tag")
    assert not phone.shows("hud.")


SLOW_AFTER_WELCOME = """
const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
Object.defineProperty(WebSocket.prototype, "onmessage", {
  set(hear) {
    const delay = (event) => (String(event.data).includes('"welcome"') ? 0 : 300);
    const deliver = (event) => this.readyState === this.OPEN && hear(event);
    set.call(this, hear && ((event) => setTimeout(deliver, delay(event), event)));
  },
});
"""


def test_a_phone_on_a_slow_link_plays_on_after_a_long_silence(start_server, new_phone):
    server, phone = start_server(settings="[eraser]\nprotection_seconds = 600"), new_phone()
    phone.page.add_init_script(SLOW_AFTER_WELCOME)
    phone.enter(server.url, "Ann", "arena")
    phone.wait(OWN)
    server.process.send_signal(signal.SIGSTOP)
    try:
        phone.wait("!app.connection.online")
        seat, tick = phone.state("[app.place.seat, app.play.match.newest]")
    finally:
        server.process.send_signal(signal.SIGCONT)
    phone.wait(f"{OWN} && app.play.match.newest > {tick}")
    assert phone.state("app.place.seat") == seat
