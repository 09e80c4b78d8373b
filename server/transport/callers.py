"""Who a request is from, as far as it says."""

from aiohttp import web

from server.transport.ports import Caller


def caller_of(request: web.Request) -> Caller:
    page = request.headers.get("Origin")
    is_ours = page is None or page.partition("://")[2].lower() == request.host.lower()
    return Caller(request.remote or "", not is_ours)
