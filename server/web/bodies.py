"""Bodies that a browser can keep, and large ones in both directions."""

import hashlib
import io
from collections.abc import Mapping
from typing import IO

from aiohttp import web

from server.refusal import RefusedError
from server.transport.listener import widen

PIECE = 32 << 10
FOREVER = {"Cache-Control": "public, max-age=31536000, immutable"}


class Unchanging:
    """A browser that has it already is told so, and is not sent it again."""

    def __init__(self, content_type: str | None, body: bytes) -> None:
        self._content_type, self._body = content_type, body
        self._headers = {"ETag": f'"{hashlib.sha256(body).hexdigest()[:16]}"'}

    def respond(self, request: web.Request) -> web.Response:
        if request.headers.get("If-None-Match") == self._headers["ETag"]:
            return web.Response(status=304, headers=self._headers)
        return web.Response(body=self._body, content_type=self._content_type, headers=self._headers)


async def send(
    request: web.Request, body: bytes | IO[bytes], content_type: str, headers: Mapping[str, str]
) -> web.StreamResponse:
    """Piece by piece, so that a slow link is not taken for a client that has stopped reading."""
    file = io.BytesIO(body) if isinstance(body, bytes) else body
    response = web.StreamResponse(headers={"Content-Type": content_type, **headers})
    response.content_length = file.seek(0, io.SEEK_END)
    file.seek(0)
    try:
        await response.prepare(request)
        while request.method != "HEAD" and (piece := file.read(PIECE)):
            await response.write(piece)
    except ConnectionError:
        pass  # They have gone.
    return response


async def receive(request: web.Request, most: int) -> bytes:
    """Only for someone who has signed in."""
    widen(request.transport)
    if (size := request.content_length or 0) > most or "Content-Encoding" in request.headers:
        raise RefusedError("ERR_TOO_LARGE", most=max(1, most // 1_000_000))
    try:
        return await request.content.readexactly(size)
    except (ConnectionError, EOFError):
        raise web.HTTPBadRequest from None
