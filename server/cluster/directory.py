"""What is kept in Redis. Each exchange is one script, and so is atomic.

eraser:1:node:URL     a node's report; expires        eraser:1:nodes    the URLs to look for
eraser:1:code:CODE    URL, claim and facts; expires   eraser:1:boards   the boards' names
eraser:1:board:NAME   each name's best score
"""

from collections.abc import Iterable, Mapping
from enum import StrEnum

import msgspec
import redis.asyncio

from netcode.notices import RoomFacts
from server.neighbours import Whereabouts
from server.records import KEPT

EXPIRY_SECONDS, PATIENCE_SECONDS = 10, 2
Failure = (redis.RedisError, OSError, TimeoutError, msgspec.MsgspecError)

_ANNOUNCE = """
local prefix, url, report, expiry = 'eraser:1:', ARGV[1], ARGV[2], ARGV[3]
local own, lost, reports = url .. ' ', {}, {}
local function is_own(entry) return entry:sub(1, #own) == own end
for code, entry in pairs(cjson.decode(ARGV[4])) do
    local key = prefix .. 'code:' .. code
    local held = redis.call('GET', key)
    if not held or is_own(held) or (held:match('^%S+ idle') and entry:match('^used')) then
        redis.call('SET', key, own .. entry, 'EX', expiry)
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
for _, node in ipairs(redis.call('SMEMBERS', prefix .. 'nodes')) do
    local theirs = redis.call('GET', prefix .. 'node:' .. node)
    if theirs then
        reports[#reports + 1] = theirs
    else
        redis.call('SREM', prefix .. 'nodes', node)
    end
end
return {table.concat(lost, ' '), '[' .. table.concat(reports, ',') .. ']'}
"""
_RANK = """
local prefix, boards = 'eraser:1:', {}
for board, scores in pairs(cjson.decode(ARGV[1])) do
    local key = prefix .. 'board:' .. board
    redis.call('SADD', prefix .. 'boards', board)
    for name, score in pairs(scores) do redis.call('ZADD', key, 'GT', score, name) end
    redis.call('ZREMRANGEBYRANK', key, 0, -1 - ARGV[2])
end
for _, board in ipairs(redis.call('SMEMBERS', prefix .. 'boards')) do
    local rows, scores = redis.call('ZRANGE', prefix .. 'board:' .. board, 0, -1, 'WITHSCORES'), {}
    for at = 1, #rows, 2 do scores[rows[at]] = tonumber(rows[at + 1]) end
    boards[board] = scores
end
return cjson.encode(boards)
"""
Boards = dict[str, dict[str, int]]


class Claim(StrEnum):
    """A code goes to whoever asks first, except that an event in use takes it from an idle one."""

    USED = "used"
    IDLE = "idle"
    RESERVED = "reserved"


class Report(msgspec.Struct):
    url: str
    load: int
    draining: bool
    rooms: list[RoomFacts]  # the public ones


class Directory:
    def __init__(self, redis_url: str, own_url: str) -> None:
        self._url = own_url
        self._redis = redis.asyncio.Redis.from_url(
            redis_url, socket_timeout=PATIENCE_SECONDS, socket_connect_timeout=PATIENCE_SECONDS
        )
        self._announce, self._rank = map(self._redis.register_script, (_ANNOUNCE, _RANK))

    async def announce(
        self,
        report: Report | None,
        claims: Mapping[str, tuple[Claim, RoomFacts | None]],
        released: Iterable[str],
    ) -> tuple[set[str], list[Report]]:
        """The codes that another node holds, and the other nodes. With no report, this one goes."""
        encode = msgspec.json.encode
        entries = {code: f"{claim} {encode(f).decode()}" for code, (claim, f) in claims.items()}
        arguments = encode(report) if report else b"", EXPIRY_SECONDS, encode(entries)
        lost, reports = await self._announce(args=[self._url, *arguments, encode(list(released))])
        nodes = msgspec.json.decode(reports, type=list[Report])
        return set(lost.decode().split()), [node for node in nodes if node.url != self._url]

    async def locate(self, code: str) -> Whereabouts | None:
        if not isinstance(entry := await self._redis.get(f"eraser:1:code:{code}"), bytes):
            return None
        url, _, facts = entry.decode().split(" ", 2)
        return Whereabouts(url, msgspec.json.decode(facts, type=RoomFacts | None))

    async def rank(self, scores: Boards) -> Boards:
        """Enters these, and returns every board."""
        boards = await self._rank(args=[msgspec.json.encode(scores), KEPT])
        return msgspec.json.decode(boards, type=Boards)

    async def close(self) -> None:
        await self._redis.aclose()
