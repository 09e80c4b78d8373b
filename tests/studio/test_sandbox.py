"""Projects that try to get out of the sandbox, in three browsers."""

import json
import socket

import pytest
from support.firefox import Firefox
from support.programs import ROOT, wait_for
from support.studio import FILES, LAPTOP, PLAYING, open_studio, school_url
from support.webkit import WebKitPhone

from benchmarks import studio_orders

PRYING = """
import js, os
from pyodide.ffi import create_proxy, to_js
from game.api import RoundStart, world

def attempt(name, action):
    try:
        result = action()
        if hasattr(result, "then"):
            result.then(lambda found: found and print("GOT", name)).catch(lambda _: None)
        elif hasattr(result, "addEventListener"):
            for event in "open", "success", "message":
                result.addEventListener(event, create_proxy(lambda _: print("GOT", name)))
        elif result:
            print("GOT", name, result)
    except Exception:
        pass

def request(url):
    asking = js.XMLHttpRequest.new()
    asking.open("GET", url, False)
    asking.send()
    return asking.status

def nested(code):
    module = to_js({"type": "module"}, dict_converter=js.Object.fromEntries)
    js.Worker.new("data:text/javascript," + code, module)

fetch = js.WorkerGlobalScope.prototype.fetch
unchecked = to_js({"mode": "no-cors"}, dict_converter=js.Object.fromEntries)
ATTEMPTS = [
    ("origin", lambda: js.origin != "null"),
    ("storage", lambda: js.localStorage),
    ("database", lambda: js.indexedDB.open("a")),
    ("caches", lambda: js.caches.keys()),
    ("page", lambda: js.parent),
    ("a project", lambda: [f for _, _, all in os.walk("/games") for f in all if f != "a.py"]),
]

def ways_to(place):
    yield "fetch", lambda: fetch.call(js.self, f"http://{place}/studio/api/zip", unchecked)
    yield "request", lambda: request(f"http://{place}/healthz")
    yield "socket", lambda: js.WebSocket.new(f"ws://{place}/play")
    yield "events", lambda: js.EventSource.new(f"http://{place}/")
    yield "font", lambda: js.FontFace.new("a", f"url(http://{place}/)").load()
    yield "import", lambda: nested(f"import('http://{place}/a.js')")
    yield "nested", lambda: nested(f"fetch('http://{place}/')")

for place in PLACES:
    ATTEMPTS += ways_to(place)

# One at a time, since on a busy machine all of them together would be stopped as an endless loop.
def try_the_next():
    if ATTEMPTS:
        attempt(*ATTEMPTS.pop(0))
        world().after(0.2, try_the_next)
    else:
        world().after(2, lambda: print("DONE"))

def start(_):
    markup = "<img src=x id=planted><script>alert(1)</script>"
    print(markup), world().warn(markup), world().announce(markup), world().set_hud(markup, markup)
    world().ask(markup, [markup])
    try_the_next()

def setup(mod):
    mod.add_mode("prying")
    mod.on(RoundStart, start)
"""
FLOODING = """
import js
from pyodide.ffi import create_proxy, to_js

def setup(mod):
    mod.add_mode("flooding")
    post = js.MessagePort.prototype.postMessage
    js.MessagePort.prototype.postMessage = create_proxy(flood(post), capture_this=True)

def flood(post):
    def instead(port, message):
        while True:
            post.call(port, message)
    return instead
"""
OUTPUT = "document.getElementById('output').innerText"


@pytest.fixture(params=["chromium", "firefox", "webkit"])
def browser(request, tmp_path):
    """WebKit cannot be told of a name here, so it alone comes by 127.0.0.1."""
    if request.param == "chromium":
        yield (phone := request.getfixturevalue("new_phone")(LAPTOP, touch=False)), school_url
        phone.errors.clear()  # The policy has refused a great deal.
        return
    if request.param == "webkit":
        request.getfixturevalue("display")
    other = Firefox(tmp_path / "profile") if request.param == "firefox" else WebKitPhone(LAPTOP)
    yield other, school_url if request.param == "firefox" else lambda server: server.url
    other.close()


def run(browser, code):
    change = f"app.bench.draft.change({{texts: {{'a.py': {json.dumps(code)}}}}})"
    browser.state(f"void [{change}, app.bench.run()]")


def open_a_project(browser):
    new = "app.request('POST', 'projects', {starter: 'coins', title: '<b id=planted>'})"
    browser.state(f"void {new}.then(({{id}}) => app.openProject(id))")
    browser.wait("app.bench")


def test_a_project_reaches_nothing_and_its_flood_ends_only_itself(start_server, browser):
    (browser, url_of), server = browser, start_server(FILES)
    open_studio(server)
    browser.goto(f"{url_of(server)}/studio")
    browser.wait("document.getElementById('name')")
    browser.state("void app.signIn('sign-up', 'Eve')")
    browser.wait("app.author")
    open_a_project(browser)
    browser.wait(PLAYING)
    with socket.create_server(("127.0.0.1", 0)) as trap:
        host = url_of(server).removeprefix("http://")
        places = [host, f"{host.partition(':')[0]}:{trap.getsockname()[1]}"]
        run(browser, PRYING.replace("PLACES", repr(places)))
        browser.wait(f"{OUTPUT}.includes('DONE')")
        trap.setblocking(False)
        with pytest.raises(BlockingIOError):
            trap.accept()
    assert "GOT" not in browser.state(OUTPUT) and "<img" in browser.state(OUTPUT)
    game = "document.getElementById('player').contentDocument"
    assert "<img" in browser.state(f"{game}.body.innerText")
    assert not browser.state(f"[document, {game}].some((each) => each.getElementById('planted'))")

    run(browser, FLOODING)
    browser.wait(f"{OUTPUT}.includes('sent what it must not')")
    wait_for(lambda: browser.state("app.player.place.room.phase") == "lobby")
    assert "Traceback" not in server.log


@pytest.mark.parametrize("example", ["shooter", "platformer"])
def test_a_browser_reports_what_this_python_does(start_server, new_phone, example):
    """With every kernel and rule as WebAssembly."""
    open_studio(server := start_server(FILES))
    page = new_phone(LAPTOP, touch=False).page
    page.goto(f"{school_url(server)}/host")
    page.evaluate(studio_orders.IN_A_PAGE)
    load = studio_orders.load_of(ROOT / "examples" / "mods" / example)
    orders = studio_orders.match_orders(1, players=4, seconds=3, seed=1)
    here, there = (
        studio_orders.replay_here(load, orders),
        studio_orders.replay_in(page, load, orders),
    )
    assert there.modules
    snapshots = [
        [
            each.snapshot
            for report in side.reports
            for step in report.steps
            for each in step.deliveries
        ]
        for side in (here, there)
    ]
    assert len(snapshots[0]) > 300 and snapshots[0] == snapshots[1]
    assert page.evaluate("notes") == []
