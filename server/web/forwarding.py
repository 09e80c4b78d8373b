"""Who a request is from, when a proxy has passed it on."""

import ipaddress
from collections.abc import Iterable

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

IpAddress = ipaddress.IPv4Address | ipaddress.IPv6Address


def address_of(text: str | None) -> IpAddress | None:
    try:
        return ipaddress.ip_address((text or "").strip().removeprefix("::ffff:"))
    except ValueError:
        return None


def trusting(proxies: Iterable[str]) -> Middleware:
    networks = [ipaddress.ip_network(proxy.strip(), strict=False) for proxy in proxies]

    def is_proxy(address: IpAddress | None) -> bool:
        return address is not None and any(address in network for network in networks)

    @web.middleware
    async def unwrap(request: web.Request, handler: Handler) -> web.StreamResponse:
        """Each proxy adds to the right, so what is left of a stranger is their own word."""
        if is_proxy(address_of(request.remote)) and "X-Forwarded-For" in request.headers:
            hops = map(
                address_of, ",".join(request.headers.getall("X-Forwarded-For")).split(",")[::-1]
            )
            client = next((hop for hop in hops if not is_proxy(hop)), None)
            scheme = "https" if request.headers.get("X-Forwarded-Proto") == "https" else "http"
            request = request.clone(remote=str(client or request.remote), scheme=scheme)
        return await handler(request)

    return unwrap
