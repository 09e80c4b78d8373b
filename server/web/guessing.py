"""Limits guessing at room codes over HTTP, without shutting out a hall that shares one address."""

import functools
import time
from collections.abc import Iterable

from game.names import could_be_drawn, tidy_code
from server.core import GameServer
from server.rooms.seat import Occupant
from server.transport.limits import WRONG_CODES, WRONG_CODES_FROM_EVERYWHERE, Allowance

REMEMBERED_ADDRESSES = 10_000


class Guesses:
    """An address that has used up its wrong codes is told only of rooms that it already knows."""

    def __init__(self, server: GameServer) -> None:
        self._server = server
        self._everyone = Allowance(WRONG_CODES_FROM_EVERYWHERE)
        self._allowance_of = functools.lru_cache(REMEMBERED_ADDRESSES)(
            lambda _: Allowance(WRONG_CODES)
        )

    def may_ask(self, address: str, code: str) -> bool:
        now = time.monotonic()
        allowances = self._allowance_of(address), self._everyone
        return all(each.has(now) for each in allowances) or self._is_no_secret(address, code)

    def note_wrong(self, address: str) -> None:
        for each in self._allowance_of(address), self._everyone:
            each.spend(time.monotonic())

    def _is_no_secret(self, address: str, code: str) -> bool:
        """Its code was not drawn at random, or someone from this address is in it."""
        server = self._server
        if tournament := server.tournaments.get(code):
            inside: Iterable[Occupant] = server.placement.followers(tournament)
        elif room := server.rooms.get(code):
            inside = room.occupants
        else:
            return False
        return not could_be_drawn(tidy_code(code)) or any(
            each.address == address for each in inside
        )
