"""The check-up, iPhones against stand-ins built from WebKit's source, and languages."""

import json
import time

import pytest
from support.console import console
from support.native import NativePlayer

# History.cpp: the hundred and first call within ten seconds throws.
AT_WEBKITS_LIMIT = """history.replaceState = () => {
  window.calls = (window.calls ?? 0) + 1;
  throw new DOMException("Attempt to use history.replaceState() too often", "SecurityError");
}"""
NOTES_ITS_VIDEO = """const { play } = HTMLMediaElement.prototype;
HTMLMediaElement.prototype.play = function () { window.video = this; return play.call(this); };
HTMLVideoElement.prototype.webkitSetPresentationMode = () => {};
"""


def test_the_check_up_says_how_far_a_phone_has_got_until_one_has_joined(start_server, new_phone):
    host = console(new_phone, server := start_server())
    host.expect("Nothing has arrived yet"), host.page.get_by_text("2. The network").click()
    host.picture("check-up")
    (own := new_phone()).goto(f"{server.url}/?check"), own.expect("All is well")
    time.sleep(2)  # The console asks once a second.
    assert host.shows("Nothing has arrived yet"), "this machine's own browser proves nothing"
    host.fill("#tunnel", "http://tunnel.example.org"), host.press("Set")
    host.expect("http://tunnel.example.org/?check")

    blocked = new_phone()
    blocked.page.route_web_socket("**/play", lambda socket: socket.close())
    local = {"localLink": f"http://eraser-laptop.local:{server.port}"}
    blocked.page.route("**/reach", lambda route: route.fulfill(response=route.fetch(), json=local))
    blocked.goto(f"{server.url}/?check"), host.expect("has the page, but not")
    blocked.expect("Your Wi-Fi works"), blocked.picture("no-socket")
    assert blocked.page.get_attribute("a.link", "href") == f"{local['localLink']}/?check"
    assert not blocked.shows("host's Wi-Fi")

    (phone := new_phone()).goto(f"{server.url}/?check")
    phone.expect("All is well"), host.expect("All is well. The round trip takes")
    phone.enter(server.url, "Ann", "arena")
    host.wait("!document.querySelector('.check-up')")
    host.press("Settings and mods"), host.expect(str(server.data))


def test_the_console_takes_a_tunnels_link(start_server, new_phone):
    host = console(new_phone, start_server())
    host.page.get_by_text("2. The network").click()
    host.fill("#tunnel", "|  https://tall-trees.example.org/  |"), host.press("Set")
    host.expect("https://tall-trees.example.org/?room=")
    host.press("automatic"), host.wait("!document.body.innerText.includes('tall-trees')")


def test_webkits_limit_on_the_address_stops_no_page(start_server, new_phone):
    server, phone = start_server(), new_phone()
    with NativePlayer(server, "Bo") as owner:
        owner.say("create-room", mode="race")
        code = owner.hear("place", lambda place: place["room"])["room"]["code"]
        phone.page.add_init_script(AT_WEBKITS_LIMIT)
        phone.enter(f"{server.url}/?room={code}", "Ann"), phone.expect("Waiting for Bo")
        owner.say("start-round"), phone.wait("document.body.classList.contains('playing')")
        assert phone.state("window.calls")
        phone.goto(server.url), phone.wait("app.play.match")
        assert not phone.state("window.calls"), "an address that is right is left alone"


@pytest.mark.parametrize("has_audio_session", [True, False])
def test_the_video_that_keeps_an_iphone_awake_leaves_it_silent(
    start_server, new_phone, has_audio_session
):
    server, phone = start_server(), new_phone()
    session = "navigator.audioSession = { type: 'auto' };" if has_audio_session else ""
    phone.page.add_init_script(NOTES_ITS_VIDEO + session)
    phone.enter(f"http://club.test:{server.port}", "Ann", "arena")
    phone.wait("app.play.match"), phone.page.touchscreen.tap(100, 400), phone.wait("window.video")
    heard = phone.state("[navigator.audioSession?.type ?? null, video.muted]")
    assert heard == (["ambient", False] if has_audio_session else [None, True])


def test_a_phone_gets_its_own_language_whatever_its_region(start_server, new_phone, tmp_path):
    (folder := tmp_path / "data" / "languages").mkdir(parents=True)
    wins = {"one": "{n} wygrana", "few": "{n} wygrane", "other": "{n} wygranych"}
    polish = {"language": "Polski", "rooms.name": "Twoje imię", "room.win_count": wins}
    (folder / "pl.json").write_text(json.dumps(polish))
    server = start_server()
    for locale, language, text in (
        ("zh-HK", "zh-TW", "房間代碼"),
        ("zh-SG", "zh-CN", "房间代码"),
        ("ja-JP", "en", "Your name"),
        ("de-AT", "de", "Dein Name"),
        ("pl-PL", "pl", "Twoje imię"),
    ):
        (phone := new_phone(locale=locale)).goto(server.url), phone.expect(text)
        assert phone.state("document.documentElement.lang") == language
    phone.expect("Room code")

    def say(key, **details):
        return phone.state(f"import('/web/ui/text.js').then((m) => m.say('{key}', {details}))")

    assert [say("room.win_count", n=n)[2:] for n in (1, 3, 5)] == [w[4:] for w in wins.values()]
    phone.choose("Language", "de"), phone.expect("Dein Name")
    assert say("event.standing", n=1, points=1200) == "Platz 1 mit 1.200 Punkten"
    assert say("time.any", time="0:20.197").endswith("0:20,197")
    phone.page.reload(), phone.expect("Dein Name")
