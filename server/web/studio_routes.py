"""The Studio's routes, and the policy that makes its frame a sandbox."""

import base64
import hashlib

from aiohttp import web

import assets
from server.core import GameServer
from server.studio.studio import Studio
from server.transport.websocket import carry
from server.web import bodies
from server.web.studio_api import StudioApi

# The frame has no origin, so it has no storage. Its worker can load only what it is handed, and can
# open no connection. A worker that starts from a data: URL gets the same policy.
FRAME_POLICY = (
    "sandbox allow-scripts; default-src 'none'; worker-src data:; "
    "script-src 'sha256-{digest}' data: 'wasm-unsafe-eval'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
)


def studio_routes(server: GameServer, studio: Studio) -> list[web.RouteDef]:
    script = (assets.FOLDER / "web" / "sandbox" / "frame.js").read_text("utf-8")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()

    async def frame(request: web.Request) -> web.Response:
        policy = {"Content-Security-Policy": FRAME_POLICY.format(digest=digest)}
        page = f"<!doctype html><title>Sandbox</title><script>{script}</script>"
        return web.Response(text=page, content_type="text/html", headers=policy)

    async def state(request: web.Request) -> web.Response:
        bundle, is_open = studio.runtime.bundle, server.controls.preferences.studio
        return web.json_response({"open": is_open, "files": bundle and bundle.addresses})

    async def file(request: web.Request) -> web.StreamResponse:
        bundle = studio.runtime.bundle
        if not (found := bundle and bundle.files.get(request.match_info["address"])):
            raise web.HTTPNotFound
        headers = {"Content-Encoding": "gzip", **bodies.FOREVER}  # Every browser takes it.
        return await bodies.send(request, found.gzipped, found.content_type, headers)

    async def manual(request: web.Request) -> web.Response:
        if not (page := studio.runtime.manual.get(request.match_info["path"])):
            raise web.HTTPNotFound
        return bodies.Unchanging(*page).respond(request)

    async def tab(request: web.Request) -> web.StreamResponse:
        return await carry(request, server.studio, "")

    return [
        web.get("/studio/frame", frame),
        web.get("/studio/state", state),
        web.get("/studio/files/{address:.+}", file),
        web.get("/studio/docs/{path:.+}", manual),
        web.get("/studio/tab", tab),
        *StudioApi(server, studio).routes(),
    ]
