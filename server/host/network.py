"""The link that the server hands out, and the host's check of whether phones can reach it."""

import re
from urllib.parse import urlsplit

from netcode.protocol.notices import Reach
from server.host.controls import HostControls
from server.refusal import RefusedError
from server.transport.ports import is_loopback

LAST_PORT = 65535

_LINK = re.compile(r"(?:(https?)://)?(\w[\w.-]*|\[[0-9a-f:]+\])(:\d{1,5})?(?:[/?#].*)?", re.ASCII)


class Network:
    def __init__(self, controls: HostControls, port: int) -> None:
        self.local_link = ""
        self.firewall_rules: tuple[str, ...] = ()
        self._controls, self._port = controls, port
        self._sites: tuple[str, ...] = ()
        self._picked = ""
        self._has_moved = False  # Pages that are open may still show the first link.
        self._page_came = False
        self._round_trip: int | None = None

    def follow(self, sites: tuple[str, ...]) -> None:
        """The links on this machine's networks, the likeliest first."""
        if self._picked in self._sites and self._picked not in sites:
            self._picked = ""
        self._has_moved |= bool(self._sites) and sites[:1] != self._sites[:1]
        self._sites = sites
        self._tell()

    def pick(self, typed: str) -> None:
        """One of those, or a tunnel's link as it was pasted. With no text, the likeliest."""
        typed = typed.replace("|", " ").strip().lower()  # cloudflared draws a box around it.
        link = _LINK.fullmatch(typed)
        if typed and not (link and (link[1] or "." in link[2])):
            raise RefusedError("ERR_BAD_LINK")
        if link and link[3] and int(link[3][1:]) > LAST_PORT:
            raise RefusedError("ERR_BAD_LINK")
        scheme = link and (link[1] or ("http" if link[3] else "https"))
        self._picked = f"{scheme}://{link[2]}{link[3] or ''}" if link else ""
        self._tell()

    def note_visit(self, address: str, round_trip: int | None) -> None:
        """With no round trip, the page has come and its socket has not. A browser on this very
        machine proves nothing, unless it has come by a tunnel."""
        is_own = is_loopback(address) or any(urlsplit(s).hostname == address for s in self._sites)
        if not is_own or self._picked not in ("", *self._sites):
            self._page_came, self._round_trip = True, round_trip

    def report(self) -> Reach:
        return Reach(
            self._sites,
            self._picked,
            self.local_link,
            self._port,
            self.firewall_rules,
            self._page_came,
            self._round_trip,
        )

    def _tell(self) -> None:
        site = self._picked or (self._sites[0] if self._has_moved else "")
        if site != self._controls.news.site:
            self._page_came, self._round_trip = False, None  # That was of the old link.
            self._controls.tell(site=site)
