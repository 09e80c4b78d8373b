"""A client's choice between UDP and the WebSocket. The server answers the way the inputs come."""

import math

from netcode.basics import WireError
from netcode.transport import auth

SILENCE_SECONDS = 0.7  # UDP that has been quiet for this long is given up
PROBE_SECONDS = 0.25
RETRY_SECONDS = 10.0  # a path that passes probes but not snapshots must not be tried too often


class Fallback:
    def __init__(self, session: int, key: bytes) -> None:
        self.on_udp = False
        self._name, self._key = auth.name_of(session), auth.Key(key)
        self._cookie = bytes(auth.COOKIE_BYTES)
        self._counter = self._answered = 0
        self._heard_at = self._probe_at = self._sent_at = -math.inf

    def begin(self) -> None:
        """With each match: between two, nothing keeps a path open."""
        self.on_udp, self._probe_at = False, -math.inf

    def datagram_for(self, now: float, inputs: bytes) -> bytes | None:
        """What to send by UDP: the inputs if `on_udp` is true afterwards, or else maybe a probe."""
        if now - self._sent_at > SILENCE_SECONDS / 2:
            self._heard_at = now  # the silence was our own
        self._sent_at = now
        if self.on_udp and now - self._heard_at > SILENCE_SECONDS:
            self.on_udp, self._probe_at = False, now + RETRY_SECONDS
        if not self.on_udp:
            if now < self._probe_at:
                return None
            self._probe_at, inputs = now + PROBE_SECONDS, b""
        self._counter += 1
        header = auth.CLIENT_HEADER.pack(self._name, self._counter, self._cookie)
        return self._key.seal(header + inputs)

    def open(self, now: float, datagram: bytes) -> bytes | None:
        """The snapshot in a datagram, if that is what it holds."""
        message = self._key.unseal(datagram)
        kind, body = message[:1], message[1:]
        if kind == auth.SNAPSHOT:
            return body
        if kind != auth.CHALLENGE or len(body) != auth.CHALLENGE_BODY.size:
            raise WireError("not a datagram for a client")
        counter, cookie = auth.CHALLENGE_BODY.unpack(body)
        if counter > self._answered:
            self._answered, self._cookie = counter, cookie
            if not self.on_udp:
                self.on_udp, self._heard_at = True, now
        return None

    def fresh_snapshot_came(self, now: float) -> None:
        """Only a fresh one shows that the path works: anyone can replay an old one."""
        self._heard_at = now
