"""This server's web address, for links and QR codes."""

import contextlib
import io
from dataclasses import dataclass
from typing import TextIO

import segno
from aiohttp import web

from netcode.protocol.commands import room_link
from server.web.forwarding import address_of


@dataclass
class Site:
    public_url: str | None
    address: str  # HOST:PORT on the likeliest network, which can change

    @property
    def url(self) -> str:
        return (self.public_url or f"http://{self.address}").rstrip("/")

    def as_seen_by(self, request: web.Request) -> str:
        """The way that a client came works for its neighbours too, unless that is loopback."""
        if not self.public_url and len(request.host) < 200:
            with contextlib.suppress(ValueError):
                address = address_of(host := request.url.host)
                if not (host == "localhost" or (address and address.is_loopback)):
                    return str(request.url.origin())
        return self.url


def greet(
    output: TextIO, site: Site, addresses: list[str], join_password: str, ways_in: list[str]
) -> None:
    """The class may be looking, so this holds no admin password. It is written as text, and not
    as bytes, which a Windows console would read in its own code page."""
    drawing, encoding = io.StringIO(), output.encoding
    # Half blocks make it half the size, but need a terminal that speaks UTF-8.
    code = segno.make_qr(room_link(site.url, "", join_password))
    code.terminal(drawing, border=2, compact=encoding.lower() == "utf-8")
    desktop = "\n  or, on another network, NAME@".join(addresses)
    lines = (
        f"{drawing.getvalue()}Eraser is open. On a phone, scan this or open {site.url}",
        f"The desktop game joins with NAME@{desktop}",
        join_password and f"The join password, which the console can change: {join_password}",
        f"The host's console is at {site.url}/host",
        *ways_in,
    )
    text = "\n".join(filter(None, lines)).encode(encoding, "replace").decode(encoding)
    print(text, file=output, flush=True)
