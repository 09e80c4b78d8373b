"""What is kept in Redis. Each exchange is one script, and so is atomic.

eraser:2:node:URL     a node's report; expires        eraser:2:nodes    the URLs to look for
eraser:2:code:CODE    URL, claim and facts; expires
eraser:2:shared       what holds on every node        eraser:2:edition  when that last changed
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

import msgspec
import redis.asyncio

from netcode.protocol.notices import RoomFacts
from server.cluster.interface import Location
from server.refusal import RefusedError

EXPIRY_SECONDS, PATIENCE_SECONDS = 10, 2
KEPT_SECONDS = 120  # as long as an event's entrants wait for its node to restart
Failure = (redis.RedisError, OSError, TimeoutError, msgspec.MsgspecError)

_ANNOUNCE = """
local prefix, url, report, expiry, kept = 'eraser:2:', ARGV[1], ARGV[2], ARGV[3], ARGV[6]
local own, lost, reports = url .. ' ', {}, {}
local rank = {idle = 1, hosted = 2, kept = 3}
local was_known = redis.call('EXISTS', prefix .. 'node:' .. url)
local function is_own(entry) return entry:sub(1, #own) == own end
for code, entry in pairs(cjson.decode(ARGV[4])) do
    local key = prefix .. 'code:' .. code
    local held, claim = redis.call('GET', key), entry:match('^%S+')
    if not held or is_own(held) or (rank[held:match(' (%S+)')] or 3) < (rank[claim] or 0) then
        redis.call('SET', key, own .. entry, 'EX', claim == 'kept' and kept or expiry)
    else
        lost[#lost + 1] = code
    end
end
for _, code in ipairs(cjson.decode(ARGV[5])) do
    local key = prefix .. 'code:' .. code
    if is_own(redis.call('GET', key) or '') then redis.call('DEL', key) end
end
if report == '' then
    redis.call('DEL', prefix .. 'node:' .. url)
else
    redis.call('SET', prefix .. 'node:' .. url, report, 'EX', expiry)
    redis.call('SADD', prefix .. 'nodes', url)
end
for _, node in ipairs(ARGV[7] == '1' and redis.call('SMEMBERS', prefix .. 'nodes') or {}) do
    local theirs = redis.call('GET', prefix .. 'node:' .. node)
    if theirs then
        reports[#reports + 1] = theirs
    else
        redis.call('SREM', prefix .. 'nodes', node)
    end
end
return {table.concat(lost, ' '), '[' .. table.concat(reports, ',') .. ']', was_known}
"""
_READ = """
local edition = redis.call('GET', 'eraser:2:edition') or ''
if edition ~= '' and edition == ARGV[1] then return false end
return {edition, redis.call('HGETALL', 'eraser:2:shared')}
"""
_WRITE = """
for name, fact in pairs(cjson.decode(ARGV[1])) do
    redis.call('HSET', 'eraser:2:shared', name, fact)
end
for _, name in ipairs(cjson.decode(ARGV[2])) do redis.call('HDEL', 'eraser:2:shared', name) end
redis.call('SET', 'eraser:2:edition', table.concat(redis.call('TIME'), '.'))
"""


class Claim(StrEnum):
    """A code goes to whoever asks first. Several nodes may have the same event, and there a claim
    takes it from any that is listed before it."""

    IDLE = "idle"
    HOSTED = "hosted"  # an admin has it open
    KEPT = "kept"  # it has entrants, so the claim outlasts a restart of the node
    ROOM = "room"
    RESERVED = "reserved"


Claims = dict[str, tuple[Claim, RoomFacts | None]]


class Report(msgspec.Struct):
    url: str
    load: int
    draining: bool
    rooms: list[RoomFacts]  # the public ones
    events: list[RoomFacts]
    featured_at: float


class News(NamedTuple):
    lost: set[str]  # the codes that another node holds
    others: list[Report]
    was_known: bool  # Redis still had this node's last report


class Directory:
    def __init__(self, redis_url: str, own_url: str) -> None:
        self._url = own_url
        self._edition = b""
        self._redis = redis.asyncio.Redis.from_url(
            redis_url, socket_timeout=PATIENCE_SECONDS, socket_connect_timeout=PATIENCE_SECONDS
        )
        scripts = map(self._redis.register_script, (_ANNOUNCE, _READ, _WRITE))
        self._announce, self._read, self._write = scripts

    async def announce(
        self,
        report: Report | None,
        claims: Claims,
        released: Iterable[str],
        read_others: bool = False,
    ) -> News:
        """With no report, this node goes."""
        encode = msgspec.json.encode
        entries = {code: f"{claim} {encode(f).decode()}" for code, (claim, f) in claims.items()}
        arguments = encode(report) if report else b"", EXPIRY_SECONDS, encode(entries)
        lost, reports, was_known = await self._announce(
            args=[self._url, *arguments, encode(list(released)), KEPT_SECONDS, int(read_others)]
        )
        nodes = msgspec.json.decode(reports, type=list[Report])
        others = [node for node in nodes if node.url != self._url]
        return News(set(lost.decode().split()), others, bool(was_known))

    async def locate(self, code: str) -> Location | None:
        if not isinstance(entry := await self._redis.get(f"eraser:2:code:{code}"), bytes):
            return None
        url, claim, facts = entry.decode().split(" ", 2)
        if claim == Claim.KEPT and not await self._redis.exists(f"eraser:2:node:{url}"):
            raise RefusedError("ERR_NODE_AWAY")
        return Location(url, msgspec.json.decode(facts, type=RoomFacts | None))

    async def read_shared(self) -> dict[str, bytes] | None:
        """Every shared fact by name, unless none has changed since the last time."""
        if not (answer := await self._read(args=[self._edition])):
            return None
        self._edition, fields = answer
        return {name.decode(): fact for name, fact in zip(fields[::2], fields[1::2], strict=True)}

    async def write_shared(self, facts: dict[str, object], gone: list[str]) -> None:
        encoded = {name: msgspec.json.encode(fact).decode() for name, fact in facts.items()}
        await self._write(args=[msgspec.json.encode(encoded), msgspec.json.encode(gone)])

    async def close(self) -> None:
        await self._redis.aclose()
