"""NAME@HOST:PORT, as people type it. A room's /CODE may follow, or its link be the place."""

import ipaddress
import re
import unicodedata
from typing import NamedTuple
from urllib.parse import unquote_plus

from game.client.problem import Problem
from game.common.labels import printable
from netcode.basics import DEFAULT_PORT

LONGEST_ADDRESS = 300
_WEB_PORTS = {"http": 80, "https": 443}
_PLACE = re.compile(
    r"(?:(?P<scheme>https?)://)?(?:\[(?P<v6>[^\]]+)\]|(?P<host>[\w.-]+))(?::(?P<port>[^/]*))?"
    r"(?:/(?:\?room=|rooms/)?(?P<code>[\w -]*))?"
)


class Address(NamedTuple):
    name: str
    host: str
    port: int
    scheme: str | None = None  # with one, the server is known to be ours
    code: str = ""  # of a room
    password: str = ""  # to join, from a link

    @property
    def person(self) -> str:
        return f"{self.name}@{self.place}"

    @property
    def url(self) -> str:
        return f"{self.scheme or 'http'}://{self.place}"

    @property
    def place(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def split_name(typed: str) -> tuple[str, str]:
    """At the last @, since a name may hold one and a host cannot."""
    at = max(typed.rfind("@"), typed.rfind("＠"))
    return (printable(typed[:at]), typed[at + 1 :]) if at >= 0 else ("", typed)


def parse_address(typed: str) -> Address:
    if len(typed) > LONGEST_ADDRESS:
        raise Problem("address.too_long", most=LONGEST_ADDRESS)
    name, place = split_name(typed)
    if not name:
        raise Problem("address.no_name")
    # NFKC turns full-width digits, dots and colons into plain ones.
    place = printable(unicodedata.normalize("NFKC", place)).replace("。", ".").lower()
    place = re.sub(r" ?: ?", ":", place)
    place, *password = re.split(r"/?[?&]key=", place, maxsplit=1)
    if not place:
        raise Problem("address.no_host")
    if _is_ipv6(place):
        return Address(name, place, DEFAULT_PORT)
    parts = _PLACE.fullmatch(place)
    if not parts or (parts["v6"] and not _is_ipv6(parts["v6"])):
        raise Problem("address.bad_host", host=place)
    port = parts["port"] or str(_WEB_PORTS.get(parts["scheme"], DEFAULT_PORT))
    if not (port.isdecimal() and 0 < int(port) <= 0xFFFF):
        raise Problem("address.bad_port", port=port)
    host, code = parts["v6"] or parts["host"], parts["code"] or ""
    return Address(name, host, int(port), parts["scheme"], code, unquote_plus("".join(password)))


def _is_ipv6(text: str) -> bool:
    try:
        ipaddress.IPv6Address(text)
    except ValueError:
        return False
    return True
