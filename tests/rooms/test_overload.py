"""Whatever one pupil does, an event keeps its speed and the others their bandwidth."""

import logging
from functools import partial

import pytest
from support.games import ask, guest, party, room_of

from game.components import Input
from game.engine.mods.problems import ModProblems
from netcode.protocol import commands
from netcode.protocol.commands import AddBot, CreateRoom, JoinRoom, LeaveRoom, StartRound
from server.alarms import Alarms
from server.core import GameServer
from server.host.preferences import HostFile
from server.testing import sandbox
from server.testing.harness import Harness

EVENT = "pipeline-of-richer-pay"
BATCH = 4 / 120


@pytest.fixture
def game():
    with Harness(settings={"max_rooms": 5, "race": {"countdown_seconds": 0}}) as game:
        yield game


def racing(game, name="Ann"):
    (owner,) = party(game, "race", name)
    for command in AddBot(), StartRound():
        assert ask(game, owner, command) is None
    return owner


def start_a_heat(game):
    entrant = guest(game, "Entrant")
    ask(game, entrant, JoinRoom(EVENT))
    (event := game.server.tournaments.get(EVENT)).start()
    return next(iter(event.heats.values()))


def run_where_a_turn_costs(game, seconds, heat_share, room_share, rooms):
    """Stands in for the real clock. Returns how many ticks each room played."""
    before = [room.match.world.tick for room in rooms]
    for _ in range(round(seconds / BATCH)):
        ticks = [room.match.world.tick for room in rooms[1:]]
        game.run(ticks=4)
        played = sum(room.match.world.tick - t for room, t in zip(rooms[1:], ticks, strict=True))
        game.server.services.scheduler.note_work(
            (heat_share + room_share * played / 4) * BATCH, BATCH
        )
    return [room.match.world.tick - tick for room, tick in zip(rooms, before, strict=True)]


def test_a_room_with_nobody_connected_rests_until_someone_is_back(game):
    ann = racing(game)
    world, scheduler = ann.room.match.world, game.server.services.scheduler
    ann.channel.unplugged = True
    ann.channel.drop()
    game.run(ticks=4)
    tick, resting = world.tick, scheduler.resting
    game.run(2)
    assert world.tick == tick and resting == 1
    ann.channel.unplugged = False
    game.run_until(lambda: ann.session.shown.tick > tick + 60)


def test_ordinary_rooms_slow_down_before_a_heat_does_and_then_recover(game):
    owners = [racing(game, f"P{n}") for n in range(4)]
    rooms = [start_a_heat(game), *(each.room for each in owners)]
    scheduler = game.server.services.scheduler
    run_where_a_turn_costs(game, 2, 0.2, 0.5, rooms)
    heat, *ordinary = run_where_a_turn_costs(game, 4, 0.2, 0.5, rooms)
    assert heat == 480 and all(100 < ticks < 200 for ticks in ordinary)
    assert 0.2 + 0.5 * sum(ordinary) / 480 < 0.95
    assert [each.session.reconnecting for each in owners] == [False] * 4
    run_where_a_turn_costs(game, 3, 0.2, 0.01, rooms)
    assert (scheduler.speed, scheduler.is_busy) == (1, False)


def test_a_slow_laptop_never_refuses_its_one_player(monkeypatch):
    monkeypatch.setattr(sandbox, "GameServer", partial(GameServer, solo=True))
    with Harness() as game:
        (ann,) = party(game, "race", "Ann")
        for _ in range(60):
            game.server.services.scheduler.note_work(BATCH, BATCH)
        assert ask(game, ann, StartRound()) is None


def test_a_busy_server_refuses_an_ordinary_round_but_not_a_heat_and_says_so(game, caplog):
    (ann,), host = party(game, "race", "Ann"), guest(game, "Host")
    ask(game, host, commands.SetAdmin(game.password))
    scheduler = game.server.services.scheduler
    scheduler.note_work(100, BATCH)
    assert not scheduler.is_busy, "one stall is no sign of load"
    for _ in range(30):
        scheduler.note_work(0.85 * BATCH, BATCH)
    assert ask(game, ann, StartRound()) == "ERR_SERVER_BUSY"
    assert start_a_heat(game).match
    caplog.set_level(logging.WARNING)
    Alarms(
        game.server, type("Disk", (), {"failing": False}), HostFile(), ModProblems(), False
    ).watch()
    game.run(3)
    assert [each.key for each in host.session.refusals] == ["ERR_OVERLOADED"]
    assert caplog.text.count("The server is busy") == 1
    for _ in range(30):
        scheduler.note_work(0.1 * BATCH, BATCH)
    assert ask(game, ann, StartRound()) is None


def test_a_connection_holds_one_room_at_a_time_unless_others_are_in_its_last(game):
    ann, _ = party(game, "paint", "Ann", "Bo")
    for _ in range(10):
        assert ask(game, ann, CreateRoom("paint")) is None
    assert len(game.server.rooms) == 3  # with the arena


def test_an_empty_room_gives_way_and_one_in_use_does_not(game):
    owners = [party(game, "paint", f"P{n}")[0] for n in range(5)]
    assert ask(game, late := guest(game), CreateRoom("paint")) == "ERR_TOO_MANY_ROOMS"
    code = room_of(owners[2]).code
    ask(game, owners[2], LeaveRoom())
    assert ask(game, late, CreateRoom("paint")) is None
    assert game.server.rooms.get(code) is None


def test_a_room_with_a_slow_mod_sits_out_while_a_heat_is_on(game, monkeypatch):
    hog, other = (racing(game, name).room for name in ("Ann", "Bo"))
    heat, scheduler, spent = start_a_heat(game), game.server.services.scheduler, [0]
    scheduler.clock, step = lambda: max(spent[0], game.ticks / 120), hog.step

    def slow_step():
        spent[0] = scheduler.clock() + 0.08
        step()

    monkeypatch.setattr(hog, "step", slow_step)
    played = run_where_a_turn_costs(game, 4, 0, 0, [heat, other, hog])
    assert played[:2] == [480, 480] and 0.2 < played[2] * 0.08 / 4 < 0.3


def test_a_slowed_room_takes_a_stick_at_once_and_is_not_predicted(game):
    ann = racing(game)
    rooms = [start_a_heat(game), ann.room]
    run_where_a_turn_costs(game, 5, 0.2, 2.5, rooms)
    assert not ann.session.match.scene.predictable
    ann.steer(1, 0)
    run_where_a_turn_costs(game, 0.3, 0.2, 2.5, rooms)
    assert ann.get(Input).x == 1
    run_where_a_turn_costs(game, 4, 0.2, 0.1, rooms)
    assert ann.session.match.scene.predictable
