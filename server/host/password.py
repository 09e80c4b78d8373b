"""The admin password, and a limit on guessing it."""

import hashlib
import hmac
import logging
import secrets
from collections import Counter
from collections.abc import Iterable

from game.engine.ecs.timers import Timers
from server.host.preferences import HostFile
from server.refusal import RefusedError
from server.transport.ports import Caller

log = logging.getLogger(__name__)
TRIES, TRIES_FROM_EVERYWHERE, TRY_SECONDS = 5, 100, 60
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def make_password() -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(3))


class Password:
    """Tries are counted so that nobody can use up the host's."""

    def __init__(self, password: str, file: HostFile, timers: Timers) -> None:
        self._digest, self._file, self._timers = _digest(password), file, timers
        self.secrets = {file.values.secret}  # that sign passes: in a cluster, every node's
        self._failures: Counter[object] = Counter()  # in the last minute

    def check(self, attempt: str, caller: Caller) -> None:
        limits: dict[object, int] = {caller.host_pass or caller: TRIES}
        if not caller.host_pass:
            limits[caller.is_another_site] = TRIES_FROM_EVERYWHERE
        if any(self._failures[counter] >= most for counter, most in limits.items()):
            raise RefusedError("ERR_PERMISSION_DENY", wait=TRY_SECONDS)
        if not hmac.compare_digest(_digest(attempt), self._digest):
            self._failures.update(limits.keys())
            self._timers.after(TRY_SECONDS, lambda: self._forgive(limits.keys()))
            log.warning("A wrong admin password came from %s", caller.address)
            raise RefusedError("ERR_PERMISSION_DENY")

    def make_pass(self) -> str:
        """What a browser shows later, as proof that it is the host's. It is no login."""
        return _signed(secrets.token_hex(8), self._file.values.secret)

    def keep_passes(self) -> None:
        """Saves the secret that signs them, which may be new."""
        self._file.save_soon()

    def is_a_pass(self, text: str) -> bool:
        true_ones = (_signed(text.partition(".")[0], secret) for secret in self.secrets)
        return any(hmac.compare_digest(_digest(text), _digest(each)) for each in true_ones)

    def _forgive(self, counters: Iterable[object]) -> None:
        self._failures -= Counter(counters)


def _signed(number: str, secret: str) -> str:
    return f"{number}.{hmac.digest(secret.encode(), _digest(number), 'sha256').hex()}"


def _digest(password: str) -> bytes:
    """Of equal length, so that the comparison does not give the password's length away."""
    return hashlib.sha256(password.strip().encode(errors="replace")).digest()
