"""Who is here, and the tokens that bring a dropped guest back to their seat."""

import hashlib
import logging
import secrets
from collections.abc import Iterator

from netcode.protocol.messages import SEAT_SECONDS
from netcode.protocol.notices import Refusal
from server.refusal import RefusedError
from server.sessions.session import Guest, Wire
from server.timers import Timers

log = logging.getLogger(__name__)
AWAY_SECONDS = 5  # longer than a reload takes


class Guests:
    def __init__(self, timers: Timers, most: int, node: str | None) -> None:
        """In a cluster a token ends with its `node`, so any other can send its holder there."""
        self._suffix = f"@{node}" if node else ""
        self._timers, self.most = timers, most
        self._by_key: dict[str, Guest] = {}
        self._dropped: dict[Guest, None] = {}  # longest gone first

    def __len__(self) -> int:
        return len(self._by_key)

    def __iter__(self) -> Iterator[Guest]:
        return iter(list(self._by_key.values()))

    def admit(self, name: str, wire: Wire, address: str) -> tuple[Guest, str]:
        """The new guest, and their token."""
        if len(self) >= self.most:
            if not (gone := next((each for each in self._dropped if not each.entrant), None)):
                raise RefusedError("ERR_OVER_CLIENT_AMOUNT")
            self.dismiss(gone)
        token = secrets.token_urlsafe(16) + self._suffix
        guest = self._by_key[_digest(token)] = Guest(name, wire, _digest(token), address)
        return guest, token

    def await_return(self, name: str, key: str) -> Guest:
        """Someone whose token is from before a restart."""
        guest = self._by_key[key] = Guest(name, None, key, away=True)
        self.drop(guest)
        return guest

    def resume(self, token: str, wire: Wire, address: str) -> Guest:
        if not (guest := self._by_key.get(_digest(token))):
            raise RefusedError("ERR_SEAT_NOT_FOUND")
        guest.tell(Refusal("ERR_SEAT_MOVED", final=True))
        self._stop_waiting_for(guest)
        guest.wire = None  # the old one is gone, and the new one is not ready for news
        guest.mark_away(False)
        guest.wire, guest.address = wire, address
        if guest.seat:
            log.info("%s is back", guest.seat.name)
        return guest

    def drop(self, guest: Guest) -> None:
        """Their life goes on, unsteered, while the seat waits for them."""
        guest.wire = None
        self._dropped[guest] = None
        guest.timers = [
            self._timers.after(AWAY_SECONDS, lambda: guest.mark_away(True)),
            self._timers.after(SEAT_SECONDS, lambda: self._give_up_on(guest)),
        ]
        if guest.seat:
            log.info("%s dropped; the seat is kept", guest.seat.name)

    def dismiss(self, guest: Guest) -> None:
        self._stop_waiting_for(guest)
        guest.wire = None
        guest.leave_event()
        guest.leave_room()
        self._by_key.pop(guest.key, None)

    def _give_up_on(self, guest: Guest) -> None:
        """A phone may sleep through a whole round, so an event's entrant is waited for."""
        if guest.entrant:
            guest.timers = [self._timers.after(SEAT_SECONDS, lambda: self._give_up_on(guest))]
        else:
            self.dismiss(guest)

    def _stop_waiting_for(self, guest: Guest) -> None:
        self._dropped.pop(guest, None)
        while guest.timers:
            guest.timers.pop().cancel()


def _digest(token: str) -> str:
    """Only this is kept, so neither a stored file nor a lookup's timing gives a token away."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
