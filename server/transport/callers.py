"""Tells from a request whether it comes from the server's own machine, or from another's page."""

import ipaddress

from aiohttp import web

from server.transport.ports import Caller, Origin


def is_forwarded(request: web.Request) -> bool:
    return "X-Forwarded-For" in request.headers or "Forwarded" in request.headers


def caller_of(request: web.Request) -> Caller:
    address, page = request.remote or "", request.headers.get("Origin")
    if page is not None and page.partition("://")[2].lower() != request.host.lower():
        return Caller(address, Origin.OTHER_SITE)
    if is_forwarded(request) or address != request.get_extra_info("sockname", [None])[0]:
        return Caller(address)
    if page is None:
        return Caller(address, Origin.OWN_PROGRAM)
    return Caller(address, Origin.OWN_PAGE if _needs_no_dns(request) else Origin.ELSEWHERE)


def _needs_no_dns(request: web.Request) -> bool:
    """Any site can point a name of its own at this machine, and then pass for our page."""
    try:
        return (host := request.url.host) == "localhost" or bool(ipaddress.ip_address(host or ""))
    except ValueError:
        return False
