"""The HTTP routes."""

import asyncio
import contextlib
import functools
import io
import mimetypes
import time
from collections.abc import Iterable
from weakref import WeakKeyDictionary

import msgspec
import segno
from aiohttp import web
from aiohttp.typedefs import Handler, Middleware
from prometheus_client import CONTENT_TYPE_LATEST

import assets
from game.common.languages import Languages, names_of
from netcode.protocol.commands import room_link
from netcode.protocol.plan import CODE_PATTERN
from server.cluster.interface import Cluster, Location
from server.core import GameServer
from server.host.controls import LONGEST_PASSWORD
from server.monitoring.counters import drops
from server.monitoring.metrics import Metrics
from server.pacing import Pacer
from server.refusal import RefusedError
from server.studio.projects import authors
from server.studio.studio import Studio
from server.transport.callers import caller_of
from server.transport.limits import MESSAGES, Allowance, Rate
from server.transport.websocket import carry
from server.web import bodies
from server.web.boom_car_route import BoomCarRoute
from server.web.forwarding import trusting
from server.web.site import Site
from server.web.studio_routes import studio_routes

QR_CODES = Rate(10, 50)  # new ones, from everyone together: each takes a few milliseconds
READINGS = Rate(10, 50)  # likewise of /metrics, which take one each
# Safari does not count a page's own WebSocket as 'self', so that is named for each request.
POLICY = (
    "default-src 'self'; media-src blob:; connect-src 'self' {sockets}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
)
EDITORS_POLICY = "; style-src 'self' 'unsafe-inline'"  # The editor writes its own styles.
_SERVED = (
    "web/*.css",
    "web/*/*.js",
    "web/*.svg",
    "web/*.mp4",
    "sounds/*.wav",
    "music/*.mp3",
    "art/*.png",
    "models.json",
    "shaders/view.glsl",
    "shaders/s[ko]*",
)


def make_application(
    server: GameServer,
    studio: Studio,
    site: Site,
    metrics: Metrics,
    pacer: Pacer,
    proxies: Iterable[str],
    languages: Languages,
) -> web.Application:
    front_page, cluster = _file("web/index.html"), server.services.cluster

    async def front(request: web.Request) -> web.StreamResponse:
        if _is_for_a_pipe(request):
            return await carry(request, server.ball_game, site.as_seen_by(request))
        return await front_page(request)

    async def reach(request: web.Request) -> web.Response:
        """For a page whose socket does not open, to tell that from a network that is down."""
        server.network.note_visit(caller_of(request).address, None)
        return web.json_response({"localLink": server.network.local_link})

    async def play(request: web.Request) -> web.StreamResponse:
        return await carry(request, server.native, site.as_seen_by(request))

    guesses = server.guessing.codes

    def code_in(request: web.Request) -> str:
        try:
            guesses.check(request.remote or "", code := request.match_info["code"][:200])
        except RefusedError as error:
            refusal = msgspec.json.encode({"reasonKey": error.reason}).decode()
            raise web.HTTPTooManyRequests(
                text=refusal, content_type="application/json", headers={"Retry-After": "1"}
            ) from None
        return code

    async def room(request: web.Request) -> web.Response:
        code = code_in(request)
        try:
            if here := server.tournaments.get(code) or server.rooms.get(code):
                found: Location | None = Location(site.as_seen_by(request), here.facts())
            else:
                found = await _locate(cluster, code)
        except RefusedError as error:
            return web.json_response({"reasonKey": error.reason}, status=503)
        if found and found.facts:
            return web.json_response(msgspec.to_builtins(found.facts) | {"url": found.url})
        guesses.note_wrong(request.remote or "", code)
        return web.json_response({"reasonKey": "ERR_ROOM_NOT_FOUND"}, status=404)

    drawing_allowance = Allowance(QR_CODES)

    @functools.lru_cache(256)
    def drawn(link: str) -> bytes:
        if not drawing_allowance.spend(time.monotonic()):
            raise web.HTTPTooManyRequests
        drawing = io.BytesIO()
        segno.make_qr(link, mask=2).save(drawing, "svg", border=2, light="#fff", omitsize=True)
        return drawing.getvalue()

    async def qr(request: web.Request) -> web.Response:
        code = code_in(request)
        if not (server.tournaments.get(code) or server.rooms.get(code) or cluster.url):
            guesses.note_wrong(request.remote or "", code)
            raise web.HTTPNotFound
        # It draws whatever password it is given, and so gives none away.
        password = request.query.get("key", "")[:LONGEST_PASSWORD]
        link = room_link(server.controls.news.site or site.as_seen_by(request), code, password)
        return web.Response(body=drawn(link), content_type="image/svg+xml")

    async def test_qr(request: web.Request) -> web.Response:
        link = f"{server.controls.news.site or site.as_seen_by(request)}/?check"
        return web.Response(body=drawn(link), content_type="image/svg+xml")

    async def mod_file(request: web.Request) -> web.StreamResponse:
        file = server.services.modes.files.get(digest := request.match_info["digest"])
        if not file and studio.runtime.bundle:
            with contextlib.suppress(RefusedError):
                file = await studio.database.run(authors.file_of, digest)
        if not file:
            raise web.HTTPNotFound
        return await bodies.send(request, file.data, file.content_type, bodies.FOREVER)

    async def short_link(request: web.Request) -> web.Response:
        """HOST/CODE, as the desktop game takes it. The page says if there is no such room."""
        raise web.HTTPFound(room_link("", request.match_info["code"], request.query.get("key", "")))

    async def health(request: web.Request) -> web.Response:
        if cluster.draining:
            return web.json_response({"status": "draining"}, status=503)
        return web.json_response({"status": "ok"})

    reading_allowance, reading = Allowance(READINGS), b""

    async def measurements(request: web.Request) -> web.Response:
        nonlocal reading
        kind, _, password = request.headers.get("Authorization", "").partition(" ")
        try:
            if kind.lower() != "bearer":
                raise RefusedError("ERR_PERMISSION_DENY")
            # It is counted apart, or a monitor with last week's password would lock the host out.
            caller = caller_of(request)
            server.password.check(password, caller._replace(address=f"{caller.address} /metrics"))
        except RefusedError:
            raise web.HTTPUnauthorized(
                headers={"WWW-Authenticate": "Bearer"},
                text="Give the admin password, as in Authorization: Bearer PASSWORD",
            ) from None
        if reading_allowance.spend(time.monotonic()):
            reading = metrics.text()
        return web.Response(body=reading, headers={"Content-Type": CONTENT_TYPE_LATEST})

    application = web.Application(middlewares=[_rationing(), _alerting(pacer), trusting(proxies)])
    application.on_response_prepare.append(functools.partial(_add_headers, bool(cluster.url)))
    add = application.router.add_get
    add("/", front)
    add("/host", _file("web/host.html"))
    add("/screen", _file("web/screen.html"))
    add("/studio", _file("web/studio.html"))
    application.add_routes(studio_routes(server, studio))
    add("/reach", reach)
    add("/qr/check", test_qr)
    add("/healthz", health)
    add("/metrics", measurements)
    add("/play", play)
    boom_cars = BoomCarRoute(server.boom_car, server.sessions.most)
    application.router.add_route("*", "/socket.io/", boom_cars.handle)
    application.on_cleanup.append(boom_cars.close)
    add("/rooms/{code}", room)
    add("/files/{digest}", mod_file)
    add(f"/qr/{{code:{CODE_PATTERN}}}.svg", qr)
    add("/locales/index.json", _unchanging("index.json", msgspec.json.encode(names_of(languages))))
    for code, texts in languages.items():
        add(f"/locales/{code}.json", _unchanging("texts.json", msgspec.json.encode(texts)))
    for pattern in _SERVED:
        for path in assets.FOLDER.glob(pattern):
            name = path.relative_to(assets.FOLDER).as_posix()
            add(f"/{name}", _file(name))
    add(f"/{{code:{CODE_PATTERN}}}", short_link)
    return application


def _is_for_a_pipe(request: web.Request) -> bool:
    upgrades = request.headers.get("Upgrade", "").lower() == "websocket"
    return upgrades and request.path in ("/", "/play", "/studio/tab")


def _alerting(pacer: Pacer) -> Middleware:
    @web.middleware
    async def alert(request: web.Request, handler: Handler) -> web.StreamResponse:
        """A pipe lasts as long as a game, and needs no task to run."""
        with contextlib.nullcontext() if _is_for_a_pipe(request) else pacer.serving():
            return await handler(request)

    return alert


def _rationing() -> Middleware:
    allowances: WeakKeyDictionary[asyncio.Transport, Allowance] = WeakKeyDictionary()

    @web.middleware
    async def ration(request: web.Request, handler: Handler) -> web.StreamResponse:
        """A request counts as one of its connection's messages."""
        if not (transport := request.transport) or transport.is_closing():
            raise web.HTTPTooManyRequests
        if not allowances.setdefault(transport, Allowance(MESSAGES)).spend(time.monotonic()):
            drops["flood"] += 1
            transport.abort()
            raise web.HTTPTooManyRequests
        return await handler(request)

    return ration


async def _locate(cluster: Cluster, code: str) -> Location | None:
    """A room that was made a moment ago is still only a reserved code."""
    for pause in (0, 0.2):
        await asyncio.sleep(pause)
        answer: asyncio.Queue[Location | RefusedError | None] = asyncio.Queue()
        cluster.locate(code, answer.put_nowait, answer.put_nowait)
        if isinstance(found := await answer.get(), RefusedError):
            raise found
        if not found or found.facts:
            return found
    return None


def _file(name: str) -> Handler:
    return _unchanging(name, (assets.FOLDER / name).read_bytes())


def _unchanging(name: str, data: bytes) -> Handler:
    """From memory, so that no request waits for the disk. The types are Python's own table, since
    the Windows registry may call JavaScript plain text."""
    file = bodies.Unchanging(_TYPES.guess_type(name)[0], data)

    async def serve(request: web.Request) -> web.Response:
        return file.respond(request)

    return serve


_TYPES = mimetypes.MimeTypes()


async def _add_headers(clustered: bool, request: web.Request, response: web.StreamResponse) -> None:
    host = "".join(each for each in request.host[:200] if each.isascii() and each not in " ;,'")
    sockets = "ws: wss:" if clustered else f"ws://{host} wss://{host}"  # any node may have the room
    policy = POLICY.format(sockets=sockets) + (EDITORS_POLICY if request.path == "/studio" else "")
    response.headers.setdefault("Content-Security-Policy", policy)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Cache-Control", "no-cache")
