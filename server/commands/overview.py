"""The whole server, as the console lists it."""

import itertools
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from netcode.protocol.notices import ModState, Overview, Visitor
from server.rooms.modes import ModeRegistry
from server.sessions.admission import Admission
from server.sessions.census import Census
from server.sessions.session import Session
from server.tournaments.plans import READY_CUP, is_playable

MOST_LISTED = 2001  # of rooms and of players: all that the default settings allow


def overview(census: Census, admission: Admission, modes: ModeRegistry, host_pass: str) -> Overview:
    controls, removed = admission.controls, {key for each in admission.removed for key in each.keys}
    players = [s for s in census.sessions if s.name and not (s.admin or s.key in removed)]
    rounds = tuple(each for each in READY_CUP.rounds if is_playable(each, modes))
    return Overview(
        rooms=tuple(room.facts() for room in itertools.islice(census.rooms, MOST_LISTED)),
        players=tuple(map(_visitor, players[:MOST_LISTED])),
        unlisted=len(players[MOST_LISTED:]),
        removed=admission.removed.members(),
        mods=tuple(_mods(census, modes)),
        arena=controls.preferences.arena,
        filter_names=controls.preferences.filter_names,
        words=tuple(controls.preferences.words),
        allowed_names=tuple(controls.preferences.allowed_names),
        refused_names=tuple(controls.refused_names),
        cup=replace(READY_CUP, rounds=rounds),
        host_pass=host_pass,
        sites=controls.sites,
    )


def _visitor(session: Session) -> Visitor:
    room = session.room.code if session.room else None
    where = session.tournament.plan.code if session.tournament else room
    return Visitor(session.id, session.name, where, session.away)


def _mods(census: Census, modes: ModeRegistry) -> Iterator[ModState]:
    catalog, problems = modes.catalog, modes.problems
    matches = filter(None, (room.match for room in census.rooms_and_heats()))
    faults = Counter(mod for match in matches for mod in match.world.faulty_mods)
    for name in dict.fromkeys([*catalog.versions, *problems]):
        version, optional = catalog.versions.get(name), name in catalog.optional
        yield ModState(name, version, optional, problems.get(name), faults[name])
