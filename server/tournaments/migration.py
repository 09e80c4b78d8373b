"""Reads a stored event, whichever release stored it."""

import hashlib
from typing import Literal

import msgspec

from game.common.files import SettingsError
from netcode.protocol.plan import Plan, Round
from server.person import BOT, GUEST
from server.person_registry import People
from server.tournaments.saved import VERSION, Attempt, Entrant, HeatResult, Saved


class _Versioned(msgspec.Struct):
    version: int


class _OldEntrant(msgspec.Struct):
    """Version 1 ended at `has_token`. `key` was empty while nobody held the place."""

    id: int
    name: str
    bot: bool = False
    key: str = ""
    has_token: bool = False
    earlier_keys: dict[str, bool] = {}  # whether each lost it without having left; the first first
    waits: bool = False  # for a new phone


class _OldSaved(msgspec.Struct):
    plan: Plan
    version: Literal[1, 2]
    entrants: dict[int, _OldEntrant] = {}
    removed: dict[int, _OldEntrant] = {}
    last_id: int = 0
    rounds: list[Round] = []
    locked: bool = False
    over: bool = False


def read_event(code: str, state: bytes, people: People) -> Saved:
    """An older event's removals become marks on its people."""
    try:
        if msgspec.json.decode(state, type=_Versioned).version == VERSION:
            return msgspec.json.decode(state, type=Saved)
        old = msgspec.json.decode(state, type=_OldSaved)
    except msgspec.MsgspecError as error:
        raise SettingsError(
            f"the stored event {code} cannot be read ({error}): "
            "upgrade Eraser, or choose another --data folder"
        ) from None
    saved = Saved(old.plan, id=hashlib.sha256(state).hexdigest()[:16])
    saved.last_id, saved.locked = old.last_id, old.locked
    played = {entry.id for groups in old.rounds for group in groups for entry in group}
    for id_, each in sorted((old.entrants | old.removed).items()):
        entrant = saved.entrants[id_] = _entrant(each, f"{saved.id}-{id_}")
        entrant.played = id_ in played
        if id_ in old.removed:
            entrant.offered = False
            people.remove(people.of(entrant.key, entrant.name), saved.id)
    for number, groups in enumerate(old.rounds):
        draw = tuple(tuple(entry.id for entry in group) for group in groups)
        results = dict(enumerate(map(HeatResult, groups)))
        saved.attempts.append(Attempt(number, old.plan.rounds[number], draw, results=results))
        saved.chosen.append(number)
    saved.finished = old.over
    return saved


def _entrant(old: _OldEntrant, spare_key: str) -> Entrant:
    if old.bot:
        return Entrant(old.id, old.name, BOT + spare_key)
    earlier = list(old.earlier_keys)
    if earlier and not old.earlier_keys[earlier[0]]:
        # Its first holder left it. Whoever typed their name since did not have the host's leave.
        return Entrant(old.id, old.name, earlier[0], left=True)
    holders = [*earlier, old.key] if old.key else earlier
    key = holders[-1] if holders and old.has_token else GUEST + spare_key
    left = not (old.key or old.waits)
    return Entrant(old.id, old.name, key, left=left, offered=old.waits, passed=len(holders) > 1)
