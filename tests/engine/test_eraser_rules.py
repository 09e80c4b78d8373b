import numpy as np
import pytest
from support.games import arena, place, places, shoot, where

from game.components import Age, Bot, Bullet, Look, Player, State, Status, Velocity


@pytest.mark.parametrize(
    ("stick", "step"), [((1, 0), 3), ((0, -1), -3j), ((5, 5), 2.1213 + 2.1213j)]
)
def test_a_full_stick_moves_three_pixels_a_tick(stick, step):
    with arena() as game:
        player = game.join()
        place(player, 1800, 1800)
        player.steer(*stick)
        game.run(0.5)
        before = where(player)
        game.run(ticks=1)
        assert where(player) - before == pytest.approx(step, abs=1e-3)


def test_the_centre_of_a_ball_stays_on_the_map():
    with arena() as game:
        player = game.join()
        place(player, 20, 3580)
        player.steer(-1, 1)
        game.run(1)
        assert where(player) == 3600j


def test_a_ball_ages_each_second_and_grows_half_a_pixel():
    with arena() as game:
        player = game.join()
        game.run(4)
        assert (player.get(Age).seconds, player.get(Look).size) == (4, 12)


def test_a_new_ball_cannot_be_hit_for_five_seconds():
    with arena() as game:
        player = game.join()
        shoot(game, where(player))
        game.run_until(lambda: not player.alive)
        assert game.world.tick - player.get(Age).born == 600


@pytest.mark.parametrize(("gap", "alive"), [(14.9, False), (15.1, True)])
def test_a_bullet_kills_when_the_circles_touch(gap, alive):
    with arena(protection_seconds=0) as game:
        player = game.join()
        shoot(game, where(player) + gap)
        game.run(ticks=2)
        assert player.alive == alive


def test_the_dead_neither_move_nor_age_until_they_restart():
    with arena() as game:
        player = game.join()
        player.get(Status).state = State.DEAD
        grave = where(player)
        player.steer(1, 0)
        game.run(2)
        assert (where(player), player.get(Age).seconds) == (grave, 0)
        player.restart()
        game.run(0.1)
        assert player.get(Status).state == State.PROTECTED


def test_restart_is_ignored_while_alive():
    with arena() as game:
        player = game.join()
        life = player.entity
        player.restart()
        game.run(0.1)
        assert player.entity == life


def test_the_arena_is_full_of_bullets_from_the_first_tick_and_stays_so():
    with arena(bullets=500, bots=1) as game:
        first = places(game.world, Bullet)
        counts, *_ = np.histogram2d(first.real, first.imag, 3, [[0, 3600]] * 2)
        assert counts.sum() == 500
        assert counts.min() > 20
        before = set(game.world.entities(game.world.rows(Bullet)))
        game.run(5)
        rows, velocity = game.world.rows(Bullet), game.world.columns(Velocity)
        assert len(rows) == 500
        assert set(game.world.entities(rows)) != before
        steps = abs(np.array([velocity.x[rows], velocity.y[rows]])) / 120
        assert 1 / 3 <= steps.min() < steps.max() <= 5 / 3


def test_a_bullet_is_harmless_until_it_crosses_the_edge():
    with arena(protection_seconds=0) as game:
        player = game.join()
        place(player, 0, 500)
        shoot(game, -10 + 500j, 12)
        game.run(0.8)
        assert player.alive
        game.run(0.1)
        assert not player.alive


def test_the_ranking_lists_the_living_oldest_first():
    with arena() as game:
        old, dead, _young = (game.join(name) for name in ("old", "dead", "young"))
        dead.get(Status).state = State.DEAD
        game.run(0.5)
        assert [row.name for row in old.ranking] == ["old", "young"]


def test_the_same_seed_and_inputs_give_the_same_state():
    def play(seed):
        with arena(bullets=200, bots=5, seed=seed) as game:
            game.join().steer(0.3, -1)
            game.run(3)
            return places(game.world, Look).tolist()

    assert play(7) == play(7) != play(8)


def test_bots_outlive_balls_that_do_not_dodge():
    def deaths(dodging):
        with arena(bullets=1000, bots=40, protection_seconds=0.5) as game:
            lives = game.world.entities(game.world.rows(Player))
            for entity in [] if dodging else lives:
                game.world.remove(entity, Bot)
            game.run(12)
            return sum(not game.world.has(entity, Player) for entity in lives)

    assert 2 * deaths(dodging=True) < deaths(dodging=False)


def test_dying_first_is_the_last_place_whatever_the_records_say():
    with arena(bots=20) as game:
        ann = game.join()
        deaths = []
        for seconds in 5, 2:
            game.run(seconds)
            game.world.get(ann.entity, Status).state = State.DEAD
            game.run(0.2)
            deaths.append(ann.session.shown.death)
            ann.session.restart()
        assert [(each.place, each.rank) for each in deaths] == [((21, 21), 1)] * 2
        assert deaths[1].score < deaths[1].best == deaths[0].score


def test_bots_are_marked_and_kept_out_of_the_records():
    with arena(bots=1) as game:
        impostor = game.join("[bot] 7")
        assert [row.name for row in impostor.ranking] == ["[bot] Bolt", "(bot) 7"]
        game.world.columns(Status).state = State.DEAD
        game.run(0.1)
        impostor.session.ask_for_records()
        game.run(0.1)
        assert [row.name for row in impostor.session.lobby.records] == ["(bot) 7"]
