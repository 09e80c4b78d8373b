import gc
import re
import weakref

import esper
import pytest
from support.games import ask, guest, party, room_of, shoot, where

from game.components import Bullet, Player
from netcode.protocol.commands import (
    AddBot,
    CreateRoom,
    JoinRoom,
    Kick,
    LeaveRoom,
    ListRooms,
    SetRoom,
    StartRound,
    StopRound,
)
from server.rooms.coded_room import LINGER_SECONDS
from server.testing.harness import Harness


@pytest.fixture
def game():
    with Harness(settings={"eraser": {"bullets": 0}, "max_rooms": 40}) as game:
        yield game


def names_in(client):
    return [member.name for member in room_of(client).members]


def test_codes_are_four_letters_without_look_alikes_and_rooms_are_limited(game):
    codes = set()
    while not (refusal := ask(game, ann := guest(game), CreateRoom("paint"))):
        codes.add(room_of(ann).code)
    assert (len(codes), refusal) == (40, "ERR_TOO_MANY_ROOMS")
    assert all(re.fullmatch(r"[^\W\d_a-zILOQ]{4}", code) for code in codes)


@pytest.mark.parametrize(
    "retype",
    [
        str.lower,
        lambda code: f" {code[:2]} {code[2:]}\n",
        lambda c: chr(ord(c[0]) + 0xFEE0) + c[1:],
    ],
    ids=["lower case", "spaces", "full width"],
)
def test_a_code_is_understood_as_people_type_it(game, retype):
    (ann,), bo = party(game, "paint", "Ann"), guest(game, "小 明")
    assert ask(game, bo, JoinRoom(retype(room_of(ann).code))) is None
    assert names_in(ann) == ["Ann", "小 明"]


def test_each_refusal_has_its_own_reason_and_changes_nothing(game):
    ann, _ = party(game, "paint", "Ann", "Bo")
    code, cy = room_of(ann).code, guest(game, "Cy")
    assert ask(game, cy, JoinRoom("AAAA")) == "ERR_ROOM_NOT_FOUND"
    assert ask(game, cy, JoinRoom(code, " ANN ")) == "ERR_DUPLICATED_NICKNAME"
    for name in ("", "\u200b", "x" * 21, "[bot] 1"):
        assert ask(game, cy, JoinRoom(code, name)) == "ERR_NICKNAME_NOT_VALID"
    assert ask(game, cy, CreateRoom("chess")) == "ERR_MODE_NOT_FOUND"
    assert ask(game, cy, JoinRoom(code)) is None
    assert ask(game, guest(game, "Di"), JoinRoom(code)) == "ERR_ROOM_FULL"
    assert names_in(ann) == ["Ann", "Bo", "Cy"]


def test_a_mode_that_is_only_for_events_cannot_be_played_in_a_room(game):
    ann, _ = party(game, "paint", "Ann", "Bo")
    assert ask(game, ann, SetRoom("relay")) == "ERR_MODE_NOT_FOUND"
    assert ask(game, ann, CreateRoom("relay")) == "ERR_MODE_NOT_FOUND"
    assert room_of(ann).mode == "paint"


def test_a_mode_that_is_only_for_events_can_be_tried_in_a_sandbox():
    with Harness(mode="relay", endless=False) as game:
        assert room_of(game.join("Ann")).mode == "relay"


def test_only_the_owner_rules_and_ownership_passes_on(game):
    ann, bo, _ = party(game, "eraser", "Ann", "Bo", "Cy")
    for command in (StartRound(), StopRound(), AddBot(), Kick(3), SetRoom("paint")):
        assert ask(game, bo, command) == "ERR_PERMISSION_DENY"
    ask(game, ann, LeaveRoom())
    assert ask(game, bo, SetRoom("paint")) is None
    assert (room_of(bo).mode, room_of(bo).owner) == ("paint", 2)


def test_the_kicked_are_told_and_stay_out(game):
    ann, bo = party(game, "eraser", "Ann", "Bo")
    ask(game, ann, Kick(2))
    assert (room_of(bo), bo.session.refusals[0].key) == (None, "ERR_KICKED")
    assert ask(game, bo, JoinRoom(room_of(ann).code)) == "ERR_KICKED"


def test_a_leavers_seat_is_freed_and_a_bot_gives_way_to_a_person(game):
    ann, bo = party(game, "paint", "Ann", "Bo")
    ask(game, ann, AddBot())
    ask(game, bo, LeaveRoom())
    for name in ("Cy", "Di"):
        assert ask(game, guest(game, name), JoinRoom(room_of(ann).code)) is None
    assert names_in(ann) == ["Ann", "Cy", "Di"]


def test_only_public_rooms_are_listed(game):
    (ann,), (bo,) = party(game, "paint", "Ann"), party(game, "paint", "Bo")
    ask(game, ann, SetRoom(public=True))
    ask(game, bo, ListRooms())
    assert [room.code for room in bo.session.lobby.rooms] == ["ARENA", room_of(ann).code]


def test_an_empty_room_lingers_and_then_expires(game):
    (ann,) = party(game, "eraser", "Ann")
    code = room_of(ann).code
    ask(game, ann, LeaveRoom())
    game.run(LINGER_SECONDS - 1)
    assert ask(game, ann, JoinRoom(code)) is None
    ask(game, ann, LeaveRoom())
    game.run(LINGER_SECONDS + 1)
    assert ask(game, ann, JoinRoom(code)) == "ERR_ROOM_NOT_FOUND"


def test_a_room_has_a_world_and_ticks_only_while_it_plays(game):
    (ann,) = party(game, "eraser", "Ann")
    worlds, playing = len(esper.list_worlds()), game.server.services.scheduler
    assert ann.room not in playing
    ask(game, ann, StartRound())
    assert ann.room in playing
    assert len(esper.list_worlds()) == worlds + 1
    ask(game, ann, LeaveRoom())
    assert (len(esper.list_worlds()), len(list(playing))) == (worlds, 1)


def test_the_last_one_alive_wins_while_the_dead_and_the_late_watch():
    quiet = {"eraser": {"round_bullets": 0, "protection_seconds": 0}}
    with Harness(settings=quiet, endless=False) as game:
        ann, bo, _ = (game.join(name) for name in ("Ann", "Bo", "Cy"))
        game.start()
        shoot(game, where(ann))
        game.run(1)
        ann.restart()
        late = game.join("Di")
        for watcher in (ann, late):
            assert watcher.session.watching
            assert len(watcher.world.rows(Player)) == 3
        shoot(game, where(bo))
        game.run_until(lambda: game.results)
        assert [(row.place, row.name) for row in game.results] == [(1, "Cy"), (2, "Bo"), (3, "Ann")]
        game.start()
        assert len(game.world.rows(Player)) == 4


def test_bullets_thicken_until_a_round_of_bots_ends():
    with Harness(bots=4, endless=False, settings={"eraser": {"doubling_seconds": 3}}) as game:
        game.start()
        first = len(game.world.rows(Bullet))
        game.run(3)
        assert len(game.world.rows(Bullet)) == pytest.approx(2 * first, abs=2)
        game.run_until(lambda: game.results, seconds=60)


def test_a_client_that_stalls_is_sent_nothing_and_then_catches_up():
    with Harness() as game:
        ann, bo = game.join("Ann"), game.join("Bo")
        game.freeze(bo)
        game.run(1)
        bo.channel.pipe.congested, sent = True, bo.channel.bytes_down
        game.run(2)
        assert bo.channel.bytes_down == sent
        assert ann.session.shown.tick > game.world.tick
        bo.channel.pipe.congested = False
        game.thaw(bo)
        game.run_until(lambda: bo.session.shown.tick > game.world.tick, seconds=2)


def test_a_seat_that_was_shown_as_away_is_taken_up_again(game):
    ann, bo = party(game, "paint", "Ann", "Bo")
    bo.channel.unplugged = True
    bo.channel.drop()
    bo.session.lose_connection(game.ticks / 120, game.ticks / 120)
    game.run_until(lambda: room_of(ann).members[1].away)
    bo.channel.unplugged = False
    game.run_until(lambda: not room_of(ann).members[1].away)


@pytest.mark.parametrize("mode", ["eraser", "paint", "race"])
def test_a_finished_match_is_freed_without_the_garbage_collector(game, mode):
    (ann,) = party(game, mode, "Ann")
    ask(game, ann, StartRound())
    game.run(0.2)
    columns = weakref.ref(ann.room.match.world.store)
    gc.disable()
    try:
        ask(game, ann, StopRound())
        assert columns() is None
    finally:
        gc.enable()
