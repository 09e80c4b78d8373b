"""All that is stored of an event. Results are only ever added to it."""

import secrets

from msgspec import Struct, field

from netcode.protocol.plan import Group, Plan, RoundPlan
from server.person import BOT

VERSION = 3


class Entrant(Struct, omit_defaults=True):
    """A place in an event, and the key of the person who holds it."""

    id: int
    name: str
    key: str
    left: bool = False  # they sit rounds out until they join again
    played: bool = False  # they have been connected during a heat of theirs
    offered: bool = False  # the host lets the next device with this name take the place
    passed: bool = False  # to its holder, from another device
    needs_password: bool = False  # the join password changed while they were gone

    @property
    def bot(self) -> bool:
        return self.key.startswith(BOT)


class HeatResult(Struct, frozen=True):
    entries: Group  # with everyone, as if nobody had been removed
    removed: tuple[int, ...] = ()  # those who were, when it was decided
    unable: tuple[int, ...] = ()  # those who could not go through, as they had left


class Attempt(Struct):
    """One playing of a round. Redo adds another."""

    round: int  # from 0
    plan: RoundPlan
    draw: tuple[tuple[int, ...], ...]  # the entrants of each group
    by_teams: bool | None = None  # None where an older release did not store that
    results: dict[int, HeatResult] = {}  # by the group's index
    skipped: bool = False  # its round has been taken out of the plan


class Saved(Struct):
    plan: Plan
    version: int = VERSION
    id: str = field(default_factory=lambda: secrets.token_hex(8))  # a code may be used again
    entrants: dict[int, Entrant] = {}
    last_id: int = 0
    attempts: list[Attempt] = []
    chosen: list[int] = []  # for each round so far, the index of its attempt
    fallback: int | None = None  # the one that counts for the last round until that is complete
    edits: int = 0  # how often the host has changed the plan's rounds
    locked: bool = False
    finished: bool = False  # by the host

    @property
    def has_results(self) -> bool:
        return any(attempt.results for attempt in self.attempts)
