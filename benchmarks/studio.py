"""The Studio, in Chromium: how soon a game runs, what is downloaded, and what it costs."""

import asyncio
import multiprocessing
import shutil
import socket
import socketserver
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from playwright.sync_api import Page, sync_playwright

from benchmarks import studio_orders
from benchmarks.browser_frame import QUIET
from benchmarks.load import WARM_UP_SECONDS
from benchmarks.phone_crowd import PhoneCrowd
from benchmarks.serving import OURS, Server
from benchmarks.studio_tabs import ask, run_tabs

VISITS, EDITS, REPLAYS = 3, 5, 5
PLAYERS, REPLAY_SECONDS = 12, 10
GAMES, GUESTS, CLASS_SECONDS = 10, 3, 10
PLAYING = "window.app?.player.play?.match?.own && app.player.play.match.scene.match"


def run(seed: int) -> dict[str, object]:
    settings = f'studio_files = "{(OURS / "node_modules").as_posix()}"'
    with Server(settings) as server, tempfile.TemporaryDirectory() as profiles:
        asyncio.run(_open_studio(server))
        with sync_playwright() as playwright, _counting(server.port) as (port, sent):
            visits = []
            for n in range(VISITS):
                # With a profile, since a browser without one keeps no large file.
                browser = playwright.chromium.launch_persistent_context(
                    f"{profiles}/{n}",
                    executable_path=shutil.which("chromium-headless-shell"),
                    args=[*QUIET, "--host-resolver-rules=MAP club.test 127.0.0.1"],
                    viewport={"width": 1366, "height": 768},
                )
                visits.append(_visit(browser.new_page(), f"http://club.test:{port}", n, sent))
                if n == VISITS - 1:
                    costs = _costs(browser.new_page(), server.url, seed)
                browser.close()
        figures = {key: round(statistics.median(v[key] for v in visits), 2) for key in visits[0]}
        return figures | costs | asyncio.run(_relay_a_class(server, seed))


async def _open_studio(server: Server) -> None:
    async with PhoneCrowd(server) as crowd:
        host = await crowd.connect()
        await host.say("set-admin", password=server.password)
        await asyncio.sleep(0.5)
        await ask(crowd.http, f"{server.url}/studio/api/host/open", host.token, "PUT", True)
        while not (await ask(crowd.http, f"{server.url}/studio/state", "", "GET", None))["files"]:
            await asyncio.sleep(0.2)
        await host.close()


def _visit(page: Page, url: str, number: int, sent: list[int]) -> dict[str, float]:
    """The pupil types and presses as soon as the page lets them."""
    sent.clear()
    began = time.monotonic()
    page.goto(f"{url}/studio")
    page.fill("#name", f"Pupil {number}")
    page.get_by_role("button", name="Begin").click()
    page.get_by_role("button", name="Coins").click()
    _wait_for_a_match(page, 0)
    ready, first_visit, runs = time.monotonic() - began, sum(sent), []
    for _ in range(EDITS):
        page.click(".cm-content")
        page.keyboard.press("Control+End")
        page.keyboard.type("# An edit.\n")
        page.wait_for_timeout(1000)
        before, began = page.evaluate(PLAYING), time.monotonic()
        page.keyboard.press("Control+Enter")
        _wait_for_a_match(page, before)
        runs.append(time.monotonic() - began)
    page.goto("about:blank")
    sent.clear()
    page.goto(f"{url}/studio")
    _wait_for_a_match(page, before + 1)
    page.close()
    return {
        "ready_seconds": ready,
        "run_seconds": statistics.median(runs),
        "first_visit_mb": first_visit / 1e6,
        "second_visit_mb": sum(sent) / 1e6,
    }


def _wait_for_a_match(page: Page, after: int) -> None:
    while not page.evaluate(f"() => ({PLAYING}) > {after}"):
        time.sleep(0.02)


def _costs(page: Page, url: str, seed: int) -> dict[str, float]:
    """The same orders, in turn in the sandbox and in this Python."""
    page.goto(f"{url}/host")
    page.evaluate(studio_orders.IN_A_PAGE)
    load, native, browser = studio_orders.load_of(OURS / "examples" / "mods" / "shooter"), [], []
    for number in range(REPLAYS):
        orders = studio_orders.match_orders(number, PLAYERS, REPLAY_SECONDS + 1, seed)
        native.append(studio_orders.replay_here(load, orders).seconds / REPLAY_SECONDS)
        browser.append(studio_orders.replay_in(page, load, orders).seconds / REPLAY_SECONDS)
    here, there = statistics.median(native), statistics.median(browser)
    cores = {"native_cores": round(here, 3), "browser_cores": round(there, 3)}
    return cores | {"cpu_ratio": round(there / here, 2)}


async def _relay_a_class(server: Server, seed: int) -> dict[str, object]:
    processes = multiprocessing.get_context("spawn")
    async with PhoneCrowd(server) as crowd:
        authors = [await crowd.connect() for _ in range(GAMES)]
        for each in authors:
            name = {"text": each.name}
            await ask(crowd.http, f"{server.url}/studio/api/sign-up", each.token, "POST", name)
        ready, tokens = processes.Queue(), [each.token for each in authors]
        tabs = processes.Process(target=run_tabs, args=(server.url, tokens, "coins", ready))
        tabs.start()
        for _ in authors:
            await asyncio.to_thread(ready.get, timeout=60)
        await asyncio.sleep(1)
        for author in authors:
            for _ in range(GUESTS):
                await crowd.add(author.room)
        await asyncio.sleep(1)
        for author in authors:
            await author.say("start-round")
            crowd.players.append(author)
        await asyncio.sleep(WARM_UP_SECONDS)
        if len({phone.match for phone in crowd.players} - {None}) != GAMES:
            raise RuntimeError("not all games are being played")
        figures = await crowd.measure(CLASS_SECONDS, seed)
        tabs.terminate()
    return {f"class_{key}": value for key, value in figures.items()}


@contextmanager
def _counting(port: int) -> Iterator[tuple[int, list[int]]]:
    """A port that leads to that one, and the sizes of all that comes back through it."""
    sent: list[int] = []

    def copy(source: socket.socket, target: socket.socket, sizes: list[int]) -> None:
        with suppress(OSError):
            while data := source.recv(1 << 16):
                sizes.append(len(data))
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    class Forward(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            with socket.create_connection(("127.0.0.1", port)) as server:
                for each in server, self.request:
                    each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                threading.Thread(target=copy, args=(self.request, server, []), daemon=True).start()
                copy(server, self.request, sent)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Forward, False) as proxy:
        proxy.daemon_threads, proxy.block_on_close, proxy.request_queue_size = True, False, 100
        proxy.server_bind()
        proxy.server_activate()
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        yield proxy.server_address[1], sent
        proxy.shutdown()
