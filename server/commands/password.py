"""The admin password, and a limit on guessing it."""

import hashlib
import hmac
import logging
import secrets
from collections import Counter

from game.engine.ecs.timers import Timers
from server.refusal import RefusedError

log = logging.getLogger(__name__)
VARIABLE = "ERASER_ADMIN_PASSWORD"
TRIES, TRIES_FROM_EVERYWHERE, TRY_SECONDS = 5, 100, 60
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def make_password() -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(3))


class Password:
    def __init__(self, password: str, timers: Timers) -> None:
        self._digest, self._timers = _digest(password), timers
        self._failures: Counter[str] = Counter()  # by address, in the last minute

    def check(self, attempt: str, address: str) -> None:
        if self._failures[address] >= TRIES or self._failures.total() >= TRIES_FROM_EVERYWHERE:
            raise RefusedError("ERR_PERMISSION_DENY", wait=TRY_SECONDS)
        if not hmac.compare_digest(_digest(attempt), self._digest):
            self._failures[address] += 1
            self._timers.after(TRY_SECONDS, lambda: self._forgive(address))
            log.warning("A wrong admin password came from %s", address)
            raise RefusedError("ERR_PERMISSION_DENY")

    def _forgive(self, address: str) -> None:
        self._failures -= Counter([address])


def _digest(password: str) -> bytes:
    """Of equal length, so that the comparison does not give the password's length away."""
    return hashlib.sha256(password.strip().encode(errors="replace")).digest()
