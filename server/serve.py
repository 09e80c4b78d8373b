"""Runs a GameServer on real sockets and the real clock, until it is told to stop."""

import asyncio
import contextlib
import functools
import gc
import logging
import math
import os
import signal
import sys
import threading
import time
from pathlib import Path
from typing import TYPE_CHECKING

from aiohttp import web

from game.common import admin
from game.common.files import SettingsError
from game.common.folders import cache_folder, data_folder
from game.common.languages import read_languages
from game.engine.mods.problems import ModProblems
from game.engine.mods.watchdog import Watchdog
from game.engine.mods.watcher import Watcher
from game.loading import load_mods
from netcode.compiled import machine_code
from netcode.compiled.cache import Cache
from server.alarms import Alarms
from server.cluster.interface import Cluster
from server.core import GameServer
from server.following import follow_networks
from server.host import firewall, keyboard, login, password
from server.host.preferences import HostFile
from server.monitoring import log_thread
from server.monitoring.metrics import Metrics
from server.pacing import Pacer
from server.settings import Configuration
from server.storage.database import Database
from server.studio.studio import Studio
from server.transport.accepting import keep_accepting
from server.transport.datagrams import BATCH
from server.transport.limits import LOGIN_SECONDS, most_connections
from server.transport.listener import Listener, TcpConnection
from server.transport.ports import Datagrams
from server.transport.sockets import Sockets
from server.web.routes import make_application
from server.web.site import Site, greet

if TYPE_CHECKING:
    from server.cluster.node import Node

log = logging.getLogger(__name__)
BATCH_TICKS = 4  # at the most
COMPILING_SECONDS = 1.0
RESULTS_SECONDS = 5  # for which a draining node stays after its last round
YOUNG_OBJECTS = 5000  # more than a tick's packets make, so that those never start a collection


async def serve(
    configuration: Configuration, solo: bool, child: bool, opens_console: bool = False
) -> None:
    """A `child` belongs to a desktop game: it tells it the port and the host's login, and
    stops when the game does. A `solo` one is for that player alone."""
    settings = configuration.server
    to_parent, chosen = sys.stdout, admin.take_chosen_password()
    stop, terminated = threading.Event(), threading.Event()
    signal.signal(signal.SIGINT, lambda *_: stop.set())
    first = terminated if settings.redis else stop
    signal.signal(signal.SIGTERM, lambda *_: (stop if first.is_set() else first).set())
    if child:
        sys.stdout = sys.stderr  # a mod's print() still reaches the terminal
        keyboard.listen(lambda: None, stop.set)
    allow_many_files()
    machine_code.cache = Cache(cache_folder() / "code")

    async with contextlib.AsyncExitStack() as cleanup:
        sockets = Sockets(settings.host, settings.port)
        cleanup.callback(sockets.close)
        addresses = sockets.addresses(sockets.hosts())
        site = Site(settings.public_url, addresses[0])
        node = _make_node(settings.redis, site.url) if settings.redis else None
        problems = cleanup.enter_context(ModProblems())
        cleanup.enter_context(Watchdog(stop))
        loader = load_mods(
            map(Path, settings.mods), options_on=solo, games=map(Path, settings.games)
        )
        watcher = Watcher([*loader.paths, *loader.game_folders] if settings.watch_mods else ())
        cleanup.callback(watcher.close)
        cleanup.enter_context(log_thread.off_the_tick())
        folder = Path(settings.data or data_folder()).expanduser()
        # Several solo games can share a folder: they store only records, which merge.
        owner = f"the server at {site.url} (process {os.getpid()})"
        database = Database(folder, None if solo else owner)
        cleanup.callback(database.close)
        host_file = HostFile(None if solo else folder / "host.json")
        cleanup.callback(host_file.close)
        secret, udp = (
            chosen or password.make_password(),
            Datagrams(sockets.datagrams.send, sockets.port, settings.udp_host),
        )
        server = GameServer(
            configuration,
            loader,
            database,
            host_file,
            udp,
            secret,
            node or Cluster(),
            COMPILING_SECONDS,
            solo,
        )

        studio_files = Path(settings.studio_files).expanduser() if settings.studio_files else None
        studio = Studio(folder, studio_files, server.studio.showcase)
        cleanup.callback(studio.database.close)
        if not solo:
            await studio.start(host_file.values.studio)
        metrics = Metrics(server.census, database, server.services.scheduler)
        server.services.scheduler.clock = time.perf_counter
        pacer = Pacer(
            math.gcd(BATCH_TICKS, server.snapshot_ticks), server.services.scheduler.note_work
        )
        languages = read_languages(folder)
        runner = web.AppRunner(
            make_application(
                server, studio, site, metrics, pacer, settings.trusted_proxies, languages
            ),
            access_log=None,
            keepalive_timeout=LOGIN_SECONDS,
            shutdown_timeout=1,
        )
        await runner.setup()
        cleanup.push_async_callback(runner.cleanup)
        if node:
            await cleanup.enter_async_context(node.joined(server.census, server.sharing))
        cleanup.push_async_callback(asyncio.sleep, 0.05)  # lets the goodbyes out
        cleanup.callback(server.close)
        if node:
            cleanup.push_async_callback(node.leave)
        http = runner.server
        assert http is not None
        listener = Listener(server.classic, http, most_connections(settings.max_players))
        accepting = asyncio.create_task(
            keep_accepting(sockets.tcp, lambda: TcpConnection(listener), pacer.stay_alert)
        )
        cleanup.push_async_callback(asyncio.wait, [accepting])
        cleanup.callback(accepting.cancel)
        await asyncio.sleep(0)  # so that it listens before anyone is told to come
        following = asyncio.create_task(follow_networks(sockets, site, server.network))
        cleanup.push_async_callback(asyncio.wait, [following])
        cleanup.callback(following.cancel)
        server.network.firewall_rules = firewall.rules_here(sockets.port)

        hosts_login = admin.Login(server.password.make_pass(), secret)
        with contextlib.suppress(OSError):  # a parent may be gone already
            if child:
                os.write(to_parent.fileno(), f"{sockets.port}\n{hosts_login}\n".encode())
            if not solo:
                ways_in = [login.leave_password(folder, None if chosen else secret)]
                if not child and login.open_console_on_enter(sockets.own_url, hosts_login):
                    ways_in.append("Press Enter to open the console in your browser")
                greet(sys.stdout, site, addresses, host_file.values.join_password, ways_in)
        if opens_console:
            opening = sockets.own_url, hosts_login
            threading.Thread(target=admin.open_console, args=opening, daemon=True).start()

        gc.freeze()  # or each full collection stalls a tick to walk all that was imported
        gc.set_threshold(YOUNG_OBJECTS, 2, 2)
        gc.enable()
        Alarms(server, database, host_file, problems, solo).watch()
        play = functools.partial(_play, server, sockets, watcher, metrics)
        tick_until = functools.partial(pacer.run, play)
        await tick_until(lambda: stop.is_set() or terminated.is_set())
        if node and not stop.is_set():
            log.info("Taking no new rooms, and stopping when the running rounds have ended")
            node.draining, limit = True, time.monotonic() + settings.drain_seconds
            node.codes_changed()
            if server.is_mid_round:
                await tick_until(
                    lambda: stop.is_set() or time.monotonic() > limit or not server.is_mid_round
                )
                limit = min(limit, time.monotonic() + RESULTS_SECONDS)
                await tick_until(lambda: stop.is_set() or time.monotonic() > limit)


def _make_node(redis_url: str, url: str) -> "Node":
    try:
        from server.cluster.node import Node

        return Node(redis_url.strip(), url)
    except ImportError:
        raise SettingsError(
            "--redis needs its extra: in the project's folder, pip install '.[redis]'"
        ) from None
    except ValueError:  # not quoted, since it may hold a password
        raise SettingsError("redis: give an address such as redis://localhost:6379") from None


def _play(
    server: GameServer, sockets: Sockets, watcher: Watcher, metrics: Metrics, ticks: int
) -> None:
    if watcher.saw_a_save():
        server.reload_mods()
    began = time.perf_counter()
    for _ in range(ticks):  # no more than that, however many a flood brings
        datagrams = sockets.datagrams.drain()
        if datagrams:
            server.services.faults.contain(functools.partial(server.receive, datagrams))
        if len(datagrams) < BATCH:
            break
    for _ in range(ticks):
        server.tick()
    each = (time.perf_counter() - began) / ticks
    for _ in range(ticks):
        metrics.tick_seconds.observe(each)


def allow_many_files() -> None:
    """Each player holds a socket, and the usual limit is 1,024 or even 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 100_000)), hard))
