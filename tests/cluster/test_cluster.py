import asyncio
import json
import time
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from pyglet.window import key
from support.boomcar import DEFAULT_CODE
from support.native import NativePlayer
from support.nodes import leave_a_record, ranked_on
from support.programs import ClassicPlayer, run_module, wait_for

from server.cluster.directory import EXPIRY_SECONDS, Directory, Report


def get(url, context=None, **headers):
    """The status and, if it is JSON, the body."""
    try:
        answer = urllib.request.urlopen(urllib.request.Request(url, None, headers), context=context)
    except urllib.error.HTTPError as error:
        answer = error
    with answer:
        return answer.status, "json" in answer.headers.get_content_type() and json.load(answer)


def make_room(player, mode="paint"):
    player.say("create-room", mode=mode, here=True)
    return player.hear("place", lambda place: place["room"])["room"]["code"]


@pytest.mark.timeout(300)
def test_a_room_is_found_through_the_other_node_over_wss_and_a_node_is_killed(
    behind_caddy, desktop, new_phone, monkeypatch, store
):
    (first, second), secure = behind_caddy.nodes, behind_caddy.context
    desktop.join(f"Desk@{behind_caddy.url}")
    desktop.wait(lambda: desktop.shows("certificate may not be trusted"))
    monkeypatch.setenv("SSL_CERT_FILE", str(behind_caddy.authority))

    with NativePlayer(SimpleNamespace(url=first.secure_url), "Owner", ssl=secure) as owner:
        code = make_room(owner, "race")
        status, facts = get(f"{second.secure_url}/rooms/{code.lower()}", secure)
        assert (status, facts["url"], facts["mode"]) == (200, first.secure_url, "race")
        desktop.join(f"Desk@{second.secure_url}/?room={code}")
        desktop.wait_for_screen("LobbyScreen")
        phone = new_phone(ignore_https_errors=True)
        phone.enter(second.secure_url, "Phone", code)
        phone.expect("Players: 3 of 15")
        phone.page.reload()
        phone.expect("Players: 3 of 15")
        owner.say("start-round")
        desktop.hold(key.UP)
        desktop.wait(lambda: desktop.session.shown.hud.values.get("hud.speed", 0) > 50)
        assert desktop.session.link_report().wire == "UDP"
        phone.wait("app.play.news.values['hud.speed'] > 50")

        with ClassicPlayer(second, "Elsewhere") as bystander:
            first.kill()
            assert 0 < store.client.ttl(f"eraser:2:code:{code}") <= EXPIRY_SECONDS <= 15
            desktop.wait(lambda: desktop.shows("has gone"), seconds=45)
            phone.expect("has gone")
            assert get(f"{behind_caddy.url}/rooms/{code}", secure)[0] == 404
            assert bystander.own()["id"] == bystander.id
    phone.press("Paint")
    phone.expect("Players: 1 of 3")
    desktop.join(f"Desk@{behind_caddy.url}/?room={phone.state('app.place.room.code')}")
    desktop.wait(lambda: desktop.shows("Players: 2 of 3"))

    for url in (behind_caddy.url, second.secure_url):
        assert [get(url + path, secure)[0] for path in ("/metrics", "//metrics")] == [404, 404]
    assert "eraser_players" in second.metrics()


def test_games_go_on_while_redis_is_down_and_it_fills_again_when_it_returns_empty(
    start_node, store
):
    first, second = start_node("1"), start_node("2")
    leave_a_record(first, "Before")
    wait_for(lambda: ranked_on(second) == {"Before"})
    with NativePlayer(first, "Ann") as ann, NativePlayer(second, "Bo") as bo:
        old = make_room(ann)
        store.stop()
        wait_for(lambda: all("Redis cannot be reached" in node.log for node in (first, second)))
        leave_a_record(second, "During")
        new = make_room(bo)
        ann.say("start-round")
        ann.hear("scene")
        bo.say("join-room", code=old)
        assert bo.hear("error")["reasonKey"] == "ERR_NO_DIRECTORY"

        store.start()
        for node, code in ((second, old), (first, new)):
            wait_for(lambda node=node, code=code: get(f"{node.url}/rooms/{code}")[0] == 200)
        wait_for(lambda: ranked_on(first) == {"Before", "During"})
        for name in "Before", "During":
            wait_for(lambda name=name: name in str(store.client.hgetall("eraser:2:shared")))
    assert "Traceback" not in first.log + second.log


def test_new_rooms_go_to_the_least_loaded_node_and_are_listed_everywhere(start_node, desktop):
    busy, idle = start_node("1"), start_node("2")
    with NativePlayer(busy, "A") as other, NativePlayer(busy), NativePlayer(busy):

        def knows_the_other():
            with NativePlayer(busy) as probe:
                return idle.url in probe.welcome["nodes"]

        wait_for(knows_the_other)
        desktop.type(f"Desk@{busy.place}")
        desktop.click("Rooms")
        desktop.wait_for_screen("RoomsScreen")
        desktop.click("Paint")
        desktop.click("Listed: no")
        code = desktop.session.place.room.code
        assert get(f"{busy.url}/rooms/{code}")[1]["url"] == idle.url

        def is_listed():
            time.sleep(0.1)
            other.say("list-rooms")
            return code in str(other.hear("rooms"))

        desktop.wait(is_listed)


def test_other_nodes_reports_are_read_only_when_asked_for(store):
    async def announce(url, **options):
        directory = Directory(store.url, url)
        news = await directory.announce(Report(url, 0, False, [], [], 0), {}, (), **options)
        await directory.close()
        return [other.url for other in news.others]

    def announced(url, **options):
        with ThreadPoolExecutor(1) as thread:  # Playwright's loop may be running on this one.
            return thread.submit(asyncio.run, announce(url, **options)).result()

    assert announced("one") == announced("two") == []
    assert announced("two", read_others=True) == ["one"]


def test_an_event_lives_on_one_node_and_its_code_is_unique(start_node):
    first, second = start_node("1"), start_node("2")
    assert [get(f"{node.url}/rooms/{DEFAULT_CODE}")[1]["url"] for node in (first, second)] == [
        first.url
    ] * 2
    with NativePlayer(first, "Ann") as ann, NativePlayer(second, "Host") as host:
        host.say("join-room", code=DEFAULT_CODE)
        assert host.hear("redirect")["url"] == first.url
        host.say("set-admin", password=second.password)
        plan = {"code": make_room(ann), "name": "Clash", "rounds": [{"mode": "race"}]}
        host.say("create-event", plan=plan)
        assert host.hear("error")["reasonKey"] == "ERR_CODE_TAKEN"
        host.say("create-event", plan=plan | {"code": "club"})
        wait_for(lambda: get(f"{first.url}/rooms/club")[1].get("url") == second.url)


def test_an_event_waits_for_its_node_to_restart_and_so_do_its_pages(start_node, new_phone):
    home, other = start_node("1"), start_node("2")
    host, screen = new_phone((1280, 900), touch=False), new_phone((1280, 720), touch=False)
    phone = new_phone()
    with NativePlayer(home) as maker:
        maker.say("set-admin", password=home.password)
        plan = {"code": "club", "name": "Club night", "rounds": [{"mode": "race"}]}
        maker.say("create-event", plan=plan)
        maker.say("get-overview")
        screen.page.goto(f"{other.url}/screen#{maker.hear('overview')['hostPass']}")
        screen.expect("Club night")
    host.page.goto(f"{other.url}/host")
    host.wait(f"app.connection.url === '{home.url}' && app.place")
    host.page.fill("#password", home.password)
    host.press("Log in")
    host.wait("app.place?.event?.plan.code === 'club'")
    phone.enter(other.url, "Ann", "club")
    screen.expect("Ann")

    home.process.terminate()
    home.process.wait()
    assert get(f"{other.url}/rooms/club") == (503, {"reasonKey": "ERR_NODE_AWAY"})
    screen.expect("is restarting")
    token = phone.state("app.connection.token")
    phone.page.reload()
    phone.expect("Reconnecting")

    home = start_node("1", f"--port={home.port}")
    phone.expect("You are in!")
    assert phone.state("app.connection.token") == token
    host.wait(f"app.connection.url === '{home.url}' && app.place.event")
    host.page.fill("#password", home.password)
    host.press("Log in")
    host.press("Fill with bots")
    screen.expect("[bot] Bolt")


def test_an_emptied_redis_leaves_the_default_event_with_its_host(start_node, store):
    first, second = start_node("1"), start_node("2")
    key = f"eraser:2:code:{DEFAULT_CODE.upper()}"
    with NativePlayer(first) as host, NativePlayer(first) as screen:
        screen.say("follow-event", code=DEFAULT_CODE)
        host.say("set-admin", password=first.password)
        host.say("follow-event", code=DEFAULT_CODE)
        host.hear("place", lambda place: place["event"])
        store.client.set(key, f"{second.url} idle null", ex=60)  # as if it had been first
        wait_for(lambda: store.client.get(key).startswith(f"{first.url} hosted"))

        store.client.set(key, "http://127.0.0.1:1 kept null", ex=60)
        screen.hear("place", lambda place: place["event"])
        screen.hear("place", lambda place: not place["event"])


@pytest.mark.parametrize("settings", ["[paint]\nround_seconds = 2", "drain_seconds = 3"])
def test_sigterm_lets_rounds_finish_up_to_a_limit_and_takes_no_new_rooms(start_node, settings):
    other, node = start_node("1"), start_node("2", settings=settings)
    with NativePlayer(node, "Ann") as ann, NativePlayer(node, "Bo") as bo:
        code = make_room(ann)
        ann.say("start-round")
        ann.hear("scene")
        node.process.terminate()
        wait_for(lambda: get(f"{node.url}/healthz")[0] == 503)
        bo.say("create-room", mode="paint")
        assert bo.hear("redirect")["url"] == other.url
        bo.say("create-room", mode="paint", here=True)
        assert bo.hear("error")["reasonKey"] == "ERR_DRAINING"
        if "paint" in settings:
            ann.hear("place", lambda place: place["room"]["phase"] == "results")
        assert ann.hear("error")["reasonKey"] == "ERR_SERVER_STOPPED"
    assert node.process.wait() == 0
    assert get(f"{other.url}/rooms/{code}")[0] == 404


@pytest.mark.parametrize(
    ("flags", "logged"), [([], "127.0.0.1"), (["--trusted-proxy=127.0.0.0/8"], "192.0.2.7")]
)
def test_a_forwarded_address_is_believed_only_from_a_named_proxy(start_server, flags, logged):
    server, hops = start_server(*flags), {"X-Forwarded-For": "192.0.2.1, 192.0.2.7"}
    with NativePlayer(server, additional_headers=hops) as guesser:
        guesser.say("set-admin", password="guess")
        wait_for(lambda: f"wrong admin password came from {logged}" in server.log)


def test_a_bad_redis_address_is_named_without_its_password(tmp_path):
    flags = (
        "--host=127.0.0.1",
        "--port=0",
        f"--data={tmp_path}",
        "--redis=http://:hunter2@localhost",
    )
    result = run_module("server", *flags)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "redis:" in result.stderr and "hunter2" not in result.stderr
