"""The HTTP routes."""

import functools
import io
import mimetypes
import time
from collections.abc import Awaitable, Callable

import msgspec
import segno
from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

import assets
from netcode.commands import room_link
from netcode.plan import CODE_PATTERN
from server.hall import Hall
from server.limits import Allowance, Rate
from server.web.metrics import Metrics
from server.web.site import Site
from server.web.socket_io import SocketIo
from server.web.websocket import carry

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]
QR_CODES = Rate(10, 50)  # new ones, from everyone together: each takes a few milliseconds
# Safari does not count a page's own WebSocket as 'self', so that is named for each request.
POLICY = (
    "default-src 'self'; connect-src 'self' ws://{host} wss://{host}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_SERVED = ("web/*.css", "web/*.js", "web/*.svg", "locales/*.json", "sounds/*.wav", "palette.json")


def make_application(hall: Hall, site: Site, metrics: Metrics) -> web.Application:
    front_page = _file("web/index.html")

    async def front(request: web.Request) -> web.StreamResponse:
        if request.headers.get("Upgrade", "").lower() == "websocket":
            return await carry(request, hall.ball_game, site.as_seen_by(request))
        return await front_page(request)

    async def play(request: web.Request) -> web.StreamResponse:
        return await carry(request, hall.native, site.as_seen_by(request))

    async def room(request: web.Request) -> web.Response:
        code = request.match_info["code"]
        if found := hall.programme.get(code) or hall.rooms.get(code):
            return web.json_response(msgspec.to_builtins(found.facts()))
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
        if not (hall.programme.get(code := request.match_info["code"]) or hall.rooms.get(code)):
            raise web.HTTPNotFound
        link = room_link(site.as_seen_by(request), code)
        return web.Response(body=drawn(link), content_type="image/svg+xml")

    async def health(request: web.Request) -> web.Response:
        return web.json_response({"status": "ok"})

    async def measurements(request: web.Request) -> web.Response:
        headers = {"Content-Type": CONTENT_TYPE_LATEST}
        return web.Response(body=generate_latest(metrics.registry), headers=headers)

    application = web.Application()
    application.on_response_prepare.append(_add_headers)
    add = application.router.add_get
    add("/", front)
    add("/host", _file("web/host.html"))
    add("/screen", _file("web/screen.html"))
    add("/healthz", health)
    add("/metrics", measurements)
    add("/play", play)
    socket_io = SocketIo(hall.boom_car, hall.guests.most)
    application.router.add_route("*", "/socket.io/", socket_io.handle)
    application.on_cleanup.append(socket_io.close)
    add("/rooms/{code}", room)
    add(f"/qr/{{code:{CODE_PATTERN}}}.svg", qr)
    for pattern in _SERVED:
        for path in assets.FOLDER.glob(pattern):
            name = path.relative_to(assets.FOLDER).as_posix()
            add(f"/{name}", _file(name))
    return application


def _file(name: str) -> Handler:
    """From memory, so that no request waits for the disk. The types are Python's own table, since
    the Windows registry may call JavaScript plain text."""
    body, kind = (assets.FOLDER / name).read_bytes(), _TYPES.guess_type(name)[0]

    async def serve(request: web.Request) -> web.Response:
        return web.Response(body=body, content_type=kind)

    return serve


_TYPES = mimetypes.MimeTypes()


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    host = "".join(each for each in request.host[:200] if each.isascii() and each not in " ;,'")
    response.headers["Content-Security-Policy"] = POLICY.format(host=host)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cache-Control"] = "no-cache"
