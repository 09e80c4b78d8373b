"""What is kept in Redis. Each exchange is one script, and so is atomic.

eraser:1:node:URL     a node's report; expires        eraser:1:nodes    the URLs to look for
eraser:1:code:CODE    URL, claim and facts; expires   eraser:1:boards   the boards' names
eraser:1:board:NAME   each name's best score          eraser:1:edition  when a board last changed
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

import msgspec
import redis.asyncio

from netcode.protocol.notices import RoomFacts
from server.cluster.interface import Location
from server.refusal import RefusedError
from server.storage.records import KEPT

EXPIRY_SECONDS, PATIENCE_SECONDS = 10, 2
KEPT_SECONDS = 120  # as long as an event's entrants wait for its node to restart
Failure = (redis.RedisError, OSError, TimeoutError, msgspec.MsgspecError)

_ANNOUNCE = """
local prefix, url, report, expiry, kept = 'eraser:1:', ARGV[1], ARGV[2], ARGV[3], ARGV[6]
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
_RANK = """
local prefix, boards, changes = 'eraser:1:', {}, 0
for board, scores in pairs(cjson.decode(ARGV[1])) do
    local key = prefix .. 'board:' .. board
    redis.call('SADD', prefix .. 'boards', board)
    for name, score in pairs(scores) do
        changes = changes + redis.call('ZADD', key, 'GT', 'CH', score, name)
    end
    redis.call('ZREMRANGEBYRANK', key, 0, -1 - ARGV[2])
end
local edition = redis.call('GET', prefix .. 'edition')
if changes > 0 or not edition then
    edition = table.concat(redis.call('TIME'), '.')
    redis.call('SET', prefix .. 'edition', edition)
end
if edition == ARGV[3] then return {edition, 'null'} end
for _, board in ipairs(redis.call('SMEMBERS', prefix .. 'boards')) do
    local rows, scores = redis.call('ZRANGE', prefix .. 'board:' .. board, 0, -1, 'WITHSCORES'), {}
    for at = 1, #rows, 2 do scores[rows[at]] = tonumber(rows[at + 1]) end
    boards[board] = scores
end
return {edition, cjson.encode(boards)}
"""
Boards = dict[str, dict[str, int]]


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
        self._announce, self._rank = map(self._redis.register_script, (_ANNOUNCE, _RANK))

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
        if not isinstance(entry := await self._redis.get(f"eraser:1:code:{code}"), bytes):
            return None
        url, claim, facts = entry.decode().split(" ", 2)
        if claim == Claim.KEPT and not await self._redis.exists(f"eraser:1:node:{url}"):
            raise RefusedError("ERR_NODE_AWAY")
        return Location(url, msgspec.json.decode(facts, type=RoomFacts | None))

    async def rank(self, scores: Boards) -> Boards | None:
        """Enters these, and returns every board, unless nothing has changed since the last time."""
        arguments = msgspec.json.encode(scores), KEPT, self._edition
        self._edition, boards = await self._rank(args=arguments)
        return msgspec.json.decode(boards, type=Boards | None)

    async def close(self) -> None:
        await self._redis.aclose()
