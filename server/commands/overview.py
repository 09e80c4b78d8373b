"""The whole server, as the console lists it."""

import itertools
from collections import Counter
from collections.abc import Iterator

from game.common.labels import printable
from game.common.lookalikes import skeleton
from netcode.protocol.notices import (
    FoundRecord,
    FoundRecords,
    Member,
    ModState,
    Overview,
    Reach,
    Visitor,
)
from server.host.controls import HostControls
from server.people.census import Census
from server.person import SERVER, has_token
from server.record_book import RecordBook
from server.rooms.modes import ModeRegistry
from server.rooms.services import Services
from server.storage.records import Owner, shown_score
from server.tournaments.plans import READY_CUP

MOST_LISTED = 2001  # of rooms and of players: all that the default settings allow
MOST_RECORDS = 100


def overview(
    services: Services,
    census: Census,
    controls: HostControls,
    host_pass: str,
    reach: Reach,
    folder: str,
) -> Overview:
    modes, players = services.modes, list(_visitors(census))
    removed = services.people.removed.values()
    return Overview(
        rooms=tuple(room.facts() for room in itertools.islice(census.rooms, MOST_LISTED)),
        players=tuple(players[:MOST_LISTED]),
        unlisted=len(players[MOST_LISTED:]),
        removed=tuple(Member(each.id, each.marked_name, False, True) for each in removed),
        mods=tuple(_mods(census, modes)),
        arena=controls.preferences.arena,
        filter_names=controls.preferences.filter_names,
        words=tuple(controls.preferences.words),
        allowed_names=tuple(controls.preferences.allowed_names),
        refused_names=tuple(controls.refused_names),
        cup=READY_CUP,
        host_pass=host_pass,
        reach=reach,
        folder=folder,
    )


def found_records(book: RecordBook, name: str, board: str) -> FoundRecords:
    wanted, found = skeleton(printable(name).casefold()), []
    for record in book.scores:
        shown = book.name_of(Owner(record.owner, record.name))
        is_wanted = not wanted or wanted in skeleton(f"{record.name} {shown or ''}".casefold())
        if is_wanted and board in ("", record.board):
            score, hidden = shown_score(record), shown is None
            found.append(
                FoundRecord(record.board, record.owner, shown or record.name, score, hidden)
            )
    boards = tuple(dict.fromkeys(record.board for record in book.scores))
    return FoundRecords(boards, tuple(found[:MOST_RECORDS]), len(found[MOST_RECORDS:]))


def _visitors(census: Census) -> Iterator[Visitor]:
    """All who have a session, and those whose place in an event is waiting for them."""
    for session in census.sessions:
        if session.name and not (session.admin or session.person.is_removed_from(SERVER)):
            room = session.room.code if session.room else None
            where = session.tournament.plan.code if session.tournament else room
            yield Visitor(session.person.id, session.name, where, session.away)
    connected = census.sessions.keys()
    for tournament in census.tournaments:
        for entrant in tournament.roster if tournament.phase != "finished" else ():
            if has_token(entrant.key) and not (entrant.left or entrant.key in connected):
                person = tournament.roster.person_of(entrant)
                yield Visitor(person.id, entrant.name, tournament.plan.code, True)


def _mods(census: Census, modes: ModeRegistry) -> Iterator[ModState]:
    catalog, problems = modes.catalog, modes.problems
    matches = filter(None, (room.match for room in census.rooms_and_heats()))
    faults = Counter(mod for match in matches for mod in match.faulty_mods)
    for name in dict.fromkeys([*catalog.versions, *problems]):
        version, optional = catalog.versions.get(name), name in catalog.optional
        yield ModState(name, version, optional, problems.get(name), faults[name])
