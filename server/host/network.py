"""The link that the server hands out, and the host's check of whether phones can reach it."""

import re

from netcode.protocol.notices import Reach
from server.host.controls import HostControls
from server.refusal import RefusedError

_LINK = re.compile(r"(?:(https?)://)?([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?(?:[/?#].*)?")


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
        link = _LINK.fullmatch(typed := typed.strip().lower())
        if typed and not (link and (link[1] or "." in link[2])):
            raise RefusedError("ERR_BAD_LINK")
        scheme = link and (link[1] or ("http" if link[3] else "https"))
        self._picked = f"{scheme}://{link[2]}{link[3] or ''}" if link else ""
        self._tell()

    def note_page(self) -> None:
        self._page_came, self._round_trip = True, None

    def note_socket(self, round_trip: int) -> None:
        self._round_trip = round_trip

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
