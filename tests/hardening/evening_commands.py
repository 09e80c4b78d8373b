"""Every command, with arguments that someone at this evening might really give it."""

from types import SimpleNamespace

from evening_checks import as_json

MODES = "paint", "eraser", "race", "football", "doodle"
# Sending one of these twice does twice as much, as it should. Every other command states a goal.
ACTIONS = {"hello", "leave", "create-room", "add-bot", "tap", "draw", "get-scene"}
# After these, results that were shown may be off the screen, though never off the disk.
HIDES_RESULTS = {"redo-round", "choose-attempt", "set-rounds", "finish-event", "close-event"}
REMOVALS = {"kick-entrant", "remove-player"}


def a_plan(evening):
    pick = evening.chance.choice
    modes = [pick(("relay", "relay", *MODES)) for _ in range(pick([1, 2, 3, 4]))]
    return {
        "code": pick(["one", "two"]),
        "name": "Evening",
        "format": pick(["cup", "knockout"]),
        "max_players": pick([4, 8, 12]),
        "rounds": [{"mode": m, "groups": pick([1, 2, 3]), "seconds": pick([2, 20])} for m in modes],
    }


def players_commands(evening, page):
    pick, room = evening.chance.choice, page.room or {}
    name = pick([page.name] * 8 + [evening.new_name(), evening.borrowed_name()])
    code, event_code = evening.a_code(), evening.an_event().plan.code
    member = pick(room.get("members", []) or [{"id": 1}])["id"]
    removed = pick(room.get("removed", []) or [{"id": 1}])["id"]
    return {
        "hello": {"version": 2},
        "leave": {},
        "ping": {},
        "check-in": {"roundTrip": 20},
        "get-scene": {},
        "set-view": {"upright": pick([True, False])},
        "give-password": {"password": pick([evening.join_password] * 4 + ["wrong"])},
        "list-rooms": {},
        "create-room": {"mode": pick(["football", *MODES]), "nickname": name},
        "join-room": {"code": code, "nickname": name},
        "leave-room": {},
        "watch-room": {"code": evening.server.controls.news.projector or code},
        "set-room": {"mode": pick(MODES), "public": pick([True, False])},
        "add-bot": {},
        "kick": {"id": member},
        "restore": {"id": removed},
        "start-round": {},
        "stop-round": {"results": True},
        "restart": {},
        "tap": {"x": pick(range(0, 600, 40)), "y": pick(range(0, 400, 40))},
        "answer": {"question": 1, "index": 0},
        "type-answer": {"question": pick(range(1, 6)), "text": pick(["cat", name])},
        "draw": {"sheet": pick(range(3)), "stroke": 0, "points": pick([[], [[5, 5], [90, 40]]])},
        "skip": {"sheet": pick(range(3)), "turn": pick(range(1, 4))},
        "set-team": {"team": pick(room.get("teams", []) or [{"name": "none"}])["name"]},
        "set-style": {"style": [pick(range(4)), pick(range(4))]},
        "get-records": {},
        "join-event": {"code": event_code},
        "set-nickname": {"nickname": name},
        "follow-event": {"code": pick([event_code, None])},
        "get-heats": {},
        "watch": {"group": pick([None, 0, 1])},
        "set-admin": {"password": "a guess"},
    }


def hosts_commands(evening):
    """They name their event and round, as the console's do. Now and then those are stale."""
    pick, server, event = evening.chance.choice, evening.server, evening.an_event()
    code, lag = event.plan.code, pick([0] * 9 + [1])
    now = {"code": code, "event": event.saved.id, "round": event.round - lag}
    entrant = {"code": code, "id": pick([each.id for each in event.roster.everyone] or [1])}
    claims = [{"id": e.id, "to": s.person.id} for e, s in server.placement.claims(event)]
    people = server.services.people
    anyone = pick([each.id for each in evening.people()] or [1])
    removed = pick([each.id for each in people.removed.values()] or [anyone])
    out = {"code": code, "id": pick([each.id for each in event.roster.removed] or [entrant["id"]])}
    record = pick(list(server.services.records.scores) or [SimpleNamespace(board="", owner="")])
    past = pick([each.id for each in server.tournaments.past.facts()] or ["none"])
    rounds = as_json(event.plan.rounds)
    rounds = pick([rounds[:-1] or rounds, [*rounds[:-1], {"mode": pick(MODES), "seconds": 3}]])
    controls = {
        "paused": pick([True, False, False, False]),
        "newRooms": pick([True, True, False]),
        "arena": True,
        "projector": pick(["", *(room.code for room in server.rooms)]),
        "announcement": pick(["", "Five minutes"]),
        "joinPassword": pick(["", "", f"pw{evening.chance.randrange(10**9)}"]),
        "filterNames": pick([True, False]),
    }
    return {
        "set-admin": {"password": evening.game.password},
        "list-events": {},
        "create-event": {"plan": a_plan(evening)},
        "game-start": {"code": code, "round": event.next_round - lag},
        "game-rise": {"code": code, "round": event.next_round - lag},
        "end-round": now,
        "finish-event": now,
        "close-event": now,
        "redo-round": now | {"attempt": event.results.attempt_number},
        "choose-attempt": now | {"attempt": pick([1, 2])},
        "set-rounds": now | {"rounds": rounds, "edits": event.saved.edits},
        "delete-event": {"id": past},
        "get-results": pick([{"code": code}, {"past": past}]),
        "gather": {"code": code},
        "lock-event": {"code": code, "locked": pick([True, False, False])},
        "fill-event": {"code": code, "players": pick(range(7))},
        "kick-entrant": entrant,
        "restore-entrant": out,
        "release-entrant": entrant | pick([{}, *claims]),
        "rename-entrant": entrant | {"nickname": evening.new_name(), "fixed": pick([True, False])},
        "get-overview": {},
        "set-controls": dict([pick(list(controls.items()))]),
        "edit-words": {pick(["add", "remove", "allow", "disallow"]): ["teacher"]},
        "close-room": {"code": pick(list(server.rooms)).code},
        "remove-player": {"id": anyone},
        "restore-player": {"id": removed},
        "rename-player": {"id": anyone, "nickname": evening.new_name()},
        "find-records": {},
        "delete-record": {"board": record.board, "owner": record.owner},
    }


# How much more often than the rest each is sent, so that the evening gets somewhere.
WEIGHTS = {
    "join-room": 14,
    "join-event": 6,
    "create-room": 3,
    "give-password": 4,
    "start-round": 4,
    "tap": 3,
    "set-team": 10,
    "watch-room": 3,
    "kick": 2,
    "restore": 2,
    "game-start": 5,
    "game-rise": 6,
    "end-round": 5,
    "gather": 2,
    "set-controls": 4,
    "restore-entrant": 2,
    "restore-player": 4,
}
