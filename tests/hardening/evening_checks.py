"""What must hold after every step of an evening."""

import json

import msgspec

from netcode.protocol.patches import difference
from server.storage.store import Mark, PastEvent, Record
from server.tournaments.saved import Saved
from server.transport.limits import DOWNLOADS, NEWS

LARGEST_NEWS, LARGEST_DOWNLOAD = 10_000, 70_000  # one message, which may leave a client in debt
NEWS_COMMANDS = {"place", "change"}
DOWNLOAD_COMMANDS = {"scene", "records", "rooms"}


def state_of(server, store):
    """All that anyone is shown, and all that is stored."""
    scores = server.services.records.scores
    return {
        "places": {s.person.key: server.visibility.place_of(s) for s in server.sessions},
        "events": {each.plan.code: each.view(for_host=True) for each in server.tournaments},
        "rooms": {room.code: room.view() for room in server.rooms},
        "records": {board: scores.standings(board) for board in {each.board for each in scores}},
        "stored": store.events | {key: _untimed(row) for key, row in store.rows.items()},
        "preferences": msgspec.to_builtins(server.controls.preferences),
    }


def as_json(value):
    return json.loads(msgspec.json.encode(value))


def _untimed(row):
    """A mark also says when it last changed, and under which name."""
    return row._replace(marked_at=0, name="") if isinstance(row, Mark) else row


def assert_same(before, after, fault):
    for part, value in before.items():
        for key in {*value, *after[part]}:
            pair = value.get(key), after[part].get(key)
            assert pair[0] == pair[1], f"{fault}: {part} {difference(*map(as_json, pair))}"


class ResultsKept:
    """No result that was shown has gone, unless the host deleted it."""

    def __init__(self):
        self._ever = {}  # by the event's id: (round, entrant, score)
        self._on_screen, self._players, self._records, self._wins = {}, {}, {}, {}
        self._decoded = {}

    def deleted_event(self, event_id):
        self._ever.pop(event_id, None)

    def deleted_record(self, board, owner):
        self._records.pop((board, owner), None)

    def check(self, server, store, may_hide):
        on_screen = {each.saved.id: _shown_of(each) for each in server.tournaments}
        for event_id, shown in on_screen.items():
            assert may_hide or self._on_screen.get(event_id, set()) <= shown, "a result has gone"
            self._ever.setdefault(event_id, set()).update(shown)
        self._on_screen = on_screen
        states = [*store.events.values(), *(each.state for each in store.read(PastEvent))]
        self._decoded = {state: self._decoded.get(state) or _stored_in(state) for state in states}
        stored = dict(self._decoded.values())
        for event_id, shown in self._ever.items():
            assert shown <= stored.get(event_id, set()), "a result has gone from the disk"
        self._check_players(server)
        self._check_records(server, store)

    def _check_players(self, server):
        """A result is no use without its name."""
        for event in server.tournaments:
            with_results = {entrant for _, entrant, _ in self._ever[event.saved.id]}
            played = {e.id for e in event.roster.everyone if e.played and not e.bot} & with_results
            assert self._players.get(event.saved.id, set()) <= played, "a player has gone"
            self._players[event.saved.id] = played

    def _check_records(self, server, store):
        records = {(each.board, each.owner): each.score for each in store.read(Record)}
        for which, score in self._records.items():
            assert which in records and records[which] >= score, "a record has gone"
        self._records, wins = records, {}
        for room in server.rooms:
            wins[room] = known = self._wins.get(room, {})
            for member in room.view().members:
                if not member.bot:
                    key = room.seats[member.id].person.key
                    assert member.wins >= known.get(key, 0), "a win has gone"
                    known[key] = member.wins
        self._wins = wins


def _shown_of(tournament):
    rounds = enumerate(tournament.view().rounds)
    return {(n, e.id, e.score) for n, groups in rounds for g in groups for e in g if e.place}


def _stored_in(state):
    saved = msgspec.json.decode(state, type=Saved)
    results = ((each.round, heat) for each in saved.attempts for heat in each.results.values())
    return saved.id, {(n, e.id, e.score) for n, heat in results for e in heat.entries}


def check_secrets(evening, page, text):
    """Of what a page that is not the host's has just been sent."""
    unknown = evening.passwords - page.passwords
    tokens = evening.tokens - {page.token}
    for secret in (evening.game.password, *evening.passes, *unknown, *tokens):
        assert secret not in text, "a secret has leaked"
    if page.is_a_stranger:
        assert "Name" not in text, "a stranger has read a name"


def check_removed_are_unseen(server, place):
    room, event = place["room"], place["event"]
    assert not (event and event["removed"]), "a removed name has leaked"
    assert not (room and room["removed"] and room["owner"] != place["seat"]), "a name has leaked"
    if event and (tournament := server.tournaments.get(event["plan"]["code"])):
        named = {each["id"] for each in event["entrants"]} | {row[1] for row in event["standings"]}
        assert named.isdisjoint(each.id for each in tournament.roster.removed), "one is still named"


def check_budget(page, seconds):
    """`seconds` have passed since it connected."""
    news = sum(page.bytes_of[command] for command in NEWS_COMMANDS)
    downloads = sum(page.bytes_of[command] for command in DOWNLOAD_COMMANDS)
    assert page.count_of["place"] <= 1, "a place was sent whole again"
    assert news <= NEWS.burst + LARGEST_NEWS + NEWS.per_second * seconds, "too much news"
    assert downloads <= DOWNLOADS.burst + LARGEST_DOWNLOAD + DOWNLOADS.per_second * seconds


def check_placement(server):
    """Everyone is listed just where they believe that they are."""
    rooms, sessions = server.census.rooms_and_heats(), set(server.sessions)
    occupied = ((each, room, seat) for room in rooms for each, seat in room.occupants.items())
    listed = [each for each in occupied if each[0] in sessions]
    assert len(listed) == len({each for each, *_ in listed})
    assert set(listed) == {(each, each.room, each.seat) for each in sessions if each.room}
    for session, room, seat in listed:
        assert not room.bars(session.person) or session.admin
        assert not seat or (room.seats[seat.id].occupant, seat.person) == (session, session.person)
    for event in server.tournaments:
        followers = server.placement.followers(event)
        assert set(followers) == {each for each in sessions if each.tournament is event}
        assert all(s.entrant is event.roster.place_of(s.person) for s in followers if s.entrant)
        keys = [each.key for each in event.roster.everyone]
        assert len(keys) == len(set(keys))
