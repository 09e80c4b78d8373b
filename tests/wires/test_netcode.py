import cmath
import itertools
import random

import pytest
from support.foresight import Foresight
from support.games import arena, connect, place, places, shoot, where

from game.components import Bullet, Look, Player, Position
from netcode.protocol import inputs
from netcode.transport import auth


def wander(game, clients, seconds, seed=1):
    turns = random.Random(seed)
    for _ in range(round(seconds * 10)):
        for client in clients:
            stick = cmath.rect(1, turns.uniform(0, cmath.tau))
            client.steer(stick.real, stick.imag)
        game.run(0.1)


@pytest.mark.slow
def test_a_minute_on_a_clean_link_has_no_misprediction():
    with arena(width=500, height=500) as game:
        player = game.join(lag=60)
        wander(foresight := Foresight(game, player), [player], 60)
        assert player.mispredictions == 0
        assert foresight.worst_error() < 0.1


def test_the_ball_answers_the_stick_before_the_server_has_heard():
    with arena() as game:
        player = game.join(lag=300)
        start = where(player)
        player.steer(1, 0)
        game.run(0.1)
        assert where(player) == start
        assert player.session.shown.camera[0] - start.real == pytest.approx(36, abs=6)


def test_a_correction_is_counted_and_smoothed():
    with arena() as game:
        player = game.join(lag=100)
        player.get(Position).x += 60
        shown = []
        for _ in range(100):
            game.run(ticks=1)
            shown.append(player.session.shown.camera[0])
        assert player.mispredictions == 1
        assert max(b - a for a, b in itertools.pairwise(shown)) < 10
        assert shown[-1] == pytest.approx(where(player).real, abs=0.1)


def test_bullets_are_drawn_at_the_predicted_tick():
    with arena() as game:
        player = game.join(lag=200)
        shoot(game, where(player) - 200 + 100j, 120)
        game.run(1)
        ahead = player.session.shown.tick - game.world.tick
        assert ahead > 12
        assert places(player.world, Bullet) == pytest.approx(
            places(game.world, Bullet) + ahead, abs=0.6
        )


def test_a_hit_shows_at_once_and_the_server_names_its_tick_and_bullet():
    with arena(protection_seconds=0, growth=0) as game:
        player = game.join(lag=200)
        bullet = shoot(game, where(player) - 135.5, 120)
        fired = game.world.tick
        game.run_until(lambda: player.session.shown.hits)
        assert player.alive
        game.run_until(lambda: player.session.shown.death)
        assert player.session.shown.death.tick == fired + 121
        assert player.session.shown.death.by == game.world.store.row_of[bullet]


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_client_and_server_converge_under_loss_duplicates_and_reordering(seed):
    with arena(seed=seed, width=300, height=300, protection_seconds=3600, spawn_margin=0) as game:
        players = [connect(game, lag=150, jitter=60, loss=25, duplicates=20) for _ in range(3)]
        things = []
        for number in range(12):
            things.append(shoot(game, complex(20 * number, 100)))
            game.world.get(things[number // 2], Look).colour = number
            wander(game, players, 0.3, seed + number)
        for thing in things[::3]:
            game.world.despawn(thing)
        for player in players:
            player.steer(0, 0)
        game.run(3)

        def picture(world):
            colours = world.columns(Look).colour[world.rows(Look, Position)]
            things = zip(places(world, Look).tolist(), colours.tolist(), strict=True)
            return sorted(things, key=lambda thing: (thing[1], round(thing[0].real)))

        for player in players:
            for shown, true in zip(picture(player.world), picture(game.world), strict=True):
                assert shown == (pytest.approx(true[0], abs=0.6), true[1])


def test_classic_and_native_players_share_an_arena():
    with arena() as game:
        native, old = game.join("new"), connect(game, "old", classic=True)
        place(native, 1000, 1000)
        place(old, 1100, 1000)
        game.run(1)
        for client in (native, old):
            labels = client.world.columns(Look).label[client.world.rows(Player)]
            assert sorted(labels) == ["new", "old"]


@pytest.mark.parametrize("classic", [False, True])
def test_a_snapshot_holds_what_is_in_view_and_nothing_far_away(classic):
    with arena() as game:
        player = connect(game, classic=classic)
        place(player, 1000, 1000)
        for at in (1400 + 1300j, 600 + 700j, 2000 + 1000j, 1000 + 2000j):
            shoot(game, at)
        game.run(1)
        shown = sorted(places(player.world, Bullet), key=abs)
        assert shown == pytest.approx([600 + 700j, 1400 + 1300j], abs=0.1)


def test_a_crowded_view_stays_within_1200_bytes_and_fills_nearest_first():
    with arena(protection_seconds=3600) as game:
        player = game.join()
        sizes, receive = [], player.channel.receive_datagram
        player.channel.receive_datagram = lambda data: (sizes.append(len(data)), receive(data))
        for number in range(600):
            shoot(game, where(player) + (600 - number) / 2 * 1j)
        game.run_until(lambda: len(player.world.rows(Bullet)))
        assert abs(places(player.world, Bullet) - where(player)).max() < 40
        game.run(1)
        assert len(player.world.rows(Bullet)) == 600
        assert 1100 < max(sizes) <= auth.LARGEST_DATAGRAM == 1200


def test_no_input_however_timed_is_faster_than_the_rules():
    with arena() as game:
        player = game.join()
        place(player, 500, 500)
        game.freeze(player)
        for number in range(1000, 1100):
            flood = inputs.pack(1, 1, 0) * inputs.MOST_IN_A_PACKET
            for ahead in (0, 60, 170):
                last = game.world.tick + ahead
                player.channel.send(
                    inputs.Packet(1, number * 200 + ahead, 0, 0, last, flood).encode()
                )
            before = where(player)
            game.run(ticks=1)
            assert abs(where(player) - before) <= 3.0001
        assert where(player).real > 650
        game.thaw(player)


def test_prediction_settles_again_after_the_server_has_stalled():
    with arena() as game:
        player = game.join(lag=60)
        game.stall_server(240)
        wander(game, [player], 2)
        assert 0 < player.session.shown.tick - game.world.tick < 20
        before = player.mispredictions
        wander(foresight := Foresight(game, player), [player], 3)
        assert player.mispredictions == before
        assert foresight.worst_error() < 0.1


def test_a_long_frame_neither_leaves_udp_nor_adds_delay():
    with arena() as game:
        player = game.join(lag=60)
        game.run(2)
        lead = player.session.shown.tick - game.world.tick
        game.freeze(player)
        game.run(1)
        game.thaw(player)
        game.run(2.5)
        assert player.session.link_report().wire == "UDP"
        assert player.session.shown.tick - game.world.tick == pytest.approx(lead, abs=3)
